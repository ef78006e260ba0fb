import {
  border,
  count,
  keep,
  learn,
  maxRun,
  minDistance,
  pin,
  share,
  solve,
  tiledModel,
  verify,
  weigh,
  World,
} from "tilewave";
import { examples } from "tilewave/gallery";
import { solveParallel, WorldPool } from "tilewave/workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { expectValid } from "../support/checker.js";
import { distance } from "../support/measures.js";
import { sameCells, slopes } from "../world/helpers.js";

const pipes = examples.pipes.model();
/** About the least that is made in parts. */
const SIZE = { width: 801, height: 770, seed: 3 };

async function inParts(model, options) {
  const result = await solveParallel(model, { workers: 2, ...options });
  expect(result.parts?.count).toBeGreaterThan(8);
  return result;
}

function onEachWorker(listener) {
  process.on("worker", listener);
  onTestFinished(() => void process.off("worker", listener));
}

const row = ({ width, cells }, y) => Array.from(cells.subarray(y * width, (y + 1) * width));
const column = ({ width, height, cells }, x) => Array.from({ length: height }, (_, y) => cells[x + y * width]);

// This comes first, while there are no workers yet.
test("a worker that dies changes nothing", async () => {
  let started = 0;
  onEachWorker((worker) => ++started === 1 && worker.once("message", () => worker.terminate()));
  const { map } = await inParts(pipes, { ...SIZE, workers: 1 });
  expect(started).toBe(2);
  expect(sameCells(map, (await inParts(pipes, SIZE)).map)).toBe(true);
});

test("the number of workers changes neither the map nor its parts", async () => {
  const shares = [];
  const one = await inParts(pipes, { ...SIZE, workers: 1, onProgress: (done) => shares.push(done) });
  const three = await inParts(pipes, { ...SIZE, workers: 3 });
  expectValid(pipes, one, SIZE);
  expect(sameCells(one.map, three.map)).toBe(true);
  expect(three.parts).toEqual(one.parts);
  expect(one.parts.longestChain).toBeLessThan(one.parts.count);
  expect(shares).toHaveLength(one.parts.count);
  expect(shares).toEqual(shares.toSorted());
  expect(shares.at(-1)).toBe(1);
  expect(sameCells((await inParts(pipes, { ...SIZE, seed: 4 })).map, one.map)).toBe(false);
});

test.each([
  ["hexagons that wrap", slopes(5, "hex"), { width: 1001, height: 1000, periodic: true }],
  ["eight neighbours", slopes(4, "eight"), {}],
  ["cubes", slopes(4, "cube"), { width: 400, height: 400, depth: 3 }],
  ["windows", examples.maze.model(), { width: 1000, periodic: { x: true } }],
  ["a ground", examples.skyline.model(), {}],
])("the rules hold across the joints of %s", async (_, model, more) => {
  const options = { ...SIZE, ...more };
  const { map } = await inParts(model, options);
  expect(verify(model, map, { periodic: options.periodic })).toEqual([]);
});

test("constraints hold across the joints", async () => {
  const { map: piece } = solve(pipes, {
    width: 90,
    height: 90,
    seed: 1,
    constraints: [maxRun("pipe", 3), minDistance("valve", 5)],
  });
  const constraints = [
    keep(piece, { x: 210, y: 210 }),
    pin("cross", { x: 512, y: 255 }),
    border("plate"),
    maxRun("pipe", 3),
    minDistance("valve", 5),
    weigh("cross", 0, { x: 400, y: 400, width: 300, height: 300 }),
  ];
  const { map } = await inParts(pipes, { ...SIZE, constraints });
  expect(verify(pipes, map, { constraints })).toEqual([]);
  const crosses = (y) =>
    row(map, y).filter((tile, x) => x >= 400 && x < 700 && map.tiles[tile].name === "cross").length;
  expect(crosses(600) + crosses(601) + crosses(602)).toBeLessThan(crosses(100) + crosses(101) + crosses(102));
});

test("a share is met over all the parts", async () => {
  const { map } = await inParts(examples.terrain.model(), { ...SIZE, constraints: [share("water", 0.4)] });
  const water = map.cells.filter((tile) => map.tiles[tile].tags?.includes("water")).length;
  expect(Math.abs(water / map.cells.length - 0.4)).toBeLessThan(0.02);
});

