// analyze on sound rules, where the first period fits, and on sparse ones, which spend the whole bounded search.
import { analyze, overlappingModel, tiledModel } from "tilewave";
import { examples } from "tilewave/gallery";
import { printTable, showTime, time } from "../harness.js";
import { wangTiles } from "../tile-sets.js";

const cases = [
  ["terrain", examples.terrain.model()],
  ["islands, n = 6", overlappingModel(examples.islands.sample, { n: 6, periodicInput: false })],
  ["Wang tiles", tiledModel(wangTiles(5000, 2))],
  ["sparse Wang tiles", tiledModel(wangTiles(5000, 0.5))],
];
const rows = [];
for (const [input, model] of cases) {
  let plane;
  const ms = await time(() => ({ plane } = analyze(model)), { ms: 100, warmup: false });
  rows.push({ input, patterns: model.weights.length, plane: plane.fillable, time: showTime(ms) });
}
printTable("analyze", rows);
