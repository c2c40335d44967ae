// Makes and saves the zip for an engine.
import { html, nothing, type TemplateResult } from "lit-html";

import type { Source } from "../../../src/protocol.js";
import { exportsGlobe } from "../edits.js";
import { landBytes, modelBytes } from "../estimate.js";
import { recall, remember } from "../memory.js";
import { engineTitles } from "../profiles.js";
import type { Engine } from "../studio.js";
import type { Window } from "../worker/maker.js";
import { isAbort, messageOf, sourceOf, workers, type Workers } from "../workers.js";
import type { World } from "../world.js";
import { openDialog, saveFile } from "./dialog.js";
import { windowText } from "./land_sections.js";
import { notes } from "./notices.js";
import { saveRecipe } from "./share.js";
import { bytesText, capitalised, fileStem, forStudio } from "./words.js";

/** A worker has 2 GB in all, and holds the files three times over while it zips them. */
const mostZipBytes = 400e6;

/** The zip for one target. */
class Zip {
  /** What it will hold, and about how many bytes. Unset until those are known. */
  forecast?: { contents: string; bytes: number };
  /** Set while it is being made. */
  progress?: { stage: string; done: number };
  outcome = "";
  error = "";
  readonly remarks: string[] = [];
  readonly #source: Source;
  #stop = new AbortController();

  constructor(
    readonly target: string,
    private readonly world: World,
    private readonly maker: Workers,
    private readonly onChange: () => void,
  ) {
    this.#source = sourceOf(world.source.files, world.recipe.toml, [["target", target]]);
    void this.#attempt(() => this.#forecast());
  }

  stop(): void {
    this.#stop.abort();
  }

  make(): Promise<void> {
    this.#stop = new AbortController();
    [this.progress, this.outcome, this.error] = [{ stage: "starting", done: 0 }, "", ""];
    this.onChange();
    return this.#attempt(async () => {
      const onProgress = (stage: string, done: number) => {
        this.progress = { stage, done };
        this.onChange();
      };
      const bytes = await this.maker.run(this.#source, "zip", [], { ...this.#options, onProgress });
      const isPlain = this.target === "none";
      const name = `${fileStem(this.world)}${isPlain ? "" : `-${this.target}`}.zip`;
      saveFile(name, bytes as Uint8Array<ArrayBuffer>);
      this.outcome = `Saved ${name}, ${bytesText(bytes.length)}.${isPlain ? "" : " Its IMPORT.txt says what to do next."}`;
    });
  }

  get #options() {
    return { signal: this.#stop.signal, onRemark: (remark: string) => this.remarks.push(remark) };
  }

  /** Only the library knows which window an engine takes, and how many rocks a pile has. */
  async #forecast(): Promise<void> {
    const { world } = this;
    const asks = world.isLand ? !exportsGlobe(world) : world.generator === "pile";
    const [facts] = asks ? await this.maker.run(this.#source, "facts", [], this.#options) : [];
    const { samples, spacing, shapes = 0 } = { ...facts } as Partial<Window & { shapes: number }>;
    const window = samples && spacing ? { samples, spacing } : undefined;
    const bytes = world.isLand ? landBytes(world, this.target, window) : modelBytes(world, this.target, shapes);
    this.forecast = { contents: world.isLand ? windowText(window) : "", bytes };
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!isAbort(error)) this.error = messageOf(error);
    }
    this.progress = undefined;
    this.onChange();
  }
}

function targetChoice(world: World, zip: Zip, choose: (target: string) => void): TemplateResult {
  const option = (target: string) =>
    html` <label class="option">
      <input
        type="radio"
        name="target"
        .checked=${target === zip.target}
        @change=${() => {
          choose(target);
        }}
      />
      <strong>${engineTitles[target] ?? target}</strong>
    </label>`;
  return html` <fieldset ?disabled=${zip.progress !== undefined}>
    <legend>For</legend>
    ${world.parameter("target")?.choices.map(option)}
  </fieldset>`;
}

function zipState(world: World, zip: Zip): TemplateResult {
  const { forecast, progress, error } = zip;
  const isTooLarge = forecast !== undefined && forecast.bytes > mostZipBytes;
  const advice = "That is more than a browser can make. Ask for less, or run the recipe in the desktop program.";
  const size = forecast ? `About ${bytesText(forecast.bytes)}.` : error ? "" : "Working out its size…";
  const other = progress
    ? html`<button
        @click=${() => {
          zip.stop();
        }}
      >
        Stop
      </button>`
    : html`<button
        @click=${() => {
          saveRecipe(world);
        }}
      >
        Only the recipe
      </button>`;
  return html` <p>
      ${forecast?.contents} The zip also holds the
      recipe${zip.target === "none" ? "" : ", and a guide to importing it"}.
    </p>
    <p class="size">${size} ${isTooLarge ? advice : ""}</p>
    <div class="row">
      <button class="primary" ?disabled=${!forecast || !!progress || isTooLarge} @click=${() => zip.make()}>
        Make the zip
      </button>
      ${other}
    </div>
    ${progress ? html`<progress aria-label="Progress" .value=${progress.done}></progress>` : nothing}
    <p role="status">${progress ? `${capitalised(progress.stage)}…` : zip.outcome}</p>
    ${error ? html`<p class="refusal" role="alert">${forStudio(error, world)}</p>` : nothing}
    ${notes(zip.remarks, world)}`;
}

export function openDownload({ module }: Engine, world: World): void {
  const dialog = openDialog("Download");
  const maker = workers(module, "1GB");
  const remembered = recall("localStorage", "target", "none");
  let zip = new Zip(remembered in engineTitles ? remembered : "none", world, maker, show);
  dialog.signal.onabort = () => {
    maker.close();
  };

  function choose(target: string) {
    remember("localStorage", "target", target);
    zip.stop();
    zip = new Zip(target, world, maker, show);
    show();
  }
  function show() {
    dialog.show([targetChoice(world, zip, choose), zipState(world, zip)]);
  }
  show();
}
