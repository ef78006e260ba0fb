// How time grows with the window of a sample and with the size of a tile set.
import { overlappingModel, solve, tiledModel } from "tilewave";
import { examples } from "tilewave/gallery";
import { printTable, showTime, solved, time } from "../harness.js";
import { wangTiles } from "../tile-sets.js";

const SIDE = 48;

async function measure(build) {
  const model = build();
  const ms = await time((seed) => solved(solve(model, { width: SIDE, height: SIDE, seed })), { ms: 150 });
  const rules = showTime(await time(build, { ms: 50 }));
  return { patterns: model.weights.length, rules, solve: showTime(ms), "per cell": showTime(ms / SIDE ** 2) };
}

const windows = [];
for (const name of ["maze", "dungeon", "islands"]) {
  const { sample, modelOptions } = examples[name];
  for (const n of [2, 3, 4, 5]) {
    windows.push({ sample: name, n, ...(await measure(() => overlappingModel(sample, { ...modelOptions, n }))) });
  }
}
printTable(`Window size, at ${SIDE}²`, windows);

const sizes = [];
for (const count of [2, 16, 64, 65, 128, 129, 500, 1500, 5000]) {
  const tileSet = wangTiles(count, 8);
  sizes.push(await measure(() => tiledModel(tileSet)));
}
printTable(`Random Wang tiles, at ${SIDE}²`, sizes);
