// The first screen: each generator's presets.
import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";

import { chooseFiles, takeFiles } from "../files.js";
import { profiles } from "../profiles.js";
import type { Studio } from "../studio.js";
import { problemNotice } from "./notices.js";
import { titleOf } from "./words.js";

function card(studio: Studio, generator: string, preset: string, help: string): TemplateResult {
  return html` <li>
    <button
      class="card"
      @click=${() => {
        studio.open({ generator, preset });
      }}
    >
      <img src="presets/${generator}/${preset}.webp" alt="" width="480" height="320" />
      <strong>${titleOf(preset)}</strong>
      <span>${help.replace(/\.$/, "")}</span>
    </button>
  </li>`;
}

export function gallery(studio: Studio): TemplateResult {
  const asked = location.hash.slice(1);
  const generator = Object.hasOwn(CATALOGUE, asked) ? asked : "terrain";
  const { help = "", presets = {} } = CATALOGUE[generator] ?? {};
  return html` <main class="gallery" aria-busy=${studio.isBusy}>
    <header>
      <h1><img src="icon.svg" alt="" width="36" height="36" /> Tafoni studio</h1>
      <p>
        Natural worlds for games, from a seed. Pick one, make it yours, and download it for your engine. It all runs on
        this device.
      </p>
      <div class="row">
        ${studio.lastAddress ? html`<a class="button primary" href="#${studio.lastAddress}">Continue</a>` : nothing}
        <button
          @click=${() => {
            chooseFiles((files) => {
              takeFiles(studio, files);
            });
          }}
        >
          Open a heightmap, a painted layout or a recipe
        </button>
      </div>
    </header>
    <nav aria-label="Kinds of thing">
      ${Object.keys(CATALOGUE).map(
        (name) =>
          html` <a href="#${name}" aria-current=${name === generator}>${profiles[name]?.title ?? titleOf(name)}</a>`,
      )}
    </nav>
    <p class="quiet">${help}</p>
    ${keyed(
      generator,
      html` <ul>
        ${Object.entries(presets).map(([preset, own]) => card(studio, generator, preset, own))}
      </ul>`,
    )}
    <footer class="quiet"><a href="licenses.txt">Licences</a></footer>
    <div class="notices">
      ${problemNotice(studio)}
      <p class="status" role="status">
        ${studio.isBusy && !document.querySelector("dialog") ? `${studio.waiting || "Loading"}…` : ""}
      </p>
    </div>
  </main>`;
}
