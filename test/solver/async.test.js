import { solve, solveAsync } from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { checkerboard, shore } from "../support/models.js";

const kingdom = examples.kingdom.model();
const small = { width: 20, height: 20, seed: 1 };
/** Takes many slices on any machine. */
const long = { width: 1000, height: 1000, seed: 1 };

test("solves that run at once give the results of solve", async () => {
  const jobs = [
    [kingdom, { width: 200, height: 200, seed: 1 }],
    [kingdom, { width: 200, height: 200, seed: 2, periodic: true }],
    [examples.caves.model(), { width: 90, height: 90, seed: 3 }],
    [checkerboard, { width: 9, height: 9, seed: 4, periodic: true }],
  ];
  const essence = ({ status, reason, map }) => [status, reason, map?.cells.join()];
  const results = await Promise.all(jobs.map((job) => solveAsync(...job)));
  expect(results.map(essence)).toEqual(jobs.map((job) => essence(solve(...job))));
});

test("progress rises to 1 while timers keep running", async () => {
  const shares = [];
  let ticks = 0;
  const timer = setInterval(() => ticks++, 1);
  const { map } = await solveAsync(shore, { ...long, onProgress: (done) => shares.push(done) });
  clearInterval(timer);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.some((done) => done > 0 && done < 1)).toBe(true);
  expect(shares.at(-1)).toBe(1);
  expect(ticks).toBeGreaterThan(0);
  expect(Buffer.compare(map.cells, solve(shore, long).map.cells)).toBe(0);
});

test("an abort rejects with its reason before another slice, and leaves later solves unaffected", async () => {
  const before = solve(kingdom, small).map.cells;
  const controller = new AbortController();
  const reason = new Error("enough");
  let slices = 0;
  const onProgress = () => ++slices === 2 && controller.abort(reason);
  await expect(solveAsync(kingdom, { ...long, signal: controller.signal, onProgress })).rejects.toBe(reason);
  expect(slices).toBe(2);
  expect(solve(kingdom, small).map.cells).toEqual(before);
});

test("a signal that is already aborted rejects", async () => {
  await expect(solveAsync(shore, { ...small, signal: AbortSignal.abort() })).rejects.toMatchObject({
    name: "AbortError",
  });
});

test("an error in onProgress rejects, and leaves later solves unaffected", async () => {
  const before = solve(kingdom, small).map.cells;
  const onProgress = () => {
    throw new Error("no room");
  };
  await expect(solveAsync(kingdom, { ...long, onProgress })).rejects.toThrow("no room");
  expect(solve(kingdom, small).map.cells).toEqual(before);
});

test.each(["signal", "onProgress"])("a bad %s is refused", async (key) => {
  await expect(solveAsync(shore, { ...small, [key]: 5 })).rejects.toMatchObject({ code: "bad-input" });
});
