import fc from "fast-check";
import {
  ban,
  count,
  mask,
  only,
  overlappingModel,
  prefer,
  share,
  solve,
  Solver,
  tiledModel,
  verify,
  weigh,
  World,
} from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { faultsOf } from "../support/checker.js";
import { slopes, square } from "../world/helpers.js";
import { agreement, flagsOf, meanRun, shareOf } from "./measures.js";

const heights = slopes(5);
const terrain = examples.terrain.model();
const LOW = ["0", "1"];
const sized = (side, seed, ...constraints) => ({ width: side, height: side, seed, constraints });

test("any share is met on a valid map, on every grid", () => {
  const check = (topology, periodic, percent, featureSize, seed) => {
    const model = slopes(5, topology);
    const size = topology === "cube" ? { width: 32, height: 32, depth: 12 } : { width: 120, height: 90 };
    const options = { ...size, periodic, seed, constraints: [share(LOW, percent / 100, { featureSize })] };
    const { map, shares } = solve(model, options);
    expect(faultsOf(model, map, { periodic })).toEqual([]);
    expect(Math.abs(shareOf(map, LOW) - percent / 100)).toBeLessThan(0.03);
    expect(shares).toEqual([
      { names: LOW, wanted: percent / 100, reached: shareOf(map, LOW), missedBy: shareOf(map, LOW) - percent / 100 },
    ]);
  };
  const grids = fc.constantFrom("square", "eight", "hex", "cube");
  fc.assert(fc.property(grids, fc.boolean(), fc.nat(100), fc.integer({ min: 6, max: 60 }), fc.nat(), check), {
    seed: 1,
    numRuns: 30,
  });
});

test.each([8, 40])("patches are about %i cells across, in a band too", (featureSize) => {
  const { map } = solve(heights, sized(800, 1, share(LOW, 0.4, { featureSize })));
  expect(shareOf(map, LOW)).toBeCloseTo(0.4, 1);
  expect(meanRun(map, LOW)).toBeGreaterThan(featureSize / 2);
  expect(meanRun(map, LOW)).toBeLessThan(featureSize * 2);
});

test("several shares combine, side by side and one within another", () => {
  const wanted = { water: 0.4, deep: 0.15, woods: 0.2, mountains: 0.05 };
  const sizes = { water: 100, deep: 40, woods: 12, mountains: 30 };
  const shares = Object.keys(wanted).map((tag) => share(tag, wanted[tag], { featureSize: sizes[tag] }));
  const { map } = solve(terrain, sized(400, 2, ...shares));
  for (const tag in wanted) expect(Math.abs(shareOf(map, [tag]) - wanted[tag])).toBeLessThan(0.025);
  expect(meanRun(map, ["water"])).toBeGreaterThan(3 * meanRun(map, ["woods"]));
});

test.each([
  ["islands", "#3a88c2ff", 0.6],
  ["village", "water", 0.3],
])("it shapes the maps of the sample %s", (name, water, fraction) => {
  const model = examples[name].model();
  const options = sized(128, 1, share(water, fraction, { featureSize: 30 }));
  const { map } = solve(model, options);
  expect(faultsOf(model, map, {})).toEqual([]);
  expect(Math.abs(shareOf(map, [water]) - fraction)).toBeLessThan(0.06);
  expect(meanRun(map, [water])).toBeGreaterThan(10);
});

test("the patches of a periodic map run on across its edges", () => {
  const { map } = solve(heights, { ...sized(200, 3, share(LOW, 0.5, { featureSize: 60 })), periodic: true });
  const low = flagsOf(map, LOW);
  const column = (x) => Array.from({ length: 200 }, (_, y) => low[x + 200 * y]);
  expect(agreement(column(3), column(196))).toBeGreaterThan(0.8);
});

test("a share follows rows, a picture or seeded noise, and an area bounds it", () => {
  const picture = { width: 2, height: 1, data: Uint8Array.of(0, 0, 0, 255, 255, 255, 255, 255) };
  for (const field of [[[0, 1]], { picture }]) {
    const { map } = solve(heights, sized(100, 1, share(LOW, 0.3, { field })));
    expect([shareOf(map, LOW, square(0, 0, 64)), shareOf(map, LOW, { ...square(75, 0, 25), height: 100 })]).toEqual([
      0, 1,
    ]);
  }
  const seeded = (seed, field) => flagsOf(solve(heights, sized(128, seed, share(LOW, 0.5, { field }))).map, LOW);
  expect(agreement(seeded(1, { noise: 30, seed: "a" }), seeded(2, { noise: 30, seed: "a" }))).toBeGreaterThan(0.9);
  expect(agreement(seeded(1, { noise: 30 }), seeded(2, { noise: 30 }))).toBeLessThan(0.7);
  const halves = [share(LOW, 0.9, { area: square(0, 0, 100) }), share(LOW, 0.1, { area: square(100, 100, 100) })];
  const { map } = solve(heights, sized(200, 1, ...halves));
  expect(shareOf(map, LOW, square(0, 0, 100))).toBeCloseTo(0.9, 1);
  expect(shareOf(map, LOW, square(100, 100, 100))).toBeCloseTo(0.1, 1);
});

test("weigh takes the same fields", () => {
  const free = tiledModel({ tiles: { a: { sockets: 0 }, b: { sockets: 0 } } });
  const field = { noise: 40, seed: 1 };
  const high = flagsOf(solve(free, sized(200, 1, share("a", 0.2, { field }))).map, ["a"]);
  const weighed = flagsOf(solve(free, sized(200, 2, weigh("a", field))).map, ["a"]);
  const within = (flag) =>
    weighed.filter((is, at) => is && high[at] === flag).length / high.filter((is) => is === flag).length;
  expect(within(true)).toBeGreaterThan(within(false) + 0.12);
});

