// The slow corners: large rule sets, constraints on a model that is quick without them, and work on finished maps.
import { connected, count, inpaint, maxRun, minDistance, mirror, pin, weigh } from "tilewave";
import { solve, tiledModel, verify, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { load } from "tilewave/node";
import { classicPath, CORPUS, levelModel, LEVELS } from "../corpus.js";
import { printTable, showRatio, showTime, solved, time } from "../harness.js";

const mapOf = (model, side, seed, constraints) =>
  solved(solve(model, { width: side, height: side, seed, constraints }));
const timeOf = (model, side, constraints, runs = 9) => time((seed) => mapOf(model, side, seed, constraints), { runs });

const islands = examples.islands.model();
const large = [
  ["islands", islands, 256],
  ["caves", examples.caves.model(), 256],
];
for (const name of CORPUS ? ["Town", "Lake", "3Bricks"] : [])
  large.push([name, await load(classicPath(`samples/${name}.png`), { model: "overlapping" }), 256]);
for (const name of CORPUS ? LEVELS : []) large.push([`${name}, n = 2`, await levelModel(name), 128]);
const largeRows = [];
for (const [input, model, side] of large) {
  const perCell = (await timeOf(model, side, [], 15)) / side / side;
  largeRows.push({ input, patterns: model.weights.length, size: `${side}²`, "a cell": showTime(perCell) });
}
printTable("More than 128 patterns", largeRows);

const cave = tiledModel({
  tiles: { rock: { sockets: 0, weight: 5 }, floor: { sockets: 0, weight: 4 }, chest: { sockets: 0, weight: 0.05 } },
});
const kingdom = examples.kingdom.model();
const ends = [pin("floor", { x: 3, y: 3 }), pin("floor", { x: 252, y: 252 })];
const CONSTRAINED = [
  ["connected, count and pins", cave, [connected(["floor", "chest"]), count("chest", 20), ...ends], 8],
  ["minDistance", kingdom, [minDistance("tower", 4)], 2],
  ["maxRun", kingdom, [maxRun("road", 4)], 2],
  ["mirror", kingdom, [mirror("x")], 2],
  ["mirror", cave, [mirror("x")], 2],
  ["an idle count", kingdom, [count("tower", { min: 1, max: 60_000 })], 1.2],
  ["weigh by a constant", kingdom, [weigh("tower", 1.5)], 1.2],
  ["weigh by a field", kingdom, [weigh("tower", [[1, 2]])], 1.2],
];
const constrainedRows = [];
for (const [constraint, model, constraints, goal] of CONSTRAINED) {
  const [plain, constrained] = [await timeOf(model, 256, []), await timeOf(model, 256, constraints)];
  constrainedRows.push({
    constraint,
    model: model === cave ? "a cave of three tiles" : "kingdom",
    "a cell": showTime(constrained / 256 / 256),
    "against none": showRatio(constrained / plain),
    goal: `${goal}×`,
  });
}
printTable("Constraints at 256²", constrainedRows);

const map = mapOf(kingdom, 1024, 1);
const firstView = (seed) => new World(structuredClone(islands), { seed }).region({ x: 0, y: 0, width: 64, height: 64 });
printTable("Finished maps and worlds", [
  { job: "solving kingdom at 1024²", time: showTime(await timeOf(kingdom, 1024, [], 3)) },
  { job: "verify", time: showTime(await time(() => verify(kingdom, map))) },
  {
    job: "inpaint of 8²",
    time: showTime(await timeOf(kingdom, 1024, [inpaint(map, { x: 99, y: 99, width: 8, height: 8 })])),
  },
  { job: "a copy of its cells", time: showTime(await time(() => map.cells.slice())) },
  { job: "the first 64² of a world of islands", time: showTime(await time(firstView, { runs: 7 })) },
]);
