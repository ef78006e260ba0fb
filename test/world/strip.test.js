import { readFileSync } from "node:fs";
import { join } from "node:path";
import { keep, learn, likeness, minDistance, never, only, pin, share, solve, verify, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { generateStore, openStore } from "tilewave/store";
import { WorldPool } from "tilewave/workers";
import { expect, test } from "vitest";
import { scratchFolder } from "../examples/scratch.js";
import { faultsOf } from "../support/checker.js";
import { namesIn } from "../support/models.js";
import { SIDE_VIEW } from "./earlier-worlds.js";
import { cycle, dominoes, sameCells, slopes } from "./helpers.js";

const hills = examples.hills.model();
const columns = ({ height }, x, width) => ({ x, y: 0, width, height });
const view = (world, x, width) => world.region(columns(world, x, width));
const rowOf = (map, y) => namesIn(map).slice(y * map.width, (y + 1) * map.width);

test.each([undefined, 30])("a side view of height %s has its example's sky above and ground below", (height) => {
  const world = new World(hills, { seed: 1, height });
  const { sample } = examples.hills;
  expect(world.height).toBe(height ?? sample.height);
  const region = view(world, -(2 ** 40) - 7, 1000);
  expect(faultsOf(hills, region, {})).toEqual([]);
  expect(rowOf(sample, 0)).toEqual(expect.arrayContaining([...new Set(rowOf(region, 0))]));
  expect(rowOf(sample, sample.height - 1)).toEqual(
    expect.arrayContaining([...new Set(rowOf(region, world.height - 1))]),
  );
  const solved = solve(hills, { width: 1000, height: world.height, seed: 1 }).map;
  expect(likeness(hills, region).tiles).toBeGreaterThan(0.9 * likeness(hills, solved).tiles);
  expect(rowOf(region, 3).filter((name) => /^(ground|bed)/.test(name))).toEqual([]);
});

test.each([
  ["hexagons", slopes(5, "hex"), { height: 7 }],
  ["cubes", slopes(4, "cube"), { height: 5, depth: 3 }],
  ["one row", slopes(4), { height: 1 }],
  ["more rows than a block has columns", slopes(4), { height: 150, constraints: [minDistance("0", 3), never(["11"])] }],
  ["dominoes", dominoes, { height: 9 }],
  ["a rhythm", cycle(7), { height: 4 }],
  ["windows with ground", examples.skyline.model(), { height: 24 }],
])("a strip of %s is valid, and the same in any order of visits", (_, model, more) => {
  const options = { seed: 2, ...more };
  const region = view(new World(model, options), -100, 300);
  expect(verify(model, region, { constraints: more.constraints })).toEqual([]);
  expect(new Set(region.cells).size).toBeGreaterThan(2);
  const other = new World(model, { ...options, cacheCells: 0 });
  for (const x of [5000, 150, -70]) other.get(x, more.height - 1);
  expect(sameCells(view(other, -100, 300), region)).toBe(true);
});

test("an example whose first row is unpainted has a strip", () => {
  const model = learn([Array(SIDE_VIEW[0].length).fill(""), ...SIDE_VIEW.map((row) => [...row])], { upright: true });
  expect(rowOf(view(new World(model, { seed: 1 }), 0, 100), 0)).toContain(".");
});

test("pins and pieces lie in it, also where two blocks meet", () => {
  const piece = solve(hills, { width: 10, height: 18, seed: 1 }).map;
  const constraints = [pin("coin", { x: 0, y: 6 }), keep(piece, { x: 60, y: 0 })];
  const region = view(new World(hills, { seed: 3, constraints }), 0, 200);
  expect(verify(hills, region, { constraints })).toEqual([]);
});

test("a share is reached", () => {
  const ground = hills.tiles.map(({ name }) => name).filter((name) => /^(ground|bed|pebbles)/.test(name));
  for (const [model, names, fraction] of [
    [slopes(5), ["0"], 0.4],
    [hills, ground, 0.45],
  ]) {
    const world = new World(model, { seed: 1, height: 18, constraints: [share(names, fraction)] });
    const found = namesIn(view(world, 0, 3000)).filter((name) => names.includes(name));
    expect(Math.abs(found.length / (18 * 3000) - fraction)).toBeLessThan(0.05);
  }
});

test("edits change little, reach its first and last row, and bring their height to a world and a pool", async () => {
  const model = slopes(5);
  const world = new World(model, { seed: 1, height: 70 });
  const pins = [pin("4", { x: 0, y: 0 }), pin("0", { x: 63, y: 69 })];
  expect(world.edit([...pins, only("2", { x: 20, y: 66, width: 3, height: 99 })]).length).toBeLessThan(100);
  const region = view(world, 0, 100);
  expect(verify(model, region, { constraints: pins })).toEqual([]);
  const edits = JSON.parse(JSON.stringify(world.edits));
  expect(sameCells(view(new World(model, { edits }), 0, 100), region)).toBe(true);
  const pool = new WorldPool(model, { edits, workers: 2 });
  expect(sameCells(await pool.region(columns(pool, 0, 100)).finally(() => pool.close()), region)).toBe(true);
  expect(() => new World(model, { edits, height: 71 })).toThrow(/its height was 70/);
});

test("the edits of a side view of 0.2.0 open whole, in the plane that they were made in", () => {
  // Never make this file anew: it stands for the saves that players have.
  const edits = JSON.parse(readFileSync(new URL("fixtures/edits-0.2.0-side-view.json", import.meta.url), "utf8"));
  const model = learn(SIDE_VIEW);
  expect(new World(model).height).toBe(SIDE_VIEW.length);
  const cells = edits.squares.flatMap((square) => square.cells);
  const world = new World(model, { edits });
  for (const opened of [world, new World(model, { edits: JSON.parse(JSON.stringify(world.edits)) })]) {
    expect(opened.height).toBe(Infinity);
    expect(cells.filter(([x, y, , tile]) => opened.get(x, y) !== model.tiles[tile])).toEqual([]);
  }
  expect(() => new World(model, { edits, height: 8 })).toThrow(/the y of an edited cell in a world of 8 rows/);
  const inRows = [{ ...edits.squares[0], cells: cells.filter(([, y]) => y >= 0 && y < 8) }];
  expect(new World(model, { edits: { ...edits, squares: inRows }, height: 8 }).get(5, 3).name).toBe("o");
});

test("a store of a side view is a strip of its own height", async () => {
  const path = join(scratchFolder(), "hills.zarr");
  await generateStore(path, hills, { width: 300, height: 20, seed: 1, workers: 1 });
  const stored = await (await openStore(path)).read(columns({ height: 20 }, 0, 300));
  expect(namesIn(stored)).toEqual(namesIn(view(new World(hills, { seed: 1, height: 20 }), 0, 300)));
});

test("rows that it lacks are refused", () => {
  const world = new World(slopes(3), { height: 8 });
  for (const [call, message] of [
    [() => world.get(0, 8), /rows 0 to 7, and no row 8/],
    [() => world.region({ x: 0, y: -1, width: 4, height: 4 }), /no row -1/],
    [() => world.edit([pin("0", { x: 0, y: 8 })]), /reaches outside the world/],
    [() => world.edit([keep(["0", "0"], { x: 0, y: 7 })]), /reaches outside the world/],
    [() => new World(slopes(3), { height: 0 }), /height must be/],
    [() => new World(slopes(3), { height: 5000 }), /height must be/],
    [() => new World(examples.skyline.model()), /give the World a height/],
  ])
    expect(call).toThrow(message);
  expect(new World(hills, { height: Infinity }).get(0, -500)).toBeDefined();
});
