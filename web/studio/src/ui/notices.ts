import { html, nothing, type TemplateResult } from "lit-html";

import type { Studio } from "../studio.js";
import type { World } from "../world.js";
import { forStudio } from "./words.js";

export function problemNotice(studio: Studio): TemplateResult | typeof nothing {
  const dismiss = () => {
    studio.problem = "";
    studio.render();
  };
  return studio.problem
    ? html` <div class="notice problem" role="alert">
        <p>${forStudio(studio.problem, studio.world)}</p>
        <button @click=${dismiss}>Dismiss</button>
      </div>`
    : nothing;
}

export function notes(remarks: string[], world: World): TemplateResult | typeof nothing {
  return remarks.length === 0
    ? nothing
    : html` <ul class="notes" aria-label="Notes">
        ${remarks.map((remark) => html`<li>${forStudio(remark, world)}</li>`)}
      </ul>`;
}
