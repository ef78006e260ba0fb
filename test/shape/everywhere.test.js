// The same shapes come from a solve, a world, a pool, a store, a job file and the command line.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { prefer, share, solve, weigh, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { loadJob, loadMap, save } from "tilewave/node";
import { generateStore, openStore } from "tilewave/store";
import { WorldPool } from "tilewave/workers";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { scratchFolder } from "../examples/scratch.js";
import { start } from "../store/helpers.js";
import { sameCells, slopes, square, steepestStep } from "../world/helpers.js";
import { agreement, flagsOf, shareOf } from "./measures.js";

const folder = scratchFolder();
const terrain = examples.terrain.model();
const painted = { width: 2, height: 1, data: Uint8Array.of(40, 120, 220, 255, 130, 200, 90, 255) };
const constraints = [
  share("water", 0.4, { featureSize: 50 }),
  share("woods", 0.3, { field: { picture: painted }, area: square(0, 0, 100) }),
  weigh("cabin", { noise: 30, max: 5 }),
  prefer(painted, square(100, 100, 80)),
  prefer([["mountains"]], square(20, 150, 30)),
];

test("a world has the seas of a solve", () => {
  const options = { seed: 1, constraints: [share("water", 0.4, { featureSize: 50 })] };
  const region = new World(terrain, options).region(square(0, 0, 640));
  const { map } = solve(terrain, { ...options, width: 640, height: 640 });
  expect(agreement(flagsOf(region, ["water"]), flagsOf(map, ["water"]))).toBeGreaterThan(0.92);
});

test("a far part of a world is valid and has its share, and no background shows in its seas", () => {
  const model = slopes(5);
  const far = new World(model, { seed: 1, constraints: [share("0", 0.3)] }).region(square(2 ** 50, -(2 ** 45), 512));
  expect(steepestStep(far)).toBe(1);
  expect(Math.abs(shareOf(far, ["0"]) - 0.3)).toBeLessThan(0.04);
  const sea = new World(model, { seed: 1, background: "4", constraints: [share("0", 1)] }).region(
    square(-99, -99, 400),
  );
  expect(shareOf(sea, ["0"])).toBe(1);
});

test("a pool and a store give the cells of a world", async () => {
  const area = square(0, 0, 200);
  const region = new World(terrain, { seed: 2, constraints }).region(area);
  expect(shareOf(region, ["water"], square(102, 110, 25))).toBe(1);
  const pool = new WorldPool(terrain, { seed: 2, constraints, workers: 2 });
  expect(sameCells(await pool.region(area).finally(() => pool.close()), region)).toBe(true);
  const path = join(folder, "shapes.zarr");
  await generateStore(path, terrain, { width: 200, height: 200, seed: 2, constraints, workers: 1 });
  expect(Array.from((await (await openStore(path)).read(area)).cells)).toEqual(Array.from(region.cells));
});

test("in a world, what is stretched needs an area", () => {
  expect(() => new World(terrain, { constraints: [prefer(painted)] })).toThrow(/prefer needs a place or an area/);
  expect(() => new World(terrain, { constraints: [share("water", 0.5, { field: [[0, 1]] })] })).toThrow(
    /needs an area/,
  );
});

writeFileSync(join(folder, "painted.png"), PNG.sync.write({ ...painted, data: Buffer.from(painted.data) }));

test("a job file has them all", async () => {
  await save(join(folder, "terrain.json"), terrain);
  writeFileSync(join(folder, "peak.csv"), "mountains,mountains\n");
  const job = {
    ...{ tilewave: 2, model: { type: "file", path: "terrain.json" }, width: 200, height: 200, seed: 2 },
    constraints: [
      { type: "share", tiles: "water", fraction: 0.4, featureSize: 50 },
      { type: "share", tiles: "woods", fraction: 0.3, field: { picture: "painted.png" }, area: square(0, 0, 100) },
      { type: "weigh", tiles: "cabin", factor: { noise: 30, max: 5 } },
      { type: "prefer", piece: "painted.png", at: square(100, 100, 80) },
      { type: "prefer", piece: "peak.csv", at: square(20, 150, 30) },
    ],
  };
  writeFileSync(join(folder, "job.json"), JSON.stringify(job));
  const { model, options } = await loadJob(join(folder, "job.json"));
  expect(sameCells(solve(model, options).map, solve(model, { ...options, constraints }).map)).toBe(true);
});

test("the command line takes shares and sketches, and tells of a miss", async () => {
  async function run(line) {
    const child = start(folder, `generate example:terrain -s 120x60 --seed 1 ${line}`);
    return { status: await child.ended, said: child.said };
  }
  const mapOf = async (line) => (await run(`${line} -o map.json`), loadMap(join(folder, "map.json")));
  expect(shareOf(await mapOf("--share water=70%,20"), ["water"])).toBeCloseTo(0.7, 1);
  writeFileSync(join(folder, "sketch.csv"), "water,?,land\n");
  for (const sketch of ["painted.png", "sketch.csv"]) {
    const map = await mapOf(`--prefer ${sketch}`);
    expect([shareOf(map, ["water"], square(0, 0, 25)), shareOf(map, ["land"], square(95, 0, 25))]).toEqual([1, 1]);
  }
  await run("--prefer sketch.csv -o sketch.zarr");
  expect(shareOf(await (await openStore(join(folder, "sketch.zarr"))).read(square(92, 15, 20)), ["land"])).toBe(1);
  expect((await run("--share water=0.5 --ban water --ban coast -o map.json")).said).toMatch(
    /"water" came to 0% of the map, and not 50%/,
  );
  expect((await run("--share water=0.5 --ban water --ban coast -o dry.zarr")).said).toMatch(/"water" came to 0%/);
  expect((await run("--share water=40")).said).toMatch(/from 0% to 100%/);
  expect((await run("--prefer painted.png -o painted.png")).status).not.toBe(0);
});
