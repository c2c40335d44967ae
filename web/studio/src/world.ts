// A world is a recipe with its input files. It never changes: an edit gives another.
import type { Parameter } from "../../src/data.js";
import type { Source } from "../../src/protocol.js";
import type { RawSetting } from "../../src/settings.js";
import { addressOf, type Link } from "./address.js";
import { baseName, inputPath, stored } from "./shelf.js";
import type { Recipe } from "./worker/clerk.js";
import { noFiles, sourceOf, type Workers } from "./workers.js";

export class World {
  readonly #byPath: Map<string, Parameter>;

  private constructor(
    private readonly clerk: Workers,
    readonly recipe: Recipe,
    readonly fileIds: Link["files"],
    /** The files, for workers. It stays the same object while they do, so that they are sent once. */
    readonly source: Source,
  ) {
    this.#byPath = new Map(recipe.parameters.map((parameter) => [parameter.path, parameter]));
  }

  static async open(
    clerk: Workers,
    start: Source["start"],
    fileIds: Link["files"] = new Map(),
    earlier?: World,
  ): Promise<World> {
    let recipe = await clerk.run(noFiles, "edit", [start, []]);
    // A recipe from the desktop names its files by their folders there. Setting their paths would drop their hashes.
    const toml = recipe.toml.replace(/^path = "(?:.*(?:\/|\\\\))?(?=[^"])/gm, `path = "${inputPath("")}`);
    if (toml !== recipe.toml) recipe = await clerk.run(noFiles, "edit", [{ toml }, []]);
    return World.#withFiles(clerk, recipe, fileIds, earlier);
  }

  static async #withFiles(clerk: Workers, recipe: Recipe, known: Link["files"], earlier?: World): Promise<World> {
    const ids = new Map<string, string>();
    const files: Source["files"] = {};
    for (const name of inputsOf(recipe).map(({ text }) => baseName(text))) {
      const id = known.get(name);
      const bytes = id && (await stored(id, name));
      if (!id || !bytes) continue;
      ids.set(name, id);
      files[inputPath(name)] = bytes;
    }
    const hasSameFiles = earlier && String([...ids]) === String([...earlier.fileIds]);
    return new World(clerk, recipe, ids, hasSameFiles ? earlier.source : sourceOf(files));
  }

  async changed(settings: RawSetting[], moreFiles: Link["files"] = new Map()): Promise<World> {
    const recipe = await this.clerk.run(noFiles, "edit", [{ toml: this.recipe.toml }, settings]);
    return World.#withFiles(this.clerk, recipe, new Map([...this.fileIds, ...moreFiles]), this);
  }

  /** Another start, with this world's files at hand. */
  restarted(start: Source["start"]): Promise<World> {
    return World.open(this.clerk, start, this.fileIds, this);
  }

  get generator(): string {
    return this.recipe.generator;
  }

  get isLand(): boolean {
    return this.#byPath.has("landmarks");
  }

  get address(): string {
    return addressOf({ toml: this.recipe.toml, files: this.fileIds });
  }

  /** The names of the input files that this browser lacks. */
  get missingFiles(): string[] {
    return [...new Set(inputsOf(this.recipe).map(({ text }) => baseName(text)))].filter(
      (name) => !this.fileIds.has(name),
    );
  }

  parameter(path: string): Parameter | undefined {
    return this.#byPath.get(path);
  }

  text(path: string): string {
    return this.parameter(path)?.text ?? "";
  }

  /** None if it is "auto". */
  numbers(path: string): number[] {
    return [this.parameter(path)?.value].flat().filter((value) => typeof value === "number");
  }

  /** The parameter and all its parts. */
  under(path: string): Parameter[] {
    return this.recipe.parameters.filter((own) => own.path === path || own.path.startsWith(`${path}.`));
  }

  /** The settings that give another world the same values there, or at the path `to`. */
  settingsOf(path: string, to = path): RawSetting[] {
    return this.under(path)
      .filter(({ kind }) => kind !== "group")
      .map((own) => [to + own.path.slice(path.length), own.text]);
  }
}

function inputsOf(recipe: Recipe): Parameter[] {
  return recipe.parameters.filter(({ kind, text }) => kind === "input" && text !== "");
}
