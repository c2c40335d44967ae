import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "tafoni";

import { hashesOf } from "./hashes.js";
import { savedRecipes } from "./support.js";

const tafoni = await load({ workers: 1, onRemark() {} });
const saved = savedRecipes();

test("the recipes are found", () => assert.ok(saved.length > 35));

for (const recipe of saved)
  test(`${recipe.name} has its hashes`, async () => assert.deepEqual(await hashesOf(tafoni, recipe), recipe.promised));

test("the check sees the least change", async () => {
  const recipe = saved.find(({ name }) => name === "revision-1/terrain-fractal");
  assert.notEqual((await hashesOf(tafoni, recipe, { relief: 1.000001 })).shape.height, recipe.promised.shape.height);
});
