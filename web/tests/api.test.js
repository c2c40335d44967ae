import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { load } from "tafoni";

import { native, newFolder, promises } from "./support.js";

const tafoni = await load({ workers: 2, onRemark() {} });
const small = { seed: 3, samples: 65, spacing: 16, origin: [0, 0] };
const heightsOf = async (parameters, options) =>
  (await (await tafoni.terrain(parameters, options)).layer("height")).data;
const survey = "1,20,3,9\n40,90,60,8\n7,80,9,7\n5,6,7,8\n";

function writeAll(folder, files) {
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

function assertSameFiles(files, folder) {
  for (const [name, bytes] of Object.entries(files)) assert.ok(readFileSync(join(folder, name)).equals(bytes), name);
}

test("the main job gives the command line's files", async () => {
  const files = { "測量 1.csv": survey };
  const land = await tafoni.terrain({ elevation: "測量 1.csv", cell: 200, spacing: 5 }, { files });
  const saved = await land.save("out/");
  const folder = writeAll(newFolder(), files);
  native(folder, "terrain", "測量 1.csv", "--cell=200", "--spacing=5", "-o", "out/");
  assert.ok(["height.tif", "color.png", "mesh.glb", "recipe.toml"].every((name) => saved.files[`out/${name}`]));
  assertSameFiles(saved.files, folder);
});

const jobs = {
  terrain: [{ ...small, scatter: "boulders" }, "a.png", "a.r16", "a.r32", "a.glb", "scatter=a.csv"],
  planet: [{ method: "fractal", pixels: 64 }, "a.png", "a.glb"],
  rock: [{ preset: "granite", pixels: 64 }, "a.glb"],
  plant: [{ preset: "fern", pixels: 64 }, "a.glb"],
  pile: [{ size: 1, pixels: 0 }, "a.glb", "a.csv"],
  fill: [{ count: 50 }, "a.csv", "a.svg"],
  belt: [{ shapes: 2, pixels: 0 }, "a.csv"],
};

for (const generator of Object.keys(tafoni.generators)) {
  test(`the recipe of a ${generator} gives the same files on the command line`, async () => {
    const [parameters, ...outputs] = jobs[generator];
    const result = await tafoni[generator](parameters);
    const { files } = await result.save(outputs);
    const folder = writeAll(newFolder(), { "recipe.toml": await result.recipe() });
    native(folder, "make", "recipe.toml", ...outputs.flatMap((output) => ["-o", output]));
    assert.ok(Object.keys(files).length >= outputs.length);
    assertSameFiles(files, folder);
  });
}

test("a default set leaves out ray-traced pictures, and an engine's has its guide", async () => {
  const rock = await tafoni.rock({ pixels: 64 });
  assert.ok(Object.keys((await rock.save("./")).files).some((name) => name.endsWith(".glb")));
  await assert.rejects(rock.layer("preview"), /Only the desktop program/);
  const saved = await (await tafoni.terrain({ ...small, samples: 129, target: "unity", texturePixels: 64 })).save("u/");
  assert.match(saved.guide, /Unity/);
  assert.equal(Object.values(saved.ranges)[0].length, 2);
});

test("every form of a value means the same", async () => {
  const typed = await heightsOf({ seed: "18446744073709551615", samples: "65x33", origin: "0,1km", "sea-level": "5" });
  assert.deepEqual(
    await heightsOf({
      seed: 2n ** 64n - 1n,
      samples: [65, 33],
      origin: [0, 1000],
      seaLevel: 5,
      snowLine: null,
      relief: undefined,
    }),
    typed,
  );
  const landmarks = [
    {
      kind: "pad",
      points: [
        [400, 400],
        [600, 400],
        [600, 600],
        [400, 600],
      ],
      height: 777,
    },
  ];
  assert.equal((await heightsOf({ ...small, landmarks }))[31 * 65 + 31], 777);
  const described = await tafoni.describe("terrain", { preset: "dunes", seaLevel: 5 });
  assert.equal(described.find(({ path }) => path === "sea-level").value, 5);
  assert.deepEqual(described.find(({ path }) => path === "method").choices, ["eroded", "fractal", "classic"]);
});

test("mistakes get errors that name them, and nothing is lost", async () => {
  const map = readFileSync(join(promises, "revision-1/utm.tif"));
  for (const [parameters, files, kind, message] of [
    [{ seaLevl: 1 }, {}, "bad-value", /sea-level/],
    [{ relief: -5 }, {}, "bad-value", /relief/],
    [{ relief: NaN }, {}, "bad-value", /relief/],
    [{ seed: "a\0b" }, {}, "bad-value", /zero character/],
    [{ origin: new Date() }, {}, "bad-value", /origin/],
    [{ elevation: "b.csv" }, { "a.csv": survey }, "bad-input", /Did you mean 'a.csv'/],
    [{ elevation: "a.csv" }, { "../a.csv": survey }, "bad-value", /\.\.\/a.csv/],
    [{ elevation: "a.tif" }, { "a.tif": map }, "bad-input", / a.tif: .* Only the desktop program reads map data/],
    [{ scatter: "a.obj" }, { "a.obj": "v 0 0 0" }, "bad-input", /Only the desktop program reads meshes/],
    [{ samples: 60_000 }, {}, "bad-value", /memory/],
  ])
    await assert.rejects(heightsOf({ ...small, ...parameters }, { files }), { kind, message }, String(message));
  assert.equal((await heightsOf(small)).length, 65 * 65);
});

test("its own files are read back, and a file is copied when it is given", async () => {
  const land = await tafoni.terrain(small);
  const { files } = await land.save("a.r32");
  const again = await tafoni.terrain({ elevation: "a.r32", cell: 16, spacing: 16 }, { files });
  files["a.r32"].fill(0);
  const both = await Promise.all([again.layer("height"), again.layer("height")]);
  for (const { data } of both) assert.deepEqual(data, (await land.layer("height")).data);
});

test("a call reports progress, leaves the caller's thread free, and can be cancelled", async () => {
  const land = await tafoni.terrain({ samples: 2049, origin: [0, 0] });
  const controller = new AbortController();
  const onProgress = (_, done) => done > 0 && controller.abort();
  await assert.rejects(land.layer("height", { signal: controller.signal, onProgress }), { name: "AbortError" });
  await assert.rejects(land.facts({ signal: controller.signal }), { name: "AbortError" });
  assert.match(await land.recipe(), /samples = .*2049/);
});

test("results outlive a worker's room for them, and remarks are heard once", async () => {
  const remarks = [];
  const one = await load({ workers: 1, onRemark: (remark) => remarks.push(remark) });
  const first = await one.terrain({ elevation: "a.csv" }, { files: { "a.csv": survey } });
  const [before, heard] = [await first.layer("height"), [...remarks]];
  for (let seed = 0; seed < 5; ++seed) await one.terrain({ ...small, seed }, { onRemark() {} });
  assert.deepEqual(await first.layer("height"), before);
  assert.ok(heard.length > 0);
  assert.deepEqual(remarks, heard);
  one.close();
  await assert.rejects(first.layer("height"), { kind: "cancelled" });
});

test("point queries agree with the maps", async () => {
  const land = await tafoni.terrain({ ...small, scatter: "boulders" });
  const [ground, { data }] = [await land.ground(), await land.layer("height")];
  const { heights, normals } = await ground.sample([160, 0, 320, 0, 0, 0], 16);
  assert.deepEqual([...heights], [data[20 * 65 + 10], data[0]]);
  assert.ok(Math.abs(Math.hypot(...normals.subarray(0, 3)) - 1) < 1e-5);
  const level = Math.log2(ground.info.spacing / 16);
  assert.deepEqual((await ground.tile(level, 0, 0)).height.data.subarray(0, 65), data.subarray(0, 65));
  const scatter = await land.layer("scatter");
  const near = await ground.stones([...scatter.positions.subarray(0, 3)], 5);
  assert.ok(near.ids.includes(scatter.ids[0]));
  assert.ok((await ground.model(near.prototypes[0])).nodes.length > 1);
  await assert.rejects(ground.sample([1, 2], 1), { kind: "bad-value" });
});

test("a belt is queried anywhere, and a mesh breaks", async () => {
  const belt = await tafoni.belt({ shapes: 2, pixels: 0 });
  const placed = await belt.layer("placements");
  const centre = [...placed.positions.subarray(0, 3)];
  const found = await belt.asteroids(
    centre.map((own) => own - 1),
    centre.map((own) => own + 1),
  );
  assert.ok(found.ids.includes(placed.ids[0]) && found.attributes.x.length === found.count);
  const { mesh } = (await belt.asteroid(placed.ids[0])).nodes[0];
  const { scene, facts } = await tafoni.breakMesh(mesh, { fragments: 3 });
  assert.ok(scene.nodes.length === 3 && facts[0].volume >= facts[2].volume && facts[0].centreOfMass.length === 3);
});

test("a streamer sends each tile once, sharpens between updates, and drops what is left behind", async () => {
  const ground = await (await tafoni.terrain({ method: "fractal" })).ground();
  const streamer = await ground.stream({ horizon: 5000, jump: Infinity });
  const [x, , z] = ground.info.place;
  const height = Math.max((await ground.sample([x, 0, z], 4)).heights[0], 0);
  const held = new Set();
  async function advance(east) {
    const frame = await streamer.update({
      eye: [x + east, height + 300, z],
      forward: [0, -0.6, -0.8],
      width: 320,
      height: 200,
    });
    for (const tile of frame.added) assert.ok(!held.has(tile) && held.add(tile));
    for (const tile of frame.dropped) assert.ok(held.delete(tile));
    assert.ok(frame.pieces.every(({ tile, parent }) => held.has(tile) && (!parent || held.has(parent))));
    return frame;
  }
  let frame;
  do frame = await advance(0);
  while (!frame.isSettled);
  assert.ok(frame.coarseness <= 1 && frame.pieces[0].tile.positions.data.length === 3 * 129 * 129);
  assert.ok(Math.abs((await streamer.castRay([x, height + 300, z], [0, -1, 0])) - 300) < 5);
  const first = [...held];
  for (let count = 0; count < 300; ++count) await advance(1e6);
  assert.ok(first.every((tile) => !held.has(tile)));
  streamer.close();
  await assert.rejects(advance(0), { kind: "cancelled" });
});

test("Node ends by itself once the work is done", () => {
  const script = `import { load } from "tafoni";
    const ground = await (await (await load()).terrain({ method: "fractal" })).ground();
    const streamer = await ground.stream();
    console.log((await streamer.update({ eye: [0, 9, 0], forward: [1, 0, 0], width: 9, height: 9 })).pending)`;
  assert.ok(Number(execFileSync(process.execPath, ["--input-type=module", "-e", script], { timeout: 60_000 })) > 0);
});

test("the types accept what works and refuse what does not", () => {
  writeFileSync(
    "typed.mts",
    `import { load } from "tafoni";
    const tafoni = await load();
    const land = await tafoni.terrain({ size: "4km", cell: 5, scatter: ["boulders"], landmarks: [{ height: 4 }] });
    export const heights: Float32Array = (await land.layer("height")).data;
    // @ts-expect-error: no such parameter.
    await tafoni.terrain({ seaLevl: 1 });
    // @ts-expect-error: no such preset.
    await tafoni.rock({ preset: "alps" });
    // @ts-expect-error: a mesh is no grid.
    (await land.layer("mesh")).data;`,
  );
  execFileSync("npx", ["tsc", "--strict", "--noEmit", "--module", "nodenext", "typed.mts"], { stdio: "inherit" });
});
