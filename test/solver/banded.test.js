// Maps so large that the solver holds only a moving band of their rows.
import { border, only, overlappingModel, pin, solve, Solver, tiledModel } from "tilewave";
import { examples } from "tilewave/gallery";
import { describe, expect, test } from "vitest";
import { expectValid, faultsOf } from "../support/checker.js";
import { checkerboard, dominoes, shore, slopes } from "../support/models.js";

/** Just past 2^19 cells, with a height that is no multiple of the band's step. */
const tall = { width: 130, height: 4102, seed: 1 };
const validMap = (model, options) => expectValid(model, solve(model, options), options);

const meadow = ["......", "......", "..*...", "..|.*.", "..|.|.", "######"];
const flowers = overlappingModel(meadow, { n: 2, symmetry: 2, ground: true });

test.each([
  ["tiles that need repairs", examples.kingdom.model(), tall],
  ["periodic tiles", examples.kingdom.model(), { ...tall, periodic: true }],
  ["tiles that wrap only in y", examples.terrain.model(), { width: 800, height: 700, seed: 1, periodic: { y: true } }],
  ["a periodic overlapping model", examples.dungeon.model(), { ...tall, periodic: true }],
  ["rows that are drawn again", examples.reef.model(), { width: 1100, height: 480, seed: 1, periodic: { x: true } }],
  ["ground", flowers, tall],
  ["periodic ground", flowers, { ...tall, periodic: true }],
  ["hexagons", slopes(4, "hex"), { ...tall, periodic: true }],
  ["eight neighbours", slopes(4, "eight"), { ...tall, periodic: true }],
  ["cubes", slopes(3, "cube"), { width: 40, height: 1100, depth: 12, seed: 1, periodic: true }],
  ["one column", shore, { width: 1, height: 600_000, seed: 1, periodic: true }],
  ["a checkerboard, whose first row decides its last", checkerboard, { ...tall, periodic: true }],
])("%s", (_, model, options) => {
  validMap(model, options);
});

test.each([false, true])("pins and areas hold on every side of the band's steps, with periodic %s", (periodic) => {
  const rows = [0, 63, 64, 159, 160, 161, 2048, 4100, 4101];
  const pins = rows.map((y, index) => pin(index % 2 ? "0" : "5", { x: 5 + 13 * index, y }));
  const constraints = [...pins, only("2", { x: 20, y: 1000, width: 3, height: 500 })];
  validMap(slopes(6), { ...tall, periodic, constraints });
});

test("a border holds on an overlapping model", () => {
  const model = overlappingModel(["....", ".##.", ".##.", "...."], { n: 2 });
  validMap(model, { ...tall, constraints: [border("."), pin("#", { x: 100, y: 4000 })] });
});

test("a pin whose effect reaches further up than the band looks ahead holds", () => {
  const constraints = [only("0", { x: 0, y: 1000, width: 130, height: 1 }), pin("119", { x: 60, y: 1125 })];
  validMap(slopes(120), { ...tall, constraints });
});

describe("lines that cannot end reach distant pins, and leave the rest of the map as it would be", () => {
  const counts = ({ cells, tiles }, name) => cells.filter((tile) => tiles[tile].name === name).length;
  const road = { weight: 0, rotate: true, sockets: { north: 1, east: 0, south: 1, west: 0 } };
  const model = tiledModel({ tiles: { grass: { sockets: 0 }, road, crossing: { weight: 0, sockets: 1 } } });
  const middle = { x: tall.width >> 1, y: (tall.height >> 2) << 1 };

  test.each([false, true])("with periodic %s", (periodic) => {
    const options = { ...tall, periodic, constraints: [pin("crossing", middle), pin("crossing", { x: 9, y: 4000 })] };
    const result = solve(model, options);
    expectValid(model, result, options);
    expect([counts(result.map, "crossing"), result.stats.restarts]).toEqual([4, 1]);
  });

  test("or are shown not to, with no restart", () => {
    const constraints = [pin("grass", { x: 9, y: 100 }), pin("crossing", { x: 9, y: 4000 })];
    const result = solve(model, { ...tall, constraints });
    expect(result).toMatchObject({ status: "impossible", at: { x: 9 }, stats: { restarts: 0 } });
    expect(Math.abs(result.at.y - 100)).toBeLessThan(10);
  });

  test("where the sweep starts from the ground", () => {
    const mast = overlappingModel(["..|...", "..|...", "..|...", "######"], {
      n: 2,
      symmetry: 1,
      periodicInput: false,
      ground: true,
    });
    const columns = Array.from({ length: 12 }, (_, index) => 5 + 10 * index);
    const pins = columns.flatMap((x) => [pin("|", { x, y: 20 }), pin(".", { x: x + 2, y: 20 })]);
    const result = solve(mast, { ...tall, constraints: pins });
    expectValid(mast, result, { ...tall, constraints: pins });
    expect(result.stats.restarts).toBe(1);
  });
});

