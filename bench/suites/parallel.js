// What `solveParallel` costs and how far it can be shared out. CPU time and chains do not depend on how many cores there are.
import { availableParallelism } from "node:os";
import { solve } from "tilewave";
import { examples } from "tilewave/gallery";
import { load } from "tilewave/node";
import { solveParallel } from "tilewave/workers";
import { classicPath, CORPUS } from "../corpus.js";
import { printTable, showRatio, showTime, solved } from "../harness.js";

const SIDE = Number(process.env.TILEWAVE_BENCH_SIDE ?? 4096);
const CLASSIC = { Knots: "tilesets/Knots.xml", Summer: "tilesets/Summer.xml", Dungeon: "samples/Dungeon.png" };

/** In milliseconds. The CPU time is that of all threads. */
async function measured(work) {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  const result = await work();
  solved(result);
  const { user, system } = process.cpuUsage(usage);
  return { ...result, ms: performance.now() - start, cpu: (user + system) / 1000 };
}

const models = Object.fromEntries(["terrain", "kingdom", "village"].map((name) => [name, examples[name].model()]));
for (const [name, path] of Object.entries(CORPUS ? CLASSIC : {})) models[name] = await load(classicPath(path));

const workers = Math.min(8, availableParallelism());
const rows = [];
for (const [input, model] of Object.entries(models)) {
  const options = { width: SIDE, height: SIDE, seed: 2 };
  await solveParallel(model, { ...options, width: 1024, height: 1024, workers });
  const single = await measured(() => solve(model, options));
  const { ms, cpu, parts } = await measured(() => solveParallel(model, { ...options, workers }));
  const { count = 1, longestChain = 1, chainShare = 1 } = parts ?? {};
  // Brent's bound: while a core is idle the heaviest chain moves on, and the rest of the work is shared evenly.
  const estimate = (cores) => showRatio(single.cpu / (cpu * (chainShare + (1 - chainShare) / cores)));
  rows.push({
    input,
    solve: showTime(single.cpu),
    work: showRatio(cpu / single.cpu),
    parts: count,
    chain: longestChain,
    "its share": `${Math.round(100 * chainShare)}%`,
    [`${workers} workers, measured`]: showRatio(single.ms / ms),
    "8 cores, estimate": estimate(8),
    "64 cores, estimate": estimate(64),
  });
}
printTable(`One map of ${SIDE}² in parts, against solve, one run each (goal: 1.6× on two workers)`, rows);
