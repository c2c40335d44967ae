import { html, nothing } from "lit-html";

import type { World } from "../world.js";
import { openDialog, saveFile } from "./dialog.js";
import { fileStem } from "./words.js";

export function saveRecipe(world: World): void {
  saveFile(`${fileStem(world)}.toml`, world.recipe.toml);
}

export function openShare(world: World): void {
  const dialog = openDialog("Share this world");
  const link = new URL(`#${world.address}`, location.href).href;
  const names = [...world.fileIds.keys(), ...world.missingFiles].join(" and ");
  const copy = async () => {
    document.querySelector<HTMLInputElement>("#link")?.select();
    try {
      await navigator.clipboard.writeText(link);
      show("Copied.");
    } catch {
      show("The browser would not copy it. It is selected, so copy it yourself.");
    }
  };
  function show(outcome: string) {
    dialog.show(
      html` <p>The link holds the whole recipe, so it gives the same world on any device.</p>
        ${names ? html`<p>It does not hold ${names}. Send that with it.</p>` : nothing}
        <input id="link" type="text" readonly aria-label="Link" .value=${link} />
        <div class="row">
          <button class="primary" @click=${copy}>Copy the link</button>
          <button
            @click=${() => {
              saveRecipe(world);
            }}
          >
            Save the recipe
          </button>
          <span role="status">${outcome}</span>
        </div>`,
    );
  }
  show("");
}
