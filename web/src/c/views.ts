// Copies the contents of a `tafoni_data` handle into plain objects.
import type {
  Facts,
  Grid,
  Layer,
  Lines,
  Material,
  Mesh,
  Numbers,
  Parameter,
  Placements,
  Scene,
  Table,
  Value,
} from "../data.js";
import { arrayAt, call, each, textAt } from "./module.js";
import * as c from "./structs.js";

/** `type` is a `tafoni_type`. */
function numbersAt(type: number, address: number, count: number): Numbers {
  if (type === 0) return arrayAt(Uint8Array, address, count);
  if (type === 1) return arrayAt(BigInt64Array, address, count);
  return type === 2 ? arrayAt(Float32Array, address, count) : arrayAt(Float64Array, address, count);
}

function floatsOrNull(address: number, count: number): Float32Array | null {
  return address ? arrayAt(Float32Array, address, count) : null;
}

function pointersAt(address: number, count: number): number[] {
  return [...arrayAt(Uint32Array, address, count)];
}

function valueOf({ kind, text, numbers, count }: ReturnType<typeof c.valueAt>): Value {
  const all = [...arrayAt(Float64Array, numbers, count)];
  const first = all[0] ?? 0;
  const whole = kind === 2 && !Number.isSafeInteger(first) ? BigInt(text) : first;
  // By `tafoni_value_kind`: auto, flag, integer, real, text and numbers.
  return [null, first !== 0, whole, first, text, all][kind] ?? null;
}

/** Those of the whole result, and then of each item in it. */
export function factsIn(data: number): [Facts, ...Facts[]] {
  const items: [Facts, ...Facts[]] = [{}];
  for (const { name, value, item } of each("data_fact", data).map(c.factAt)) {
    const inCamelCase = name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    (items[item] ??= {})[inCamelCase] = valueOf(c.valueAt(value));
  }
  return items;
}

export function parametersIn(data: number): Parameter[] {
  return each("data_parameter", data)
    .map(c.parameterAt)
    .map(({ value, choices, choiceCount, ...rest }) => ({
      ...rest,
      value: valueOf(c.valueAt(value)),
      text: c.valueAt(value).text,
      choices: pointersAt(choices, choiceCount).map(textAt),
    }));
}

export function gridOf<Data extends Numbers>(address: number): Grid<Data> {
  const { type, samples, width, height, channels, origin, spacing, inDegrees } = c.gridAt(address);
  const data = numbersAt(type, samples, width * height * channels) as Data;
  return { data, width, height, channels, origin, spacing, inDegrees, legend: [] };
}

function gridIn(data: number): Grid {
  const legend = each("data_fact", data)
    .map(c.factAt)
    .map(({ name, value }) => ({ name, color: c.valueAt(value).text }));
  return { ...gridOf(call("data_grid", data, 0)), legend };
}

function meshOf(node: ReturnType<typeof c.nodeAt>): Mesh {
  const { vertexCount, triangleCount, ...mesh } = c.meshAt(node.mesh);
  return {
    positions: arrayAt(Float32Array, mesh.positions, 3 * vertexCount),
    triangles: arrayAt(Uint32Array, mesh.triangles, 3 * triangleCount),
    normals: floatsOrNull(mesh.normals, 3 * vertexCount),
    uvs: floatsOrNull(mesh.uvs, 2 * vertexCount),
    tangents: floatsOrNull(mesh.tangents, 4 * vertexCount),
    colors: floatsOrNull(node.colors, 3 * vertexCount),
    wind: floatsOrNull(node.wind, 2 * vertexCount),
    submeshStarts: arrayAt(Uint32Array, node.submeshStarts, node.submeshStartCount),
  };
}

export function sceneIn(data: number): Scene {
  // Each struct is copied once, so that meshes, materials and maps stay shared.
  const copies = new Map<number, unknown>();
  function once<T>(address: number, copy: (address: number) => T): T {
    if (!copies.has(address)) copies.set(address, copy(address));
    return copies.get(address) as T;
  }
  const mapOf = (address: number) => (address ? once(address, gridOf<Uint8Array>) : null);
  function materialOf(address: number): Material {
    const { albedo, normal, orm, submaterials, submaterialCount, ...rest } = c.materialAt(address);
    return {
      ...rest,
      albedo: mapOf(albedo),
      normal: mapOf(normal),
      orm: mapOf(orm),
      submaterials: pointersAt(submaterials, submaterialCount).map((own) => once(own, materialOf)),
    };
  }
  const nodes = each("data_node", data)
    .map(c.nodeAt)
    .map((node) => ({
      name: node.name,
      mesh: once(node.mesh, () => meshOf(node)),
      material: node.material ? once(node.material, materialOf) : null,
      translation: node.translation,
      rotation: node.rotation,
      scale: node.scale,
    }));
  return { nodes, origin: c.vectorAt(call("data_origin", data)) };
}

export function tableIn(data: number): Table {
  return Object.fromEntries(
    each("data_column", data)
      .map(c.columnAt)
      .map(({ name, type, values, count }) => [name, numbersAt(type, values, count)]),
  );
}

export function placementsIn(data: number): Placements {
  const { count, ...placed } = c.placementsAt(call("data_placements", data));
  return {
    count,
    positions: arrayAt(Float64Array, placed.positions, 3 * count),
    rotations: arrayAt(Float64Array, placed.rotations, 4 * count),
    scales: arrayAt(Float64Array, placed.scales, count),
    prototypes: arrayAt(Uint32Array, placed.prototypes, count),
    prototypeNames: pointersAt(placed.prototypeNames, placed.prototypeCount).map(textAt),
    ids: placed.ids ? arrayAt(BigInt64Array, placed.ids, count) : null,
    attributes: tableIn(data),
  };
}

function linesIn(data: number): Lines {
  const points = each("data_line", data)
    .map(c.lineAt)
    .map((line) => arrayAt(Float64Array, line.points, 3 * line.count));
  return { points, attributes: tableIn(data) };
}

export function layerIn(data: number): Layer {
  const readers: Record<string, (data: number) => Layer> = {
    grid: gridIn,
    scene: sceneIn,
    placements: placementsIn,
    lines: linesIn,
  };
  return (readers[textAt(call("data_kind", data))] ?? tableIn)(data);
}
