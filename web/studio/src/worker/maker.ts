// A maker's jobs. apps/studio/api.h describes each call.
import { check } from "../../../src/c/module.js";
import { factsIn, tableIn } from "../../../src/c/views.js";
import type { RawSetting } from "../../../src/settings.js";
import type { Held } from "../../../src/worker/held.js";
import { data } from "../../../src/worker/jobs.js";

export interface Window {
  samples: number[];
  spacing: number;
}

export interface LandFacts extends Window {
  /** The same for lands whose plants and stones have the same models. Empty if there are none. */
  models: string;
  /** Whether this maker has built them already. */
  hasModels: boolean;
  /** False for a planet that is exported whole. */
  hasWindow: boolean;
  /** The places round the window, two numbers each. */
  outline: number[];
  origin: number[];
}

export type MakerFacts = { isEdit: boolean } & (LandFacts | { models?: undefined });

/** What land's parcel has besides its ground. */
export interface Dressing {
  hasStones?: boolean;
  withTextures?: boolean;
  withModels?: boolean;
}

export function parcelIn(handle: number): Uint8Array | undefined {
  return tableIn(handle).parcel as Uint8Array | undefined;
}

export const makerJobs = {
  prepare: (held: Held, toml: string, settings: RawSetting[], version: number) =>
    factsIn(
      data("maker_prepare", held.recipe({ start: { toml }, settings }), version, held.context),
    )[0] as unknown as MakerFacts,
  addScenery(held: Held) {
    check("maker_add_scenery", held.context);
  },
  pack: (held: Held, { hasStones = false, withTextures = false, withModels = false }: Dressing) =>
    parcelIn(data("maker_pack", ...[hasStones, withTextures, withModels].map(Number), held.context)) as Uint8Array,
  makeTile: (held: Held, order: Uint8Array) =>
    parcelIn(data("maker_make_tile", order, order.length, held.context)) as Uint8Array,
};
