// How like their levels learned maps are, and what they cost.
import { likeness, solve } from "tilewave";
import { examples } from "tilewave/gallery";
import { inFreshProcess, printTable, showNumber, showTime, solved, time } from "../harness.js";

const SEEDS = 8;
const LARGE = 4096;
const SIZES = {
  village: { width: 64, height: 64 },
  hills: { width: 200, height: 18 },
  hamlet: { width: 64, height: 64, depth: 14 },
};

const rows = [];
for (const [level, size] of Object.entries(SIZES)) {
  const model = examples[level].model();
  const make = (seed) => solved(solve(model, { ...size, seed }));
  const measures = Array.from({ length: SEEDS }, (_, seed) => likeness(model, make(seed)));
  const mean = (key) => (measures.reduce((sum, each) => sum + each[key], 0) / SEEDS).toFixed(2);
  const ms = await time(make);
  rows.push({
    level,
    size: Object.values(size).join("×"),
    time: showTime(ms),
    ...Object.fromEntries(["tiles", "windows", "copied"].map((key) => [key, mean(key)])),
  });
}
printTable(`Learned maps, over ${SEEDS} seeds (goal: 10 ms at 64²)`, rows);

async function solveLarge(side) {
  const { solve } = await import("tilewave");
  const model = (await import("tilewave/gallery")).examples.village.model();
  const start = performance.now();
  const { status, reason } = solve(model, { width: side, height: side, seed: 1 });
  if (status !== "solved") throw new Error(reason);
  return performance.now() - start;
}

const { value: ms, megabytes } = inFreshProcess(solveLarge, LARGE);
printTable(`A learned map of ${LARGE}² (goal: 1.5 µs a cell, and 400 MB)`, [
  { level: "village", "a cell": showTime(ms / LARGE ** 2), peak: `${showNumber(megabytes)} MB` },
]);
