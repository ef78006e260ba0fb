// Whole levels: tiles as ends, loot in reach, no traps, and keys before doors.
import { describe, expect, test } from "vitest";
import {
  ban,
  keep,
  learn,
  overlappingModel,
  pin,
  platformer,
  prefer,
  reachable,
  route,
  solve,
  tiledModel,
  verify,
} from "tilewave";
import { anythingGoes, namesIn } from "../support/models.js";
import { dice } from "../support/problems.js";
import { drawn, KEYS_AND_DOORS, LOCKS } from "./maps.js";
import { playerOn } from "./player.js";

const seeds = (count) => [...Array(count * Number(process.env.TILEWAVE_FUZZ ?? 1)).keys()];
const WEIGHTS = { ".": 40, "#": 14, "^": 2, H: 3, $: 1, "@": 0.1, ">": 0.1, a: 0.1, A: 0.1, b: 0.1, B: 0.1 };
const DUNGEON = { from: "@", to: ">", solid: "#", visits: "$", locks: LOCKS };
const ONE_WAY = [
  [1, 0],
  [0, 1],
  [0, -1],
]
  .map((step) => ({ steps: [step] }))
  .concat({ steps: [[-1, 0]], needs: { tiles: "." } });

const modelFor = (topology) =>
  tiledModel({
    topology,
    tiles: Object.fromEntries(Object.entries(WEIGHTS).map(([name, weight]) => [name, { sockets: 0, weight }])),
  });

function randomJourney(topology, { pick, chance }) {
  const jumps = platformer({ height: 2, length: 2, ladders: "H" });
  return {
    from: chance(0.7) ? "@" : { x: 0, y: 2, z: 0 },
    to: chance(0.7) ? ">" : { x: 13, y: 0, width: 1, height: 4 },
    solid: chance(0.2) ? ["#", pick(["$", "^", "A"])] : "#",
    deadly: chance(0.5) ? "^" : undefined,
    moves: pick([undefined, ONE_WAY, topology === "square" ? jumps : undefined]),
    playerHeight: topology === "square" && chance(0.25) ? 2 : 1,
    visits: chance(0.6) ? "$" : undefined,
    traps: chance(0.3),
    locks: LOCKS.slice(0, pick([0, 1, 2])),
  };
}

const FAULTS = {
  count: /the map has/,
  way: /there is no way$|from the last key|out of reach before/,
  door: /does not bar/,
  order: /is not behind/,
  visits: /out of reach$/,
  traps: /no way on from .* in reach/,
};

describe.each(["square", "hex", "cube"])("%s", (topology) => {
  const model = modelFor(topology);
  const size = { width: 14, height: 6, depth: topology === "cube" ? 2 : 1 };

  test("solved levels keep each promise, and verify notices each change that breaks one", () => {
    const seen = new Set();
    let solved = 0;
    const list = seeds(topology === "square" ? 40 : 15);
    for (const seed of list) {
      const roll = dice(seed);
      const journey = randomJourney(topology, roll);
      const options = { ...size, periodic: roll.chance(0.15), constraints: [reachable(journey)] };
      const { map } = solve(model, { ...options, seed });
      if (!map) continue;
      solved++;
      const player = playerOn(map, journey, options);
      expect(player.faults(), `seed ${seed}`).toEqual([]);
      const { way, stages } = route(map, { ...journey, periodic: options.periodic });
      expect(player.accepts(way.map(player.cellOf)), `seed ${seed}`).toBe(true);
      expect(
        stages()
          .flatMap(({ cells }) => cells.map(player.cellOf))
          .sort(),
      ).toEqual([...new Set(player.play().map(({ cell }) => cell))].sort());

      for (let change = 0; change < 12; change++) {
        const cells = map.cells.slice();
        const some = () => roll.below(cells.length);
        const thing = cells.indexOf(roll.below(model.tiles.length));
        for (const [a, b] of [
          [Math.max(0, thing), some()],
          [some(), some()],
        ])
          [cells[a], cells[b]] = [cells[b], cells[a]];
        if (roll.chance(0.2)) cells[some()] = roll.below(model.tiles.length);
        const faults = playerOn({ ...map, cells }, journey, options).faults();
        const [violation] = verify(model, { ...map, cells }, options);
        expect(!violation, `seed ${seed}: ${faults}, ${violation?.message}`).toBe(faults.length === 0);
        const named = violation && faults.find((fault) => FAULTS[fault].test(violation.message));
        expect(!violation || !!named, `seed ${seed}: ${faults}, ${violation?.message}`).toBe(true);
        if (named) seen.add(named);
      }
    }
    expect(solved).toBeGreaterThanOrEqual(0.85 * list.length);
    if (topology === "square") expect([...seen].sort()).toEqual(Object.keys(FAULTS).sort());
  });
});

