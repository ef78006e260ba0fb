import { describe, expect, test } from "vitest";
import { ban, connected, count, custom, maxRun, minDistance, mirror, pin, weigh } from "tilewave";
import { adjacentModel, overlappingModel, solve, Solver, tiledModel, verify } from "tilewave";
import { examples } from "tilewave/gallery";
import { meets, pointOf, viewOf } from "./checker.js";

const SIDES = ["north", "east", "south", "west"];
const WAYS = { end: ["north"], line: ["north", "south"], bend: ["north", "east"], tee: ["east", "south", "west"] };
const socketsOf = (open) => Object.fromEntries(SIDES.map((side) => [side, +open.includes(side)]));
const pipesWith = (optionsOf) =>
  tiledModel({
    tiles: Object.fromEntries(
      Object.entries(WAYS).map(([name, open]) => [name, { sockets: socketsOf(open), ...optionsOf(name) }]),
    ),
  });
const pipes = pipesWith((name) => ({ symmetry: { end: "T", line: "I", bend: "L", tee: "T" }[name] }));
const openSides = ({ name, rotation, flipped }) =>
  WAYS[name]
    .map((side) => SIDES[((flipped ? 4 - SIDES.indexOf(side) : SIDES.indexOf(side)) + rotation / 90) % 4])
    .sort();

const dungeon = tiledModel({
  tiles: {
    floor: { sockets: 0, weight: 5 },
    wall: { sockets: 0, weight: 5 },
    monster: { sockets: 0 },
    boss: { sockets: 0, weight: 0 },
  },
});
const shore = adjacentModel(["LLLL", "LCCL", "CSSC", "SSSS"], { symmetry: 8 });
const caves = examples.caves.model();
const [TAN, PINK, VIOLET] = ["#d4a86fff", "#f3a0aaff", "#7c5099ff"];

/** Solves, and has both `verify` and the tests' own checker look at the map. */
function viewSolved(model, size, constraints, options = {}) {
  const all = { width: size, height: size, seed: 1, constraints, ...options };
  const result = solve(model, all);
  expect(result.status, result.reason).toBe("solved");
  expect(verify(model, result.map, all)).toEqual([]);
  return viewOf(result.map, all);
}
const placesOf = (view, name) =>
  [...view.names.keys()].filter((cell) => view.names[cell] === name).map((cell) => pointOf(view, cell));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

describe("count", () => {
  test.each(["monster", "boss"])("a single %s can land anywhere", (name) => {
    const quarters = [0, 0, 0, 0];
    for (let seed = 0; seed < 120; seed++) {
      const { map } = solve(dungeon, { width: 128, height: 128, seed, constraints: [count(name, 1)] });
      const cell = map.cells.indexOf(map.tiles.findIndex((tile) => tile.name === name));
      quarters[+(cell % 128 >= 64) + 2 * +(cell >= 64 * 128)]++;
    }
    expect(Math.min(...quarters)).toBeGreaterThan(15);
  });

  test.each([300, 12_000])("%i walls, far from what the weights give, are spread evenly", (amount) => {
    const walls = placesOf(viewSolved(dungeon, 128, [count("wall", amount)]), "wall");
    expect(walls).toHaveLength(amount);
    for (const axis of ["x", "y"]) expect(Math.abs(mean(walls.map((at) => at[axis])) - 63.5)).toBeLessThan(6);
  });

  test("it counts pixels of an overlapping model, in an area", () => {
    const constraints = [count([VIOLET], { min: 7, max: 7, area: { x: 20, y: 10, width: 40, height: 54 } })];
    expect(meets(constraints[0], viewSolved(caves, 64, constraints))).toBe(true);
  });
});

describe("connected", () => {
  test.each([{ loops: false }, { deadEnds: false }])("a maze of turning tiles, with %j", (options) => {
    const view = viewSolved(pipes, 100, [connected(WAYS, options)]);
    const forms = view.tiles.map((tile) => openSides(tile).join());
    const names = Array.from(view.cells, (tile) => forms[tile]);
    const paths = Object.fromEntries(forms.map((form) => [form, form.split(",")]));
    expect(meets(connected(paths, options), { ...view, names })).toBe(true);
  });

  test.each([false, true])("caves from an overlapping model (periodic: %s)", (periodic) => {
    const joined = connected([TAN, PINK, VIOLET]);
    const view = viewSolved(caves, 96, [joined], { periodic });
    expect(meets(joined, view)).toBe(true);
    expect(placesOf(view, TAN).length).toBeGreaterThan(2000);
  });

  test("sparse paths with counts and pins, which are often cut off", () => {
    const constraints = [
      connected(["floor", "monster"]),
      count(["monster"], 20),
      count(["floor"], { max: 16_000 }),
      pin(["floor"], { x: 199, y: 0 }),
    ];
    const view = viewSolved(dungeon, 200, constraints);
    expect(constraints.every((constraint) => meets(constraint, view))).toBe(true);
  });

  test("a single way between two points", () => {
    const way = connected(["floor"], {
      points: [
        { x: 0, y: 0 },
        { x: 59, y: 40 },
      ],
      loops: false,
      deadEnds: false,
    });
    expect(meets(way, viewSolved(dungeon, 60, [way]))).toBe(true);
  });

  test("the first path is not walled in, which would leave the rest of the map bare", () => {
    for (let seed = 0; seed < 20; seed++) {
      const view = viewSolved(dungeon, 20, [connected("floor")], { seed, order: "scanline" });
      expect(placesOf(view, "floor").length).toBeGreaterThan(100);
    }
  });
});

