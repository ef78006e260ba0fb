import { describe, expect, test } from "vitest";
import {
  connected,
  count,
  keep,
  mask,
  maxRun,
  mirror,
  pin,
  reachable,
  route,
  solve,
  tiledModel,
  verify,
} from "tilewave";
import { adjacentModel, learn, overlappingModel, platformer } from "tilewave";
import { meets, pointOf, viewOf } from "../constraints/checker.js";
import { dice } from "../support/problems.js";
import { playerOn } from "./player.js";

/** TILEWAVE_FUZZ multiplies the number of cases. */
const seeds = (count) => [...Array(count * Number(process.env.TILEWAVE_FUZZ ?? 1)).keys()];
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const TOPOLOGIES = ["square", "eight", "hex", "cube", "graph"];
const NAMES = ["floor", "wall", "rope"];

/** Long and narrow, so that ways are long enough to have gates. */
function randomSpace(topology, { below, chance }) {
  if (topology === "graph") {
    const nodes = 60 + below(40);
    const edges = times(3 * nodes, (at) => [at % nodes, Math.min(nodes - 1, (at % nodes) + 1 + below(4)), "near"]);
    return { width: nodes, height: 1, depth: 1, graph: { nodes, edges } };
  }
  const periodic = chance(0.25);
  const height = topology === "hex" && periodic ? 4 : 2 + below(4);
  return { width: 30 + below(30), height, depth: topology === "cube" ? 1 + below(3) : 1, periodic };
}

function randomMoves(topology, { below, chance, pick }) {
  const offset = () => [below(4) - 1, below(3) - 1, ...(topology === "cube" ? [below(3) - 1] : [])];
  return times(5 + below(8), () => ({
    steps: times(pick([1, 1, 2, 3]), offset),
    ...(chance(0.25) && { standing: true }),
    ...(chance(0.15) && { needs: { tiles: pick(NAMES), ...(chance(0.5) && { at: offset() }) } }),
  }));
}

function randomJourney(topology, { width, height, depth }, roll) {
  const { below, chance } = roll;
  const from = { x: below(3), y: below(height), z: below(depth) };
  const to = chance(0.5)
    ? { x: width - 3, y: below(height), z: below(depth) }
    : { x: width - 4, y: 0, width: 2, height };
  return {
    from,
    to,
    solid: "wall",
    moves: topology !== "graph" && chance(0.6) ? randomMoves(topology, roll) : undefined,
  };
}

const tiledFor = (topology, exclude) =>
  tiledModel({
    tiles: { floor: { sockets: 0, weight: 4 }, wall: { sockets: 0, weight: 3 }, rope: { sockets: 0 } },
    exclude,
    topology: topology === "graph" ? { sides: { near: "near" } } : topology,
  });

function randomModel(topology, { below, pick }) {
  const side = { graph: "near", hex: "southeast" }[topology] ?? "south";
  if (topology === "graph" || below(2)) return tiledFor(topology, [["rope", pick(NAMES), side]]);
  const layer = () => times(12, () => times(12, () => pick(["floor", "floor", "floor", "wall", "wall", "rope"])));
  const sample = topology === "cube" ? times(3, layer) : layer();
  if (topology === "square" && below(2)) return overlappingModel(sample, { n: 2, symmetry: 8 });
  return pick([learn, adjacentModel])(sample, { topology, periodicInput: true });
}

