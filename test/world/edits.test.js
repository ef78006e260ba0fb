import { readFileSync } from "node:fs";
import fc from "fast-check";
import {
  ban,
  GENERATOR_VERSION,
  keep,
  minDistance,
  only,
  pin,
  prefer,
  share,
  tiledModel,
  verify,
  World,
} from "tilewave";
import { examples } from "tilewave/gallery";
import { WorldPool } from "tilewave/workers";
import { expect, test } from "vitest";
import { changesBetween } from "../shape/measures.js";
import { faultsOf } from "../support/checker.js";
import { sameCells, slopes, square, steepestStep } from "./helpers.js";

const AREA = square(-80, -80, 160);
const heights = slopes(5);
const plain = (options) => new World(heights, { seed: 1, constraints: [share("0", 1)], ...options });
const restored = (world, options) =>
  new World(world.model, { ...options, edits: JSON.parse(JSON.stringify(world.edits)) });

test("a peak on a plain changes its slope and nothing else, and says so", () => {
  const world = plain();
  const changes = world.edit([pin("4", { x: 0, y: 0 })]);
  expect(changes).toHaveLength(25);
  for (const { x, y, before, after } of changes) {
    expect([before.name, after]).toEqual(["0", world.get(x, y)]);
    expect(Math.abs(x) + Math.abs(y)).toBeLessThan(4);
  }
  expect(world.edit([pin("4", { x: 0, y: 0 })])).toEqual([]);
});

test.each([
  ["kingdom", examples.kingdom.model()],
  ["dungeon", examples.dungeon.model()],
  ["village", examples.village.model()],
  ["hexagons", slopes(5, "hex")],
  ["layers", slopes(4, "cube"), 3],
])("random edits of %s hold, leave it valid, and last", (_, model, depth = 1) => {
  const near = fc.integer({ min: -20, max: 20 });
  const check = (pins) => {
    const world = new World(model, { seed: 3, depth, cacheCells: 100_000 });
    for (const [x, y, from] of pins) {
      const { name } = world.get(from, 50);
      const before = world.region(AREA);
      const changes = world.edit([pin(name, { x, y })]);
      expect(world.get(x, y).name).toBe(name);
      expect(changes).toHaveLength(changesBetween(before, world.region(AREA)));
    }
    const region = world.region(AREA);
    expect(faultsOf(model, region, {})).toEqual([]);
    world.region(square(5000, 0, 400));
    expect(sameCells(world.region(AREA), region)).toBe(true);
    expect(sameCells(restored(world, { depth }).region(AREA), region)).toBe(true);
  };
  fc.assert(fc.property(fc.array(fc.tuple(near, near, near), { minLength: 6, maxLength: 6 }), check), {
    seed: 1,
    numRuns: 2,
  });
});

test("earlier pins stay where they can, and give way where they cannot", () => {
  const world = plain();
  world.edit([pin("0", { x: 2, y: 0 }), pin("0", { x: 500, y: -7 })]);
  world.edit([only(["1", "2", "3", "4"], square(-3, -3, 5)), pin(["3", "4"], { x: -1, y: 0 })]);
  expect(world.get(2, 0).name).toBe("0");
  world.edit([pin("4", { x: 1, y: 0 })]);
  expect([world.get(1, 0).name, steepestStep(world.region(AREA))]).toEqual(["4", 1]);
});

test("an edit keeps the world's own constraints, and a piece stays whole beside later edits", () => {
  const constraints = [minDistance("4", 6), pin("2", { x: 9, y: 1 })];
  const world = new World(heights, { seed: 1, constraints });
  const piece = ["111", "131", "111"];
  world.edit([keep(piece, { x: 10, y: 10 })]);
  world.edit([pin("4", { x: 16, y: 11 })]);
  world.edit([prefer(["0"], square(0, 0, 8))]);
  const all = [...constraints, keep(piece, { x: 10, y: 10 }), pin("4", { x: 16, y: 11 })];
  expect(verify(heights, world.region(square(0, 0, 40)), { constraints: all })).toEqual([]);
  expect(world.get(3, 3).name).toBe("0");
});

