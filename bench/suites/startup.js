// What a script pays before its first map, and whole commands. Every run is a new process.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { examples } from "tilewave/gallery";
import { classicPath, CORPUS } from "../corpus.js";
import { inFreshProcess, median, printTable, showTime, time } from "../harness.js";

const RUNS = 7;

async function coldStart(name) {
  const start = performance.now();
  const { solve } = await import("tilewave");
  const imported = performance.now();
  const { examples } = await import("tilewave/gallery");
  const ready = performance.now();
  const model = examples[name].model();
  const built = performance.now();
  const { status } = solve(model, { width: 48, height: 48, seed: 1 });
  if (status !== "solved") throw new Error(status);
  const steps = { import: imported - start, rules: built - ready, "first solve": performance.now() - built };
  return { ...steps, "import + solve": steps.import + steps["first solve"] };
}

const rows = ["pipes", "terrain", "dungeon", "islands"].map((name) => {
  const runs = Array.from({ length: RUNS }, () => inFreshProcess(coldStart, name).value);
  const steps = Object.keys(runs[0]).map((step) => [step, showTime(median(runs.map((run) => run[step])))]);
  return { example: name, patterns: examples[name].model().weights.length, ...Object.fromEntries(steps) };
});
printTable("From a cold start to a 48² map", rows);

const CLI = fileURLToPath(new URL("../../dist/cli.cjs", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "tilewave-bench-"));
process.on("exit", () => rmSync(cwd, { recursive: true }));

function node(words, expected = 0) {
  const { status, stderr } = spawnSync(process.execPath, words, { cwd });
  if (status !== expected) throw new Error(`${words.join(" ")}: ${stderr}`);
}
const wordsOf = (line) => [CLI, ...line.split(" ")];

copyFileSync(
  CORPUS ? classicPath("samples/Cave.png") : new URL("../../examples/cave.png", import.meta.url),
  join(cwd, "cave.png"),
);
node(wordsOf("generate example:village --seed 1 -o level.tmx"));
node(wordsOf("generate example:pipes -s 4096 --seed 1 -o map.zarr"));
const bare = await time(() => node(["--eval", ""]), { runs: RUNS });
const rowOf = (command, ms) => ({ command, time: showTime(ms), "beyond Node's start": showTime(ms - bare) });
const commandRows = [{ command: "node, doing nothing", time: showTime(bare) }];
for (const line of [
  "generate level.tmx -o new.tmx",
  "generate cave.png -o map.png",
  "generate cave.png -s 2048 -o map.png",
  "check map.zarr",
])
  commandRows.push(rowOf(line, await time(() => node(wordsOf(line)), { runs: RUNS })));
if (CORPUS) {
  // One entry has no solution, which is status 1.
  const batch = () => node([...wordsOf("batch -o batch"), classicPath("samples.xml")], 1);
  commandRows.push(rowOf("batch samples.xml", await time(batch, { ms: 0, runs: 1, warmup: false })));
}
printTable(
  `Whole commands, with a store of 4096² (cores: ${availableParallelism()}; level.tmx's goal is 60 ms)`,
  commandRows,
);
