import fc from "fast-check";
import {
  connected,
  count,
  maxRun,
  minDistance,
  mirror,
  pin,
  prefer,
  solve,
  tiledModel,
  toText,
  verify,
} from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { faultsOf } from "../support/checker.js";
import { dice, randomTileSet } from "../support/problems.js";
import { slopes, square } from "../world/helpers.js";
import { agreement, changesBetween, flagsOf, shareOf } from "./measures.js";

const heights = slopes(5);
const terrain = examples.terrain.model();
const flat = (name, side) => Array(side).fill(name.repeat(side));

test.each(["kingdom", "dungeon", "village", "hamlet", "skyline"])("a valid map of %s is kept whole", (name) => {
  const model = examples[name].model();
  const size = { width: 40, height: 30, depth: model.topology.name === "cube" ? 6 : 1 };
  const { map } = solve(model, { ...size, seed: 1 });
  expect(changesBetween(map, solve(model, { ...size, seed: 2, constraints: [prefer(map)] }).map)).toBe(0);
});

test("a valid map is kept whole where its names are tags of other tiles too", () => {
  const model = tiledModel({ tiles: { wall: { sockets: 0 }, door: { sockets: 0, tags: ["wall"] } } });
  const { map } = solve(model, { width: 16, height: 16, seed: 1 });
  for (const piece of [
    map,
    toText(map, { separator: " " })
      .trim()
      .split("\n")
      .map((row) => row.split(" ")),
  ])
    expect(solve(model, { width: 16, height: 16, seed: 2, constraints: [prefer(piece)] }).map.cells).toEqual(map.cells);
});

test("a pin changes exactly the cells that its slope needs, wherever it is", () => {
  const check = (x, y, height, periodic, seed) => {
    const constraints = [prefer(flat("0", 20)), pin(`${height}`, { x, y })];
    const { map } = solve(heights, { width: 20, height: 20, periodic, seed, constraints });
    const gap = (a, b) => (periodic ? Math.min(Math.abs(a - b), 20 - Math.abs(a - b)) : Math.abs(a - b));
    map.cells.forEach((tile, at) => expect(tile > 0).toBe(gap(at % 20, x) + gap(Math.floor(at / 20), y) < height));
  };
  fc.assert(fc.property(fc.nat(19), fc.nat(19), fc.nat(4), fc.boolean(), fc.nat(), check), { seed: 1, numRuns: 40 });
});

test("in a band, a map is kept but for the cells around a pin", () => {
  const model = examples.kingdom.model();
  const size = { width: 800, height: 800 };
  const { map } = solve(model, { ...size, seed: 1 });
  const pins = [100, 128, 700].map((y) => pin("keep", { x: 400, y }));
  const options = { ...size, seed: 2, constraints: [prefer(map), ...pins] };
  const edited = solve(model, options).map;
  expect(verify(model, edited, options)).toEqual([]);
  expect(changesBetween(map, edited)).toBeLessThan(100);
});

test("any wish at all gives a valid map", () => {
  const check = (topology, rows, stretch, seed) => {
    const model = slopes(5, topology);
    const options = { width: 12 * stretch, height: 8 * stretch, seed, constraints: [prefer(rows)] };
    expect(faultsOf(model, solve(model, options).map, {})).toEqual([]);
  };
  const row = fc.array(fc.constantFrom("", "0", "1", "2", "3", "4"), { minLength: 12, maxLength: 12 });
  const rows = fc.array(row, { minLength: 8, maxLength: 8 });
  const grids = fc.constantFrom("square", "eight", "hex", "cube");
  fc.assert(fc.property(grids, rows, fc.constantFrom(1, 1, 2, 7), fc.nat(), check), { seed: 1, numRuns: 60 });
});

test("constraints on the whole map change little of it", () => {
  const cave = tiledModel({
    tiles: { floor: { sockets: 0, weight: 3 }, rock: { sockets: 0 }, gold: { sockets: 0, weight: 0.05 } },
  });
  const size = { width: 32, height: 32 };
  const { map } = solve(cave, { ...size, seed: 1 });
  const options = { ...size, seed: 1, constraints: [prefer(map), count("gold", 3), connected(["floor", "gold"])] };
  const mended = solve(cave, options).map;
  expect(verify(cave, mended, options)).toEqual([]);
  expect(changesBetween(map, mended)).toBeLessThan(50);
});

const SKETCH = [
  ["water", "water", "water", "water"],
  ["water", "woods", "mountains", "water"],
  ["water", "water", "meadows", "meadows"],
];

test("a coarse sketch of tags lays out a large map", () => {
  const { map } = solve(terrain, { width: 1000, height: 600, seed: 1, constraints: [prefer(SKETCH)] });
  SKETCH.forEach((row, y) =>
    row.forEach((tag, x) => expect(shareOf(map, [tag], square(250 * x + 110, 200 * y + 85, 30))).toBeGreaterThan(0.85)),
  );
});

test("a painted picture finds the tiles by their colours, and leaves what is transparent open", () => {
  const data = Uint8Array.of(40, 120, 220, 255, 0, 0, 0, 0, 130, 200, 90, 255);
  const { map } = solve(terrain, {
    width: 240,
    height: 60,
    seed: 1,
    constraints: [prefer({ width: 3, height: 1, data })],
  });
  expect(shareOf(map, ["sea"], square(0, 0, 50))).toBeGreaterThan(0.7);
  expect(shareOf(map, ["waves"], square(0, 0, 50))).toBeGreaterThan(0.05);
  expect(shareOf(map, ["meadows"], square(190, 0, 50))).toBe(1);
  expect(shareOf(map, ["coast"], square(95, 0, 50))).toBeGreaterThan(0.02);
});