test("an edit that cannot fit is refused, and leaves the world as it was", () => {
  const world = new World(heights, { seed: 1, constraints: [only("0", square(0, 0, 4))] });
  world.edit([pin("4", { x: 30, y: 30 })]);
  const [region, edits] = [world.region(AREA), world.edits];
  const fine = pin("4", { x: -60, y: -60 });
  for (const clash of [[pin("4", { x: 4, y: 0 })], [pin("0", { x: 31, y: 9 }), pin("4", { x: 32, y: 9 })]]) {
    expect(() => world.edit([fine, ...clash])).toThrow(/the edit is refused: pin\("4" at (4,0|32,9)\)/);
  }
  expect(() => world.edit([fine, ban("1")])).toThrow(/an edit takes pin, .* but not ban\("1"\)/);
  expect(() => world.edit([only("1", square(0, 0, 1e6))])).toThrow(/past the limit/);
  expect(() => world.edit(fine)).toThrow(/must be an array/);
  expect([sameCells(world.region(AREA), region), world.edits]).toEqual([true, edits]);
});

test("it works at the end of the numbers, and on workers", async () => {
  const world = new World(heights, { seed: 1 });
  const far = 2 ** 52 + 1;
  world.edit([only("4", square(far, -far, 3))]);
  const area = square(far - 20, -far - 20, 40);
  const pool = new WorldPool(heights, { edits: world.edits, workers: 1 });
  const region = await pool.region(area).finally(() => pool.close());
  expect([region.get(22, 22).name, steepestStep(region), sameCells(region, world.region(area))]).toEqual([
    "4",
    1,
    true,
  ]);
});

test("edits are refused by any other world", () => {
  const world = plain();
  world.edit([pin("4", { x: 0, y: 0 })]);
  const { edits } = world;
  const open = (changes, options) => () => plain({ edits: { ...edits, ...changes }, ...options });
  expect(open({ generator: GENERATOR_VERSION + 1 })).toThrow(/generator version .*; update tilewave/);
  expect(open({ tilewave: 2 })).toThrow(/format version 2, and this tilewave reads version 1/);
  expect(open({}, { seed: 2 })).toThrow(/another world: its seed was 1/);
  expect(open({}, { constraints: [] })).toThrow(/another world: its block at .* had other tiles/);
  expect(open({ squares: [{ x: 0, y: 0, hash: 1, cells: [[0, 0, 0, 99, 0]] }] })).toThrow(/the tile of an edited cell/);
  expect(() => plain({ edits: [] })).toThrow(/edits must be what world\.edits gave/);
});

test("stored edits of version 1 open", () => {
  const edits = JSON.parse(readFileSync(new URL("fixtures/edits-v1.json", import.meta.url), "utf8"));
  const world = plain({ edits });
  expect([0, 1, 2].map((x) => world.get(x + 10, 10).name)).toEqual(["2", "1", "0"]);
});

test("a pin on what a cell holds changes nothing, though tiles nearby could turn", () => {
  const model = tiledModel({
    tiles: {
      grass: { weight: 200, sockets: 0 },
      flower: { weight: 200, sockets: 0 },
      sign: { rotate: true, sockets: 0 },
    },
    exclude: [["sign", "flower", "east"]],
  });
  const world = new World(model, { seed: 1 });
  const places = Array.from({ length: 200 }, (_, at) => ({ x: 12 * (at % 20), y: 12 * Math.floor(at / 20) }));
  expect(places.flatMap((at) => world.edit([pin(world.get(at.x, at.y).name, at)]))).toEqual([]);
});

test("a kept room outlasts edits that do not need its cells", () => {
  const world = plain();
  const room = ["000", "030", "000"];
  world.edit([keep(room, { x: 0, y: 0 })]);
  world.edit([ban("4", square(-5, -5, 20))]);
  world.edit([prefer([["", ""]], { x: 0, y: 1 }), pin("0", { x: 1, y: 0 })]);
  world.edit([pin("0", { x: 7, y: 1 })]);
  world.edit([pin("2", { x: 8, y: 1 })]);
  expect([world.get(1, 1).name, world.get(7, 1).name]).toEqual(["3", "1"]);
});

test("a small sketch takes effect where it can, and comes near where it cannot", () => {
  const world = plain();
  world.edit([prefer(["4"], { x: 0, y: 0 }), prefer(["40"], { x: 40, y: 0 })]);
  expect([world.get(0, 0).name, steepestStep(world.region(AREA))]).toEqual(["4", 1]);
  expect(() => world.edit([pin("4", { x: 0, y: 2 ** 53 - 4 })])).toThrow(/an edit must lie within/);
});
