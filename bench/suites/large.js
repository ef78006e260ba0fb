// One call of `solve` in a process of its own, so that the peak memory is that of the map, the solver and Node.
import { maxRun, minDistance } from "tilewave";
import { classicPath, CORPUS } from "../corpus.js";
import { inFreshProcess, printTable, showNumber, showTime } from "../harness.js";

/** TILEWAVE_BENCH_SIDE=16384 tries larger maps. */
const SIDES = [1024, Number(process.env.TILEWAVE_BENCH_SIDE ?? 4096)];

async function solveOnce({ example, path, periodic, pinned, constraint }, side) {
  const { pin, solve } = await import("tilewave");
  const model = path
    ? await (await import("tilewave/node")).load(path)
    : (await import("tilewave/gallery")).examples[example].model();
  // This warms the kernel up, and shows a tile that can be pinned.
  const { name } = solve(model, { width: 128, height: 128, seed: 0 }).map.get(64, 64);
  const constraints = constraint ? [constraint] : [];
  for (let y = 64; pinned && y < side; y += 128)
    for (let x = 64; x < side; x += 128) constraints.push(pin(name, { x, y }));
  const start = performance.now();
  const { status, reason } = solve(model, { width: side, height: side, seed: 1, periodic, constraints });
  if (status !== "solved") throw new Error(reason);
  return performance.now() - start;
}

const cases = {
  pipes: { example: "pipes" },
  "kingdom, periodic": { example: "kingdom", periodic: true },
  "terrain, a pin every 128 cells": { example: "terrain", pinned: true },
  "pipes, minDistance": { example: "pipes", constraint: minDistance("valve", 6) },
  "pipes, maxRun": { example: "pipes", constraint: maxRun("pipe", 3) },
  "maze, overlapping": { example: "maze" },
  "skyline, overlapping with ground": { example: "skyline" },
  ...(CORPUS && {
    Knots: { path: classicPath("tilesets/Knots.xml") },
    Summer: { path: classicPath("tilesets/Summer.xml") },
    "Dungeon, overlapping": { path: classicPath("samples/Dungeon.png") },
  }),
};

const rows = Object.entries(cases).map(([input, job]) => {
  const row = { input };
  for (const side of SIDES) {
    const { value: ms, megabytes } = inFreshProcess(solveOnce, job, side);
    row[`${side}² per cell`] = showTime(ms / side ** 2);
    row[`${side}² peak`] = `${showNumber(megabytes)} MB`;
  }
  return row;
});
printTable("Large maps, one run each (goal: under 300 MB at 4096² with minDistance or maxRun)", rows);
