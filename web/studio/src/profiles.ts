// What the studio knows of each generator beyond its descriptors.

export interface Profile {
  title: string;
  /** The parameters that matter most, which are not folded away. */
  first: string[];
}

export const profiles: Record<string, Profile> = {
  terrain: {
    title: "Terrain",
    first: ["mountains", "relief", "scale", "sea-level", "lakes", "temperature", "rainfall"],
  },
  planet: { title: "Planets", first: ["ocean", "mountains", "warmth", "wetness", "craters", "radius"] },
  rock: { title: "Rocks", first: ["count", "size", "roundness", "erosion", "strata", "cracks", "color", "lichen"] },
  plant: { title: "Plants", first: ["count", "age", "season", "state", "width", "leafiness", "leaf-color"] },
  pile: { title: "Rock piles", first: ["size", "height", "rock-size", "spread", "roundness", "rock.color"] },
  fill: { title: "Fillings", first: ["finish", "size", "count", "tightness", "gap", "relief", "periodic"] },
  belt: {
    title: "Asteroid belts",
    first: ["rock-size", "density", "size-slope", "spin", "rock.craters", "rock.color"],
  },
};

/** Of land: those beside the export window. */
export const windowParameters = ["size", "samples", "place"];

/** Of each kind of landmark: the parts that it reads, besides its place. */
export const landmarkParts: Record<string, { help: string; parts: string[]; isLine?: boolean }> = {
  pad: { help: "Flat ground to build on", parts: ["size", "angle", "height", "bare"] },
  road: { help: "A road that finds its own way", parts: ["width", "grade"], isLine: true },
  river: { help: "A river, from source to mouth", parts: ["width"], isLine: true },
  lake: { help: "Level water, with a shore", parts: ["size", "angle", "height"] },
  raise: { help: "A hill, or a hollow", parts: ["size", "angle", "height"] },
  volcano: { help: "A cone with a crater", parts: ["size", "height"] },
};

/** By the choices of the parameter "target". */
export const engineTitles: Record<string, string> = {
  none: "Plain files",
  unity: "Unity",
  unreal: "Unreal",
  godot: "Godot",
  blender: "Blender",
  web: "three.js, web",
  print: "3D printer",
};
