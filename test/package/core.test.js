// The built main entry. The other tests of the library run its source.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { buildSync } from "esbuild";
import * as source from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { PROJECT } from "../examples/scratch.js";

const { metafile } = buildSync({
  entryPoints: ["dist/index.js"],
  absWorkingDir: PROJECT,
  bundle: true,
  write: false,
  metafile: true,
  logLevel: "error",
});
const inputs = Object.keys(metafile.inputs);
const built = createRequire(import.meta.url)("../../dist/index.cjs");

const run = (input, ...flags) =>
  spawnSync(process.execPath, [...flags, "--input-type=module"], { input, cwd: PROJECT, encoding: "utf8" });

test("imports nothing but its own chunks", () => {
  expect(inputs.filter((path) => !path.startsWith("dist/"))).toEqual([]);
});

test("its code is printable ASCII, which no character set or line end can spoil", () => {
  const withoutComments = (path) => readFileSync(join(PROJECT, path), "utf8").replace(/^ *(\/\/|\/?\*+ ).*/gm, "");
  for (const path of inputs) expect(withoutComments(path).match(/[^\n -~]/g), path).toBeNull();
});

test("no CommonJS file calls `import()`, which loaders such as Jest's refuse", () => {
  const names = readdirSync(join(PROJECT, "dist")).filter((name) => name.endsWith(".cjs"));
  const callsImport = (name) => {
    const build = { entryPoints: [join(PROJECT, "dist", name)], bundle: true, external: ["*"], platform: "node" };
    const [{ imports }] = Object.values(buildSync({ ...build, write: false, metafile: true }).metafile.outputs);
    return imports.some(({ kind }) => kind === "dynamic-import");
  };
  expect(names.filter(callsImport)).toEqual([]);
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
