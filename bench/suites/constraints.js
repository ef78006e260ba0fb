// What each constraint costs, against the same map without it.
import { connected, count, custom, inpaint, keep, mask, maxRun, minDistance, mirror, pin, weigh } from "tilewave";
import { adjacentModel, solve, tiledModel } from "tilewave";
import { examples } from "tilewave/gallery";
import { printTable, showRatio, showTime, solved, time } from "../harness.js";

const SIDES = ["north", "east", "south", "west"];
const WAYS = {
  end: ["north"],
  line: ["north", "south"],
  bend: ["north", "east"],
  tee: ["east", "south", "west"],
  cross: SIDES,
};
const LETTERS = { end: "T", line: "I", bend: "L", tee: "T", cross: "X" };
const PIPES = { pipe: WAYS.line, valve: WAYS.line, bend: WAYS.bend, tee: WAYS.tee, cross: SIDES };

const corridorOf = (name) => ({
  symmetry: LETTERS[name],
  sockets: Object.fromEntries(SIDES.map((side) => [side, +WAYS[name].includes(side)])),
});
const hallsOf = (side) =>
  tiledModel({
    tiles: {
      grass: { weight: 8, sockets: 0 },
      tree: { sockets: 0 },
      hall: { size: { width: side, height: side }, sockets: 0 },
    },
  });
const models = {
  corridors: tiledModel({ tiles: Object.fromEntries(Object.keys(WAYS).map((name) => [name, corridorOf(name)])) }),
  pipes: examples.pipes.model(),
  terrain: examples.terrain.model(),
  caves: examples.caves.model(),
  "halls of 16²": hallsOf(16),
  "halls of 32²": hallsOf(32),
};
const land = models.terrain.tiles.map(({ name }) => name).filter((name) => !/ocean|sea|shelf|waves|boat/.test(name));
const CAVE_FLOOR = ["#d4a86fff", "#f3a0aaff", "#7c5099ff"];

const pinsOf = (name, size) => [pin(name, { x: 3, y: 3 }), pin(name, { x: size - 4, y: size - 4 })];
const JOINED = [
  [
    "connected by edge, counts, pins",
    "pipes",
    (size) => [connected(PIPES), count("valve", size), count("tee", { min: 10 }), ...pinsOf("cross", size)],
  ],
  [
    "connected by tile, counts, pins",
    "terrain",
    (size) => [connected(land), count("boat", 3), count("cabin", size), ...pinsOf("grass", size)],
  ],
  ["connected, no loops", "corridors", () => [connected(WAYS, { loops: false })]],
  ["connected", "caves", () => [connected(CAVE_FLOOR)]],
];

function noValveAfterValve(draft, { x, y }) {
  if (draft.get(x, y)?.name === "valve") draft.ban("valve", { x: x + 1, y });
}
const SMALL_AREA = { x: 100, y: 100, width: 32, height: 32 };
const inpainting = (name) => (size) => [
  inpaint(solved(solve(models[name], { width: size, height: size, seed: "before" })), SMALL_AREA),
];
const OTHERS = [
  ["connected, no dead ends", "corridors", () => [connected(WAYS, { deadEnds: false })]],
  ["count: one", "terrain", () => [count("boat", 1)]],
  ["count: half of the map", "terrain", (size) => [count("ocean", (size * size) / 2)]],
  ["count: three modules", "halls of 16²", () => [count("hall", 3)]],
  ["count: three modules", "halls of 32²", () => [count("hall", 3)]],
  ["minDistance", "pipes", () => [minDistance("valve", 6)]],
  ["maxRun", "pipes", () => [maxRun("pipe", 3)]],
  ["mirror", "pipes", () => [mirror("x")]],
  ["weigh", "terrain", () => [weigh("ocean", [[4, 0]])]],
  ["custom", "pipes", () => [custom("valves", noValveAfterValve)]],
  ["mask", "pipes", (size) => [mask((x, y) => Math.hypot(x - size / 2, y - size / 2) < size / 2)]],
  ["keep", "pipes", () => [keep(Array(32).fill(Array(32).fill("plate")), { x: 100, y: 100 })]],
  ["inpaint 32²", "pipes", inpainting("pipes")],
  ["inpaint 32²", "caves", inpainting("caves")],
];

const timeOf = (model, size, constraints, runs) =>
  time((seed) => solved(solve(model, { width: size, height: size, seed, constraints })), {
    ms: 100,
    runs,
    warmup: size < 1024,
  });

async function rowOf([constraint, name, make], size, runs) {
  const [plain, constrained] = [
    await timeOf(models[name], size, [], runs),
    await timeOf(models[name], size, make(size), runs),
  ];
  const ratio = showRatio(constrained / plain);
  return {
    constraint,
    model: name,
    size: `${size}²`,
    time: showTime(constrained),
    "a cell": showTime(constrained / size / size),
    "against none": ratio,
  };
}

const rows = [];
for (const each of JOINED) rows.push(await rowOf(each, 256, 20), await rowOf(each, 1024, 1));
for (const each of OTHERS) rows.push(await rowOf(each, 256, 3));
printTable("Constraints (goal: connected with counts and pins within 10× at 256², on 20 seeds)", rows);

const contextRows = [];
for (const name of ["islands", "caves", "dungeon"]) {
  const modelOf = (contextSensitive) => adjacentModel(examples[name].sample, { contextSensitive });
  const [plain, sensitive] = [await timeOf(modelOf(false), 256, [], 3), await timeOf(modelOf(true), 256, [], 3)];
  contextRows.push({ sample: name, plain: showTime(plain), "context-sensitive": showTime(sensitive) });
}
printTable("Context-sensitive weights, adjacent models at 256²", contextRows);
