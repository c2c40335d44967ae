// What Tafoni gives. Lengths are metres, with X east, Y up and Z south. docs/c.md describes each member further.

export type Vector = readonly [x: number, y: number, z: number];
export type Numbers = Uint8Array | BigInt64Array | Float32Array | Float64Array;

/** Rows from north to south, with no padding. Pictures are RGBA. */
export interface Grid<Data extends Numbers = Numbers> {
  data: Data;
  width: number;
  height: number;
  channels: number;
  /** X and Z of the north-west sample. */
  origin: [x: number, z: number];
  /** Between samples: metres, or degrees if `inDegrees`. */
  spacing: number;
  inDegrees: boolean;
  /** For a grid of categories, each one's name and colour, in order. */
  legend: { name: string; color: string }[];
}

export interface Mesh {
  positions: Float32Array;
  /** Three indices for each triangle, anticlockwise from outside. */
  triangles: Uint32Array;
  normals: Float32Array | null;
  /** From an image's top left. */
  uvs: Float32Array | null;
  tangents: Float32Array | null;
  /** Linear RGB, which multiplies the material's colour. */
  colors: Float32Array | null;
  /** How far each vertex sways, and its phase. */
  wind: Float32Array | null;
  /** The first triangle of each submesh but the first. */
  submeshStarts: Uint32Array;
}

/** As in glTF's metallic-roughness model. */
export interface Material {
  name: string;
  /** Linear RGBA. It multiplies `albedo`, which is sRGB. */
  color: number[];
  roughness: number;
  metalness: number;
  albedo: Grid<Uint8Array> | null;
  normal: Grid<Uint8Array> | null;
  /** Occlusion, roughness and metalness. */
  orm: Grid<Uint8Array> | null;
  /** Whether the maps repeat along U. */
  wraps: boolean;
  /** Whether they repeat both ways. */
  isTileable: boolean;
  isTwoSided: boolean;
  /** If above 0, there is a hole wherever the albedo's alpha is below this. */
  alphaCutoff: number;
  translucency: number;
  /** Those of a mesh's submeshes after the first, which has this one. */
  submaterials: Material[];
}

/** A mesh that is scaled, turned and then moved. Nodes may share meshes and materials. */
export interface SceneNode {
  name: string;
  mesh: Mesh;
  material: Material | null;
  /** From the scene's origin. */
  translation: Vector;
  /** X, Y, Z and W. */
  rotation: number[];
  scale: number;
}

export interface Scene {
  nodes: SceneNode[];
  origin: Vector;
}

export type Table = Record<string, Numbers>;

/** Instances of a few prototypes, in parallel arrays. */
export interface Placements {
  count: number;
  positions: Float64Array;
  /** X, Y, Z and W of each. */
  rotations: Float64Array;
  scales: Float64Array;
  /** Indices into `prototypeNames`. */
  prototypes: Uint32Array;
  prototypeNames: string[];
  /** The stable ids of scattered stones or of asteroids. */
  ids: BigInt64Array | null;
  /** Further values for each instance, such as an asteroid's spin. */
  attributes: Table;
}

export interface Lines {
  /** X, Y and Z of each line's points. */
  points: Float64Array[];
  /** A value for each line. */
  attributes: Table;
}

export type Layer = Grid | Scene | Placements | Lines | Table;

/** Null is "auto". An integer that a number cannot hold is a bigint. */
export type Value = null | boolean | number | bigint | string | number[];
export type Facts = Record<string, Value>;

/** A parameter's descriptor, with its value in one recipe. */
export interface Parameter {
  /** Such as "sea-level" or "landmarks.0.height". */
  path: string;
  /** Its name on the command line, or "". */
  flag: string;
  help: string;
  section: string;
  /** Such as "real", "choice" or "range". The parts of a "group" or a "list" follow it. */
  kind: string;
  unit: string;
  /** The syntax of its shorthand, such as "NAME[:WEIGHT]", or "". */
  form: string;
  value: Value;
  /** The value as it would be typed. */
  text: string;
  limits: [low: number, high: number];
  /** How many numbers it takes, or 0 for any count. */
  components: number;
  isWhole: boolean;
  /** Whether it may be "auto". */
  isOptional: boolean;
  isMainInput: boolean;
  choices: string[];
}

export interface GeneratorInfo {
  help: string;
  /** Each one's help, by its name. */
  presets: Record<string, string>;
  layers: Record<string, string>;
}

/** Files' contents, by their names. */
export type Files = Record<string, Uint8Array>;

export interface Saved {
  files: Files;
  /** For each file of 16-bit integers, the values that 0 and 65535 stand for. */
  ranges: Record<string, number[]>;
  /** With a `target`, how to import the files. */
  guide: string;
}

export interface GroundInfo {
  /** A planet's, whose centre is the origin. 0 for flat terrain. */
  radius: number;
  /** On a planet, level 0 has z = 0 and this many values of x. */
  rootTiles: number;
  finestLevel: number;
  /** Between the samples of level 0. Each level halves it. */
  spacing: number;
  /** The middle of the exported area, or a landing site. */
  place: Vector;
  /** The number of models that its scattered stones share. */
  modelCount: number;
}

export interface Camera {
  eye: Vector;
  forward: Vector;
  /** The default is Y. */
  up?: Vector;
  /** From top to bottom, in degrees. The default is 60. */
  fieldOfView?: number;
  /** The viewport, in pixels. */
  width: number;
  height: number;
}

/** docs/streaming.md says how to draw tiles and pieces. */
export interface Tile {
  key: string;
  level: number;
  x: bigint;
  z: bigint;
  /** Positions are relative to this point. */
  origin: Vector;
  /** 129 by 129. */
  positions: Grid<Float32Array>;
  /** Where each vertex lies on the parent tile. */
  targets: Grid<Float32Array>;
  /** 257 by 257. */
  color: Grid<Uint8Array>;
  normal: Grid<Uint8Array>;
}

/** 32 by 32 cells of a tile. */
export interface Piece<T = Tile> {
  tile: T;
  /** The tile whose textures to blend from. */
  parent: T | null;
  /** The column and row of its first vertex. */
  first: number[];
  /** At its corners: 0 puts a vertex at its target, and 1 at its position. */
  weights: number[];
  /** A box around it. */
  low: Vector;
  high: Vector;
  inView: boolean;
  /** It is coarser than was asked for. */
  standsIn: boolean;
}

export interface Frame<T = Tile> {
  pieces: Piece<T>[];
  /** Tiles to upload before drawing, and tiles to free. */
  added: Tile[];
  dropped: T[];
  /** How many times too coarse the worst piece in view is. Infinite while some ground has no tile. */
  coarseness: number;
  /** Another update with the same camera would change nothing. */
  isSettled: boolean;
  /** Tiles that are waited for. */
  pending: number;
  bytes: number;
}