describe("mirror", () => {
  test.each([
    ["symmetry letters", pipes, 21],
    ["rotate", pipesWith(() => ({ rotate: true })), 21],
    ["rotate and flip", pipesWith(() => ({ rotate: true, flip: true })), 20],
  ])("turns tiles with %s into their mirror images", (_, model, size) => {
    const map = viewSolved(model, size, [mirror("x"), mirror("y")]);
    const swapped = (tile, a, b) =>
      openSides(tile)
        .map((side) => (side === a ? b : side === b ? a : side))
        .sort();
    for (let y = 0; y < size; y++) {
      for (let x = 0; x < size; x++) {
        expect(openSides(map.get(size - 1 - x, y))).toEqual(swapped(map.get(x, y), "east", "west"));
        expect(openSides(map.get(x, size - 1 - y))).toEqual(swapped(map.get(x, y), "north", "south"));
      }
    }
  });

  test("pairs name tiles that mirror each other", () => {
    const brackets = tiledModel({ tiles: { "(": { sockets: 0 }, ")": { sockets: 0 }, "-": { sockets: 0 } } });
    const row = viewSolved(brackets, 31, [mirror("x", { pairs: [["(", ")"]] })], { height: 1 }).names;
    expect(row).toContain("(");
    expect(row.toReversed().map((name) => ({ "(": ")", ")": "(" })[name] ?? name)).toEqual(row);
  });

  test("an overlapping model", () => {
    expect(meets(mirror("x"), viewSolved(caves, 64, [mirror("x")]))).toBe(true);
  });
});

describe("weigh", () => {
  test.each([
    ["rows of numbers", [[0, 8]]],
    ["a function", (x) => x / 8],
  ])("%s make a gradient", (_, factor) => {
    const walls = placesOf(viewSolved(dungeon, 64, [weigh("wall", factor)]), "wall");
    expect(walls.filter(({ x }) => x === 0)).toEqual([]);
    expect(mean(walls.map(({ x }) => x))).toBeGreaterThan(35);
  });

  test("an area lies where it should on a map that is solved in bands", () => {
    const area = { x: 5, y: 3000, width: 100, height: 100 };
    const { map } = solve(dungeon, { width: 150, height: 4000, seed: 1, constraints: [weigh("wall", 0, area)] });
    const hasWall = (y) => Array.from({ length: 100 }, (_, x) => map.get(x + 5, y).name).includes("wall");
    expect([2999, 3000, 3099, 3100].map(hasWall)).toEqual([true, false, false, true]);
  });
});

describe("context-sensitive weights", () => {
  function pairShares(names, width) {
    const shares = new Map();
    const pairs = [...names.keys()].flatMap((at) => [
      ...((at + 1) % width ? [`${names[at]} | ${names[at + 1]}`] : []),
      ...(at + width < names.length ? [`${names[at]} / ${names[at + width]}`] : []),
    ]);
    for (const pair of pairs) shares.set(pair, (shares.get(pair) ?? 0) + 1 / pairs.length);
    return shares;
  }
  /** Kullback-Leibler, of maps from the sample. */
  function divergence(sample, model) {
    const pixels = new Uint32Array(sample.data.slice().buffer);
    const colors = Array.from(pixels, (pixel) => "#" + Buffer.from(Uint32Array.of(pixel).buffer).toString("hex"));
    const wanted = pairShares(colors, sample.width);
    return mean(
      [0, 1, 2].map((seed) => {
        const found = pairShares(viewSolved(model, 48, [], { seed }).names, 48);
        return [...found].reduce((sum, [pair, share]) => sum + share * Math.log(share / wanted.get(pair)), 0);
      }),
    );
  }

  test.each(["islands", "caves", "town", "dungeon"])(
    "at least halve the divergence of pairs from the sample: %s",
    (name) => {
      const { sample } = examples[name];
      const [plain, sensitive] = [false, true].map((contextSensitive) =>
        divergence(sample, adjacentModel(sample, { contextSensitive })),
      );
      expect(sensitive).toBeLessThan(plain / 2);
    },
  );

  test("work on an overlapping model, with a count", () => {
    const model = overlappingModel(examples.caves.sample, { symmetry: 2, contextSensitive: true });
    expect(placesOf(viewSolved(model, 48, [count(VIOLET, 3)], { periodic: true }), VIOLET)).toHaveLength(3);
  });
});

