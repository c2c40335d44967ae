// Makes and saves the zip for an engine.
import { html, nothing } from "lit-html";

import { estimatedBytes } from "../estimate.js";
import { recall, remember } from "../memory.js";
import { engineTitles } from "../profiles.js";
import type { Studio } from "../studio.js";
import { isAbort, messageOf, sourceOf, workers } from "../workers.js";
import type { World } from "../world.js";
import { openDialog, saveFile } from "./dialog.js";
import { windowText } from "./land_sections.js";
import { bytesText, fileStem, forStudio } from "./words.js";

/** A worker has 2 GB in all, and holds the files three times over while it zips them. */
const mostZipBytes = 400e6;

export function openDownload(studio: Studio, world: World): void {
  const { engine } = studio;
  if (!engine) return;
  const dialog = openDialog("Download");
  const maker = workers(engine.module, "1GB");
  const targets = world.parameter("target")?.choices ?? [];
  let target = recall("localStorage", "target", "none");
  let making: { stop: AbortController; stage: string; done: number } | undefined;
  let outcome = "";
  let error = "";
  let remarks: string[] = [];
  const stopWatching = studio.watch(show);
  dialog.signal.onabort = () => {
    stopWatching();
    maker.close();
  };

  async function make() {
    const work = (making = { stop: new AbortController(), stage: "starting", done: 0 });
    [outcome, error, remarks] = ["", "", []];
    show();
    try {
      const zip = await maker.run(sourceOf(world.source.files, world.recipe.toml, [["target", target]]), "zip", [], {
        signal: work.stop.signal,
        onRemark: (remark) => remarks.push(remark),
        onProgress(stage, done) {
          Object.assign(work, { stage, done });
          show();
        } });
      const name = `${fileStem(world)}${target === "none" ? "" : `-${target}`}.zip`;
      saveFile(name, zip as Uint8Array<ArrayBuffer>);
      outcome = `Saved ${name}, ${bytesText(zip.length)}.${target === "none" ? "" : " IMPORT.txt in it says what to do next."}`;
    } catch (failure) {
      if (!isAbort(failure)) error = messageOf(failure);
    }
    making = undefined;
    show();
  }

  function choose(choice: string) {
    remember("localStorage", "target", (target = choice));
    outcome = error = "";
    show();
  }

  function show() {
    const bytes = estimatedBytes(world, target, engine?.workshop.land);
    const isTooLarge = bytes !== undefined && bytes > mostZipBytes;
    dialog.show(html`
      <fieldset ?disabled=${making !== undefined}>
        <legend>For</legend>
        ${targets.map((own) => html`
          <label class="option"><input type="radio" name="target" .checked=${own === target} @change=${() => { choose(own); }}>
            <strong>${engineTitles[own] ?? own}</strong></label>`)}
      </fieldset>
      <p>${world.isLand ? windowText(studio) : ""} The zip also holds the recipe${
        target === "none" ? "" : ", and a guide to importing it"}.</p>
      <p class="size">${bytes === undefined ? "" : `About ${bytesText(bytes)}.`}
        ${isTooLarge ? "That is more than a browser can make. Ask for less, or run the recipe in the desktop program." : ""}</p>
      <div class="row">
        <button class="primary" ?disabled=${making !== undefined || isTooLarge} @click=${make}>Make the zip</button>
        ${making ? html`<button @click=${() => { making?.stop.abort(); }}>Stop</button>`
          : html`<button @click=${() => { saveFile(`${fileStem(world)}.toml`, world.recipe.toml); }}>Only the recipe</button>`}
      </div>
      ${making ? html`<progress aria-label="Progress" .value=${making.done}></progress>` : nothing}
      <p role="status">${making ? `${making.stage.charAt(0).toUpperCase()}${making.stage.slice(1)}…` : outcome}</p>
      ${error ? html`<p class="refusal" role="alert">${forStudio(error, world)}</p>` : nothing}
      ${outcome && remarks.length > 0 ? html`
        <ul class="notes">${remarks.map((remark) => html`<li>${forStudio(remark, world)}</li>`)}</ul>` : nothing}`);
  }
  show();
}
