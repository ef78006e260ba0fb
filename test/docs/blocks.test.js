// Runs every js block of the manual as a module of its own, against the built package. The blocks of a page share a folder.
import { fork } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { scratchFolder } from "../examples/scratch.js";
import { PAGES } from "./manual.js";

const MOST_MS = 60_000;

/** One process serves every block, until a block ends it. */
let runner;
afterAll(() => runner?.child.kill());

function startRunner() {
  const child = fork(new URL("runner.js", import.meta.url), {
    execArgv: [],
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  const ended = once(child, "close").then(([code, signal]) => {
    runner = undefined;
    return { error: `the process ended with ${signal ?? `status ${code}`}\n${stderr}` };
  });
  return { child, ended };
}

/** The error of a block, or undefined. Empty lines before it make its line numbers those of the page. */
async function errorOf({ code, line }, folder) {
  const file = join(folder, `line-${line}.js`);
  writeFileSync(file, "\n".repeat(line) + code);
  const { child, ended } = (runner ??= startRunner());
  const timer = setTimeout(() => child.kill(), MOST_MS);
  child.send({ file, folder });
  const { error } = await Promise.race([once(child, "message").then(([answer]) => answer), ended]);
  clearTimeout(timer);
  return error;
}

for (const { path, blocks } of PAGES) {
  const runnable = blocks.filter(({ language }) => language === "js");
  if (runnable.length === 0) continue;
  describe(path, () => {
    const folder = scratchFolder();
    test.each(runnable)("the block at line $line runs", async (block) => {
      expect(await errorOf(block, folder)).toBeUndefined();
    });
  });
}

describe("a broken block", () => {
  const folder = scratchFolder();
  test.each([
    { line: 1, code: 'import { nothing } from "tilewave";', error: "nothing" },
    { line: 2, code: 'Promise.reject(new Error("not awaited"));', error: "not awaited" },
  ])("is reported: $code", async (block) => expect(await errorOf(block, folder)).toContain(block.error));
});