describe("a dungeon", () => {
  const model = learn(KEYS_AND_DOORS);
  const options = { width: 51, height: 25, constraints: [reachable(DUNGEON)] };

  test("has stages of some size, and keys that lie off the way", () => {
    let detours = 0;
    for (const seed of seeds(8)) {
      const { map } = solve(model, { ...options, seed });
      const player = playerOn(map, DUNGEON);
      expect(player.faults()).toEqual([]);
      const { way, stages } = route(map, DUNGEON);
      const sizes = stages().map(({ cells }) => cells.length);
      expect(Math.min(...sizes)).toBeGreaterThan(player.distances().size / 20);
      expect(player.stepsToGoal()).toBeGreaterThan(35);
      expect(stages().map(({ key, door }) => key && map.get(key.x, key.y).name + map.get(door.x, door.y).name)).toEqual(
        ["aA", "bB", undefined],
      );
      detours += way.length > player.stepsToGoal() + 20;
    }
    expect(detours).toBeGreaterThan(5);
  });

  test("keeps its grid of rooms, although each thing fits only some of them", () => {
    for (const seed of seeds(8)) {
      const { map } = solve(model, { ...options, seed });
      const isWall = (x, y) => (x % 10 === 0 && y % 6 !== 3) || (y % 6 === 0 && x % 10 !== 5);
      const isFloor = (x, y) => x % 10 > 0 && y % 6 > 0;
      const strays = namesIn(map).filter((name, cell) =>
        (name === "#" ? isFloor : isWall)(cell % 51, Math.floor(cell / 51)),
      );
      expect(strays, `seed ${seed}`).toEqual([]);
    }
  });

  test("is laid out anew under windows that leave most rooms sealed", () => {
    const windows = overlappingModel(KEYS_AND_DOORS, { n: 3, symmetry: 1 });
    for (const seed of seeds(3)) {
      const { map, reason } = solve(windows, { ...options, seed });
      expect(reason ?? playerOn(map, DUNGEON).faults()).toEqual([]);
    }
  });

  test("gets a long way from its ends and doorways alone", () => {
    const journey = { from: "@", to: ">", solid: "#", minSteps: 100 };
    const { map } = solve(model, { ...options, seed: 1, constraints: [reachable(journey)] });
    expect(playerOn(map, journey).faults()).toEqual([]);
    expect(namesIn(map).filter((name, cell) => name === "#" && (cell % 51) % 10 && Math.floor(cell / 51) % 6)).toEqual(
      [],
    );
  });

  test("keeps a start that is pinned", () => {
    const { map } = solve(model, { ...options, seed: 1, constraints: [pin("@", { x: 24, y: 9 }), reachable(DUNGEON)] });
    expect([map.get(24, 9).name, playerOn(map, DUNGEON).faults()]).toEqual(["@", []]);
  });

  test("that is fair stays as it is in an edit", () => {
    const { map } = solve(model, { ...options, seed: 1 });
    const again = solve(model, { ...options, seed: 2, constraints: [prefer(map), reachable(DUNGEON)] });
    expect(namesIn(again.map)).toEqual(namesIn(map));
  });
});

