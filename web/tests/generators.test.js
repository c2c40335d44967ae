// The studio's main job, for every generator: from the gallery to a zip that the command line agrees with.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { difference, served, visit } from "./site.js";
import { native, newFolder, promises, site, unzipped } from "./support.js";

const cases = [
  {
    generator: "terrain",
    tab: "Terrain",
    preset: "Alps",
    change: ["Sea level", "1.5km"],
    engine: "Godot",
    smaller: { Samples: "256", "Texture pixels": "256" },
    fold: "Window",
    same: ["height.exr", "mesh.glb"],
  },
  {
    generator: "planet",
    tab: "Planets",
    preset: "Earthlike",
    change: ["Ocean", "0.2"],
    engine: "Blender",
    smaller: { Pixels: "512", Subdivisions: "5" },
    fold: "Globe",
    same: ["height.tif", "mesh.glb"],
  },
  {
    generator: "rock",
    tab: "Rocks",
    preset: "Sandstone",
    change: ["Count", "3"],
    engine: "Unreal",
    smaller: { Pixels: "256" },
    fold: "Detail",
    same: ["rock_002.glb"],
  },
  {
    generator: "plant",
    tab: "Plants",
    preset: "Oak",
    change: ["Width", "2"],
    engine: "Unity",
    smaller: { Pixels: "256" },
    fold: "Detail",
    same: ["mesh_LOD0.glb"],
  },
  {
    generator: "pile",
    tab: "Rock piles",
    preset: "Cairn",
    change: ["Rock size", "0.6"],
    engine: "three.js, web",
    smaller: { Pixels: "512" },
    fold: "Detail",
    same: ["mesh.glb", "placements.csv"],
  },
  {
    generator: "fill",
    tab: "Fillings",
    preset: "Craters",
    change: ["Relief", "4"],
    engine: "Plain files",
    smaller: { Pixels: "512" },
    fold: "Look",
    same: ["height.png", "placements.csv"],
  },
  {
    generator: "belt",
    tab: "Asteroid belts",
    preset: "Debris",
    change: ["Density", "0.5"],
    engine: "Plain files",
    smaller: { Pixels: "128" },
    fold: "Sector",
    same: ["mesh.glb", "placements.csv"],
  },
];
const targets = { "three.js, web": "web", "Plain files": "none" };

test("every generator is tried here, and every preset has a picture", () => {
  const presets = join(promises, "../../presets");
  const generators = readdirSync(presets).filter((name) => name !== "scatter");
  assert.deepEqual(cases.map(({ generator }) => generator).sort(), generators);
  for (const generator of generators) {
    assert.deepEqual(
      readdirSync(join(site, "presets", generator))
        .map((name) => name.replace(".webp", ".toml"))
        .sort(),
      readdirSync(join(presets, generator)).sort(),
    );
  }
});

test("the first world takes under 3 MB, and is the viewer's picture", async (context) => {
  const user = await visit(context);
  await user.button(/^Alps/).click();
  const picture = await user.picture();
  const bytes = [...served.values()].reduce((sum, size) => sum + size);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 1e6 && bytes < 3e6);

  const folder = newFolder();
  const viewed = (preset) => {
    native(
      folder,
      "view",
      "terrain",
      "--preset",
      preset,
      "--orbit",
      "--no-scenery",
      "--texture-pixels",
      "0",
      "--quality",
      "low",
      "--pixel-error",
      "3",
      "--window",
      "560x400",
      "--record",
      preset,
      "--frames",
      "1",
    );
    return readFileSync(join(folder, preset, "frame_0000.png"));
  };
  assert.ok((await difference(picture, viewed("alps"))) < 3);
  assert.ok((await difference(picture, viewed("hills"))) > 10);
});

for (const { generator, tab, preset, change, engine, smaller, fold, same } of cases) {
  test(`${generator}: from a preset to a zip`, async (context) => {
    const user = await visit(context);
    await user.openPreset(tab, preset);
    await user.page.getByText(fold, { exact: true }).click();
    for (const [label, text] of Object.entries(smaller)) await user.type(label, text);
    const first = await user.picture(generator);
    await user.type(...change);
    const changed = await user.picture();
    assert.ok((await difference(first, changed)) > 0.5);

    await user.button("Pick from a sheet").click();
    await user.page.waitForSelector("dialog ul[aria-busy=false]");
    const cells = await user.page.locator("dialog canvas").evaluateAll((all) => all.map((own) => own.toDataURL()));
    assert.equal(new Set(cells).size, 12);
    await user.button("Seed 5").click();
    await user.sees("Seed", "5");
    assert.ok((await difference(changed, await user.picture())) > 0.5);

    await user.button("Download").click();
    await user.page.getByLabel(engine).check();
    const [, number, unit] = /About ([\d.]+) (.)B/.exec(await user.page.getByText(/About \d/).innerText());
    const zip = await user.download("Make the zip");
    const ratio = (number * { k: 1e3, M: 1e6 }[unit]) / zip.bytes.length;
    assert.ok(ratio > 0.5 && ratio < 2, `the estimate is ${ratio} times the size`);

    const folder = unzipped(zip.bytes);
    const target = targets[engine] ?? engine.toLowerCase();
    assert.equal(existsSync(join(folder, "zip/IMPORT.txt")), target !== "none");
    native(folder, "make", "zip/recipe.toml", "--target", target, "-o", "again/");
    for (const name of same)
      assert.ok(readFileSync(join(folder, "zip", name)).equals(readFileSync(join(folder, "again", name))), name);
  });
}
