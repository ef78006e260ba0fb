import fc from "fast-check";
import { ban, border, keep, mask, only, pin, solve, verify, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { WorldPool } from "tilewave/workers";
import { expect, onTestFinished, test } from "vitest";
import { sameCells, slopes, square, steepestStep } from "./helpers.js";

const namesIn = (map) => new Set(Array.from(map.cells, (tile) => map.tiles[tile].name));
const near = fc.integer({ min: -40, max: 40 });

test.each(["square", "hex"])("pins hold on a %s grid, wherever they lie among the blocks", (topology) => {
  const model = slopes(8, topology);
  const check = (seed, x, y, far) => {
    const [peak, pit] = [
      { x: far + x, y },
      { x: far + x + 9, y: y + 1 },
    ];
    const world = new World(model, { seed, constraints: [pin("7", peak), pin("0", pit)] });
    expect([peak, pit].map(({ x, y }) => world.get(x, y).name)).toEqual(["7", "0"]);
    expect(steepestStep(world.region(square(far - 50, -50, 100)))).toBe(1);
  };
  fc.assert(fc.property(fc.nat(), near, near, fc.constantFrom(0, -(2 ** 52)), check), { seed: 1, numRuns: 25 });
});

test("areas hold, however large, and whatever the background", () => {
  const model = slopes(6);
  const check = (seed, x, y, background) => {
    const constraints = [only("5", square(x, y, 2 ** 50)), ban(["1", "2", "3", "4", "5"], square(x - 106, y, 100))];
    const world = new World(model, { seed, constraints, background });
    expect(namesIn(world.region(square(x, y, 100)))).toEqual(new Set("5"));
    expect(namesIn(world.region(square(2 ** 40, 2 ** 40, 2)))).toEqual(new Set("5"));
    expect(namesIn(world.region(square(x - 106, y, 100)))).toEqual(new Set("0"));
    expect(steepestStep(world.region(square(-60, -60, 120)))).toBe(1);
  };
  fc.assert(fc.property(fc.nat(), near, near, fc.constantFrom("0", undefined), check), { seed: 1, numRuns: 8 });
});

test("a constraint without an area holds everywhere", () => {
  const world = new World(slopes(5), { seed: 1, constraints: [ban(["0", "4"])] });
  expect(namesIn(world.region(square(-1e9, 1e9, 150)))).toEqual(new Set("123"));
  expect(() => new World(slopes(2), { constraints: [ban(["0", "1"])] })).toThrow(/rules and constraints cannot fill/);
});

test("a pin changes only the blocks around it", () => {
  const model = examples.kingdom.model();
  const plain = new World(model, { seed: 1 });
  const pinned = new World(model, { seed: 1, constraints: [pin(model.tiles[0].name, { x: 10, y: 10 })] });
  expect(sameCells(pinned.region(square(192, -64, 128)), plain.region(square(192, -64, 128)))).toBe(true);
});

test("a kept piece lies as it is across blocks, though its inside breaks the rules", () => {
  const inside = (y) => `3${(y % 2 ? "05" : "50").repeat(34)}3`;
  const rows = ["3".repeat(70), ...Array.from({ length: 20 }, (_, y) => inside(y)), "3".repeat(70)];
  const model = slopes(6);
  const check = (seed, x, y) => {
    const world = new World(model, { seed, constraints: [keep(rows, { x, y })] });
    const map = world.region({ x: x - 30, y: y - 30, width: 130, height: 80 });
    expect(rows.map((row, j) => Array.from(row, (_, i) => map.get(30 + i, 30 + j).name).join(""))).toEqual(rows);
    expect(verify(model, map, { constraints: [keep(rows, { x: 30, y: 30 })] })).toEqual([]);
  };
  fc.assert(fc.property(fc.nat(), near, near, check), { seed: 1, numRuns: 10 });
});

test.each(["dungeon", "kingdom", "pipes"])("a piece of %s fits in, on workers too", async (name) => {
  const model = examples[name].model();
  const { map: piece } = solve(model, { width: 12, height: 12, seed: 2 });
  const options = { seed: 1, constraints: [keep(piece, { x: -5, y: 9 })] };
  const map = new World(model, options).region(square(-40, -40, 80));
  expect(verify(model, map, { constraints: [keep(piece, { x: 35, y: 49 })] })).toEqual([]);
  const pool = new WorldPool(model, { ...options, workers: 2 });
  onTestFinished(() => pool.close());
  expect(sameCells(await pool.region(square(-40, -40, 80)), map)).toBe(true);
});

test.each([20, 63, 64])("constraints that clash at x = %i are an error there, and only there", async (x) => {
  const options = { seed: 1, constraints: [pin("0", { x, y: 20 }), pin("4", { x: x + 2, y: 20 })] };
  const world = new World(slopes(5), options);
  const error = { code: "no-map", message: expect.stringMatching(/pin\("[04]" at \d+,20\)/) };
  expect(() => world.region(square(0, 0, 100))).toThrow(expect.objectContaining(error));
  expect(() => [world.get(x, 20), world.get(x + 2, 20)]).toThrow(/could not meet/);
  expect(steepestStep(world.region(square(0, 128, 100)))).toBe(1);
  const pool = new WorldPool(slopes(5), { ...options, workers: 1 });
  onTestFinished(() => pool.close());
  await expect(pool.region(square(0, 0, 100))).rejects.toMatchObject(error);
});

test("a larger block size gives a long slope its room", () => {
  const options = { seed: 1, background: "0", constraints: [pin("39", { x: 0, y: 0 })] };
  expect(() => new World(slopes(40), options).get(0, 0)).toThrow(/larger blockSize/);
  expect(new World(slopes(40), { ...options, blockSize: 256 }).get(0, 0).name).toBe("39");
});

test("global constraints are refused with the reason", () => {
  for (const constraint of [border("0"), mask(["#"])]) {
    expect(() => new World(slopes(2), { constraints: [constraint] })).toThrow(
      `endless, so it cannot take ${constraint.kind}, which`,
    );
  }
});
