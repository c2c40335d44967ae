// The screen of one world: the bar, the picture with what lies over it, and the panel.
import { html, nothing, type TemplateResult } from "lit-html";

import { chooseFiles, takeFiles } from "../files.js";
import { type Stage, travels } from "../stage.js";
import type { Engine, Studio } from "../studio.js";
import { failedLandmark } from "../workshop.js";
import type { World } from "../world.js";
import { openDownload } from "./download.js";
import { removeLandmark } from "./land_sections.js";
import { marksOverlay } from "./marks.js";
import { problemNotice } from "./notices.js";
import { panel } from "./panel.js";
import { openShare } from "./share.js";
import { forStudio, titleOf } from "./words.js";

type Way = (typeof travels)[number];

const hints: Record<Way, [mouse: string, touch: string]> = {
  orbit: ["Drag to turn · right-drag to slide · wheel to zoom", "Drag to turn · two fingers to slide and zoom"],
  fly: ["Drag to look · W A S D to move · Q E down, up · Shift to hurry", "Drag to look"],
  walk: ["Drag to look · W A S D to walk · Shift to run", "Drag to look"],
};
const padKeys = [
  ["KeyW", "Forward", "↑"],
  ["KeyS", "Back", "↓"],
  ["KeyE", "Up", "+"],
  ["KeyQ", "Down", "−"],
] as const;

function bar(studio: Studio, world: World): TemplateResult {
  const { history } = studio;
  return html` <header class="bar">
    <a class="button" href="#${world.generator}"><img src="icon.svg" alt="" width="18" height="18" /> Gallery</a>
    <button
      aria-label="Undo"
      title="Undo (Ctrl+Z)"
      ?disabled=${!history.canUndo}
      @click=${() => {
        studio.step("undo");
      }}
    >
      ↶
    </button>
    <button
      aria-label="Redo"
      title="Redo (Ctrl+Y)"
      ?disabled=${!history.canRedo}
      @click=${() => {
        studio.step("redo");
      }}
    >
      ↷
    </button>
    <span class="spacer"></span>
    <button
      title="A heightmap, a painted layout or a recipe. You can also drop it on the page."
      @click=${() => {
        chooseFiles((files) => {
          takeFiles(studio, files);
        });
      }}
    >
      Open
    </button>
    <button
      @click=${() => {
        openShare(world);
      }}
    >
      Share
    </button>
    <button
      class="primary"
      ?disabled=${world.missingFiles.length > 0}
      @click=${() => {
        if (studio.engine) openDownload(studio.engine, world);
      }}
    >
      Download
    </button>
  </header>`;
}

function cameraButtons({ stage, workshop }: Engine, world: World, way: Way): TemplateResult {
  const hasWindow = workshop.land?.hasWindow;
  const travel = (to: Way) => {
    stage.setTravel(to);
    stage.canvas.focus();
  };
  return html` <fieldset class="camera row" aria-label="Camera" ?disabled=${!workshop.hasShown}>
    ${
      world.isLand
        ? (["orbit", "fly", "walk"] as const).map(
            (own) =>
              html` <button
                aria-pressed=${own === way}
                @click=${() => {
                  travel(own);
                }}
              >
                ${titleOf(own)}
              </button>`,
          )
        : nothing
    }
    <button
      @click=${() => {
        stage.restart();
      }}
    >
      Reset view
    </button>
    ${
      hasWindow
        ? html`<button
            @click=${() => {
              stage.restart(true);
            }}
          >
            Whole window
          </button>`
        : nothing
    }
  </fieldset>`;
}

/** Stands in for the keys on a touch screen. */
function pad({ steering }: Stage, way: Way): TemplateResult {
  return html` <div class="pad">
    ${padKeys.slice(0, way === "fly" ? 4 : 2).map(
      ([code, label, sign]) =>
        html` <button
          aria-label=${label}
          @pointerdown=${() => steering.held.add(code)}
          @lostpointercapture=${() => steering.held.delete(code)}
          @pointerleave=${() => steering.held.delete(code)}
          @contextmenu=${(event: Event) => {
            event.preventDefault();
          }}
        >
          ${sign}
        </button>`,
    )}
  </div>`;
}

function prompt({ markers }: Studio): TemplateResult | typeof nothing {
  return markers.prompt
    ? html` <div class="notice prompt" role="alert">
        <p>${markers.prompt} <span class="mouse quiet">Enter takes the middle.</span></p>
        <button
          @click=${() => {
            markers.arm();
          }}
        >
          Cancel
        </button>
      </div>`
    : nothing;
}

function errorNotice(studio: Studio, world: World, { workshop }: Engine): TemplateResult | typeof nothing {
  const missing = world.missingFiles.join(" and ");
  const error = missing
    ? `This world reads ${missing}, which this browser does not have. Drop it here, or use Open.`
    : forStudio(workshop.error, world);
  if (!error || studio.waiting) return nothing;
  const { lastGood } = workshop;
  const landmark = missing ? undefined : failedLandmark(workshop.error);
  const remove = () => {
    removeLandmark(studio, landmark ?? 0);
  };
  const goBack = () => {
    studio.edit(() => Promise.resolve(lastGood));
  };
  return html`<div class="notice problem" role="alert">
    <p>${error}</p>
    ${landmark === undefined ? nothing : html`<button @click=${remove}>Remove it</button>`}
    ${lastGood ? html`<button @click=${goBack}>Go back</button>` : nothing}
  </div>`;
}

function notices(studio: Studio, world: World, engine: Engine): TemplateResult {
  const { stage, workshop } = engine;
  const isRefining = stage.facts.isRefining && !stage.failure && !workshop.error && world.missingFiles.length === 0;
  const activity = studio.waiting || workshop.activity || (isRefining ? "Sharpening" : "");
  return html`<div class="notices">
    ${problemNotice(studio)} ${errorNotice(studio, world, engine)}
    <p class="status" role="status">${activity ? `${activity}…` : ""}</p>
  </div>`;
}

function picture(studio: Studio, world: World, engine: Engine): TemplateResult {
  const { stage, workshop } = engine;
  const way = world.isLand
    ? (travels[stage.facts.travel ?? 2] ?? "orbit")
    : world.generator === "belt"
      ? "fly"
      : "orbit";
  const [mouse, touch] = hints[way];
  const isHidden = !workshop.hasShown || world.missingFiles.length > 0;
  return html` <div class="picture ${studio.markers.tool ? "aiming" : ""} ${isHidden ? "empty" : ""}">
    ${
      stage.failure
        ? html`<p class="failure" role="alert">${stage.failure}</p>`
        : html` ${stage.canvas} ${marksOverlay(studio)}
            <div class="top">${cameraButtons(engine, world, way)} ${prompt(studio)}</div>
            ${way === "orbit" ? nothing : pad(stage, way)}
            <p class="hint"><span class="mouse">${mouse}</span><span class="touch">${touch}</span></p>`
    }
    ${notices(studio, world, engine)}
  </div>`;
}

export function worldScreen(studio: Studio, world: World): TemplateResult {
  return html` <main class="world" aria-busy=${studio.isBusy}>
    ${bar(studio, world)} ${studio.engine ? picture(studio, world, studio.engine) : nothing} ${panel(studio, world)}
  </main>`;
}
