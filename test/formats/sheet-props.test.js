import { solve } from "tilewave";
import { readJob } from "tilewave/formats";
import { expect, test } from "vitest";
import { memoryFiles, namesOf, png } from "../support/files.js";
import { CLEAR, gridOf, painted, pixelAt } from "./sheet-fixtures.js";

const SIZE = 12;
const [GRASS, WATER, KEY] = [
  [90, 170, 80, 255],
  [60, 110, 210, 255],
  [255, 0, 255, 255],
];
const many = (count, make) => Array.from({ length: count }, (_, number) => make(number));
const colorOf = (number) => [200, 20 + 3 * number, 20, 255];

/** The 16 ways to have grass at the corners. */
const shores = (around) =>
  many(16, (mask) => painted(SIZE, SIZE, (x, y) => ((mask >> ((x >= 6) + 2 * (y >= 6))) & 1 ? GRASS : around)));

const box = (size, around, color) =>
  painted(size, size, (x, y) => (Math.min(x, y) >= 3 && Math.max(x, y) < size - 3 ? color : around));
const rocks = (around) => many(40, (number) => box(SIZE, around, colorOf(number)));

/** Each is of 2×2 tiles. */
const trees = (around) =>
  many(10, (number) => box(2 * SIZE, around, colorOf(7 * number))).flatMap((tree) =>
    many(4, (at) => painted(SIZE, SIZE, (x, y) => pixelAt(tree, x + SIZE * (at % 2), y + SIZE * (at >> 1)))),
  );

/** On each of some seeds, most of a map is terrain, and it has every piece of that. Returns how many cells have props. */
async function countProps(contents, options) {
  const { model } = await readJob(Object.keys(contents), memoryFiles(contents), options);
  let props = 0;
  for (const seed of [1, 2, 3, 4]) {
    const numbers = namesOf(solve(model, { width: 30, height: 30, seed }).map)
      .flat()
      .map(Number);
    const terrain = numbers.filter((number) => number < 16);
    expect(new Set(terrain).size).toBe(16);
    expect(terrain.length).toBeGreaterThan(0.8 * numbers.length);
    props += numbers.length - terrain.length;
  }
  return props;
}

const inSheet = (tiles) => countProps({ "a.png": png(gridOf(tiles, 8)) }, { model: "tiled", tileSize: SIZE });

test.each([
  ["rocks on nothing", rocks(CLEAR)],
  ["trees on nothing", trees(CLEAR)],
  ["rocks on a key colour", rocks(KEY)],
  ["trees on a key colour", [...trees(KEY), box(SIZE, KEY, KEY)]],
])("a sheet's terrain leads, and its %s stay out", async (_, props) => {
  expect(await inSheet([...shores(WATER), ...props])).toBe(0);
});

test.each([
  ["rocks on its grass", WATER, rocks(GRASS)],
  ["trees on its grass", WATER, trees(GRASS)],
  ["rocks beside its islands over nothing", CLEAR, rocks(CLEAR)],
])("a sheet's terrain leads, with a few %s", async (_, around, props) => {
  expect(await inSheet([...shores(around), ...props])).toBeGreaterThan(10);
});

test("terrain leads among files too", async () => {
  const files = [...shores(WATER), ...rocks(CLEAR), box(SIZE, CLEAR, CLEAR)].map((tile, at) => [
    `${at}.png`,
    png(tile),
  ]);
  expect(await countProps(Object.fromEntries(files))).toBe(0);
});

test("a ground that cannot end to the north and south is rare", async () => {
  const bank = (west, east) => painted(SIZE, SIZE, (x) => (x < 6 ? west : east));
  const tiles = [...shores(WATER), bank(KEY, KEY), bank(KEY, GRASS), bank(GRASS, KEY)];
  const { model } = await readJob("a.png", memoryFiles({ "a.png": png(gridOf(tiles, 8)) }), {
    model: "tiled",
    tileSize: SIZE,
  });
  expect(model.weights[16]).toBeLessThan(model.weights[0] / 5);
});

test("a ground that is never bare weighs as much as one that is", async () => {
  const tiles = shores(WATER).with(15, box(SIZE, GRASS, colorOf(0)));
  const files = memoryFiles({ "a.png": png(gridOf(tiles, 6)) });
  const { model } = await readJob("a.png", files, { model: "tiled", tileSize: SIZE });
  expect([model.weights[0], model.weights[15]]).toEqual([7, 7]);
});
