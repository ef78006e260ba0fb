// What the answers of serve cannot show.
import { readFileSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { Cache } from "../../src/cli/serve/cache.ts";
import { scratch } from "../support/files.js";

// A file system whose clock has not moved on since the first write.
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const times = { mtimeNs: 0n, ctimeNs: 0n, ctimeMs: 0n };
  return { ...fs, statSync: (...given) => Object.assign(fs.statSync(...given), times) };
});

test("the cache keeps the values that were used last, and no more", async () => {
  const [cache, made] = [new Cache(2), []];
  for (const key of "abacab") await cache.get(key, async () => made.push(key));
  expect(made).toEqual([..."abcb"]);
});

test("a change within one step of the file system's clock is noticed, also much later", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: 0 });
  onTestFinished(() => vi.useRealTimers());
  const [cache, path] = [new Cache(2), scratch({ a: "1" })("a")];
  const read = vi.fn(async (onRead) => (onRead(path), readFileSync(path, "utf8")));
  expect([await cache.get("a", read), await cache.get("a", read)]).toEqual(["1", "1"]);
  writeFileSync(path, "2");
  vi.setSystemTime(60_000);
  expect([await cache.get("a", read), await cache.get("a", read)]).toEqual(["2", "2"]);
  expect(read).toHaveBeenCalledTimes(2);
});
