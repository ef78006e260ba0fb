import { execFileSync } from "node:child_process";
import { learn, solve, tiledModel, TilewaveError, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { WorldPool } from "tilewave/workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { sameCells, slopes, square } from "./helpers.js";

const model = examples.kingdom.model();
const AREA = { x: -1_000_100, y: 37, width: 300, height: 210 };
const expected = new World(model, { seed: 5 }).region(AREA);

function poolOf(model, options) {
  const pool = new WorldPool(model, options);
  onTestFinished(() => pool.close());
  return pool;
}

function onEachWorker(listener) {
  process.on("worker", listener);
  onTestFinished(() => void process.off("worker", listener));
}

test.each([1, 3])("%i workers give the cells of a World", async (workers) => {
  const pool = poolOf(model, { seed: 5, workers });
  const shares = [];
  const [map, corner] = await Promise.all([
    pool.region(AREA, { onProgress: (done) => shares.push(done) }),
    pool.region(square(AREA.x, AREA.y, 1)),
  ]);
  expect(sameCells(map, expected)).toBe(true);
  expect(corner.get(0, 0)).toBe(expected.get(0, 0));
  expect(map.kept).toEqual([]);
  expect(shares.length).toBeGreaterThan(1);
  expect(shares).toEqual(shares.toSorted());
  expect(shares.at(-1)).toBe(1);
  expect(pool.stats).toMatchObject({ kept: 0, retries: 0 });
  expect(pool.stats.blocks).toBeGreaterThan((AREA.width * AREA.height) / pool.blockSize ** 2);
});

test("every option of a World reaches the workers, a drawn seed too", async () => {
  const cubes = slopes(4, "cube");
  const { map: background } = solve(cubes, { width: 5, height: 6, depth: 3, periodic: { x: true, y: true }, seed: 1 });
  const options = { depth: 3, background, blockSize: 32 };
  const pool = poolOf(cubes, { ...options, workers: 2 });
  const area = { ...square(Number.MAX_SAFE_INTEGER - 99, Number.MIN_SAFE_INTEGER, 100), z: 1, depth: 2 };
  expect(sameCells(await pool.region(area), new World(cubes, { ...options, seed: pool.seed }).region(area))).toBe(true);
});

test("a learned model's examples reach the workers", async () => {
  const learned = learn(["......", ".##...", ".##.#.", "......"]);
  const area = square(-20, -20, 80);
  const map = await poolOf(learned, { seed: 5, workers: 1 }).region(area);
  expect(sameCells(map, new World(learned, { seed: 5 }).region(area))).toBe(true);
});

test("a tile keeps data that could not be posted", async () => {
  const data = () => "drawn";
  const plain = tiledModel({
    tiles: { a: { data } },
    rules: [
      ["a", "a", "east"],
      ["a", "a", "south"],
    ],
  });
  expect((await poolOf(plain).region(square(0, 0, 2))).get(1, 1).data).toBe(data);
});

test("a worker that dies costs a retry", async () => {
  let started = 0;
  // One dies at once, and one in the middle of the work.
  onEachWorker((worker) =>
    ++started === 1 ? worker.terminate() : started === 2 && worker.once("message", () => worker.terminate()),
  );
  const pool = poolOf(model, { seed: 5, workers: 1 });
  expect(sameCells(await pool.region(AREA), expected)).toBe(true);
  expect(pool.stats.retries).toBe(2);
});

test("workers that keep dying give an error, and the pool recovers", async () => {
  let deadly = true;
  onEachWorker((worker) => deadly && worker.terminate());
  const pool = poolOf(model, { seed: 5, workers: 1 });
  const error = await pool.region(AREA).catch((error) => error);
  expect(error).toBeInstanceOf(TilewaveError);
  expect(error.message).toMatch(/4 workers in turn died/);
  deadly = false;
  expect(sameCells(await pool.region(AREA), expected)).toBe(true);
});

test("an abort or a failing callback ends only its own region", async () => {
  const pool = poolOf(model, { seed: 5, workers: 2 });
  const controller = new AbortController();
  const onProgress = vi.fn(() => controller.abort("enough"));
  const results = await Promise.allSettled([
    pool.region(square(0, 0, 8192), { signal: controller.signal, onProgress }),
    pool.region(AREA, { onProgress: () => JSON.parse("") }),
    pool.region(AREA, { signal: AbortSignal.abort("never") }),
    pool.region(AREA),
  ]);
  expect(results.map(({ reason }) => reason)).toEqual(["enough", expect.any(SyntaxError), "never", undefined]);
  expect(onProgress).toHaveBeenCalledTimes(1);
  expect(sameCells(results[3].value, expected)).toBe(true);
});

test("close rejects what is under way", async () => {
  const pool = poolOf(model, { seed: 5, workers: 1 });
  await expect(pool.region(square(0, 0, 8192), { onProgress: () => pool.close() })).rejects.toThrow(/closed/);
  expect(sameCells(await pool.region(AREA), expected)).toBe(true);
});

test("idle workers stop by themselves", async () => {
  const exits = [];
  onEachWorker((worker) => exits.push(new Promise((resolve) => worker.once("exit", resolve))));
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  await poolOf(model, { workers: 2 }).region(AREA);
  vi.runAllTimers();
  expect(await Promise.all(exits)).toHaveLength(2);
});

test("bad input is refused", async () => {
  expect(() => new WorldPool(model, { workers: 0 })).toThrow(/workers must be/);
  expect(() => new WorldPool(model, { threads: 2 })).toThrow(/unknown key "threads"/);
  expect(() => new WorldPool(examples.skyline.model())).toThrow(/ground/);
  await expect(poolOf(model).region({ x: 0, y: 0 })).rejects.toThrow(/width must be/);
  await expect(poolOf(model).region(AREA, { signal: true })).rejects.toThrow(/AbortSignal/);
});

test.each([
  ["module", 'import { WorldPool } from "tilewave/workers"; import { examples } from "tilewave/gallery";'],
  ["commonjs", 'const { WorldPool } = require("tilewave/workers"), { examples } = require("tilewave/gallery");'],
])("the built package works as %s, and lets the process end without close", (type, imports) => {
  const input = `${imports}
    const pool = new WorldPool(examples.kingdom.model(), { seed: 5, workers: 2 });
    const area = ${JSON.stringify(AREA)};
    pool.region(area).then(() => pool.region(area)).then(({ cells }) => process.stdout.write(cells));`;
  const cells = execFileSync(process.execPath, [`--input-type=${type}`], { input, timeout: 25_000 });
  expect(cells.equals(expected.cells)).toBe(true);
});