test("a small map guides a large one, with grounds in place of its slopes", () => {
  const coarse = solve(terrain, { width: 16, height: 16, seed: 5 }).map;
  const { map } = solve(terrain, { width: 256, height: 256, seed: 1, constraints: [prefer(coarse)] });
  const [land, coast, fine] = [flagsOf(coarse, ["land"]), flagsOf(coarse, ["coast"]), flagsOf(map, ["land"])];
  const places = [...land.keys()].filter((at) => !coast[at]);
  const middleOf = (at) => fine[16 * (at % 16) + 8 + 256 * (16 * (at >> 4) + 8)];
  expect(
    agreement(
      places.map((at) => land[at]),
      places.map(middleOf),
    ),
  ).toBeGreaterThan(0.95);
  expect(shareOf(map, ["coast"])).toBeLessThan(0.06);
});

test("a piece lies at a place or over an area, and a later one wins", () => {
  const constraints = [prefer(["2"]), prefer(["1"], square(10, 10, 20)), prefer(["00", "00"], { x: 15, y: 16 })];
  const { map } = solve(heights, { width: 40, height: 40, seed: 1, constraints });
  expect([shareOf(map, ["0"], square(15, 16, 2)), shareOf(map, ["0"]), shareOf(map, ["1"])]).toEqual([
    1,
    4 / 1600,
    396 / 1600,
  ]);
});

test.each([
  [prefer(["01", "0"]), /row 2 of the sketch of prefer has 1 cells, but the first row has 2/],
  [prefer(flat("0", 20)), /the sketch of prefer is 20×20, but the map is only 16×16/],
  [prefer(flat("0", 4), square(0, 0, 3)), /is 4×4, but its area is only 3×3/],
  [prefer(flat("0", 4), { x: 14, y: 0 }), /prefer\(4×4 at 14,0\) reaches outside the map/],
  [prefer([["lake"]]), /prefer names the unknown tile "lake"/],
  [prefer([]), /the sketch of prefer is empty/],
  [prefer(["0"], "here"), /the place of prefer must be an object/],
])("bad input is named: %#", (constraint, message) => {
  expect(() => solve(heights, { width: 16, height: 16, constraints: [constraint] })).toThrow(message);
});

test("a map keeps its forms though none is turned, and a word places a module", () => {
  const model = tiledModel({
    tiles: {
      grass: { weight: 50, sockets: 0 },
      sign: { rotate: true, sockets: 0 },
      house: { size: { width: 3, height: 2 }, sockets: 0 },
    },
  });
  const size = { width: 9, height: 9 };
  const signs = { ...solve(model, size).map, cells: new Uint8Array(81).fill(1) };
  for (let seed = 0; seed < 10; seed++) {
    expect(changesBetween(signs, solve(model, { ...size, seed, constraints: [prefer(signs)] }).map)).toBe(0);
    const { map } = solve(model, { ...size, seed, constraints: [prefer([["house"]], { x: 4, y: 4 })] });
    expect(map.get(4, 4).name).toBe("house");
  }
});

test("what an earlier solve left in the kernel's memory is no wish", () => {
  const model = examples.islands.model();
  const { map } = solve(model, { width: 90, height: 90, seed: 1 });
  for (let side = 9; side < 30; side++) {
    const corner = { ...map, width: 5, height: 1, cells: map.cells.slice(0, 5) };
    const constraints = [prefer(corner, { x: 0, y: 0 })];
    expect(solve(model, { width: side, height: 40 - side, seed: 1, constraints }).status).toBe("solved");
  }
});

test("under a mirror, what a box wins back is set against what its image loses", () => {
  const model = tiledModel({ tiles: { a: { sockets: 0 }, b: { sockets: 0 } } });
  const sketch = "abbabab aaaaaba bbbaabb aabaaab bbbbbaa bbabbaa aaaaaab aaababb aaaaaba abbaaab aaabbaa".split(" ");
  const constraints = [mirror("y"), prefer(sketch)];
  for (let seed = 0; seed < 20; seed++) {
    expect(verify(model, solve(model, { width: 7, height: 11, seed, constraints }).map, { constraints })).toEqual([]);
  }
});

// Repairs follow each other here with no decision between, so cells change twice before constraints hear of them.
test.each([25396, 30523, 39242])("spacing holds against a sketch that fights it, on the tight rules %i", (seed) => {
  const { pick, chance } = dice(seed * 5 + 1);
  const recipe = { tiles: pick([8, 12, 20]), style: pick(["pairs", "blends", "sockets"]), slack: pick([1.2, 1.5, 2]) };
  const model = tiledModel(randomTileSet({ seed, ...recipe }));
  const noise = pick([0.1, 0.3, 0.6, 1]);
  const size = { width: 16, height: 16 };
  const { map } = solve(model, { ...size, seed: 1 });
  const names = Array.from(map.cells, (tile) => map.tiles[tile].name);
  const name = pick(names);
  const rule = pick([minDistance(name, 2), minDistance(name, 3), maxRun(name, 1), maxRun(name, 2)]);
  const nameAt = (x, y) => (chance(noise) ? pick([name, name, pick(names)]) : names[y * 16 + x]);
  const sketch = Array.from({ length: 16 }, (_, y) => Array.from({ length: 16 }, (_, x) => nameAt(x, y)));
  const constraints = [rule, prefer(sketch)];
  expect(verify(model, solve(model, { ...size, seed, constraints }).map, { constraints })).toEqual([]);
});
