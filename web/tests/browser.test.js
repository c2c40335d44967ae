import assert from "node:assert/strict";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { build, createServer, preview } from "vite";

import { launchChromium } from "./chromium.js";
import { pictures, savedRecipes } from "./support.js";

const browser = await launchChromium();
after(() => browser.close());

cpSync("node_modules/tafoni/examples/three", "three", { recursive: true });
mkdirSync("page", { recursive: true });
writeFileSync(
  "page/index.html",
  `<link rel="icon" href="data:,"><script type="module">
  import { load } from "tafoni";
  import { hashesOf } from "../tests/hashes.js";
  Object.assign(window, { hashesOf, tafoni: await load({ workers: 1, onRemark() {} }) });
</script>`,
);

/** Opens the folder `root` as Vite serves it, or as it builds it. The page must log no error and ask no other host. */
async function open(context, root, isBuilt) {
  const config = {
    root,
    logLevel: "warn",
    base: "./",
    build: { chunkSizeWarningLimit: 1000 },
    server: { host: "127.0.0.1", fs: { allow: [".."] } },
  };
  if (isBuilt) await build(config);
  const server = isBuilt ? await preview(config) : await (await createServer(config)).listen();
  const [address] = server.resolvedUrls.local;
  const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    await server.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

async function checkHashes(page, recipe) {
  await page.waitForFunction("window.tafoni");
  assert.deepEqual(await page.evaluate((own) => window.hashesOf(window.tafoni, own), recipe), recipe.promised);
}

test("it runs under Vite's own server", async (context) => {
  await checkHashes(
    await open(context, "page", false),
    savedRecipes().find(({ name }) => name.endsWith("sketch")),
  );
});

test("built by Vite, each saved recipe has its hashes", async (context) => {
  const page = await open(context, "page", true);
  for (const recipe of savedRecipes()) await context.test(recipe.name, () => checkHashes(page, recipe));
});

test("the three.js example streams a world", async (context) => {
  const page = await open(context, "three", true);
  await page.waitForFunction(() => document.title === "An endless world", null, { timeout: 120_000 });
  // A picture of one colour compresses to far less.
  assert.ok((await page.screenshot({ path: join(pictures, "three.png") })).length > 100_000);
});
