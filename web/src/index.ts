// Tafoni for JavaScript. docs/javascript.md is its guide.
import { host } from "#host";
import type { Facts, Files, GeneratorInfo, Mesh, Parameter, Scene } from "./data.js";
import { TafoniError } from "./error.js";
import type { Generators } from "./generators.js";
import { type CallOptions, Pool } from "./pool.js";
import type { Source } from "./protocol.js";
import { Result } from "./result.js";
import { type Parts, settingsOf } from "./settings.js";

export type * from "./data.js";
export { type ErrorKind, TafoniError } from "./error.js";
export type * from "./generators.js";
export type { Ground } from "./ground.js";
export type { CallOptions } from "./pool.js";
export type { Result } from "./result.js";
export type { Parts, Setting } from "./settings.js";
export type { Streamer, StreamOptions } from "./streamer.js";

export interface LoadOptions {
  /** The most calls that run at once, each in a worker. The default is the number of cores, up to 4. */
  workers?: number;
  /** What each worker's job may use. The default is "1GB". */
  memory?: string;
  /** Receives the remarks of calls that have no listener of their own. */
  onRemark?: (remark: string) => void;
}

export interface MakeOptions extends CallOptions {
  /** The input files, by the names that the parameters give them. Text is taken as UTF-8. */
  files?: Record<string, Uint8Array | ArrayBuffer | string>;
}

export interface BreakOptions {
  seed?: number | bigint | string;
  fragments?: number;
  impact?: readonly number[];
  unevenness?: number;
}

type GeneratorFunctions = {
  [Name in keyof Generators]: (
    parameters?: Generators[Name]["parameters"],
    options?: MakeOptions,
  ) => Promise<Result<Generators[Name]["layers"]>>;
};

export interface Tafoni extends GeneratorFunctions {
  version: string;
  generators: Record<keyof Generators, GeneratorInfo>;
  /** Runs a recipe's TOML. `changes` override its parameters. */
  make(recipe: string, changes?: Parts, options?: MakeOptions): Promise<Result>;
  /** The descriptors of a generator's parameters, with the values that these give them. */
  describe<Name extends keyof Generators>(
    generator: Name,
    parameters?: Generators[Name]["parameters"],
  ): Promise<Parameter[]>;
  /** Breaks any closed mesh. The fragments come largest first, each with its facts. */
  breakMesh(
    mesh: Pick<Mesh, "positions" | "triangles">,
    parameters?: BreakOptions,
    options?: CallOptions,
  ): Promise<{ scene: Scene; facts: Facts[] }>;
  /** Ends every worker. Calls under way are rejected. */
  close(): void;
}

/** Copies, since a worker may need them long after the caller has changed its own. */
function copiesOf(files: MakeOptions["files"] = {}): Files {
  return Object.fromEntries(
    Object.entries(files).map(([name, contents]) => {
      if (name.split("/").some((part) => ["", ".", ".."].includes(part)))
        throw new TafoniError("bad-value", `files: '${name}' will not do. Give a name such as 'maps/valley.png'.`);
      if (typeof contents === "string") return [name, new TextEncoder().encode(contents)];
      const bytes = ArrayBuffer.isView(contents)
        ? new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength)
        : new Uint8Array(contents);
      return [name, bytes.slice()];
    }),
  );
}

let sourceCount = 0;

function sourceOf(start: Source["start"], parameters: Parts = {}, files?: MakeOptions["files"]): Source {
  return { id: ++sourceCount, start, settings: settingsOf(parameters), files: copiesOf(files) };
}

function sourceFor(generator: string, parameters: object = {}, files?: MakeOptions["files"]): Source {
  const { preset, ...rest } = parameters as Parts & { preset?: string };
  return sourceOf({ generator, preset }, rest, files);
}

async function compiled(): Promise<WebAssembly.Module> {
  try {
    return await host.compile();
  } catch (error) {
    throw new TafoniError("failed", `Tafoni did not load. It needs WebAssembly with SIMD. (${String(error)})`);
  }
}

/** Fetches and compiles the WebAssembly, and starts the first worker. */
export async function load(options: LoadOptions = {}): Promise<Tafoni> {
  const { workers = Math.min(host.cores, 4), memory = "1GB", onRemark = console.warn } = options;
  if (!(workers >= 1)) throw new TafoniError("bad-value", `workers: ${workers} will not do. Give 1 or more.`);
  const pool = new Pool(host.startWorker, { module: await compiled(), memory }, workers, onRemark);
  // For the jobs that are about no recipe.
  const blank = sourceOf({ toml: "" });
  const catalogue = await pool.run(blank, "catalogue", []);
  const make = async (source: Source, call?: CallOptions) =>
    new Result(await pool.run(source, "make", [], call), pool, source);
  const functions = Object.keys(catalogue.generators).map((name) => [
    name,
    async (parameters?: object, call?: MakeOptions) => make(sourceFor(name, parameters, call?.files), call),
  ]);
  return {
    ...(catalogue as Pick<Tafoni, "version" | "generators">),
    ...(Object.fromEntries(functions) as GeneratorFunctions),
    make: async (toml, changes, call) => make(sourceOf({ toml }, changes, call?.files), call),
    describe: async (name, parameters) => pool.run(sourceFor(name, parameters), "describe", []),
    breakMesh: async ({ positions, triangles }, parameters, call) =>
      pool.run(
        blank,
        "breakMesh",
        [
          { positions: Float32Array.from(positions), triangles: Uint32Array.from(triangles) },
          settingsOf({ ...parameters }),
        ],
        call,
      ),
    close: () => {
      pool.close();
    },
  };
}
