// A worker's copy of a source: its files in a folder of their own, and the handles that are made from it on demand.
import { call, check, cSettings, emscripten, obtain, temporary } from "../c/module.js";
import type { Source } from "../protocol.js";
import type { Stream } from "./stream.js";

/** The library names files by their whole paths, which mean nothing to the caller. */
export function withoutFolders(message: string): string {
  return message.replace(/\/tafoni-\d+\//g, "");
}

function removeTree(path: string): void {
  const { FS } = emscripten;
  if (!FS.isDir(FS.stat(path).mode)) {
    FS.unlink(path);
    return;
  }
  for (const name of FS.readdir(path)) {
    if (name !== "." && name !== "..") removeTree(`${path}/${name}`);
  }
  FS.rmdir(path);
}

export class Held {
  stream?: Stream;
  readonly folder: string;
  #result = 0;
  #ground = 0;

  constructor(
    readonly source: Source,
    readonly context: number,
  ) {
    this.folder = `/tafoni-${source.id}`;
    this.restoreFiles();
  }

  /** Leaves the source's own files alone in the folder. */
  restoreFiles(): void {
    const { FS } = emscripten;
    FS.chdir("/");
    FS.mkdirTree(this.folder);
    removeTree(this.folder);
    FS.mkdirTree(this.folder);
    for (const [name, bytes] of Object.entries(this.source.files)) {
      const path = `${this.folder}/${name}`;
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, bytes);
    }
  }

  enterFolder(): void {
    emscripten.FS.chdir(this.folder);
  }

  /** The source's recipe, or another that reads its files. It lasts until the job ends. */
  recipe({ start, settings }: Pick<Source, "start" | "settings"> = this.source): number {
    const recipe = temporary(
      "recipe",
      "toml" in start ? obtain("recipe_parse", start.toml, null) : obtain("recipe_new", start.generator, start.preset),
    );
    check("recipe_apply", recipe, ...cSettings(settings));
    return recipe;
  }

  result(): number {
    return (this.#result ||= obtain("make", this.recipe(), this.context));
  }

  ground(): number {
    return (this.#ground ||= obtain("result_ground", this.result()));
  }

  free(): void {
    this.stream?.free();
    call("ground_free", this.#ground);
    call("result_free", this.#result);
    emscripten.FS.chdir("/");
    removeTree(this.folder);
  }
}