describe("a side view", () => {
  const moves = platformer({ height: 1, length: 2 });
  const model = anythingGoes({ ".": 1, "#": 1, "^": 1, $: 1 });
  const faultsOn = (rows, options) => {
    const journey = { from: { x: 0, y: 1 }, to: { x: 4, y: 1 }, solid: "#", moves, ...options };
    const { map } = solve(model, { width: 5, height: rows.length, constraints: [keep(rows, { x: 0, y: 0 })] });
    return verify(model, map, { constraints: [reachable(journey)] });
  };

  test("a pit is a trap if the player survives it", () => {
    const pit = (floor) => [".....", ".....", "##.##", "##.##", `##${floor}##`];
    expect(faultsOn(pit("#"), { traps: false })).toMatchObject([{ at: { x: 2, y: 3 } }]);
    expect(faultsOn(pit("#"), {})).toEqual([]);
    expect(faultsOn(pit("."), { traps: false })).toEqual([]);
    expect(faultsOn(pit("^"), { traps: false, solid: ["#", "^"], deadly: "^" })).toEqual([]);
  });

  test("a tall player needs headroom, and collects with the head", () => {
    expect(faultsOn(["..#..", ".....", "#####"], { playerHeight: 2 })).toHaveLength(1);
    expect(faultsOn(["..$..", ".....", "#####"], { playerHeight: 2, visits: "$" })).toEqual([]);
  });

  test("nobody stands on the closed door of a gate", () => {
    const level = (row) => `${row[0].repeat(12)}${row}${row.at(-1).repeat(12)}`;
    const map = drawn(...["##...##", ".......", "###H###"].map(level));
    const walk = [
      { steps: [[0, 1]] },
      { steps: [[1, 0]], standing: true },
      {
        steps: [
          [0, -1],
          [1, -1],
        ],
        needs: { tiles: "H" },
      },
    ];
    const { gates } = route(map, { from: { x: 0, y: 1 }, to: { x: 30, y: 1 }, solid: "#", moves: walk });
    expect(gates().map(({ at }) => at)).toContainEqual({ x: 15, y: 2 });
  });
});

test("loot that no way can be dug to is put back within reach", () => {
  const model = anythingGoes({ ".": 30, "#": 1, $: 1 });
  const journey = { from: { x: 0, y: 0 }, to: { x: 5, y: 19 }, solid: "#", visits: "$" };
  const options = { width: 24, height: 20, seed: 1, constraints: [keep(Array(20).fill("#"), { x: 8, y: 0 })] };
  const lootOf = (...more) =>
    namesIn(solve(model, { ...options, constraints: [...options.constraints, ...more] }).map).filter(
      (name) => name === "$",
    ).length;
  expect(lootOf(reachable(journey))).toBeGreaterThanOrEqual(0.75 * lootOf());
});

test("solid is the tag of that name, unless it is given", () => {
  const model = tiledModel({ tiles: { floor: { sockets: 0 }, rock: { sockets: 0, weight: 3, tags: ["solid"] } } });
  const journey = { from: { x: 0, y: 0 }, to: { x: 15, y: 15 } };
  const { map } = solve(model, { width: 16, height: 16, seed: 1, constraints: [reachable(journey)] });
  expect(playerOn(map, { ...journey, solid: "rock" }).faults()).toEqual([]);
  expect(route(map, { ...journey, solid: "floor" }).way).toEqual([]);
});

describe("what cannot be", () => {
  const model = modelFor("square");
  const outcome = (journey, ...others) =>
    solve(model, { width: 16, height: 12, seed: 1, constraints: [reachable({ ...DUNGEON, ...journey }), ...others] });

  test("a key that is banned is impossible", () => {
    expect(outcome({}, ban("a"))).toMatchObject({ status: "impossible", reason: expect.stringContaining("ban") });
  });

  test("a door without walls is given up", () => {
    expect(outcome({ solid: [], to: { x: 15, y: 0, width: 1, height: 12 } })).toMatchObject({
      status: "gave-up",
      reason: expect.stringMatching(/the door "A" does not bar the goal/),
    });
  });

  test("loot in a kept vault is given up, with its place", () => {
    expect(outcome({}, keep(["###", "#$#", "###"], { x: 5, y: 5 }))).toMatchObject({
      status: "gave-up",
      at: { x: 6, y: 6 },
      reason: expect.stringMatching(/1 of "\$" is out of reach/),
    });
  });

  test.each([
    [{ from: "hero" }, /from names the unknown tile "hero"/],
    [{ from: [] }, /cannot place \[\]/],
    [{ to: "@" }, /tiles of their own, but "@" is both/],
    [
      {
        locks: [
          { key: "a", door: "A" },
          { key: "a", door: "B" },
        ],
      },
      /tiles of their own/,
    ],
    [{ locks: { key: "a", door: "A" } }, /locks must be an array/],
    [{ locks: [{ key: "a" }] }, /locks\[0\].door takes tile names/],
    [{ locks: Array(17).fill(LOCKS[0]) }, /locks.length must be .* to 16/],
    [{ visits: 3 }, /visits takes tile names/],
    [{ deadly: "lava" }, /deadly names the unknown tile/],
    [{ traps: "no" }, /traps must be true or false/],
    [{ playerHeight: 2, from: { x: 0, y: 0 } }, /head off the map/],
    [{ playerHeight: 0 }, /playerHeight must be a whole number from 1 to 8/],
  ])("%j is refused", (wrong, message) => expect(() => outcome(wrong)).toThrow(message));
});