test("it has the look of one solve, and no joint stands out", async () => {
  const model = examples.kingdom.model();
  const options = { width: 4000, height: 770, seed: 1 };
  const { map } = await inParts(model, options);
  /** Of the tiles in some rows. */
  function sharesIn({ width, cells }, y, height) {
    const shares = new Float64Array(model.tiles.length);
    for (const tile of cells.subarray(y * width, (y + height) * width)) shares[tile] += 1 / (width * height);
    return new Map(shares.entries());
  }
  const whole = sharesIn(map, 0, map.height);
  expect(distance(whole, sharesIn(solve(model, { ...options, width: 1000, height: 300 }).map, 0, 300))).toBeLessThan(
    0.03,
  );
  const strays = Array.from({ length: map.height - 120 }, (_, y) => distance(whole, sharesIn(map, y + 100, 3)));
  // Straight joints reach 0.15.
  expect(Math.max(...strays)).toBeLessThan(0.13);
});

test("a learned map keeps its frame", async () => {
  const model = learn(["########", "#......#", "#.o..o.#", "#......#", "#..o...#", "#......#", "########"], {
    onePiece: false,
    frame: true,
  });
  const { map } = await inParts(model, SIZE);
  const rim = [row(map, 0), row(map, map.height - 1), column(map, 0), column(map, map.width - 1)];
  expect(new Set(rim.flat().map((tile) => map.tiles[tile].name))).toEqual(new Set("#"));
  expect(verify(model, map)).toEqual([]);
});

test("no part begins a road that cannot end before the border", async () => {
  const sockets = (west, east) => ({ west, east, north: "0", south: "0" });
  const tiles = {
    grass: { sockets: sockets("0", "0") },
    tree: { sockets: sockets("0", "0") },
    start: { sockets: sockets("0", "1") },
    road: { sockets: sockets("1", "1") },
  };
  const model = tiledModel({ tiles });
  const { map } = await inParts(model, { ...SIZE, constraints: [border("grass")] });
  expect(new Set(map.cells)).toEqual(new Set([0, 1]));
});

test.each([
  ["a small map", pipes, { width: 60, height: 40 }],
  ["a strip", pipes, { width: 9000, height: 70 }],
  ["a count", slopes(3), { constraints: [count("0", { min: 5 })] }],
  ["a function", slopes(3), { constraints: [weigh("0", () => 2, { x: 0, y: 0, width: 9, height: 9 })] }],
  ["a one-off", learn(["......", ".o..o.", "..@...", "o...o."], { once: ["@"], window: 1, onePiece: false }), {}],
  ["pins that clash", slopes(3), { constraints: [pin("0", { x: 300, y: 9 }), pin("2", { x: 301, y: 9 })] }],
])("%s gets the result of solve", async (_, model, more) => {
  const options = { ...SIZE, ...more };
  const [result, single] = [await solveParallel(model, options), solve(model, options)];
  expect([result.status, result.reason, result.parts]).toEqual([single.status, single.reason, undefined]);
  if (single.map) expect(sameCells(result.map, single.map)).toBe(true);
});

test("an abort or a failing callback ends only its own map", async () => {
  const controller = new AbortController();
  const onProgress = vi.fn(() => controller.abort("enough"));
  const results = await Promise.allSettled([
    solveParallel(pipes, { width: 4000, height: 4000, signal: controller.signal, onProgress }),
    solveParallel(pipes, { ...SIZE, onProgress: () => JSON.parse("") }),
    solveParallel(pipes, { ...SIZE, signal: AbortSignal.abort("never") }),
    inParts(pipes, SIZE),
  ]);
  expect(results.map(({ reason }) => reason)).toEqual(["enough", expect.any(SyntaxError), "never", undefined]);
  expect(onProgress).toHaveBeenCalledTimes(1);
});

test("pools and maps share their workers", async () => {
  const { map } = await inParts(pipes, SIZE);
  const started = vi.fn();
  onEachWorker(started);
  const pool = new WorldPool(pipes, { seed: 5, workers: 1 });
  const area = { x: 0, y: 0, width: 200, height: 200 };
  const again = inParts(pipes, { ...SIZE, workers: 1 });
  expect(sameCells(await pool.region(area), new World(pipes, { seed: 5 }).region(area))).toBe(true);
  expect(started).not.toHaveBeenCalled();
  pool.close();
  expect(sameCells((await again).map, map)).toBe(true);
});

test("bad input is refused", async () => {
  await expect(solveParallel(pipes, { ...SIZE, workers: 0 })).rejects.toThrow(/workers must be/);
  await expect(solveParallel(pipes, { ...SIZE, threads: 2 })).rejects.toThrow(/unknown key "threads"/);
  await expect(solveParallel(pipes, { ...SIZE, signal: true })).rejects.toThrow(/AbortSignal/);
  await expect(solveParallel(pipes, { width: 5 })).rejects.toThrow(/height must be/);
});
