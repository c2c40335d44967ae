// What the studio does besides its main job: history, links, files, landmarks, other devices, and failures.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";

import { launchChromium } from "./chromium.js";
import { difference, home, visit } from "./site.js";
import { native, newFolder, promises, unzipped } from "./support.js";

const level = (name) => readFileSync(join(promises, "../../examples/level", name));
/** Links are stored, so this is their format for good. */
const linkTo = (toml, more = "") => `${home}#recipe=${deflateRawSync(toml).toString("base64url")}${more}`;
const smallRock = 'generator = "rock"\npixels = 128\n';
const quickLand = 'generator = "terrain"\nmethod = "fractal"\nsea-level = -5000\norigin = [0, 0]\nsize = 8000\n';
const numbersAfter = (name, toml) => JSON.parse(new RegExp(`^${name} = (\\[.*\\])`, "m").exec(toml)[1]).flat();

test("undo, redo, a reload and Back lose nothing", async (context) => {
  const user = await visit(context);
  await user.openPreset("Rocks", "Low poly");
  await user.type("Roundness", "0.9");
  await user.field("Cracks slider").press("End");
  await user.field("Cracks slider").press("ArrowLeft");
  await user.sees("Cracks", "0.99");
  await user.settle();
  await user.page.reload();
  await user.sees("Cracks", "0.99");
  await user.page.keyboard.press("Control+z");
  await user.sees("Cracks", /^0(\.[0-8]|$)/);
  await user.sees("Roundness", "0.9");
  await user.button("Redo").click();
  await user.sees("Cracks", "0.99");
  await user.settle();
  await user.page.goBack();
  await user.page.getByRole("link", { name: "Continue" }).click();
  await user.sees("Cracks", "0.99");
});

test("a wrong value is refused beside its control, and changes nothing", async (context) => {
  const user = await visit(context, { address: linkTo(smallRock) });
  const before = await user.recipe();
  await user.type("Roundness", "7");
  await user.alert(/roundness.*7/);
  assert.equal(await user.recipe(), before);
});

test("a link gives the same world elsewhere, and its text stays text", async (context) => {
  const seed = '<img src=x onerror=alert(1)> # it\'s "é" \\';
  const user = await visit(context, { address: linkTo(smallRock) });
  await user.type("Seed", seed);
  await user.settle();
  await user.button("Reset view").click();
  const picture = await user.picture();
  const other = await visit(context, { address: user.page.url() });
  await other.sees("Seed", seed);
  assert.ok((await difference(picture, await other.picture())) < 0.01);
  assert.equal(await other.recipe(), await user.recipe());

  await other.page.goto(user.page.url().slice(0, -40));
  await other.alert("damaged");
  await other.page.goto(linkTo(Buffer.alloc(5e7, " ")));
  await other.alert("damaged");
  await other.page.goto(linkTo('generator = "<b>rock</b>"'));
  await other.alert("<b>rock</b>");
});

test("a dropped layout outlasts a reload, is asked for by a link, and comes in the zip", async (context) => {
  const name = "<i>my Täler & #1.png";
  const user = await visit(context);
  await user.drop({ [name]: level("layout.png") });
  await user.page.getByLabel("Width of its").fill("2016");
  await user.button("Use it").click();
  await user.sees("Guide", "252");
  await user.type("Samples", "65");
  await user.sees("Samples", "65x65");
  await user.page.waitForTimeout(500);
  await user.page.reload();
  await user.button("Download").click();
  const zip = await user.download("Make the zip");

  const folder = unzipped(zip.bytes);
  native(folder, "make", "zip/recipe.toml", "-o", "height.tif");
  assert.ok(readFileSync(join(folder, "zip/height.tif")).equals(readFileSync(join(folder, "height.tif"))));

  const other = await visit(context, { address: user.page.url() });
  await other.alert(`This world reads ${name}`);
  await other.drop({ [name]: level("layout.png") });
  await other.button("Move export window").waitFor();
  assert.equal(await other.page.getByRole("alert").count(), 0);
});