test("a custom rule can limit other places", () => {
  const guarded = custom("guarded", (draft, { x, y }) => {
    if (draft.get(x, y)?.name === "monster") draft.only("wall", { x: x + 1, y });
  });
  const view = viewSolved(dungeon, 40, [guarded]);
  const monsters = placesOf(view, "monster").filter(({ x }) => x < 39);
  expect(monsters.length).toBeGreaterThan(20);
  expect(monsters.every(({ x, y }) => view.get(x + 1, y).name === "wall")).toBe(true);
});

test("stepping gives the same map as solve", () => {
  const constraints = [connected("floor"), count("monster", 9), minDistance("monster", 5), maxRun("wall", 4)];
  const options = { width: 30, height: 30, seed: 3, constraints };
  const solver = new Solver(dungeon, options);
  while (!solver.step(37)) solver.cell(0, 0);
  expect(solver.result.map.cells).toEqual(solve(dungeon, options).map.cells);
});

test("a fallback tile does not stand in for a broken constraint", () => {
  const constraints = [count("boss", 2), minDistance("boss", 20)];
  expect(solve(dungeon, { width: 4, height: 4, seed: 1, constraints, fallback: "wall" }).status).toBe("impossible");
});

describe("impossible", () => {
  test.each([10, 600])("names the cell, the pins and what each leaves there, on a map of %i", (size) => {
    const constraints = [pin("L", { x: 4, y: 4 }), pin("S", { x: 5, y: 4 }), count("S", { min: 1 })];
    const { status, reason } = solve(adjacentModel(["LLCSS", "LLCSS"]), { width: size, height: size, constraints });
    expect(status).toBe("impossible");
    expect(reason).toMatch(/^no tile fits at \d+,\d+: pin\("L" at 4,4\) and pin\("S" at 5,4\) cannot hold together/);
    expect(reason).toMatch(/pin\("L" at 4,4\) leaves only .*"L".* there; pin\("S" at 5,4\) leaves only .*"S"/);
  });

  test("names only the constraints that matter", () => {
    const wall = ban("L", { x: 5, y: 0, width: 1, height: 12 });
    const constraints = [
      count("S", { max: 100 }),
      pin("L", { x: 0, y: 0 }),
      wall,
      pin("L", { x: 11, y: 3 }),
      connected("L"),
    ];
    const { status, reason } = solve(shore, { width: 12, height: 12, constraints });
    expect(status).toBe("impossible");
    expect(reason).toContain(
      'pin("L" at 0,0) and ban("L" in 1×12 at 5,0) and pin("L" at 11,3) and connected("L") cannot',
    );
  });

  test.each([20, 600])("a count that is too high, on a map of %i", (size) => {
    const { status, reason } = solve(shore, { width: size, height: size, constraints: [count("S", { min: 1e6 })] });
    expect([status, reason]).toEqual(["impossible", expect.stringContaining('count("S", at least 1000000)')]);
  });

  test("a count that is met early, by tiles that all have to go again", () => {
    // Odd and even tiles alternate, so no row of them closes around a map of odd width.
    const [odd, even] = [
      ["a", "b"],
      ["c", "d"],
    ];
    const all = [...odd, ...even, "grass"];
    const pairs = (ones, others, side) => ones.flatMap((one) => others.map((other) => [one, other, side]));
    const model = tiledModel({
      tiles: Object.fromEntries(all.map((name) => [name, {}])),
      rules: [
        ...pairs(odd, even, "east"),
        ...pairs(even, odd, "east"),
        ["grass", "grass", "east"],
        ...pairs(all, all, "south"),
      ],
    });
    const options = { width: 15, height: 3, periodic: true, constraints: [count(odd, { min: 1 })] };
    for (let seed = 1; seed <= 12; seed++) expect(solve(model, { ...options, seed }).status).toBe("impossible");
  });
});

test.each([
  [count("wall"), "needs a number"],
  [count("wall", { min: 3, max: 2 }), "the max of count must be a whole number of at least 3"],
  [count("wall", { most: 2 }), 'unknown key "most"'],
  [connected({ floor: ["up"] }), 'a side of "floor" in connected must be one of'],
  [connected("floor", { points: [{ x: 9, y: 0 }] }), "outside the map"],
  [minDistance("dragon", 2), 'unknown tile "dragon"'],
  [maxRun("wall", 0), "at least 1"],
  [mirror("z"), "the axis of mirror"],
  [weigh("wall", [[1], [1, 2]]), "all of one length"],
  [weigh("wall", () => -1), "finite number of at least 0"],
  [custom("rule"), "a name and a function"],
])("bad input is named: %#", (constraint, message) => {
  expect(() => solve(dungeon, { width: 4, height: 4, constraints: [constraint] })).toThrow(message);
});
