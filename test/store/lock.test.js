import { readdirSync } from "node:fs";
import { generateStore, openStore } from "tilewave/store";
import { expect, test } from "vitest";
import { scratch } from "../support/files.js";
import { chunksIn, pipes, start, until } from "./helpers.js";

const LINE = "generate example:pipes -s 1024 --chunk-size 64 --workers 1 -o a.zarr";
const TAKEN = "another run has taken this store";

async function expectWhole(path) {
  expect(await (await openStore(path)).check()).toMatchObject({ valid: true, unreadable: 0 });
  expect(readdirSync(path).sort()).toEqual(["c", "zarr.json"]);
}

async function expectOneRefused(at) {
  const runs = [start(at(), LINE), start(at(), LINE)];
  const statuses = await Promise.all(runs.map(({ ended }) => ended));
  expect(statuses.toSorted()).toEqual([0, 2]);
  expect(runs[statuses.indexOf(2)].said).toContain(TAKEN);
  await expectWhole(at("a.zarr"));
}

test("of two commands started together, one is refused", () => expectOneRefused(scratch()));

test.each([[[1, 2]], [[1, 1]], [[1, 2, 3, 4]]])("of calls with the seeds %j, one makes the store", async (seeds) => {
  const path = scratch()("a.zarr");
  const options = { width: 256, height: 128, chunkSize: 32, workers: 1 };
  const outcomes = await Promise.allSettled(seeds.map((seed) => generateStore(path, pipes, { ...options, seed })));
  const made = outcomes.flatMap(({ value }) => value ?? []);
  expect(made).toEqual([{ seed: (await openStore(path)).seed, chunks: 32, made: 32 }]);
  for (const { reason } of outcomes.filter(({ reason }) => reason)) {
    expect(reason.message).toMatch(/another run has taken|was made with the seed/);
  }
  await expectWhole(path);
});

test("a run that comes while another is at work is refused", async () => {
  const path = scratch()("a.zarr");
  const options = { width: 2 ** 14, height: 2 ** 14, chunkSize: 64, workers: 1 };
  const controller = new AbortController();
  const first = generateStore(path, pipes, { ...options, signal: controller.signal }).catch((reason) => reason);
  await until(() => chunksIn(path) > 0);
  const second = await generateStore(path, pipes, options).catch((error) => error);
  controller.abort("stopped");
  expect([await first, second.message]).toEqual(["stopped", expect.stringContaining(TAKEN)]);
  expect(readdirSync(path).sort()).toEqual(["c", "zarr.json"]);
});

test("after a kill, one of two commands continues", async () => {
  const at = scratch();
  const killed = start(at(), LINE);
  await until(() => chunksIn(at("a.zarr")) > 0);
  expect(await killed.kill()).toBe("SIGKILL");
  await expectOneRefused(at);
});

test("a run that was killed before it wrote anything is no obstacle", async () => {
  const at = scratch({ "a.zarr/.tilewave-lock-1.tmp": "" });
  await generateStore(at("a.zarr"), pipes, { width: 40, height: 40, workers: 1 });
  await expectWhole(at("a.zarr"));
});
