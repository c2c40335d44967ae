// What a worker can be asked for. Each job takes the source that it is about, and gives plain data.
import {
  allocate,
  type Argument,
  arrayAt,
  call,
  check,
  cSettings,
  each,
  emscripten,
  heap,
  obtain,
  pointerTo,
  temporary,
  textAt,
} from "../c/module.js";
import { entryAt, groundInfoAt } from "../c/structs.js";
import { factsIn, gridOf, layerIn, parametersIn, placementsIn, sceneIn } from "../c/views.js";
import type { Camera, GeneratorInfo, Mesh, Saved, Vector } from "../data.js";
import type { RawSetting } from "../settings.js";
import type { Held } from "./held.js";
import { Stream } from "./stream.js";

type Sizes = readonly [least: number, most: number];

/** Calls a function that gives a `tafoni_data`, which lasts until the job ends. */
export function data(name: string, ...values: Argument[]): number {
  return temporary("data", obtain(name, ...values));
}

function entries(name: string, ...values: Argument[]): Record<string, string> {
  return Object.fromEntries(
    each(name, ...values)
      .map(entryAt)
      .map((entry) => [entry.name, entry.help]),
  );
}

const cVector = (vector: Vector) => Float64Array.of(vector[0], vector[1], vector[2]);

function catalogue(): { version: string; generators: Record<string, GeneratorInfo> } {
  const generators = Object.entries(entries("generator_at")).map(
    ([name, help]) => [name, { help, presets: entries("preset_at", name), layers: entries("layer_at", name) }] as const,
  );
  return { version: textAt(call("version")), generators: Object.fromEntries(generators) };
}

/** Saves beside the inputs, so that a saved recipe names them as the caller did. */
function save(held: Held, outputs: string[]): Saved {
  const result = held.result();
  try {
    const report = data("result_save", result, Uint32Array.from(outputs, pointerTo), outputs.length, held.context);
    const saved: Saved = { files: {}, ranges: {}, guide: textAt(call("data_text", report)) };
    for (const { path, range } of factsIn(report).slice(1) as { path: string; range?: number[] }[]) {
      const name = path.replace(/^\.\//, "");
      saved.files[name] = emscripten.FS.readFile(path);
      if (range) saved.ranges[name] = range;
    }
    return saved;
  } finally {
    held.restoreFiles();
  }
}

function sample(held: Held, positions: Float64Array, spacing: number) {
  const count = positions.length / 3;
  const [heights, normals] = [allocate(4 * count), allocate(12 * count)];
  check("ground_sample", held.ground(), positions, count, spacing, held.context, heights, normals);
  return { heights: arrayAt(Float32Array, heights, count), normals: arrayAt(Float32Array, normals, 3 * count) };
}

function breakMesh(held: Held, mesh: Pick<Mesh, "positions" | "triangles">, settings: RawSetting[]) {
  const { positions, triangles } = mesh;
  const members = [positions.length / 3, triangles.length / 3, pointerTo(positions), 0, 0, 0, pointerTo(triangles)];
  const pieces = data("break_mesh", Uint32Array.from(members), ...cSettings(settings), held.context);
  return { scene: sceneIn(pieces), facts: factsIn(pieces).slice(1) };
}

function castRay(held: Held, origin: Vector, direction: Vector): number {
  const distance = allocate(8);
  check("streamer_cast_ray", held.stream?.handle, cVector(origin), cVector(direction), distance);
  return heap().getFloat64(distance, true);
}

export const jobs = {
  catalogue,
  describe: (held: Held) => parametersIn(data("recipe_describe", held.recipe())),
  breakMesh,

  make(held: Held) {
    held.result();
    return textAt(call("recipe_generator", held.recipe()));
  },
  layer: (held: Held, name: string, part?: string) =>
    layerIn(data("result_layer", held.result(), name, part, held.context)),
  parts: (held: Held, layer: string) => each("result_part_at", held.result(), layer).map(textAt),
  facts: (held: Held) => factsIn(data("result_facts", held.result(), held.context)),
  recipe(held: Held) {
    const settled = temporary("recipe", obtain("result_recipe", held.result(), held.context));
    return textAt(call("data_text", data("recipe_text", settled, null)));
  },
  save,

  asteroids: (held: Held, low: Vector, high: Vector, sizes: Sizes) =>
    placementsIn(data("result_asteroids", held.result(), cVector(low), cVector(high), ...sizes, held.context)),
  asteroid: (held: Held, id: bigint) => sceneIn(data("result_asteroid", held.result(), id, held.context)),

  ground: (held: Held) => groundInfoAt(call("ground_describe", held.ground())),
  sample,
  tile(held: Held, level: number, x: bigint, z: bigint) {
    const tile = data("ground_tile", held.ground(), level, x, z);
    return { height: gridOf<Float32Array>(call("data_grid", tile, 0)), error: factsIn(tile)[0].error as number };
  },
  stones: (held: Held, position: Vector, radius: number, sizes: Sizes) =>
    placementsIn(data("ground_stones", held.ground(), cVector(position), radius, ...sizes, held.context)),
  model: (held: Held, index: number) => sceneIn(data("ground_model", held.ground(), index, held.context)),

  startStream(held: Held, settings: RawSetting[], tolerances: [string, number][]) {
    held.stream = new Stream(held.ground(), settings, tolerances);
  },
  update: (held: Held, camera: Camera, waits: boolean) =>
    (held.stream as Stream).update(camera, waits ? held.context : undefined),
  streamedStones: (held: Held) => placementsIn(data("streamer_stones", held.stream?.handle)),
  castRay,
};
