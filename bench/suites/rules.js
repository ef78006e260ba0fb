// Building a model from a sample or a tile set that is already in memory.
import { adjacentModel, overlappingModel, solve, tiledModel, toImage } from "tilewave";
import { examples } from "tilewave/gallery";
import { loadImage } from "tilewave/node";
import { classicPath, CORPUS } from "../corpus.js";
import { printTable, showTime, solved, time } from "../harness.js";
import { wangTiles } from "../tile-sets.js";

const large = toImage(solved(solve(examples.islands.model(), { width: 512, height: 512, seed: 1 })));

const cases = [
  ...["maze", "dungeon", "islands"].map((name) => [name, overlappingModel, examples[name].sample]),
  ["a 512² picture", overlappingModel, large],
  ["a 512² picture", adjacentModel, large],
  ...["pipes", "terrain"].map((name) => [name, tiledModel, examples[name].tileSet]),
  ["5,000 Wang tiles", tiledModel, wangTiles(5000, 8)],
];
if (CORPUS) cases.push(["Lake", overlappingModel, await loadImage(classicPath("samples/Lake.png"))]);

const rows = [];
for (const [input, build, argument] of cases) {
  const ms = await time(() => build(argument), { ms: 200 });
  const { kind, weights } = build(argument);
  rows.push({ input, model: kind, patterns: weights.length, time: showTime(ms) });
}
printTable("Rule extraction", rows);
