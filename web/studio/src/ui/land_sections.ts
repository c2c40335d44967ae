// The parts of the panel that only terrain and planets have.
import { html, nothing, type TemplateResult } from "lit-html";

import { lengthOf, sizeOf, wholeGlobe, withoutItem } from "../edits.js";
import { landmarkLabel } from "../markers.js";
import { landmarkParts, windowParameters } from "../profiles.js";
import type { Studio } from "../studio.js";
import type { Window } from "../worker/maker.js";
import type { World } from "../world.js";
import { controls, controlsAt } from "./controls.js";
import { lengthText, titleOf } from "./words.js";

/** A planet with no `window` is exported whole. */
export function windowText(window?: Window): string {
  if (!window) return "The whole globe, as maps and a mesh.";
  const size = sizeOf(window).map(lengthText).join(" × ");
  return `${size}, in ${window.samples.join(" × ")} samples ${lengthText(window.spacing)} apart.`;
}

export function windowSection(studio: Studio, world: World): TemplateResult {
  const { markers } = studio;
  const land = studio.engine?.workshop.land;
  const isSite = world.generator === "planet" && land?.hasWindow;
  return html` <section aria-labelledby="window-title">
    <h2 id="window-title">Export window</h2>
    <p class="quiet">What you download. ${land && windowText(land.hasWindow ? land : undefined)}</p>
    <div class="row">
      <button
        aria-pressed=${markers.tool?.places === "window"}
        @click=${() => {
          markers.arm({ places: "window" });
        }}
      >
        Place it on the ground
      </button>
      ${
        isSite
          ? html` <button
              @click=${() => {
                studio.change((now) => now.changed(wholeGlobe), { handover: "edit" });
              }}
            >
              Export the whole globe
            </button>`
          : nothing
      }
    </div>
    ${controlsAt(studio, world, windowParameters)}
  </section>`;
}

export function removeLandmark(studio: Studio, index: number): void {
  studio.markers.reset();
  studio.engine?.stage.canvas.focus();
  studio.change((world) => withoutItem(world, "landmarks", index));
}

function selectedLandmark(studio: Studio, world: World, index: number): TemplateResult {
  const path = `landmarks.${index}`;
  const kind = world.text(`${path}.kind`);
  const first = (landmarkParts[kind]?.parts ?? []).map((part) => `${path}.${part}`);
  const takesPoints = kind === "raise" || world.numbers(`${path}.points`).length > 0;
  return html` <div class="item" role="group" aria-label=${landmarkLabel(world, index)}>
    ${controlsAt(studio, world, first, path)}
    <div class="row">
      ${
        takesPoints
          ? html` <button
              @click=${() => {
                studio.markers.arm({ places: "point", landmark: index });
              }}
            >
              Add a point
            </button>`
          : nothing
      }
      <button
        @click=${() => {
          removeLandmark(studio, index);
        }}
      >
        Remove
      </button>
    </div>
    <details>
      <summary>More</summary>
      ${controls(
        studio,
        world,
        world.under(path).filter((own) => !first.includes(own.path)),
        path,
      )}
    </details>
  </div>`;
}

export function landmarkSection(studio: Studio, world: World): TemplateResult {
  const { markers } = studio;
  const { tool, selected = Infinity } = markers;
  const count = lengthOf(world, "landmarks");
  return html` <section aria-labelledby="landmarks-title">
    <h2 id="landmarks-title">Landmarks</h2>
    <p class="quiet">Choose one, then click the ground. Drag its dot to move it.</p>
    <div class="row thirds">
      ${Object.entries(landmarkParts).map(
        ([kind, { help }]) =>
          html` <button
            title=${help}
            aria-pressed=${tool?.places === "landmark" && tool.kind === kind}
            @click=${() => {
              markers.arm({ places: "landmark", kind });
            }}
          >
            + ${titleOf(kind)}
          </button>`,
      )}
    </div>
    <div class="row chips">
      ${Array.from(
        { length: count },
        (_, index) =>
          html` <button
            aria-expanded=${index === selected}
            @click=${() => {
              markers.select(index === selected ? undefined : index);
            }}
          >
            ${landmarkLabel(world, index)}
          </button>`,
      )}
    </div>
    ${selected >= 0 && selected < count ? selectedLandmark(studio, world, selected) : nothing}
  </section>`;
}
