// Weighing whole samples by place.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { learn, reachable, solve, weigh, World } from "tilewave";
import { loadJob } from "tilewave/node";
import { expect, test } from "vitest";
import { CLI } from "../cli/run.js";
import { scratchFolder } from "../examples/scratch.js";
import { anythingGoes, namesIn } from "../support/models.js";
import { dice } from "../support/problems.js";

/** Floor, with a thing of its own here and there. */
function scattered(thing, seed) {
  const { chance } = dice(seed);
  return Array.from({ length: 20 }, () => Array.from({ length: 20 }, () => (chance(0.1) ? thing : ".")).join(""));
}

const folder = scratchFolder();
const SAMPLES = [scattered("a", 1), scattered("b", 2), scattered("c", 3)];
const TWO = { samples: SAMPLES.slice(0, 2) };
const FADING = [weigh({ sample: 0 }, [[1, 0]]), weigh({ sample: 1 }, [[0, 1]])];
const SIZE = { width: 120, height: 24 };

/** For each quarter from west to east, what share of the things are this one. */
function sharesOf(thing, ...maps) {
  const counts = [0, 1, 2, 3].map(() => [0, 0]);
  for (const map of maps) {
    namesIn(map).forEach((name, cell) => {
      if (name !== ".") counts[Math.floor((4 * (cell % map.width)) / map.width)][+(name === thing)]++;
    });
  }
  return counts.map(([others, these]) => these / (others + these));
}

const mapsOf = (model, ...constraints) => [1, 2, 3].map((seed) => solve(model, { ...SIZE, seed, constraints }).map);

test.each([
  [{}, []],
  [{ symmetry: 8, window: 2 }, []],
  [{}, [reachable({ from: { x: 0, y: 0 }, to: { x: 119, y: 23 }, solid: "b", visits: "a" })]],
])("one sample fades into another, with the options %j", (options, others) => {
  const shares = sharesOf("b", ...mapsOf(learn(TWO, options), ...FADING, ...others));
  expect(shares).toEqual(shares.toSorted());
  expect([shares[0] < 0.25, shares[1] > 0.2, shares[2] < 0.9, shares[3] > 0.75]).toEqual([true, true, true, true]);
});

test("a factor holds in its area, and factors multiply", () => {
  const west = { x: 0, y: 0, width: 60, height: 24 };
  const maps = mapsOf(learn({ samples: SAMPLES }), weigh({ sample: 2 }, 0, west), weigh({ sample: 2 }, 8));
  const [first, , , last] = sharesOf("c", ...maps);
  expect([first < 0.03, Math.abs(last - 0.8) < 0.12]).toEqual([true, true]);
});

test("a world grows harder by a function of the place", () => {
  const constraints = [weigh({ sample: 1 }, (x) => (x < 1000 ? 0 : 1000))];
  const world = new World(learn(TWO), { seed: 1, constraints });
  const [near, far] = [0, 2000].map((x) => sharesOf("b", world.region({ x, y: 0, width: 48, height: 32 })));
  expect([Math.max(...near) < 0.15, Math.min(...far) > 0.85]).toEqual([true, true]);
});

test("--ramp and a job file give the same map", async () => {
  const samples = SAMPLES.slice(0, 2).map(
    (rows, at) => (writeFileSync(join(folder, `${at}.txt`), rows.join("\n")), `${at}.txt`),
  );
  const constraints = FADING.map(({ names, factor }) => ({ type: "weigh", tiles: names, factor }));
  const job = { tilewave: 2, model: { type: "learned", samples }, ...SIZE, seed: 1, constraints };
  writeFileSync(join(folder, "job.json"), JSON.stringify(job));
  const { model, options } = await loadJob(join(folder, "job.json"));
  const words = [CLI, "generate", ...samples, ..."-s 120x24 --seed 1 --ramp east --json -q".split(" ")];
  const { rows } = JSON.parse(execFileSync(process.execPath, words, { cwd: folder }));
  expect(rows.flat()).toEqual(namesIn(solve(model, options).map));
});

test.each([
  [learn({ samples: SAMPLES }), { sample: 3 }, /the sample of weigh must be a whole number from 0 to 2/],
  [learn({ samples: SAMPLES }), { sample: 0, level: 1 }, /unknown key "level"/],
  [anythingGoes({ a: 1 }), { sample: 0 }, /only a model from learn has samples/],
])("bad input %# is refused", (model, which, message) =>
  expect(() => solve(model, { ...SIZE, constraints: [weigh(which, 2)] })).toThrow(message),
);