test("it makes up for other constraints, and counts no masked cell", () => {
  const dry = ban(LOW, { x: 0, y: 0, width: 60, height: 120 });
  expect(solve(heights, sized(120, 1, dry, share(LOW, 0.3))).shares[0].reached).toBeCloseTo(0.3, 1);
  const { map, shares } = solve(
    heights,
    sized(
      120,
      1,
      mask((x) => x < 60),
      share(LOW, 0.3),
    ),
  );
  expect(shares[0].reached).toBe(2 * shareOf(map, LOW));
  expect(shares[0].reached).toBeCloseTo(0.3, 1);
  const options = sized(96, 1, share(LOW, 0.5), count("4", 30), prefer([["", "3"]]));
  const mixed = solve(heights, options);
  expect(verify(heights, mixed.map, options)).toEqual([]);
  expect(shareOf(mixed.map, LOW, { ...square(54, 0, 42), height: 96 })).toBeLessThan(0.05);
});

test("a share that cannot be reached comes near, and the result says by how much it missed", () => {
  const apart = tiledModel({ tiles: { tower: { sockets: 0 }, lawn: { sockets: 0 } }, exclude: [["tower", "tower"]] });
  const { status, map, shares } = solve(apart, sized(64, 1, share("tower", 0.8)));
  expect(status).toBe("solved");
  expect(shareOf(map, ["tower"])).toBeGreaterThan(0.35);
  expect(shares[0].missedBy).toBe(shareOf(map, ["tower"]) - 0.8);
  expect(solve(heights, sized(32, 1, only("3"), share(LOW, 0.5))).shares[0].missedBy).toBe(-0.5);
});

test("a tile of weight 0 comes only where it is asked for", () => {
  const model = tiledModel({ tiles: { a: { sockets: 0 }, b: { sockets: 0 }, rare: { sockets: 0, weight: 0 } } });
  expect(shareOf(solve(model, sized(64, 1, share("a", 0.3))).map, ["rare"])).toBe(0);
  expect(shareOf(solve(model, sized(64, 1, share("rare", 0.3))).map, ["rare"])).toBeCloseTo(0.3, 1);
});

test("the map depends on neither earlier solves nor stepping", () => {
  const options = sized(100, 5, share("water", 0.4), share("mountains", 0.1));
  const first = solve({ ...terrain }, options);
  solve(terrain, { ...options, seed: 6 });
  const solver = new Solver(terrain, options);
  solver.step(500);
  expect(solver.finish().map.cells).toEqual(first.map.cells);
});

test.each([
  [share(LOW, 40), /fraction of share \(0\.4 is 40%\) must be a finite number from 0 to 1, not 40/],
  [share(LOW, NaN), /fraction of share/],
  [share("sea", 0.4), /share names the unknown tile "sea"/],
  [share(LOW, 0.4, { featureSize: 0 }), /featureSize must be/],
  [share(LOW, 0.4, { size: 9 }), /unknown key "size"/],
  [share(LOW, 0.4, { field: 9 }), /field of share must be \{ noise: size \}/],
  [share(LOW, 0.4, { field: [[1, 2], [3]] }), /all of one length/],
  [share(LOW, 0.4, { field: { noise: 9, octaves: 99 } }), /octaves must be/],
  [share(LOW, 0.4, { field: { picture: "a.png" } }), /the picture of share must be/],
  [share(LOW, 0.4, { area: square(50, 0, 4) }), /outside the map/],
  [weigh("0", { noise: 9, min: -1 }), /at least 0, not -1/],
])("bad input is named: %#", (constraint, message) => {
  expect(() => solve(heights, sized(16, 1, constraint))).toThrow(message);
});

test.each([
  ["a mask", mask((x) => x < 20), 0.4],
  ["a limit", only("3", { x: 20, y: 0, width: 44, height: 64 }), 0.1],
])("a share finds room where %s takes the top of its field", (_, constraint, fraction) => {
  const { shares } = solve(heights, sized(64, 1, constraint, share(LOW, fraction, { field: [[0, 1]] })));
  expect(Math.abs(shares[0].missedBy)).toBeLessThan(0.035);
});

test("a share can thin the tiles of a sample, and set those of a side view", () => {
  expect(solve(examples.islands.model(), sized(96, 1, share("#3a88c2ff", 0.05))).shares[0].reached).toBeLessThan(0.1);
  const hills = examples.hills.model();
  const ground = hills.tiles.map(({ name }) => name).filter((name) => name.startsWith("ground"));
  const { shares } = solve(hills, { width: 300, height: 18, seed: 1, constraints: [share(ground, 0.35, 12)] });
  expect(Math.abs(shares[0].missedBy)).toBeLessThan(0.05);
});

test("the trials of a share do not depend on what was solved before", () => {
  const rows = [
    "............",
    "..####......",
    "..####..##..",
    "..####..##..",
    "............",
    "............",
    ".###........",
    ".###...####.",
    ".......####.",
    "...........x",
  ];
  const make = () => overlappingModel(rows, { n: 3, symmetry: 1, periodicInput: false });
  const cellsOf = (model) =>
    new World(model, { seed: 1, constraints: [share("#", 0.08)] }).region({ x: 0, y: 0, width: 64, height: 64 }).cells;
  const used = make();
  solve(used, { width: 66, height: 66, seed: 9 });
  expect(cellsOf(used)).toEqual(cellsOf(make()));
});
