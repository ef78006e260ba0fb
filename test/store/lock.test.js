import { cpSync, existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { generateStore, openStore } from "tilewave/store";
import { describe, expect, test } from "vitest";
import { CLI } from "../cli/run.js";
import { scratch } from "../support/files.js";
import { chunksIn, contentsOf, launch, LOST, pipes, start, until } from "./helpers.js";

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

test.each([
  ".tilewave-lock.tmp/token/beat",
  ".tilewave-lock.tmp/token/.tilewave-1-a.tmp",
  ".tilewave-1-a.tmp/token/beat",
])("a run that was killed and left only %s is no obstacle", async (left) => {
  const at = scratch({ [`a.zarr/${left}`]: "" });
  await generateStore(at("a.zarr"), pipes, { width: 40, height: 40, workers: 1 });
  await expectWhole(at("a.zarr"));
});

describe.skipIf(process.platform === "win32")("a run that loses its store while it is suspended", () => {
  const SUSPEND = new URL("suspend.js", import.meta.url).href;
  const OPTIONS = { width: 128, height: 128, chunkSize: 32, workers: 1 };
  const remove = (path) => rmSync(path, { recursive: true });
  const snapshot = (path) => [readdirSync(path, { recursive: true }).sort(), contentsOf(path)];

  /** Starts a run with the seed 1, and gives it once it has stopped just before a call of the file system. */
  async function suspendedBefore(at, call) {
    const line = "generate example:pipes -s 128 --chunk-size 32 --workers 1 --seed 1 -o a.zarr";
    const env = { ...process.env, SUSPEND_BEFORE: call };
    const run = launch(process.execPath, ["--import", SUSPEND, CLI, ...line.split(" ")], { cwd: at(), env });
    await until(() => run.said.includes("suspended"));
    // The word comes just before the stop, so one SIGCONT could be too early.
    const resume = () => {
      const timer = setInterval(() => run.signal("SIGCONT"), 20);
      return run.ended.finally(() => clearInterval(timer));
    };
    return async () => [await resume(), run.said];
  }

  test.each([
    ["its first file is begun", "(open|writeFile) .*-\\d+-\\w+\\.tmp$"],
    ["zarr.json is put in place", "rename .*zarr.json$"],
    ["a row's folder is made", "(mkdir|renameSync) .*c/2$"],
    ["a chunk is put in place", "rename .*c/1/1$"],
    ["the last chunk is put in place", "rename .*c/3/3$"],
  ])("before %s, leaves the next store in that folder alone", async (_, call) => {
    const at = scratch();
    const resume = await suspendedBefore(at, call);
    remove(at("a.zarr"));
    await generateStore(at("a.zarr"), pipes, { ...OPTIONS, height: 64, seed: 2 });
    const before = snapshot(at("a.zarr"));
    expect(await resume()).toEqual([2, expect.stringContaining(LOST)]);
    expect(snapshot(at("a.zarr"))).toEqual(before);
    await expectWhole(at("a.zarr"));
  });

  test("does not bring back a folder that was moved, which can be continued where it is", async () => {
    const at = scratch();
    const resume = await suspendedBefore(at, "rename .*c/1/1$");
    renameSync(at("a.zarr"), at("b.zarr"));
    expect(await resume()).toEqual([2, expect.stringContaining(LOST)]);
    expect(existsSync(at("a.zarr"))).toBe(false);
    await generateStore(at("b.zarr"), pipes, OPTIONS);
    await expectWhole(at("b.zarr"));
  });

  test("writes nothing after another run has taken its lock as stale", async () => {
    const at = scratch();
    const resume = await suspendedBefore(at, "rename .*c/1/1$");
    await generateStore(at("a.zarr"), pipes, OPTIONS);
    await expectWhole(at("a.zarr"));
    remove(at("a.zarr/c/1/1"));
    const before = snapshot(at("a.zarr"));
    expect(await resume()).toEqual([2, expect.stringContaining(LOST)]);
    expect(snapshot(at("a.zarr"))).toEqual(before);
  });

  test.each([
    ["at work", "rename .*c/1/1$"],
    ["about to give up its lock", "rm .*-lock"],
  ])("%s, leaves the lock of the next run alone", async (_, call) => {
    const at = scratch();
    const resume = await suspendedBefore(at, call);
    remove(at("a.zarr"));
    const options = { ...OPTIONS, width: 2 ** 14, height: 2 ** 14, seed: 2 };
    const controller = new AbortController();
    const next = generateStore(at("a.zarr"), pipes, { ...options, signal: controller.signal }).catch((why) => why);
    await until(() => chunksIn(at("a.zarr")) > 0);
    await resume();
    const third = generateStore(at("a.zarr"), pipes, {
      ...options,
      signal: controller.signal,
      onProgress: () => controller.abort("let in"),
    });
    await expect(third).rejects.toThrow(TAKEN);
    controller.abort("stopped");
    expect(await next).toBe("stopped");
  });

  test("before it has the lock, does not continue another store than the one that it read", async () => {
    const at = scratch();
    await generateStore(at("a.zarr"), pipes, { ...OPTIONS, seed: 1 });
    const resume = await suspendedBefore(at, "mkdir .*a.zarr$");
    remove(at("a.zarr"));
    await generateStore(at("a.zarr"), pipes, { ...OPTIONS, seed: 2 });
    const before = snapshot(at("a.zarr"));
    expect(await resume()).toEqual([2, expect.stringContaining(TAKEN)]);
    expect(snapshot(at("a.zarr"))).toEqual(before);
  });
});

test.each([
  ["is deleted", (at) => rmSync(at("a.zarr"), { recursive: true })],
  ["loses its lock", (at) => rmSync(at("a.zarr/.tilewave-lock.tmp"), { recursive: true })],
  ["gets another zarr.json", (at) => cpSync(at("b.zarr/zarr.json"), at("a.zarr/zarr.json"))],
])("a run does not report success if its store %s after the last chunk", async (_, change) => {
  const at = scratch();
  const options = { width: 40, height: 40, workers: 1 };
  await generateStore(at("b.zarr"), pipes, { ...options, seed: 2 });
  const onProgress = (done) => done === 1 && change(at);
  await expect(generateStore(at("a.zarr"), pipes, { ...options, seed: 1, onProgress })).rejects.toThrow(LOST);
});
