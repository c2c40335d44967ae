// Times the studio in Chromium, with WebGL in software: how soon a picture shows, and how long the page ever stalls.
import { fileURLToPath } from "node:url";

import { preview } from "vite";

import { launchChromium } from "../tests/chromium.js";

const server = await preview({
  configFile: false,
  logLevel: "warn",
  preview: { host: "127.0.0.1" },
  build: { outDir: fileURLToPath(new URL("../../build/packages/site", import.meta.url)) },
});
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
page.setDefaultTimeout(120_000);
await page.goto(server.resolvedUrls.local[0], { waitUntil: "networkidle" });
await page.evaluate(() => {
  window.stalls = [];
  new PerformanceObserver((list) => window.stalls.push(...list.getEntries().map(({ duration }) => duration))).observe({
    type: "longtask",
  });
});

async function time(name, act) {
  const start = performance.now();
  const seconds = () => `${((performance.now() - start) / 1000).toFixed(1)} s`;
  await act();
  await page.waitForFunction(() => document.querySelector(".status").textContent.startsWith("Sharpening"));
  const coarse = seconds();
  await page.waitForSelector("main[aria-busy=false]");
  console.log(`${name}: tiles begin after ${coarse}, and it is sharp after ${seconds()}`);
}

await time("The first world", () => page.getByRole("button", { name: /^Alps/ }).click());
await time("A change", () => page.getByLabel("Relief slider").press("PageUp"));
console.log(`The page's longest task of over 50 ms: ${Math.max(0, ...(await page.evaluate("stalls")))} ms`);
await browser.close();
await server.close();
