// Maps that every engine must make alike. Both Node and a page run this file, so it imports only the package.
import * as tilewave from "tilewave";
import { examples } from "tilewave/gallery";

const { ban, border, connected, count, custom, inpaint, keep, mask, maxRun } = tilewave;
const { minDistance, mirror, only, pin, solve, tiledModel, weigh, World } = tilewave;

/** By name. Each has a `model`, the `options` that its map must meet, and `make()`, which gives the map or throws. */
export const cases = {};

function addSolve(name, model, options) {
  function make() {
    const { status, reason, map } = solve(model, options);
    if (status !== "solved") throw new Error(`${status}: ${reason}`);
    return map;
  }
  cases[name] = { model, options, make };
}

/** The area starts at 0,0, so that constraints mean the same in the world and in its map. */
function addWorld(name, model, { constraints, ...options }) {
  const make = () => new World(model, { constraints, ...options }).region({ x: 0, y: 0, width: 80, height: 80 });
  cases[name] = { model, options: { constraints }, make };
}

/** Tiles "0" and up, in a ring. Each may lie beside those within a quarter of the ring. */
function ring(length) {
  const steps = Array.from({ length }, (_, step) => step);
  const near = (a, b) => Math.min(Math.abs(a - b), length - Math.abs(a - b)) <= length / 4;
  const pairs = steps.flatMap((a) => steps.filter((b) => near(a, b)).map((b) => [`${a}`, `${b}`]));
  return tiledModel({
    tiles: Object.fromEntries(steps.map((step) => [step, { weight: 1 + (step % 3) }])),
    rules: pairs.flatMap((pair) => ["east", "south"].map((side) => [...pair, side])),
  });
}

for (const [name, example] of Object.entries(examples)) {
  const model = example.model();
  const { depth } = example.solveOptions;
  addSolve(name, model, { width: 48, height: 48, depth, seed: 51 });
  addSolve(`${name}, in full`, model, {
    width: 24,
    height: 24,
    depth,
    seed: "雪",
    order: "entropy",
    propagation: "full",
  });
}

// The kernel has separate code for up to 64 patterns, for up to 128, and for more.
for (const [name, patterns] of [
  ["kingdom", 64],
  ["terrain", 128],
  ["dungeon", 256],
]) {
  addWorld(`a world of ${name}`, examples[name].model(), { seed: 5 });

  const model = ring(patterns);
  const size = { width: 24, height: 24 };
  const area = { x: 4, y: 4, width: 8, height: 8 };
  const half = model.tiles.slice(0, patterns / 2).map((tile) => tile.name);
  const last = `${patterns - 1}`;
  const local = [
    only(half, area),
    ban(half, { ...area, x: 14 }),
    pin(last, { x: 20, y: 20 }),
    keep(
      [
        ["0", "1"],
        [last, "0"],
      ],
      { x: 2, y: 18 },
    ),
    minDistance(["2", "3", "4"], 3),
    maxRun(half.slice(0, patterns / 4), 2),
    weigh(half, (x) => 1 + Math.abs(x) / 8),
  ];
  const global = [
    border(half),
    mask((x, y) => (x - 12) ** 2 + (y - 12) ** 2 <= 100),
    inpaint(Array(size.height).fill(Array(size.width).fill(last)), area),
    count(last, 30),
    connected(half),
    mirror("x"),
    custom("0 leads to 1", (draft, { x, y }) => {
      if (draft.get(x, y)?.name === "0") draft.only("1", { x: x + 1, y });
    }),
  ];
  for (const constraint of [...local, ...global]) {
    addSolve(`${constraint.kind}, of ${patterns} patterns`, model, { ...size, seed: 1, constraints: [constraint] });
  }
  addSolve(`a periodic map, of ${patterns} patterns`, model, { ...size, seed: 2, periodic: true });
  addWorld(`a world with constraints, of ${patterns} patterns`, model, { seed: 3, constraints: local });
}

// Sets that differ in just the top bit of each word, so that the words of the difference sum to 0.
for (const patterns of [128, 256]) {
  const tiles = Array.from({ length: patterns }, (_, tile) => [
    tile,
    { sockets: tile % 64 === 63 ? 1 : 0, weight: tile % 64 === 63 ? 1 : 2 },
  ]);
  const model = tiledModel({ tiles: Object.fromEntries(tiles) });
  addSolve(`top bits, of ${patterns} patterns`, model, {
    width: 16,
    height: 16,
    seed: 1,
    order: "fewest",
    propagation: "full",
  });
}

/** For each case its cells, or its error as text. */
export function makeAll() {
  function outcomeOf({ make }) {
    try {
      return { cells: Array.from(make().cells) };
    } catch (error) {
      return { error: String(error) };
    }
  }
  return Object.fromEntries(Object.entries(cases).map(([name, each]) => [name, outcomeOf(each)]));
}