test("a recipe opens as Windows saves it, with the files that it reads", async (context) => {
  const user = await visit(context);
  const text = `\ufeff${String(level("level.toml")).replaceAll("\n", "\r\n").replace('"layout', '"../maps/layout')}`;
  await user.drop({ "level.toml": text, "layout.png": level("layout.png") });
  await user.sees("Guide", "400");
  await user.button("lake 4").waitFor();
  await user.drop({ "latin.toml": Buffer.from(`${smallRock}seed = "è"`, "latin1") });
  await user.alert(/latin.toml.*UTF-8/s);
});

test("a file that only the desktop program reads is named as such, and changes nothing", async (context) => {
  const user = await visit(context, { address: linkTo(quickLand) });
  const before = await user.recipe();
  const folder = newFolder();
  for (const name of ["dem.tif", "dem.exr"]) {
    native(folder, "terrain", "--samples", "9", "-o", name);
    await user.drop({ [name]: readFileSync(join(folder, name)) });
    await user.alert(new RegExp(`${name}.*desktop`));
  }
  assert.equal(await user.recipe(), before);
});

test("landmarks and the window are placed on the ground, moved and removed", async (context) => {
  const user = await visit(context, { address: linkTo(quickLand) });
  const bare = await user.picture();
  await user.button("+ Volcano").click();
  await user.canvas.click({ position: { x: 180, y: 260 } });
  const volcano = user.page.getByRole("group", { name: "volcano 1" });
  await user.type("Height", "1500", volcano);
  assert.ok((await difference(bare, await user.picture("landmark"))) > 0.2);
  const [x, z] = numbersAfter("at", await user.recipe());
  assert.ok(x > -2000 && x < 4000 && z > 4000 && z < 10_000, `it is at ${x},${z}`);

  await user.button("Move volcano 1").dragTo(user.canvas, { targetPosition: { x: 380, y: 260 } });
  await user.settle();
  assert.ok(numbersAfter("at", await user.recipe())[0] > x + 1000);

  await user.button("+ Road").click();
  await user.canvas.click({ position: { x: 200, y: 330 } });
  await user.alert("ends");
  await user.canvas.click({ position: { x: 240, y: 330 } });
  await user.button("road 2").waitFor();
  await user.button("volcano 1").click();
  await user.sees("Height", "1500", volcano);
  await user.button("Remove").click();
  await user.button("road 1").waitFor();
  await user.button("road 1").click();
  await user.button("Add a point").click();
  await user.canvas.click({ position: { x: 220, y: 335 } });
  await user.button("Move road 1, point 3").waitFor();
  const recipe = await user.recipe();
  const [first, , middle, , last] = numbersAfter("points", recipe);
  assert.ok(first < middle && middle < last);
  assert.doesNotMatch(recipe, /kind = "volcano"/);

  await user.button("Place it on the ground").click();
  await user.canvas.click({ position: { x: 180, y: 260 } });
  await user.settle();
  const [west, north] = numbersAfter("origin", await user.recipe());
  assert.ok(Math.hypot(west + 4000 - x, north + 4000 - z) < 100, `the window is at ${west},${north}`);
});

test("land shows without a landmark that cannot be made, which one click removes", async (context) => {
  const sea = `${quickLand.replace("-5000", "9000")}[[landmarks]]\nkind = "lake"\nat = [4000, 4000]`;
  const user = await visit(context, { address: linkTo(sea) });
  await user.alert("Landmark 1 (lake)");
  await user.button("Move lake 1").waitFor();
  await user.button("Remove it").click();
  await user.page.getByRole("alert").waitFor({ state: "detached" });
});

test("a planet exports the site that is clicked, or its globe", async (context) => {
  const user = await visit(context, { address: linkTo('generator = "planet"\nmethod = "fractal"') });
  await user.settle();
  await user.button("Place it on the ground").click();
  await user.page.keyboard.press("Enter");
  await user.button("Move export window").waitFor();
  assert.equal(numbersAfter("at", await user.recipe()).length, 2);
  await user.button("Export the whole globe").click();
  await user.page.getByText("The whole globe, as maps").waitFor();
});

