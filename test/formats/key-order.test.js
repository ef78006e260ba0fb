// Programs that write JSON keep no order of keys, so a job's map must not depend on it.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { solve, tiledModel, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { load, loadJob, save } from "tilewave/node";
import { WorldPool } from "tilewave/workers";
import { expect, test } from "vitest";
import { namesOf, scratch } from "../support/files.js";

const reversed = (json) =>
  JSON.stringify(json, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );

const TILES = {
  sea: { sockets: "s", weight: 3, tags: ["wet"] },
  shore: { sockets: { north: ["s", "g"], east: ["s", "g"], south: ["s", "g"], west: ["s", "g"] } },
  grass: { sockets: "g", weight: 2 },
  7: { sockets: "g" },
  road: { sockets: { north: "g", east: ["r", "g"], south: "g", west: ["r", "g"] }, rotate: true },
  barn: { sockets: "g", size: { width: 2, height: 2 }, weight: 0.2 },
};
const jobOf = (model, more) => ({ tilewave: 2, model, width: 12, height: 9, seed: 5, ...more });

async function mapOf(path) {
  const { model, options } = await loadJob(path);
  const { map } = solve(model, { width: 12, height: 9, seed: 5, ...options });
  return [namesOf(map), [...map.cells]];
}

test.each([
  ["a tile set", jobOf({ type: "tiled", tiles: TILES })],
  [
    "weights and tags",
    jobOf({
      type: "adjacent",
      samples: [["~~w..", "~ww.T", "~~..T"]],
      tags: { water: ["~", "w"], low: ["w", "."] },
      weights: { "~": 1, water: 9, low: 3 },
    }),
  ],
])("%s give the same map with their keys reversed", async (_, job) => {
  const at = scratch({ "a.json": JSON.stringify(job), "b.json": reversed(job) });
  expect(await mapOf(at("b.json"))).toEqual(await mapOf(at("a.json")));
});

test("a tile's own weight wins over that of its tag", async () => {
  const model = { type: "adjacent", samples: [["ab"]], tags: { z: ["a", "b"] }, weights: { a: 1, z: 9 } };
  expect([...(await load(scratch({ "a.json": JSON.stringify(jobOf(model)) })("a.json"))).weights]).toEqual([1, 9]);
});

test.each([
  ["pipes", examples.pipes.model()],
  ["a learned level", examples.village.model()],
  ["tiles that turn, and modules", tiledModel({ tiles: TILES })],
])("the saved rules of %s give the model's maps, in any order of keys", async (_, model) => {
  const at = scratch();
  await save(at("a.json"), model);
  const other = scratch({
    "a.json": reversed(JSON.parse(readFileSync(at("a.json")))),
    ...(model.tiles[0].image && { "a.sheet.png": readFileSync(at("a.sheet.png")) }),
  });
  const { map } = solve(model, { width: 12, height: 9, seed: 5 });
  for (const path of [at("a.json"), other("a.json")]) expect(await mapOf(path)).toEqual([namesOf(map), [...map.cells]]);
});

test("tiles are numbered by name, or by tileOrder", async () => {
  const namesIn = async (tileOrder) => {
    const at = scratch({ "a.json": JSON.stringify(jobOf({ type: "tiled", tiles: TILES, tileOrder })) });
    return [...new Set((await load(at("a.json"))).tiles.map(({ name }) => name))];
  };
  expect(await namesIn()).toEqual(["7", "barn", "grass", "road", "sea", "shore"]);
  expect(await namesIn(["shore", "deleted", "road"])).toEqual(["shore", "road", "7", "barn", "grass", "sea"]);
});

test("edits of 0.2.0, which number the tiles of a file as it lists them, keep their tiles", async () => {
  const path = fileURLToPath(new URL("../world/fixtures/shores.json", import.meta.url));
  const edits = JSON.parse(readFileSync(new URL("../world/fixtures/edits-0.2.0-shores.json", import.meta.url)));
  const model = await load(path);
  const row = { x: 0, y: 0, width: 13, height: 1 };
  const pool = new WorldPool(model, { edits, workers: 1 });
  const regions = [new World(model, { edits }).region(row), await pool.region(row)];
  await pool.close();
  for (const region of regions)
    expect([0, 4, 8, 12].map((x) => region.get(x, 0).name)).toEqual(["sea", "shore", "grass", "road"]);
});
