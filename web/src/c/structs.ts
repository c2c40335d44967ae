// The structs of tafoni.h, member for member, as 32-bit WebAssembly lays them out.
import type { Vector } from "../data.js";
import { heap, textAt } from "./module.js";

interface Member<T> {
  bytes: number;
  alignment: number;
  read(view: DataView, address: number): T;
}

function scalar<T>(bytes: number, read: Member<T>["read"]): Member<T> {
  return { bytes, alignment: bytes, read };
}

function several<T>(count: number, item: Member<T>): Member<T[]> {
  return {
    bytes: count * item.bytes,
    alignment: item.alignment,
    read: (view, address) => Array.from({ length: count }, (_, i) => item.read(view, address + i * item.bytes)),
  };
}

const bool = scalar(1, (view, address) => view.getUint8(address) !== 0);
const int = scalar(4, (view, address) => view.getInt32(address, true));
const int64 = scalar(8, (view, address) => view.getBigInt64(address, true));
const size = scalar(4, (view, address) => view.getUint32(address, true));
const pointer = size;
const text = scalar(4, (view, address) => textAt(pointer.read(view, address)));
const float = scalar(4, (view, address) => view.getFloat32(address, true));
const double = scalar(8, (view, address) => view.getFloat64(address, true));
const vector = several(3, double) as unknown as Member<Vector>;
const pair = several(2, double) as unknown as Member<[number, number]>;

/** Gives a function that reads the struct at an address. */
function struct<T extends object>(members: { [Name in keyof T]: Member<T[Name]> }): (address: number) => T {
  let end = 0;
  const placed = Object.entries<Member<unknown>>(members).map(([name, member]) => {
    const offset = Math.ceil(end / member.alignment) * member.alignment;
    end = offset + member.bytes;
    return { name, member, offset };
  });
  return (address) => {
    const view = heap();
    return Object.fromEntries(placed.map((own) => [own.name, own.member.read(view, address + own.offset)])) as T;
  };
}

export const vectorAt = (address: number): Vector => vector.read(heap(), address);

export const gridAt = struct({
  name: text,
  type: int,
  width: int,
  height: int,
  channels: int,
  samples: pointer,
  origin: pair,
  spacing: double,
  inDegrees: bool,
});

export const meshAt = struct({
  vertexCount: size,
  triangleCount: size,
  positions: pointer,
  normals: pointer,
  uvs: pointer,
  tangents: pointer,
  triangles: pointer,
});

export const materialAt = struct({
  name: text,
  color: several(4, float),
  roughness: float,
  metalness: float,
  albedo: pointer,
  normal: pointer,
  orm: pointer,
  wraps: bool,
  isTileable: bool,
  isTwoSided: bool,
  alphaCutoff: float,
  translucency: float,
  submaterialCount: size,
  submaterials: pointer,
});

export const nodeAt = struct({
  name: text,
  mesh: pointer,
  material: pointer,
  translation: vector,
  rotation: several(4, double),
  scale: double,
  colors: pointer,
  wind: pointer,
  submeshStartCount: size,
  submeshStarts: pointer,
});

export const placementsAt = struct({
  count: size,
  positions: pointer,
  rotations: pointer,
  scales: pointer,
  prototypes: pointer,
  ids: pointer,
  prototypeCount: size,
  prototypeNames: pointer,
});

export const columnAt = struct({ name: text, type: int, count: size, values: pointer });
export const lineAt = struct({ count: size, points: pointer });
export const valueAt = struct({ kind: int, text, numbers: pointer, count: size });
export const factAt = struct({ name: text, value: pointer, item: size });
export const entryAt = struct({ name: text, help: text });

export const parameterAt = struct({
  path: text,
  flag: text,
  help: text,
  section: text,
  kind: text,
  unit: text,
  form: text,
  value: pointer,
  limits: pair,
  components: int,
  isWhole: bool,
  isOptional: bool,
  isMainInput: bool,
  choiceCount: size,
  choices: pointer,
});

export const groundInfoAt = struct({
  radius: double,
  rootTiles: int,
  finestLevel: int,
  spacing: double,
  place: vector,
  modelCount: size,
});

export const tileAt = struct({
  level: int,
  x: int64,
  z: int64,
  origin: vector,
  positions: pointer,
  targets: pointer,
  color: pointer,
  normal: pointer,
});

export const pieceAt = struct({
  tile: pointer,
  parent: pointer,
  first: several(2, int),
  weights: several(4, float),
  low: vector,
  high: vector,
  inView: bool,
  standsIn: bool,
});

export const frameAt = struct({
  pieceCount: size,
  coarseness: double,
  isSettled: bool,
  tiles: int,
  pending: int,
  bytes: size,
});
