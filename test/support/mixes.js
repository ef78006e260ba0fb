// Random pairs and triples of all constraints and wishes, on models of every kind. A seed stands for a whole mix.
import * as tilewave from "tilewave";
import { examples } from "tilewave/gallery";
import { dice } from "./problems.js";
import { slopes } from "./models.js";

const { ban, border, connected, count, custom, inpaint, keep, mask, maxRun, minDistance, mirror, only } = tilewave;
const { never, overlappingModel, pin, platformer, prefer, reachable, share, solve, tiledModel, vary, weigh } = tilewave;
const { network } = tilewave;

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

const halls = tiledModel({
  tiles: {
    floor: { sockets: 0, weight: 6 },
    wall: { sockets: 0, weight: 3 },
    hall: { size: { width: 3, height: 2 }, sockets: 0, weight: 0.2 },
  },
});
const ROOMS = ["..........", ".####.....", ".#  #..##.", ".#  #..##.", ".####.....", ".........."];

const MODELS = {
  ...Object.fromEntries(["square", "eight", "hex", "cube"].map((grid) => [`slopes on ${grid}`, slopes(4, grid)])),
  "slopes on a graph": slopes(4, { sides: { near: "near" } }),
  halls,
  rooms: overlappingModel(ROOMS, { n: 2, symmetry: 8 }),
  ...Object.fromEntries(
    ["village", "hills", "hamlet", "dungeon", "skyline", "terrain", "pipes"].map((name) => [
      name,
      examples[name].model(),
    ]),
  ),
};

/** A few are large enough to be judged for evenness. */
function randomSpace({ topology }, { below, pick, chance }) {
  if (topology.name === "graph") {
    const nodes = 20 + below(80);
    const edges = times(2 * nodes, (at) => [at % nodes, (at + 1 + below(4)) % nodes, "near"]);
    return { width: nodes, height: 1, depth: 1, graph: { nodes, edges } };
  }
  const cube = topology.name === "cube";
  const side = () => (cube ? 4 + below(8) : 5 + below(18));
  const [width, height] = !cube && chance(0.02) ? [46 + below(8), 46] : [side(), side()];
  const periodic = !cube && chance(0.2) && pick([true, { x: true }]);
  const rows = topology.name === "hex" ? height - (height % 2) : height;
  return { width, height: rows, depth: cube ? 2 + below(3) : 1, periodic };
}

