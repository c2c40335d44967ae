// The controls beside the picture: first those that matter most, and then the rest, folded by section.
import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";

import { withPreset } from "../edits.js";
import { profiles, windowParameters } from "../profiles.js";
import { qualities, type Stage } from "../stage.js";
import type { Studio } from "../studio.js";
import type { World } from "../world.js";
import { controls, controlsAt, setValue } from "./controls.js";
import { landmarkSection, windowSection } from "./land_sections.js";
import { notes } from "./notices.js";
import { openSeedSheet } from "./seed_sheet.js";
import { titleOf } from "./words.js";

const valueOf = (event: Event) => (event.target as HTMLInputElement).value;

/** The engine is chosen on download, and the other two are for ray-traced pictures. */
const isHidden = ({ section, path }: { section: string; path: string }) =>
  section === "Output" || ["picture-size", "camera", "look"].includes(path) || path.startsWith("landmarks");

function seedSection(studio: Studio, world: World): TemplateResult {
  const usePreset = (event: Event) => {
    const preset = valueOf(event);
    (event.target as HTMLSelectElement).value = "";
    studio.change((now) => withPreset(now, preset), { handover: "new-world" });
  };
  return html` <section>
    <div class="control">
      <h2>${profiles[world.generator]?.title}</h2>
      <select aria-label="Preset" @change=${usePreset}>
        <option value="">Use a preset…</option>
        ${Object.keys(CATALOGUE[world.generator]?.presets ?? {}).map(
          (name) => html` <option value=${name}>${titleOf(name)}</option>`,
        )}
      </select>
    </div>
    ${controlsAt(studio, world, ["seed"])}
    <div class="row halves">
      <button
        @click=${() => {
          setValue(studio, "seed", String(Math.ceil(Math.random() * 1e6)));
        }}
      >
        Random seed
      </button>
      <button
        @click=${() => {
          openSeedSheet(studio, world);
        }}
      >
        Pick from a sheet
      </button>
    </div>
  </section>`;
}

function viewSection(stage: Stage): TemplateResult {
  const sunSlider = (axis: 0 | 1, title: string, [low, high]: number[]) =>
    html` <div class="control">
      <label for="sun-${axis}">${title}</label>
      <input
        id="sun-${axis}"
        type="range"
        min=${low}
        max=${high}
        .value=${String(stage.sun[axis])}
        @input=${(event: Event) => {
          stage.sun[axis] = Number(valueOf(event));
          stage.setDisplay();
        }}
      />
    </div>`;
  return html` <details>
    <summary>View</summary>
    <p class="quiet">These change only the picture.</p>
    ${sunSlider(1, "Height of the sun", [-20, 90])} ${sunSlider(0, "Bearing of the sun", [-180, 180])}
    <div class="control">
      <label for="quality">Quality</label>
      <select
        id="quality"
        @change=${(event: Event) => {
          stage.setQuality(Number(valueOf(event)));
        }}
      >
        ${qualities.map((name, index) => html`<option value=${index} .selected=${index === stage.quality}>${name}</option>`)}
      </select>
    </div>
  </details>`;
}

function firstPaths(world: World): string[] {
  const input = world.recipe.parameters.find(({ isMainInput, text }) => isMainInput && text !== "")?.path;
  const first = profiles[world.generator]?.first ?? [];
  if (input !== "elevation") return first;
  // The file takes the place of generated mountains.
  return ["guide", "outside", "erosion", ...first.filter((path) => !["mountains", "relief", "scale"].includes(path))];
}

export function panel(studio: Studio, world: World): unknown {
  const { engine } = studio;
  const first = firstPaths(world).flatMap((path) => world.parameter(path) ?? []);
  const file = world.text("elevation")
    ? ["elevation", "elevation.cell", "elevation.range"].flatMap((path) => world.parameter(path) ?? [])
    : [];
  const shown = ["seed", ...[...file, ...first].map(({ path }) => path), ...(world.isLand ? windowParameters : [])];
  const rest = world.recipe.parameters.filter((own) => !isHidden(own) && !shown.includes(own.path));
  return keyed(
    world.generator,
    html` <aside aria-label="Controls">
      ${seedSection(studio, world)}
      <section>${controls(studio, world, [...file, ...first])}</section>
      ${notes(engine?.workshop.remarks ?? [], world)}
      ${world.isLand ? [landmarkSection(studio, world), windowSection(studio, world)] : nothing}
      <section>
        <h2>Everything else</h2>
        ${[...Map.groupBy(rest, ({ section }) => section)].map(
          ([section, parameters]) =>
            html` <details>
              <summary>${section}</summary>
              ${controls(studio, world, parameters)}
            </details>`,
        )}
        ${engine && !engine.stage.failure ? viewSection(engine.stage) : nothing}
      </section>
    </aside>`,
  );
}