describe.each(TOPOLOGIES)("%s", (topology) => {
  test("route and verify agree with a player who tries everything", () => {
    const model = tiledFor(topology);
    const seen = { ways: 0, none: 0, gates: 0 };
    for (const seed of seeds(80)) {
      const roll = dice(seed);
      const { periodic, graph, ...size } = randomSpace(topology, roll);
      const walls = roll.pick([0.02, 0.1, 0.2, 0.3]);
      const cells = Uint8Array.from(
        times(size.width * size.height * size.depth, () => (roll.chance(walls) ? 1 : roll.pick([0, 0, 2]))),
      );
      const map = { ...size, cells, tiles: model.tiles, topology };
      const journey = { ...randomJourney(topology, size, roll), minSteps: roll.below(30), gates: roll.pick([0, 1, 3]) };
      const player = playerOn(map, journey, { periodic, graph });
      const found = route(map, { ...journey, periodic, graph });
      const way = found.way.map(player.cellOf);
      const gates = found.gates();
      const distances = player.distances();

      expect([...found.distances], `seed ${seed}`).toEqual(times(cells.length, (cell) => distances.get(cell) ?? -1));
      expect(found.furthest && distances.get(player.cellOf(found.furthest))).toBe([...distances.values()].at(-1));
      expect(way.length ? player.accepts(way) : player.stepsToGoal() === Infinity, `seed ${seed}`).toBe(true);
      expect(
        gates.map(({ at }) => player.cellOf(at)),
        `seed ${seed}`,
      ).toEqual(player.gatesOn(way));
      for (const { at, before } of gates.slice(0, 2)) {
        const closed = player.distances(player.cellOf(at));
        expect(new Set(before().map(player.cellOf))).toEqual(new Set(closed.keys()));
        expect(before().map((point) => closed.get(player.cellOf(point)))).toEqual([...closed.values()]);
      }
      const violations = verify(model, map, { periodic, graph, constraints: [reachable(journey)] });
      expect(violations.length === 0, `seed ${seed}`).toBe(player.isContent(way));
      seen[way.length ? "ways" : "none"]++;
      seen.gates += gates.length;
    }
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(5);
  });

  test("a solved map can be played, whatever else is asked of it", () => {
    const seen = { solved: 0, impossible: 0, "gave-up": 0 };
    for (const seed of seeds(30)) {
      const roll = dice(seed);
      const { below, pick, chance } = roll;
      const space = randomSpace(topology, roll);
      const { width, height, depth } = space;
      const model = randomModel(topology, roll);
      const journeys = times(pick([1, 1, 2]), () => randomJourney(topology, space, roll));
      if (!journeys[0].moves && !space.periodic)
        Object.assign(journeys[0], { minSteps: space.graph ? width >> 2 : width - 8 + below(8), gates: below(3) });
      const middle = { x: 10 + below(10), y: below(height), z: below(depth) };
      const others = [
        pin(["wall"], middle),
        count(["rope"], { min: 4, max: 12 }),
        mask((x, y) => y === 0 || x < 5 || x > width - 6 || (x + y) % 7 > 0),
        keep([["rope", "floor"]], { ...middle, x: middle.x + 2 }),
        connected(["floor", "rope"]),
        ...(space.graph ? [] : [maxRun(["wall"], 3, { along: ["east"] }), mirror("x")]),
      ].filter(() => chance(0.2));
      const options = { ...space, seed, constraints: [...others, ...journeys.map(reachable)] };
      const { status, map } = solve(model, options);
      seen[status]++;
      if (status !== "solved") continue;
      expect(verify(model, map, options), `seed ${seed}`).toEqual([]);
      for (const other of others.filter(({ kind }) => kind !== "keep"))
        expect(meets(other, viewOf(map, space))).toBe(true);
      for (const journey of journeys) {
        const player = playerOn(map, journey, space);
        const { way } = route(map, { ...journey, periodic: space.periodic, graph: space.graph });
        expect(player.isContent(way.map(player.cellOf)), `seed ${seed}`).toBe(true);
      }
    }
    // Random moves often lead nowhere on any map.
    expect(seen.solved).toBeGreaterThan(seen.impossible);
    expect(seen.solved).toBeGreaterThan(8 * seen["gave-up"]);
  });
});

test("on tiny maps it finds a level whenever there is one, and impossible is true", () => {
  const model = tiledModel({ tiles: { floor: { sockets: 0 }, wall: { sockets: 0 } } });
  const size = { width: 3, height: 3, depth: 1 };
  const all = times(2 ** 9, (bits) => ({
    ...size,
    topology: "square",
    tiles: model.tiles,
    cells: Uint8Array.from(times(9, (at) => (bits >> at) & 1)),
  }));
  const statuses = new Set();
  for (const seed of seeds(30)) {
    const roll = dice(seed);
    const moves = roll.pick([
      undefined,
      platformer({ height: 1, length: 1 }),
      randomMoves("square", roll).map(({ steps, standing }) => ({ steps, standing })),
    ]);
    const journey = {
      from: pointOf(size, roll.below(9)),
      to: pointOf(size, roll.below(9)),
      solid: "wall",
      moves,
      minSteps: roll.below(4),
    };
    const lengths = all.map((map) => playerOn(map, journey).stepsToGoal());
    const { status } = solve(model, { ...size, seed, constraints: [reachable(journey)] });
    expect(status === "solved", `seed ${seed}`).toBe(
      lengths.some((steps) => steps >= journey.minSteps && steps < Infinity),
    );
    statuses.add(status);
  }
  expect(statuses).toEqual(new Set(["solved", "impossible", "gave-up"]));
});