test("pins that clash far down are impossible, and are named", () => {
  const constraints = [pin("L", { x: 5, y: 3000 }), pin("S", { x: 5, y: 3001 })];
  const result = solve(shore, { ...tall, constraints });
  expect(result).toMatchObject({ status: "impossible", reason: expect.stringContaining('pin("S" at 5,3001)') });

  const { status, map, patched } = solve(shore, { ...tall, constraints, fallback: "C" });
  expect(status).toBe("patched");
  const isPatched = (cell) => patched.some(({ x, y }) => cell === x + tall.width * y);
  expect(faultsOf(shore, map, { constraints }).filter((cells) => !cells.some(isPatched))).toEqual([]);
});

test("with a fallback, a clash across the seam of a periodic map is patched", () => {
  const row = (y) => ({ x: 0, y, width: tall.width, height: 1 });
  const constraints = [only("L", row(0)), only("S", row(tall.height - 1))];
  const options = { ...tall, periodic: { y: true }, constraints, fallback: "C" };
  const { map, patched } = solve(shore, options);
  const cells = new Set(patched.map(({ x, y }) => x + tall.width * y));
  expect(cells.size).toBe(patched.length);
  expect(faultsOf(shore, map, options).filter((fault) => !fault.some((cell) => cells.has(cell)))).toEqual([]);
});

test("stepping shows finished rows above the band and open ones below, and ends in the map of solve", () => {
  const { map } = solve(shore, tall);
  const solver = new Solver(shore, tall);
  solver.step(100_000);
  expect(solver.cell(7, 3).tiles).toEqual([map.get(7, 3)]);
  expect(solver.cell(7, 4000).tiles).toHaveLength(3);
  expect(Buffer.compare(solver.finish().map.cells, map.cells)).toBe(0);
});

test.each([200, 900])("a skyline of %i² grows from its ground, and leaves the top to the sky", (side) => {
  const model = examples.skyline.model();
  const sky = "#" + Buffer.from(examples.skyline.sample.data.subarray(0, 4)).toString("hex");
  const { map } = solve(model, { width: side, height: side, seed: 1 });
  const skyIn = (y) => Array.from({ length: side }, (_, x) => map.get(x, y).name).filter((name) => name === sky).length;
  expect(skyIn(0)).toBeGreaterThan(0.8 * side);
  expect(skyIn(side - 5)).toBeLessThan(0.5 * side);
});

test("stepping up from the ground shows finished rows below the band and open ones above", () => {
  const model = examples.skyline.model();
  const options = { width: 730, height: 730, seed: 2 };
  const { map, stats } = solve(model, options);
  const solver = new Solver(model, options);
  solver.step(stats.decisions >> 1);
  expect(solver.cell(5, 729).tiles).toEqual([map.get(5, 729)]);
  expect(solver.cell(5, 0).tiles.length).toBeGreaterThan(1);
  expect(Buffer.compare(solver.finish().map.cells, map.cells)).toBe(0);
});

test("refills leave the first rows of a periodic map as its background has them, so that the last can meet them", () => {
  const options = { width: 768, height: 768, periodic: true, seed: 1 };
  const result = solve(dominoes, options);
  expectValid(dominoes, result, options);
  expect(result.stats.restarts).toBe(1);
  // Each row is drawn again when it is fresh, and not for as long as the band holds it.
  expect(result.stats.decisions).toBeLessThan(2.3 * 768 * 768);
});
