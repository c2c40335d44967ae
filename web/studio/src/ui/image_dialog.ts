// Asks what an image that was dropped on terrain stands for, which the file itself cannot say.
import { html } from "lit-html";

import type { RawSetting } from "../../../src/settings.js";
import { openDialog } from "./dialog.js";

/** A painting steers the forms that are larger than this share of it. */
const guideShare = 1 / 8;

function numberField(name: string, title: string, value: number, least = -20_000) {
  return html` <div class="control">
    <label for="image-${name}">${title}</label>
    <span class="box">
      <input id="image-${name}" name=${name} type="number" step="any" required min=${least} value=${value} />
      <span class="unit">m</span>
    </span>
  </div>`;
}

function settingsIn(form: FormData, { width, height }: ImageBitmap): RawSetting[] {
  const [across, black, white] = ["width", "black", "white"].map((name) => Number(form.get(name))) as [
    number,
    number,
    number,
  ];
  const cell = across / Math.max(width - 1, 1);
  const guide = form.get("use") === "layout" ? Math.round(guideShare * cell * (Math.max(width, height) - 1)) : 0;
  return [
    ["elevation.cell", [cell]],
    ["elevation.range", [black, white]],
    ["guide", [guide]],
    ["outside", form.has("island") ? "sea" : "extend"],
  ];
}

/** Nothing if the user thinks better of it. */
export async function askAboutImage(file: File, onOpen: () => void): Promise<RawSetting[] | undefined> {
  const image = await createImageBitmap(file).catch(() => undefined);
  // The library says better what is wrong with it.
  if (!image) return [];
  const dialog = openDialog(`What is ${file.name}?`);
  onOpen();
  return new Promise((resolve) => {
    const submit = (event: SubmitEvent) => {
      event.preventDefault();
      resolve(settingsIn(new FormData(event.target as HTMLFormElement), image));
      dialog.close();
    };
    dialog.signal.onabort = () => {
      resolve(undefined);
    };
    dialog.show(
      html` <form @submit=${submit}>
        <label class="option"
          ><input type="radio" name="use" value="layout" checked /> <strong>A painted layout</strong
          ><small>It steers the large forms. Ridges and valleys are carved into them.</small></label
        >
        <label class="option"
          ><input type="radio" name="use" value="heightmap" /> <strong>A heightmap</strong
          ><small>Every pixel keeps its height. Finer detail is added between them.</small></label
        >
        ${numberField("width", `Width of its ${image.width} pixels`, 8000, 1)}
        ${numberField("black", "Height of black (the sea is at 0)", -100)}
        ${numberField("white", "Height of white", 1200)}
        <label class="option"
          ><input type="checkbox" name="island" /> <strong>Sea all round it</strong
          ><small>Otherwise the land goes on.</small></label
        >
        <div class="row"><button class="primary">Use it</button></div>
      </form>`,
    );
  });
}
