import { learn, solve, weigh } from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";

const [village, hills, hamlet] = ["village", "hills", "hamlet"].map((name) => learn(examples[name].sample));
const named = (start) => [...new Set(village.tiles.map(({ name }) => name))].filter((name) => name.startsWith(start));
const [woods, lakes] = ["woods", "water"].map(named);
const SIZES = new Map([
  [village, { width: 64, height: 64 }],
  [hills, { width: 200, height: examples.hills.sample.height }],
  [hamlet, { width: 64, height: 64, depth: examples.hamlet.sample.depth }],
]);
const WEST = { x: 0, y: 0, width: 32, height: 64 };
const [inWest, inEast] = [(x) => x < 32, (x) => x >= 32];

const mapsOf = (model, constraints) =>
  Array.from({ length: model === hamlet ? 6 : 16 }, (_, seed) => {
    return solve(model, { ...SIZES.get(model), seed, constraints }).map;
  });
const plain = new Map([...SIZES.keys()].map((model) => [model, mapsOf(model, [])]));

function oddsOf(maps, names, where) {
  const counts = [0, 0];
  for (const { cells, tiles, width } of maps) {
    const flags = tiles.map(({ name }) => +[names].flat().includes(name));
    for (let at = 0; at < cells.length; at++) if (where(at % width)) counts[flags[cells[at]]]++;
  }
  return counts[1] / counts[0];
}

/** Each wish is some tiles, the factor on their odds, and the columns in which it holds. */
function expectFactors(model, constraints, ...wishes) {
  const maps = mapsOf(model, constraints);
  for (const [names, factor, where = () => true] of wishes) {
    const found = oddsOf(maps, names, where) / oddsOf(plain.get(model), names, where);
    expect(found).toBeGreaterThan(factor / 1.45);
    expect(found).toBeLessThan(factor * 1.45);
  }
}

test.each([
  ["a lone tile", village, "pine"],
  ["a terrain", village, woods],
  ["lakes", village, lakes],
  ["a side view", hills, "coin"],
  ["a volume", hamlet, "needles"],
])("the odds follow the factor: %s", (_, model, names) => {
  for (const factor of [0.5, 2]) expectFactors(model, [weigh(names, factor)], [names, factor]);
});

test("the commonest tile can be thinned", () => {
  expectFactors(village, [weigh("grass", 0.5)], ["grass", 0.5]);
});

test("factors on different tiles hold together", () => {
  expectFactors(village, [weigh(woods, 2), weigh(lakes, 0.5), weigh("pine", 3)], [woods, 2], [lakes, 0.5], ["pine", 3]);
});

test("factors on the same tile multiply", () => {
  expectFactors(village, [weigh("pine", 2), weigh("pine", 2)], ["pine", 4]);
  expectFactors(village, [weigh("pine", 4), weigh(["pine", "tuft"], 0.5)], ["pine", 2], ["tuft", 0.5]);
});

test("an area has its factor, and the rest of the map does not make up for it", () => {
  expectFactors(village, [weigh("tuft", 2, WEST)], ["tuft", 2, inWest], ["tuft", 1, inEast]);
  expectFactors(village, [weigh("water", 20, WEST)], ["water", 1, inEast]);
});

test("each part of a field has its own factor", () => {
  expectFactors(village, [weigh(woods, (x) => (inWest(x) ? 0.5 : 2))], [woods, 0.5, inWest], [woods, 2, inEast]);
});
