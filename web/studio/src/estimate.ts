// About how large a download will be. The factors are bytes, as measured on zips of the presets, and the tests
// hold each generator's estimate to within a factor of two.
import { lengthOf } from "./edits.js";
import type { Window } from "./worker/maker.js";
import type { World } from "./world.js";

/** The targets whose default sets have materials, masks and prototypes. */
const gameEngines = ["unity", "unreal", "godot", "blender"];
/** A default set's mesh is coarsened to about this many. */
const mostMeshVertices = 1.1e6;
/** Below this spacing in metres, a mesh takes the ground's textures with it. */
const detailSpacing = 2;

const numberAt = (world: World, path: string) => world.numbers(path)[0] ?? 0;

function windowBytes(world: World, target: string, { samples: [width = 0, height = 0], spacing }: Window): number {
  const samples = width * height;
  const vertices = Math.min(samples, mostMeshVertices) * (numberAt(world, "max-error") > 0 ? 0.3 : 1);
  if (target === "print") return 44 * vertices + 2 * samples;
  const texels = numberAt(world, "texture-pixels") ** 2;
  const scatter = lengthOf(world, "scatter") > 0 ? 20e6 : 0;
  const mesh = 28 * vertices + (spacing < detailSpacing ? 20 * texels : 0) + scatter;
  if (target === "web") return mesh + 2 * samples;
  return gameEngines.includes(target) ? mesh + 20 * samples + 76 * texels + 3 * scatter : mesh + 9.5 * samples;
}

function globeBytes(world: World, target: string): number {
  const [samples, vertices] = [numberAt(world, "pixels") ** 2 / 2, 10 * 4 ** numberAt(world, "subdivisions")];
  return target === "print" ? 45 * vertices + samples : 59 * vertices + 12.5 * samples;
}

/** `pileShapes` is the number of different rocks in a pile. */
export function modelBytes(world: World, target: string, pileShapes: number): number {
  const texels = target === "print" ? 0 : numberAt(world, "pixels") ** 2;
  const triangles = world.numbers("triangles").reduce((sum, own) => sum + own, 0);
  const count = numberAt(world, "count");
  switch (world.generator) {
    case "rock":
      return count * (5 * texels + 30 * triangles);
    case "plant":
      return count * (7 * texels + 70 * triangles);
    case "pile":
      return (7 * texels + 35 * pileShapes * triangles) * (["unreal", "godot"].includes(target) ? 2 : 1);
    case "belt":
      return numberAt(world, "shapes") * (5.5 * texels + 30 * triangles) * (gameEngines.includes(target) ? 2 : 1) + 2e6;
    default:
      return 10 * texels + 50 * count + 3e5;
  }
}

/** A planet with no `window` is exported whole. */
export function landBytes(world: World, target: string, window?: Window): number {
  return window ? windowBytes(world, target, window) : globeBytes(world, target);
}
