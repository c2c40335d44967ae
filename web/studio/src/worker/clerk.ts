// Jobs on recipes and files, which need only the C API.
import { zipSync } from "fflate";

import { call, obtain, temporary, textAt } from "../../../src/c/module.js";
import { factsIn, gridOf, parametersIn } from "../../../src/c/views.js";
import type { Grid, Parameter } from "../../../src/data.js";
import type { Source } from "../../../src/protocol.js";
import type { RawSetting } from "../../../src/settings.js";
import { type Held, withoutFolders } from "../../../src/worker/held.js";
import { data, jobs } from "../../../src/worker/jobs.js";

export interface Recipe {
  generator: string;
  toml: string;
  parameters: Parameter[];
}

function textOf(recipe: number): string {
  return textAt(call("data_text", data("recipe_text", recipe, null)));
}

function readRecipe(_held: Held, path: string): string {
  return textOf(temporary("recipe", obtain("recipe_load", path)));
}

function edit(held: Held, start: Source["start"], settings: RawSetting[]): Recipe {
  const recipe = held.recipe({ start, settings });
  return {
    generator: textAt(call("recipe_generator", recipe)),
    toml: textOf(recipe),
    parameters: parametersIn(data("recipe_describe", recipe)).map((own) =>
      own.kind === "input" ? { ...own, text: withoutFolders(own.text) } : own,
    ),
  };
}

/** Calls `use` with a result that is freed afterwards. */
function withResult<T>(held: Held, toml: string, settings: RawSetting[], use: (result: number) => T): T {
  return use(temporary("result", obtain("make", held.recipe({ start: { toml }, settings }), held.context)));
}

/** Throws if the recipe's files cannot be read. */
function checkInputs(held: Held, toml: string): void {
  withResult(held, toml, [], () => undefined);
}

function previewOf(held: Held, toml: string, settings: RawSetting[]): Grid<Uint8Array> {
  return withResult(held, toml, settings, (result) =>
    gridOf(call("data_grid", data("result_layer", result, "preview", null, held.context), 0)),
  );
}

/** A map of the window that the recipe exports, with fewer samples. */
function mapOf(held: Held, toml: string, side: number): Grid<Uint8Array> {
  const { origin, size } = withResult(
    held,
    toml,
    [],
    (result) => factsIn(data("result_facts", result, held.context))[0],
  ) as Record<"origin" | "size", number[]>;
  return previewOf(held, toml, [
    ["origin", origin],
    ["size", size],
    ["samples", "auto"],
    ["spacing", [Math.max(...size) / side]],
    ["output-range", "auto"],
    ["scatter", [0]],
    ["scenery", "false"],
  ]);
}

/** The source's default set of files, with the inputs that its recipe names. */
function zip(held: Held): Uint8Array {
  const files = Object.entries({ ...held.source.files, ...jobs.save(held, ["./"]).files });
  return zipSync(
    Object.fromEntries(files.map(([name, bytes]) => [name, [bytes, { level: name.endsWith(".png") ? 0 : 1 }]])),
  );
}

export const clerkJobs = { readRecipe, edit, checkInputs, previewOf, mapOf, facts: jobs.facts, zip };
