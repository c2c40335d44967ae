// A control for any parameter, built from its descriptor.
import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";

import type { Parameter } from "../../../src/data.js";
import { lengthOf, withItem, withoutInput, withoutItem, withValue } from "../edits.js";
import { chooseFiles, takeInput } from "../files.js";
import { baseName } from "../shelf.js";
import type { Studio } from "../studio.js";
import type { World } from "../world.js";
import { ladderOf, nearestRung } from "./ladder.js";
import { forStudio, titleOf } from "./words.js";

const units: Record<string, string> = { metres: "m", degrees: "°" };

/** Each drag of a slider or a colour is one step to undo. */
let drags = 0;
const endDrag = () => ++drags;

const inputOf = (event: Event) => event.target as HTMLInputElement;

export function setValue(studio: Studio, path: string, typed: string, gesture = ""): void {
  studio.change((world) => withValue(world, path, typed, studio.engine?.workshop.land), {
    gesture,
    field: { path, typed },
  });
}

function textBox(studio: Studio, { path, kind, text, isOptional, unit, form }: Parameter): TemplateResult {
  const isRefused = studio.refusal?.path === path;
  // One number stands for both ends of a range.
  const plain = kind === "range" ? text.replace(/^(.+)\.\.\1$/, "$1") : text;
  const shown = isRefused ? studio.refusal?.typed : isOptional && text === "auto" ? "" : plain;
  const commit = (event: Event) => {
    setValue(studio, path, inputOf(event).value.trim() || (isOptional ? "auto" : ""));
  };
  return html` <span class="box">
    <input
      id=${path}
      type="text"
      value=${shown}
      .value=${shown}
      placeholder=${isOptional ? "auto" : form}
      aria-describedby="${path}-help"
      aria-invalid=${isRefused}
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      @change=${commit}
    /><span class="unit">${units[unit]}</span>
  </span>`;
}

function slider(studio: Studio, parameter: Parameter): TemplateResult | typeof nothing {
  const { path, value, text, kind } = parameter;
  const ladder = ["real", "integer"].includes(kind) && typeof value === "number" ? ladderOf(parameter) : [];
  const slide = (event: Event) => {
    setValue(studio, path, String(ladder[inputOf(event).valueAsNumber]), `${path} ${drags}`);
  };
  return ladder.length < 2
    ? nothing
    : html` <input
        type="range"
        max=${ladder.length - 1}
        .value=${String(nearestRung(ladder, Number(value)))}
        aria-label="${titleOf(path)} slider"
        aria-valuetext=${text}
        @input=${slide}
        @pointerdown=${endDrag}
        @blur=${endDrag}
      />`;
}

function menu(studio: Studio, { path, text, isOptional }: Parameter, choices: string[]): TemplateResult {
  return html` <select
    id=${path}
    aria-describedby="${path}-help"
    @change=${(event: Event) => {
      setValue(studio, path, inputOf(event).value);
    }}
  >
    ${[...(isOptional ? ["auto"] : []), ...choices].map(
      (choice) => html` <option .selected=${choice === text}>${choice}</option>`,
    )}
  </select>`;
}

function fileButton(studio: Studio, { path, text }: Parameter): TemplateResult {
  const choose = () => {
    chooseFiles(([file]) => {
      if (file) takeInput(studio, file, path);
    }, false);
  };
  const remove = () => {
    studio.change((world) => withoutInput(world, path, studio.engine?.workshop.land));
  };
  return html` <span class="row">
    <button id=${path} class="file" aria-describedby="${path}-help" @click=${choose}>
      ${baseName(text) || "Choose a file"}
    </button>
    ${text ? html`<button aria-label="Remove ${baseName(text)}" @click=${remove}>✕</button>` : nothing}
  </span>`;
}

function addButton(studio: Studio, { path }: Parameter): TemplateResult {
  const add = (shorthand = "") => {
    studio.change((world) => withItem(world, path, shorthand));
  };
  if (path !== "scatter")
    return html`<button
      id=${path}
      @click=${() => {
        add();
      }}
    >
      Add
    </button>`;
  const addChosen = (event: Event) => {
    add(inputOf(event).value);
    inputOf(event).value = "";
  };
  return html` <select id=${path} @change=${addChosen}>
    <option value="">Add a layer…</option>
    ${[...SCATTER_PRESETS, ...Object.keys(CATALOGUE.plant?.presets ?? {})].map((name) => html`<option>${name}</option>`)}
  </select>`;
}

function widget(studio: Studio, parameter: Parameter): TemplateResult | typeof nothing {
  const { path, kind, text, value, isOptional, choices } = parameter;
  if (kind === "choice") return menu(studio, parameter, choices);
  if (kind === "input") return fileButton(studio, parameter);
  if (kind === "list") return addButton(studio, parameter);
  if (kind === "flag") {
    return isOptional
      ? menu(studio, parameter, ["true", "false"])
      : html` <input
          id=${path}
          type="checkbox"
          .checked=${value === true}
          aria-describedby="${path}-help"
          @change=${(event: Event) => {
            setValue(studio, path, String(inputOf(event).checked));
          }}
        />`;
  }
  return kind !== "color" || isOptional
    ? textBox(studio, parameter)
    : html` <input
        id=${path}
        type="color"
        .value=${text}
        aria-describedby="${path}-help"
        @change=${endDrag}
        @input=${(event: Event) => {
          setValue(studio, path, inputOf(event).value, `${path} ${drags}`);
        }}
      />`;
}

function items(studio: Studio, world: World, { path }: Parameter): TemplateResult[] {
  return Array.from({ length: lengthOf(world, path) }, (_, index) => {
    const item = `${path}.${index}`;
    const name = world.text(`${item}.name`) || `${titleOf(path)} ${index + 1}`;
    return html` <details class="item">
      <summary>${name}</summary>
      <button
        @click=${() => {
          studio.change((now) => withoutItem(now, path, index));
        }}
      >
        Remove ${name}
      </button>
      ${controls(studio, world, world.under(item), item)}
    </details>`;
  });
}

export function control(studio: Studio, world: World, parameter: Parameter): TemplateResult {
  const { path, help, kind } = parameter;
  const { refusal } = studio;
  return html` <div class="control">
      <label for=${path}>${titleOf(path)}</label>
      ${widget(studio, parameter)} ${slider(studio, parameter)}
      <small id="${path}-help">${forStudio(help, world)}</small>
      ${refusal?.path === path ? html`<p class="refusal" role="alert">${forStudio(refusal.message, world)}</p>` : nothing}
    </div>
    ${kind === "list" ? items(studio, world, parameter) : nothing}`;
}

/** Leaves out the options of files that are not given, and the items of lists, which their lists show. */
export function controls(studio: Studio, world: World, parameters: Parameter[], within = ""): unknown {
  const shown = parameters.filter(({ path, kind }) => {
    const owner = world.parameter(path.slice(0, Math.max(path.lastIndexOf("."), 0)));
    return (
      kind !== "group" && !/\.\d+(\.|$)/.test(path.slice(within.length)) && !(owner?.kind === "input" && !owner.text)
    );
  });
  return repeat(
    shown,
    ({ path }) => path,
    (parameter) => control(studio, world, parameter),
  );
}

export function controlsAt(studio: Studio, world: World, paths: string[], within = ""): unknown {
  return controls(
    studio,
    world,
    paths.flatMap((path) => world.under(path)),
    within,
  );
}
