// Serves the studio as the plainest of file hosts would, and opens it in Chromium as a user does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";

import { launchChromium } from "./chromium.js";
import { pictures, site } from "./support.js";

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** The size of each file that has been asked for. None is compressed on the way. */
export const served = new Map();

const server = createServer((request, response) => {
  const path = request.url.replace("/in/a/folder/", "") || "index.html";
  try {
    const bytes = readFileSync(join(site, path));
    served.set(path, bytes.length);
    response.writeHead(200, { "Content-Type": types[extname(path)] ?? "application/octet-stream" }).end(bytes);
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const home = `http://127.0.0.1:${server.address().port}/in/a/folder/`;

const browser = await launchChromium();
after(async () => {
  await browser.close();
  server.close();
});

export class Visitor {
  constructor(page) {
    this.page = page;
    this.canvas = page.locator(".picture > canvas");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  field(label, within = this.page) {
    return within.getByLabel(label, { exact: true }).filter({ visible: true });
  }

  alert(text) {
    return this.page.getByRole("alert").filter({ hasText: text }).waitFor();
  }

  async type(label, text, within) {
    await this.field(label, within).fill(text);
    await this.field(label, within).press("Enter");
  }

  /** Waits until a control shows a value, which may be a pattern. */
  async sees(label, value, within) {
    const matches = (text) => (typeof value === "string" ? text === value : value.test(text));
    for (let tries = 0; tries < 600 && !matches(await this.field(label, within).inputValue()); ++tries)
      await this.page.waitForTimeout(50);
    const shown = await this.field(label, within).inputValue();
    assert.ok(matches(shown), `${label} is ${shown}`);
  }

  async openPreset(tab, preset) {
    await this.page.getByRole("link", { name: tab, exact: true }).click();
    await this.button(new RegExp(`^${preset}`)).click();
    await this.button("Download").waitFor();
  }

  /** Drops files on the page. Each is a name, with text or bytes. */
  async drop(files) {
    const entries = Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents).toString("base64")]);
    const dataTransfer = await this.page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of all)
        transfer.items.add(
          new File([Uint8Array.fromBase64(base64)], name, { type: /png$/.test(name) ? "image/png" : "" }),
        );
      return transfer;
    }, entries);
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  async settle() {
    // Twice, since a slow machine may show a lull between two steps of the work.
    for (let round = 0; round < 2; ++round) {
      await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 400)));
      await this.page.waitForSelector("main[aria-busy=false]");
    }
  }

  /** The sharp picture alone, as a PNG. With a name, the whole screen is kept to be looked at. */
  async picture(name) {
    await this.settle();
    if (name) await this.page.screenshot({ path: join(pictures, `studio-${name}.png`) });
    const hide = (visibility) =>
      this.page.locator(".picture > :not(canvas)").evaluateAll((all, own) => {
        for (const element of all) element.style.visibility = own;
      }, visibility);
    await hide("hidden");
    await this.canvas.evaluate((own) => (own.style.outline = "none"));
    return this.canvas.screenshot().finally(() => hide(""));
  }

  async download(press) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(press).click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async recipe() {
    await this.button("Share").click();
    const { bytes } = await this.download("Save the recipe");
    await this.button("Close").click();
    return String(bytes);
  }
}

/** A fresh profile. The page must log no error or warning, open no prompt, and ask no other host. */
export async function visit(context, { address = home, within = browser, ...options } = {}) {
  const profile = await within.newContext({
    viewport: { width: 900, height: 449 },
    reducedMotion: "reduce",
    ...options,
  });
  const page = await profile.newPage();
  page.setDefaultTimeout(90_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on(
    "console",
    (message) =>
      /error|warning/.test(message.type()) && !/GPU stall/.test(message.text()) && faults.push(message.text()),
  );
  profile.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
  context.after(async () => {
    await profile.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return new Visitor(page);
}

/** The mean difference of two PNG files' colours, from 0 to 255. */
export async function difference(...files) {
  const page = await browser.newPage();
  return page
    .evaluate(
      async (both) => {
        const [a, b] = await Promise.all(
          both.map(async (base64) => {
            const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
            const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
            context.drawImage(image, 0, 0);
            return context.getImageData(0, 0, image.width, image.height).data;
          }),
        );
        return a.length === b.length
          ? a.reduce((sum, own, index) => sum + Math.abs(own - b[index]), 0) / a.length / 0.75
          : 255;
      },
      files.map((bytes) => bytes.toString("base64")),
    )
    .finally(() => page.close());
}
