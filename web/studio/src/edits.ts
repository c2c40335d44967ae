// Edits that take more than one setting.
import type { RawSetting } from "../../src/settings.js";
import type { LandFacts, Window } from "./worker/maker.js";
import type { World } from "./world.js";

export type Place = readonly [number, number];

export function lengthOf(world: World, list: string): number {
  return world.numbers(list)[0] ?? 0;
}

/** Whether Tafoni seeks a place for the window, unless it is given one. */
function seeksPlace(world: World): boolean {
  return world.generator === "terrain" && world.text("elevation") === "";
}

/** Sets one parameter as its control does. `land` is what is on screen. */
export async function withValue(world: World, path: string, text: string, land?: LandFacts): Promise<World> {
  // More samples are for finer detail, and not for more land.
  if (path === "samples" && land?.hasWindow && world.text("size") === "auto" && world.text("spacing") === "auto")
    world = await world.changed([["size", sizeOf(land)]]);
  if (!seeksPlace(world) || path === "origin") return world.changed([[path, text]]);
  const startsAfresh = path === "place" || (path === "seed" && lengthOf(world, "landmarks") === 0);
  if (startsAfresh)
    return world.changed([
      [path, text],
      ["origin", "auto"],
    ]);
  const changed = await (await pinned(world, land)).changed([[path, text]]);
  return path === "size" && land ? centredOn(changed, middleOf(land), changed.numbers("size")) : changed;
}

/** Fixes the window where it is shown. Otherwise the next change could send it far from the camera. */
export async function pinned(world: World, land?: LandFacts): Promise<World> {
  return land && seeksPlace(world) && world.text("origin") === "auto"
    ? world.changed([["origin", land.origin]])
    : world;
}

export function sizeOf({ samples, spacing }: Window): number[] {
  return samples.map((own) => (own - 1) * spacing);
}

/** The middle of the window, as a place. */
export function middleOf({ outline }: LandFacts): Place {
  const half = outline.length / 2;
  const mean = (axis: number) => ((outline[axis] ?? 0) + (outline[half + axis] ?? 0)) / 2;
  return [mean(0), mean(1)];
}

async function centredOn(world: World, [x, z]: Place, [width, depth = width]: number[], step = 1): Promise<World> {
  if (width === undefined || depth === undefined) return world;
  return world.changed([["origin", [x - width / 2, z - depth / 2].map((own) => Math.round(own / step) * step)]]);
}

export function withWindowAt(world: World, place: Place, land: LandFacts): Promise<World> {
  if (world.generator === "planet")
    return world.changed([
      ["at", [...place]],
      ["origin", "auto"],
      ["place", "scenic"],
    ]);
  // On whole samples, heights are exact and not interpolated.
  return centredOn(world, place, sizeOf(land), land.spacing);
}

/** The settings that make a planet export its globe, and no landing site. */
export const wholeGlobe: RawSetting[] = [
  ["place", "scenic"],
  ...["at", "origin", "size", "samples", "spacing"].map((path): RawSetting => [path, "auto"]),
];

export function exportsGlobe(world: World): boolean {
  return world.generator === "planet" && wholeGlobe.every(([path, value]) => world.text(path) === value);
}

/** What must be set for the input at `path` to be of use. Only a plain box can tile. */
export function neededFor(path: string): RawSetting[] {
  return path === "container.file" ? [["periodic", "false"]] : [];
}

/** Keeps what is the user's own: the seed, the input files, the landmarks and the window. */
export async function withPreset(world: World, preset: string): Promise<World> {
  const inputs = world.recipe.parameters
    .filter(({ path, kind, text }) => kind === "input" && text !== "" && !/\.\d/.test(path))
    .map(({ path }) => path);
  const kept = ["seed", "landmarks", ...inputs];
  if (world.isLand) kept.push("guide", "size", "samples", "spacing", "texture-pixels", "at");
  if (lengthOf(world, "landmarks") > 0) kept.push("origin");
  const fresh = await world.restarted({ generator: world.generator, preset });
  return fresh.changed(
    [...kept.flatMap((path) => world.settingsOf(path)), ...inputs.flatMap(neededFor)],
    world.fileIds,
  );
}

/** Setting a list's length clears it, so all the items are set again. Each of `items` is given its path. */
function withItems(world: World, list: string, items: ((path: string) => RawSetting[])[]): Promise<World> {
  return world.changed([[list, [items.length]], ...items.flatMap((item, index) => item(`${list}.${index}`))]);
}

function itemsOf(world: World, list: string): ((path: string) => RawSetting[])[] {
  return Array.from({ length: lengthOf(world, list) }, (_, index) => (to) => world.settingsOf(`${list}.${index}`, to));
}

export function withoutItem(world: World, list: string, index: number): Promise<World> {
  return withItems(world, list, itemsOf(world, list).toSpliced(index, 1));
}

/** Adds an item: the defaults, or a shorthand such as a preset's name. */
export async function withItem(world: World, list: string, shorthand = ""): Promise<World> {
  const added = shorthand ? itemsOf(await world.changed([[list, shorthand]]), list) : [() => []];
  return withItems(world, list, [...itemsOf(world, list), ...added]);
}

/** `places` has a centre, or the points of a line. */
export function withLandmark(world: World, kind: string, places: Place[], size: number): Promise<World> {
  const parts = { kind, ...(places.length > 1 ? { points: places.flat() } : { at: places.flat(), size: [size] }) };
  const added = (path: string) => Object.entries(parts).map(([name, value]): RawSetting => [`${path}.${name}`, value]);
  return withItems(world, "landmarks", [...itemsOf(world, "landmarks"), added]);
}

/** Landmarks stay where they were put, so the window stays with them. */
export function withoutInput(world: World, path: string, land?: LandFacts): Promise<World> {
  const settings: RawSetting[] = path === "elevation" ? [["guide", [0]]] : [];
  if (path === "elevation" && world.generator === "terrain" && land && lengthOf(world, "landmarks") > 0)
    settings.push(["origin", land.origin], ["size", sizeOf(land)], ["spacing", "auto"]);
  return world.changed([[path, ""], ...settings]);
}
