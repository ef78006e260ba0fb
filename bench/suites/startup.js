// What a script pays before its first map. Every run is a new process.
import { examples } from "tilewave/gallery";
import { inFreshProcess, median, printTable, showTime } from "../harness.js";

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
