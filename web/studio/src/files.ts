// Takes in the files that are dropped or chosen: a recipe, the inputs that it lacks, or a new input.
import type { RawSetting } from "../../src/settings.js";
import { mostRecipeBytes } from "./address.js";
import { neededFor } from "./edits.js";
import { baseName, hold, inputPath, keep } from "./shelf.js";
import type { Engine, Studio } from "./studio.js";
import { askAboutImage } from "./ui/image_dialog.js";
import { sourceOf, workers } from "./workers.js";
import { World } from "./world.js";

const isRecipe = (file: File) => file.name.toLowerCase().endsWith(".toml");

async function openRecipe(file: File, { clerk }: Engine, earlier?: World): Promise<World> {
  if (file.size >= mostRecipeBytes) throw new Error(`${file.name} is over 1 MB. Only the desktop program reads it.`);
  const source = sourceOf({ [inputPath(file.name)]: new Uint8Array(await file.arrayBuffer()) });
  return World.open(
    clerk,
    { toml: await clerk.run(source, "readRecipe", [inputPath(file.name)]) },
    earlier?.fileIds,
    earlier,
  );
}

/** The world with these files and settings, once they have been read without fault. */
async function withFiles(studio: Studio, world: World, files: File[], settings: RawSetting[]): Promise<World> {
  studio.waiting = `Reading ${files.map(({ name }) => name).join(", ")}`;
  studio.render();
  const ids = new Map(await Promise.all(files.map(async (file) => [baseName(file.name), await hold(file)] as const)));
  const changed = await world.changed(settings, ids);
  if (changed.missingFiles.length === 0) {
    const reader = workers((await studio.start()).module, "700MB");
    await reader.run(changed.source, "checkInputs", [changed.recipe.toml]).finally(() => {
      reader.close();
    });
  }
  await Promise.all([...ids].map(([name, id]) => keep(id, name))).catch(() => {
    studio.problem = "This browser would not store the file, so you must drop it again after a reload.";
  });
  return changed;
}

/** `path` is the parameter that is to read the file. */
async function withInput(studio: Studio, world: World, file: File, path: string): Promise<World | undefined> {
  const settings: RawSetting[] = [[path, inputPath(baseName(file.name))], ...neededFor(path)];
  if (path === "elevation") {
    // What described the last input, or the place on generated land, would not suit this one.
    const blank = await world.restarted({ generator: world.generator });
    const stale = ["elevation", "guide", "output-range"];
    if (world.generator === "terrain") stale.push("outside", "origin", "size", "spacing");
    settings.unshift(...stale.flatMap((own) => blank.settingsOf(own)));
    const asks = world.generator === "terrain" && file.type === "image/png";
    const answers = asks ? await askAboutImage(file, studio.render) : [];
    if (!answers) return undefined;
    settings.push(...answers);
  }
  return withFiles(studio, world, [file], settings);
}

async function worldFrom(studio: Studio, files: File[], earlier?: World): Promise<World | undefined> {
  const engine = await studio.start();
  const [recipe, ...moreRecipes] = files.filter(isRecipe);
  if (moreRecipes.length > 0) throw new Error("Drop one recipe at a time.");
  let world = recipe ? await openRecipe(recipe, engine, earlier) : earlier;
  const wanted = files.filter(({ name }) => world?.missingFiles.includes(name) || (recipe && world?.fileIds.has(name)));
  if (world && wanted.length > 0) return withFiles(studio, world, wanted, []);
  if (recipe) return world;

  const [file, ...more] = files;
  if (!file || more.length > 0) throw new Error("Drop one file at a time, or a recipe with the files that it reads.");
  const mainInput = world?.recipe.parameters.find(({ isMainInput }) => isMainInput)?.path;
  if (!world || !mainInput) world = await World.open(engine.clerk, { generator: "terrain" });
  return withInput(studio, world, file, mainInput ?? "elevation");
}

export function takeFiles(studio: Studio, files: File[]): void {
  if (files.length > 0) studio.edit((world) => worldFrom(studio, files, world), { handover: "new-world" });
}

export function takeInput(studio: Studio, file: File, path: string): void {
  studio.edit(async (world) => world && withInput(studio, world, file, path));
}

/** Opens the browser's own dialog. */
export function chooseFiles(use: (files: File[]) => void, multiple = true): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple });
  input.onchange = () => {
    use([...(input.files ?? [])]);
  };
  input.click();
}
