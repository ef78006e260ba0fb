// The built main entry, which is minified. The other tests of the library run its source.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import * as source from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { PROJECT } from "../examples/scratch.js";

const bundle = readFileSync(join(PROJECT, "dist/index.js"), "utf8");
const built = createRequire(import.meta.url)("../../dist/index.cjs");

const run = (input, ...flags) =>
  spawnSync(process.execPath, [...flags, "--input-type=module"], { input, cwd: PROJECT, encoding: "utf8" });

test("is one file, which imports nothing", () => expect(bundle.match(/\bimport ?[({*"]|[}*]from"/g)).toBeNull());

test("is under 100 KB gzipped", () => expect(gzipSync(bundle).length).toBeLessThan(100_000));

test("is printable ASCII, which no character set or line end can spoil", () => {
  expect(bundle.match(/[^\n -~]/g)).toBeNull();
});

test("keeps every export, and its name", () => {
  const namesIn = (module) => Object.fromEntries(Object.entries(module).map(([key, value]) => [key, value.name]));
  expect(namesIn(built)).toEqual(namesIn(source));
});

test("loads its kernel where there is no Buffer", () => {
  const input = `
    delete globalThis.Buffer;
    const { adjacentModel, solve } = await import("tilewave");
    console.log(solve(adjacentModel(["ab", "ba"]), { width: 4, height: 4 }).status);`;
  expect(run(input).stdout).toBe("solved\n");
});

test("solveAsync lets timers run where there is no MessageChannel", () => {
  const input = `
    delete globalThis.MessageChannel;
    const { adjacentModel, solveAsync } = await import("tilewave");
    // Every slice is over at once.
    let now = 0;
    performance.now = () => (now += 1000);
    let hasRun = false;
    setTimeout(() => (hasRun = true));
    const { status } = await solveAsync(adjacentModel(["aab", "bba"]), { width: 400, height: 400, seed: 1 });
    console.log(status, hasRun);`;
  expect(run(input).stdout).toBe("solved true\n");
});

test.each(Object.keys(examples))("gives the keys and values that the source gives, for %s", (name) => {
  const model = examples[name].model();
  const size = { width: 20, height: 20 };
  const withoutStats = (result) => ({ ...result, stats: Object.keys(result.stats) });
  const outcome = ({ analyze, solve }) =>
    JSON.stringify([withoutStats(solve(model, { ...size, seed: 1 })), analyze(model)]);
  expect(outcome(built)).toBe(outcome(source));
});

const CRASH = 'import { solve } from "tilewave"; solve();';

test("an uncaught error is short, and names the function that was called", () => {
  const report = run(CRASH).stderr;
  expect(report).toMatch(/TilewaveError: [^]* at solve /);
  expect(report.length).toBeLessThan(2000);
});

test.each([
  ["import", CRASH],
  ["require", '(await import("node:module")).createRequire(import.meta.url)("tilewave").solve();'],
])("source maps lead to the source, through %s", (_, input) => {
  const line = readFileSync(join(PROJECT, "src/solver/solve.ts"), "utf8").split("return finish(")[0].split("\n").length;
  expect(run(input, "--enable-source-maps").stderr).toMatch(new RegExp(`solver.solve\\.ts:${line}:`));
});
