// An endless world: its cost beside one solve, a walk through it, its memory, and its workers.
import { availableParallelism } from "node:os";
import { solve, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { load } from "tilewave/node";
import { WorldPool } from "tilewave/workers";
import { classicPath, CORPUS } from "../corpus.js";
import { inFreshProcess, median, printTable, showNumber, showRatio, showTime, solved, time } from "../harness.js";

const square = (x, y, side) => ({ x, y, width: side, height: side });

const models = Object.fromEntries(
  ["pipes", "kingdom", "terrain", "dungeon"].map((name) => [name, examples[name].model()]),
);
if (CORPUS) {
  for (const name of ["Knots", "Circuit", "Circles", "Rooms", "FloorPlan", "Castle", "Summer"]) {
    models[name] = await load(classicPath(`tilesets/${name}.xml`));
  }
}
const walked = CORPUS ? "Castle" : "kingdom";

const SIDE = 1024;
const costs = [];
for (const [name, model] of Object.entries(models)) {
  // A copy, since the search for a background is remembered for each model.
  const setUp = await time((seed) => new World({ ...model }, { seed }), { ms: 50 });
  const single = await time((seed) => solved(solve(model, { width: SIDE, height: SIDE, seed })));
  const world = new World(model, { seed: 1 });
  const region = await time((run) => world.region(square(2 * SIDE * run, 0, SIDE)));
  const { blocks, split, kept } = world.stats;
  costs.push({
    model: name,
    "new World": showTime(setUp),
    blockSize: world.blockSize,
    "solve, a cell": showTime(single / SIDE ** 2),
    "World, a cell": showTime(region / SIDE ** 2),
    ratio: showRatio(region / single),
    ...{ blocks, split, kept },
  });
}
printTable(`A ${SIDE}² region (goals: at most 3× a solve, and under 1 block in 1,000 kept)`, costs);

function driftOf(model, side) {
  const gaps = new Float64Array(model.tiles.length);
  for (const tile of new World(model, { seed: 7 }).region(square(0, 0, side)).cells) gaps[tile]++;
  for (const tile of solved(solve(model, { width: side, height: side, seed: 7 })).cells) gaps[tile]--;
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / (2 * side * side);
}

// The kingdom needs large blocks for this, the terrain a wide background, and Summer small blocks and fitted weights.
const MOST_DRIFT = 0.1;
const drifts = Object.entries(models).map(([name, model]) => ({ model: name, drift: driftOf(model, SIDE).toFixed(3) }));
printTable(`The shares of the tiles against a single solve's, as total variation (goal: ${MOST_DRIFT})`, drifts);
if (drifts.some(({ drift }) => drift > MOST_DRIFT)) process.exitCode = 1;

const STEPS = 1000;
const walks = Object.entries({
  "east, on the grid": [0, 1, 0],
  "east, off the grid": [21, 1, 0],
  northwest: [21, -1, -1],
}).map(([walk, [offset, dx, dy]]) => {
  const world = new World(models[walked], { seed: 1 });
  const times = Array.from({ length: STEPS }, (_, step) => {
    const start = performance.now();
    world.region(square(offset + 64 * step * dx, offset + 64 * step * dy, 64));
    return performance.now() - start;
  }).sort((a, b) => a - b);
  return { walk, median: showTime(median(times)), "99%": showTime(times[0.99 * STEPS]), worst: showTime(times.at(-1)) };
});
printTable(`Each new 64² region of ${walked} (goal: under 16 ms)`, walks);

async function walk(regions) {
  const { World } = await import("tilewave");
  const { examples } = await import("tilewave/gallery");
  const world = new World(examples.pipes.model(), { seed: 1 });
  for (let step = 0; step < regions; step++) world.region({ x: 64 * step, y: 0, width: 64, height: 64 });
}
printTable(
  "Peak memory of a walk through pipes",
  [3_000, 12_000].map((regions) => ({ regions, MB: showNumber(inFreshProcess(walk, regions).megabytes) })),
);

const POOL_SIDE = 2048;
const rates = [];
for (const workers of new Set([1, 2, availableParallelism()])) {
  const pool = new WorldPool(models[walked], { seed: 1, workers });
  await pool.region(square(0, -2048, 1024));
  const ms = await time((run) => pool.region(square(2 * POOL_SIDE * run, 0, POOL_SIDE)), { warmup: false });
  pool.close();
  rates.push({ workers, ms });
}
printTable(
  `A ${POOL_SIDE}² region of ${walked} on workers (goal: 1.7× with two, on an idle machine)`,
  rates.map(({ workers, ms }) => ({ workers, time: showTime(ms), throughput: showRatio(rates[0].ms / ms) })),
);
