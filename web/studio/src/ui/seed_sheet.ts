// A sheet of small pictures, one for each seed, to pick from.
import { html } from "lit-html";

import type { Grid } from "../../../src/data.js";
import type { RawSetting } from "../../../src/settings.js";
import { wholeGlobe, withValue } from "../edits.js";
import type { Engine, Studio } from "../studio.js";
import { makerCount, messageOf, workers, type Workers } from "../workers.js";
import { draftSettings } from "../workshop.js";
import type { World } from "../world.js";
import { setValue } from "./controls.js";
import { openDialog } from "./dialog.js";
import { forStudio } from "./words.js";

const seedsOnSheet = 12;
const side = 256;

/** Land is shown as a map, and all else as the stage draws it. */
async function pictureOf(world: World, maker: Workers, { stage }: Engine): Promise<Grid<Uint8Array>> {
  const {
    source,
    recipe: { toml },
  } = world;
  if (world.generator === "terrain") return maker.run(source, "mapOf", [toml, side]);
  const small: RawSetting[] = [...wholeGlobe, ["pixels", [2 * side]]];
  if (world.generator === "planet") return maker.run(source, "previewOf", [toml, small]);
  if (stage.failure) throw new Error("No picture without WebGL 2");
  await maker.run(source, "prepare", [toml, draftSettings(world), 0]);
  return stage.picture(await maker.run(source, "pack", [{}]), side);
}

function canvasOf({ data, width, height }: Grid<Uint8Array>): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(Uint8ClampedArray.from(data), width, height), 0, 0);
  return canvas;
}

export function openSeedSheet(studio: Studio, world: World): void {
  const { engine } = studio;
  if (!engine) return;
  const dialog = openDialog("Pick a seed", `sheet ${world.generator}`);
  const makers = Array.from({ length: makerCount() }, () => workers(engine.module, "700MB"));
  dialog.signal.onabort = () => {
    for (const maker of makers) maker.close();
  };
  const cells = new Map<string, HTMLCanvasElement | string>();
  let first = /^\d{1,15}$/.test(world.text("seed")) ? Number(world.text("seed")) + 1 : 1;
  const seeds = () => Array.from({ length: seedsOnSheet }, (_, index) => String(first + index));
  const idle = new Set(makers);

  const pick = (seed: string) => {
    dialog.close();
    setValue(studio, "seed", seed);
  };
  const turn = (by: number) => {
    first = Math.max(first + by * seedsOnSheet, 1);
    fill();
  };
  function show() {
    dialog.show(
      html` <ul aria-busy=${seeds().some((seed) => !cells.get(seed))}>
          ${seeds().map(
            (seed) =>
              html` <li>
                <button
                  class="card"
                  aria-label="Seed ${seed}"
                  @click=${() => {
                    pick(seed);
                  }}
                >
                  <span class="cell">${cells.get(seed)}</span><strong>${seed}</strong>
                </button>
              </li>`,
          )}
        </ul>
        <div class="row">
          <button
            ?disabled=${first === 1}
            @click=${() => {
              turn(-1);
            }}
          >
            Earlier seeds
          </button>
          <button
            @click=${() => {
              turn(1);
            }}
          >
            More seeds
          </button>
        </div>`,
    );
  }
  function fill() {
    for (const maker of idle) {
      const seed = seeds().find((own) => !cells.has(own));
      if (!seed || dialog.signal.aborted || !engine) break;
      idle.delete(maker);
      cells.set(seed, "");
      void withValue(world, "seed", seed)
        .then((own) => pictureOf(own, maker, engine))
        .then(canvasOf, (error: unknown) => forStudio(messageOf(error), world))
        .then((cell) => {
          cells.set(seed, cell);
          idle.add(maker);
          fill();
        });
    }
    show();
  }
  fill();
}