test("by keyboard alone, one walks among plants and places a landmark", async (context) => {
  const user = await visit(context, { viewport: { width: 720, height: 340 } });
  const { keyboard } = user.page;
  const tabTo = async (name) => {
    for (let presses = 0; !(await user.button(name).evaluate((own) => own === document.activeElement)); ++presses) {
      assert.ok(presses < 80, `${name} cannot be reached`);
      await keyboard.press("Tab");
    }
  };
  const press = (name) => tabTo(name).then(() => keyboard.press("Enter"));
  await press(/^Hills/);
  await user.settle();
  await press("Walk");
  await user.page.getByRole("status").filter({ hasText: "Growing plants" }).waitFor();
  const standing = await user.picture("walk");
  await keyboard.press("ArrowRight", { delay: 1000 });
  assert.ok((await difference(standing, await user.picture())) > 3);

  await press("Reset view");
  await user.settle();
  await press("+ Raise");
  await keyboard.press("Enter");
  await user.button("raise 1").waitFor();
  const [x] = numbersAfter("at", await user.recipe());
  await tabTo("Move raise 1");
  await keyboard.press("ArrowRight");
  await user.settle();
  assert.ok(numbersAfter("at", await user.recipe())[0] > x);
});

test("on a phone, nothing is cut off, and fingers turn and zoom", async (context) => {
  const user = await visit(context, { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
  const isCutOff = () =>
    user.page.evaluate(() =>
      [...document.querySelectorAll("a, button, input, select")].some((own) => own.getBoundingClientRect().right > 360),
    );
  assert.equal(await isCutOff(), false);
  await user.page.goto(linkTo(smallRock));
  let last = await user.picture("narrow");
  assert.equal(await isCutOff(), false);

  const session = await user.page.context().newCDPSession(user.page);
  const touch = (type, xs) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 220, id })) });
  for (const [from, to] of [
    [[100], [300]],
    [
      [160, 200],
      [120, 240],
    ],
  ]) {
    await touch("touchStart", from);
    await touch("touchMove", to);
    await touch("touchEnd", []);
    const now = await user.picture();
    assert.ok((await difference(last, now)) > 2);
    last = now;
  }
  await user.page.goto(linkTo(quickLand));
  await user.button("Fly").tap();
  await user.button("Forward").waitFor();
  assert.equal(await isCutOff(), false);
});

test("a preset keeps the user's own, and scatter layers are added and removed", async (context) => {
  const user = await visit(context, { address: linkTo(`${quickLand}seed = "mine"\n[[landmarks]]\nat = [7, 9]`) });
  await user.page.getByText("Scatter", { exact: true }).first().click();
  for (const name of ["boulders", "fern", "gravel"]) await user.field("Scatter").selectOption(name);
  await user.page.locator("summary", { hasText: "boulders" }).click();
  await user.button("Remove boulders").click();
  await user.button("Remove boulders").waitFor({ state: "detached" });
  const folder = newFolder();
  writeFileSync(join(folder, "given.toml"), quickLand);
  native(folder, "make", "given.toml", "--scatter", "fern", "--scatter", "gravel", "--size", "8", "-o", "saved.toml");
  const layersIn = (toml) =>
    toml
      .slice(toml.indexOf("[[scatter]]"))
      .split(/^\[(?!\[?scatter)/m)[0]
      .trim();
  assert.equal(layersIn(await user.recipe()), layersIn(String(readFileSync(join(folder, "saved.toml")))));

  await user.field("Preset").selectOption("Desert");
  await user.sees("Sea level", /^[^-]/);
  await user.sees("Seed", "mine");
  assert.deepEqual(numbersAfter("at", await user.recipe()), [7, 9]);
});

test("with too little memory it says so, and goes on", async (context) => {
  const user = await visit(context, { address: linkTo(smallRock) });
  await user.settle();
  await user.page.getByText("Detail", { exact: true }).click();
  await user.type("Pixels", "8192");
  await user.alert(/memory/);
  await user.button("Go back").click();
  await user.sees("Pixels", "128");
  await user.settle();
  assert.equal(await user.page.getByRole("alert").count(), 0);
});

test("without WebGL 2 it says so, and still downloads", async (context) => {
  const within = await launchChromium(["--disable-gpu", "--disable-software-rasterizer"]);
  const user = await visit(context, { address: linkTo(`${quickLand}samples = 65`), within });
  context.after(() => within.close());
  await user.alert("no WebGL 2");
  await user.button("Download").click();
  assert.equal((await user.download("Make the zip")).name, "terrain-1.zip");
});