/** Most of them are true of `plain`, or nearly, so that most mixes have a map. */
function makers(plain, { width, height, depth, graph }, { below, pick, chance }, isLearned) {
  const nameAt = ({ x, y, z }) => plain.get(x, y, z).name;
  const point = () => ({ x: below(width), y: below(height), z: below(depth) });
  const area = () => ({ x: below(width), y: below(height), width: 1 + below(width), height: 1 + below(height) });
  const maybe = (make) => (chance(0.5) ? make() : undefined);
  const all = [...new Set(plain.tiles.map(({ name }) => name))];
  const common = () => nameAt(point());
  const some = () => (chance(0.5) ? [common()] : [pick(all), ...all.filter(() => chance(0.15))]);
  const most = () => [common(), ...all.filter(() => chance(0.85))];
  const amountOf = (names) => plain.cells.filter((tile) => names.includes(plain.tiles[tile].name)).length;
  const flat = !graph && depth === 1;
  return {
    only: () => only(most(), area()),
    ban: () => ban([pick(all)], maybe(area)),
    pin: (at = point()) => pin([chance(0.5) ? nameAt(at) : common()], at),
    border: () => !graph && border(most()),
    mask: (gap = area()) => mask((x, y) => Math.abs(x - gap.x) > 1 || Math.abs(y - gap.y) > 2),
    keep: (at = point()) => !plain.get(at.x, at.y, at.z).part && keep([[nameAt(at)]], at),
    inpaint: () => inpaint(plain, times(2, area)),
    count: (names = some()) => count(names, { min: amountOf(names) >> 1, max: maybe(() => amountOf(names) + 2) }),
    connected: () => connected(most(), { points: maybe(() => times(2, point)) }),
    network() {
      const stops = () => (chance(0.5) ? times(2, point) : [pick(all)]);
      const ends = chance(0.6) ? { between: stops() } : { from: stops(), to: chance(0.5) ? [common()] : [point()] };
      return network(most(), { ...ends, avoid: maybe(some), strays: chance(0.5) });
    },
    reachable() {
      const [from, to] = [point(), chance(0.8) ? point() : area()];
      const ends = [from, { z: 0, ...to }].map(nameAt);
      const solid = some().filter((name) => !ends.includes(name));
      const moves = flat && chance(0.2) ? platformer({ height: 2, length: 3 }) : undefined;
      const rare = all.filter((name) => !solid.includes(name) && amountOf([name]) < 4).filter(() => chance(0.5));
      const [start, exit, key, door] = chance(0.15) ? rare : [];
      return reachable({
        ...{ from: start ?? from, to: exit ?? to, solid, moves },
        locks: door && chance(0.5) ? [{ key, door }] : undefined,
        visits: chance(0.3) ? pick(all) : undefined,
        deadly: chance(0.2) ? [pick(all)].filter((name) => !ends.includes(name)) : undefined,
        traps: chance(0.6),
        playerHeight: flat && plain.topology !== "hex" && from.y > 0 && chance(0.1) ? 2 : 1,
        minSteps: maybe(() => below(Math.min(width + height, 16))),
      });
    },
    minDistance: () => minDistance([pick(all)], 2 + below(3)),
    maxRun: () => !graph && maxRun([pick(all)], 3 + below(5), { along: ["east"] }),
    never: () =>
      !graph &&
      never([
        [pick(all), chance(0.5) ? "" : common()],
        [common(), pick(all)],
      ]),
    vary: () => vary(plain, pick([0.1, 0.4, 1])),
    mirror: () => !graph && mirror(plain.topology === "hex" ? "x" : pick(["x", "y"])),
    weigh: () => weigh(isLearned && chance(0.2) ? { sample: 0 } : some(), pick([0, 0.3, 4]), maybe(area)),
    share: () => share(some(), pick([0, 0.05, 0.3, 0.6, 1]), { featureSize: 2 + below(12), area: maybe(area) }),
    prefer: () =>
      chance(0.5)
        ? prefer(plain)
        : prefer(
            [times(2, common)],
            maybe(() => ({ x: 0, y: 0 })),
          ),
    custom: (name = pick(all)) =>
      custom(
        "never above itself",
        (draft, { x, y, z }) => draft.get(x, y, z)?.name !== name || draft.get(x, y + 2, z)?.name !== name,
      ),
  };
}

export const KINDS = Object.keys(makers({ tiles: [] }, {}, {}));
/** Those that refill a finished map, where most can go wrong. */
const IMPROVED = ["reachable", "share", "prefer", "vary"];

/** Undefined if the model has no map of the size even without constraints. */
export function mixOf(seed) {
  const roll = dice(seed);
  const name = roll.pick(Object.keys(MODELS));
  const model = MODELS[name];
  const space = randomSpace(model, roll);
  const plain = solve(model, { ...space, seed }).map;
  if (!plain) return undefined;
  const make = makers(plain, space, roll, model.kind === "learned");
  const constraints = [];
  for (const length = roll.pick([2, 3]); constraints.length < length;) {
    const constraint = make[roll.pick(roll.chance(0.3) ? IMPROVED : KINDS)]();
    if (constraint) constraints.push(constraint);
  }
  const title = `mix ${seed}: ${constraints.map(({ kind }) => kind).join(", ")} on ${name}`;
  const fallback = roll.chance(0.1) ? model.tiles.find(({ part }) => !part).name : undefined;
  const order = roll.chance(0.1) ? roll.pick(["entropy", "scanline"]) : "auto";
  return { title, model, options: { ...space, seed: seed + 1, constraints, fallback, order } };
}
