// Random models with options for them. fast-check draws a short recipe, which shrinks and prints well.
import fc from "fast-check";
import { adjacentModel, ban, border, only, overlappingModel, pin, tiledModel } from "tilewave";
import { seededRandom } from "../../bench/reference/solver.js";
import { sizeOf } from "./checker.js";

export const ORDERS = ["auto", "entropy", "fewest", "scanline", "random"];

/** One of each pair of facing sides. */
const SIDES = {
  square: ["east", "south"],
  cube: ["east", "south", "up"],
  eight: ["east", "south", "southeast", "southwest"],
  hex: ["east", "southeast", "southwest"],
  graph: ["beside", "after"],
};
const GRAPH = { sides: { beside: "beside", after: "before" } };

/** Both sides of each width that the kernel has for a set of patterns. */
const TILE_COUNTS = [1, 2, 3, 4, 5, 8, 12, 20, 33, 63, 64, 65, 100, 127, 128, 129, 140, 200, 257, 300];
const ODD_WEIGHTS = [0, 0, 1e-300, 1e-9, 0.1, 1, 1, 7, 1e9, 1e300];

export function dice(seed) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (list) => list[below(list.length)];
  return { below, pick, chance: (share) => random() < share };
}

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/**
 * Each tile has a colour on each side. With the style "sockets" a colour fits only itself, so neighbour classes are
 * disjoint. With "blends" it fits some others too, and with "pairs" every tile has colours of its own.
 * `slack` is roughly how many tiles fit a cell whose earlier neighbours are all decided.
 */
export function randomTileSet({ seed, tiles: count, topology = "square", style = "sockets", slack = 2, oddWeights }) {
  const { below, pick, chance } = dice(seed);
  const names = times(count, (tile) => `t${tile}`);
  const density = Math.min(0.8, (slack / count) ** (1 / SIDES[topology].length));
  const colours = Math.max(2, Math.round((style === "sockets" ? 1 : 3) / density));
  const rules = SIDES[topology].flatMap((side) => {
    if (style === "pairs") return names.flatMap((a) => names.filter(() => chance(density)).map((b) => [a, b, side]));
    const fits = times(colours, (i) => times(colours, (j) => (style === "sockets" ? i === j : chance(density))));
    const [front, back] = times(2, () => names.map(() => below(colours)));
    return names.flatMap((a, i) => names.filter((_, j) => fits[front[i]][back[j]]).map((b) => [a, b, side]));
  });
  const tiles = Object.fromEntries(
    names.map((name) => [name, { weight: oddWeights ? pick(ODD_WEIGHTS) : 1 + below(9) }]),
  );
  return { tiles, rules, topology: topology === "graph" ? GRAPH : topology };
}

function learnedModel({ seed, tiles, topology, style }) {
  const { below, pick, chance } = dice(seed);
  const colours = 2 + below(tiles < 8 ? 1 : 3);
  const side = () => 4 + 2 * below(Math.sqrt(tiles) / 3);
  const [width, height] = [side(), side()];
  const layer = () => times(height, () => times(width, () => (chance(0.4) ? "a" : "abcd"[below(colours)])));
  const sample = topology === "cube" ? times(3, layer) : layer();
  const periodicInput = chance(0.7);
  if (style === "adjacent") return adjacentModel(sample, { periodicInput, topology });
  const n = pick([1, 2, 2, 3, 3, { x: 3, y: 2 }, { x: 1, y: 3 }]);
  const symmetry = typeof n === "number" ? pick([1, 2, 8]) : 1;
  return overlappingModel(sample, { n, symmetry, periodicInput, ground: chance(0.25) });
}

function randomSpace({ seed, topology, width, height, depth, periodic }) {
  const { below, pick } = dice(seed + 1);
  if (topology === "graph") {
    const nodes = width * height;
    const edges = times(below(2 * nodes), () => [below(nodes), below(nodes), pick(["beside", "after", "before"])]);
    return { graph: { nodes, edges } };
  }
  if (topology === "cube") return { width, height: Math.ceil(height / 2), depth, periodic };
  return { width, height: topology === "hex" && periodic.y ? height + (height % 2) : height, periodic };
}

function randomConstraint(model, space, { below, pick, chance }) {
  const { width, height, depth } = sizeOf(space);
  const all = [...new Set(model.tiles.map(({ name }) => name))];
  const some = (share) => [pick(all), ...all.filter(() => chance(share))];
  const at = { x: below(width), y: below(height), z: below(depth) };
  const area = { ...at, width: 1 + below(width), height: 1 + below(height), depth: 1 + below(depth) };
  return pick([
    () => pin(pick(all), at),
    () => pin(some(0.3), at),
    () => only(some(0.7), area),
    () => ban(some(0.1), area),
    () => (space.graph ? ban(pick(all)) : border(some(0.8))),
  ])();
}

/** Turns a recipe into `{ model, options }`. */
export function problemOf(recipe) {
  const { seed, style, order, propagation } = recipe;
  const model = ["adjacent", "overlapping"].includes(style) ? learnedModel(recipe) : tiledModel(randomTileSet(recipe));
  const space = randomSpace(recipe);
  const roll = dice(seed + 2);
  const constraints = times(recipe.constraints, () => randomConstraint(model, space, roll));
  return { model, options: { ...space, seed, order, propagation, constraints } };
}

const TOPOLOGIES_OF_STYLE = { adjacent: ["square", "cube", "eight", "hex"], overlapping: ["square", "cube"] };

/** Recipes for maps of up to `side` cells a side. `fixed` replaces any of the arbitraries. */
export function recipes(side, fixed = {}) {
  const seldom = fc.constantFrom(false, false, true);
  return fc
    .record(
      {
        seed: fc.noBias(fc.nat()),
        style: fc.constantFrom("sockets", "blends", "pairs", "adjacent", "overlapping", "overlapping"),
        tiles: fc.constantFrom(...TILE_COUNTS),
        topology: fc.constantFrom("square", ...Object.keys(SIDES)),
        slack: fc.constantFrom(0.5, 1, 2, 3, 5),
        oddWeights: seldom,
        width: fc.integer({ min: 1, max: side }),
        height: fc.integer({ min: 1, max: side }),
        depth: fc.integer({ min: 1, max: 3 }),
        periodic: fc.record({ x: seldom, y: seldom, z: seldom }, { noNullPrototype: true }),
        constraints: fc.constantFrom(0, 0, 1, 2, 4),
        order: fc.constantFrom("auto", ...ORDERS),
        propagation: fc.constantFrom("lazy", "lazy", "full"),
        ...fixed,
      },
      { noNullPrototype: true },
    )
    .map((recipe) =>
      TOPOLOGIES_OF_STYLE[recipe.style]?.includes(recipe.topology) === false
        ? { ...recipe, topology: "square" }
        : recipe,
    );
}

/** To hunt for faults, set TILEWAVE_FUZZ to a factor for the number of cases. That also draws a new seed. */
const FUZZ = Number(process.env.TILEWAVE_FUZZ ?? 0);

/** Checks `holds({ model, options }, recipe)` on so many recipes, and returns what it gave for each. */
export function forProblems(arbitrary, runs, holds) {
  const outcomes = [];
  const property = fc.property(arbitrary, (recipe) => void outcomes.push(holds(problemOf(recipe), recipe)));
  fc.assert(property, FUZZ ? { numRuns: runs * FUZZ, endOnFailure: true } : { numRuns: runs, seed: 1 });
  return outcomes;
}
