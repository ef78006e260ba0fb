import fc from "fast-check";
import {
  ban,
  border,
  connected,
  count,
  custom,
  keep,
  mask,
  maxRun,
  minDistance,
  mirror,
  only,
  overlappingModel,
  pin,
  verify,
  weigh,
  World,
} from "tilewave";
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
  fc.assert(fc.property(fc.nat(), near, near, fc.constantFrom(0, -(2 ** 52)), check), { seed: 1, numRuns: 12 });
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
  const beyond = square(2 * plain.blockSize, -64, 128);
  expect(sameCells(pinned.region(beyond), plain.region(beyond))).toBe(true);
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
  // The edge of a map that was solved on its own may be impossible to continue.
  const piece = new World(model, { seed: 2 }).region(square(20, 20, 12));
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
  expect(() => new World(slopes(40), { ...options, blockSize: 64 }).get(0, 0)).toThrow(/larger blockSize/);
  expect(new World(slopes(40), { ...options, blockSize: 256 }).get(0, 0).name).toBe("39");
});

function placesOf(map, name) {
  const all = Array.from(map.cells, (_, index) => ({ x: index % map.width, y: Math.floor(index / map.width) }));
  return all.filter(({ x, y }) => map.get(x, y).name === name);
}

test.each([2, 5, 12])("tiles stay %i steps apart across blocks", (distance) => {
  const constraints = [minDistance("0", distance), pin("0", { x: 1, y: -1 })];
  const world = new World(slopes(3), { seed: 1, constraints });
  const places = placesOf(world.region(square(-36, -36, 72)), "0");
  const tooNear = (a) => places.some((b) => a !== b && Math.abs(a.x - b.x) + Math.abs(a.y - b.y) < distance);
  expect(places).toContainEqual({ x: 37, y: 35 });
  expect(places.length).toBeGreaterThan(2);
  expect(places.filter(tooNear)).toEqual([]);
});

test.each([1, 3, 6])("runs stay within %i tiles across blocks", (length) => {
  const world = new World(slopes(2), { seed: 1, constraints: [maxRun("0", length), weigh("0", 20)] });
  const map = world.region(square(-70, -70, 140));
  const lines = (read) =>
    Array.from({ length: 140 }, (_, i) => Array.from({ length: 140 }, (_, j) => read(i, j).name).join(""));
  const text = [...lines(map.get), ...lines((i, j) => map.get(j, i))].join();
  expect(Math.max(...new Set(text.match(/0+/g).map((run) => run.length)))).toBe(length);
});

test.each([
  ["hex", () => slopes(3, "hex"), ["0", "2"]],
  ["eight", () => slopes(3, "eight"), ["0", "2"]],
  ["overlapping", () => overlappingModel(["....", ".a..", "...b", "...."], { n: 2 }), ["a", "b"]],
])("spacing holds across blocks of a %s model", (_, build, [one, other]) => {
  const model = build();
  const constraints = [minDistance(one, 4), maxRun(other, 2)];
  const map = new World(model, { seed: 1, constraints }).region(square(-70, -70, 140));
  expect(verify(model, map, { constraints })).toEqual([]);
  expect(namesIn(map)).toContain(one);
});

test("a reach that the blocks cannot hold is refused", () => {
  expect(() => new World(slopes(2), { constraints: [minDistance("0", 9)], blockSize: 64 })).toThrow(/at least 128/);
  expect(() => new World(slopes(2), { constraints: [minDistance("0", 100)] })).toThrow(/limit in a World is 64/);
});

test("weights follow the world's coordinates", async () => {
  const far = 2 ** 40;
  const shareAt = (world, x) => placesOf(world.region(square(x, -20, 40)), "0").length / 1600;
  const byFunction = [weigh("0", (x) => (x < far ? 0.1 : 10))];
  const byRows = [weigh("0", [[0.1, 0.1, 10, 10]], square(far - 60, -60, 120))];
  for (const constraints of [byFunction, byRows]) {
    const world = new World(slopes(2), { seed: 1, constraints });
    expect(shareAt(world, far - 60)).toBeLessThan(0.15);
    expect(shareAt(world, far + 20)).toBeGreaterThan(0.85);
  }
  expect(() => new WorldPool(slopes(2), { constraints: byFunction })).toThrow(/function cannot be sent/);
  const pool = new WorldPool(slopes(2), { seed: 1, constraints: byRows });
  onTestFinished(() => pool.close());
  const area = square(far - 50, -50, 100);
  expect(sameCells(await pool.region(area), new World(slopes(2), { seed: 1, constraints: byRows }).region(area))).toBe(
    true,
  );
});

test("global constraints are refused with the reason", () => {
  for (const constraint of [
    border("0"),
    mask(["#"]),
    count("0", 1),
    connected("0"),
    mirror("x"),
    custom("mine", () => {}),
  ]) {
    expect(() => new World(slopes(2), { constraints: [constraint] })).toThrow(
      `endless, so it cannot take ${constraint.kind}, which`,
    );
  }
});
