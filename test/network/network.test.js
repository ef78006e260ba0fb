import { describe, expect, test } from "vitest";
import { connected, count, keep, minDistance, network, only, pin, prefer, share, solve } from "tilewave";
import { overlappingModel, tiledModel, verify, weigh, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { meets, pointOf, sidesOf, viewOf } from "../constraints/checker.js";
import { faultsOf } from "../support/checker.js";

const SEEDS = [1, 2, 3];
const square = (side) => ({ width: side, height: side });
const isNamed = (tile, word) => tile.name === word || tile.tags?.includes(word);
const placesOf = (map, word) => [...map.cells.keys()].filter((cell) => isNamed(map.tiles[map.cells[cell]], word));
const pointsOf = (map, word) => placesOf(map, word).map((cell) => pointOf(map, cell));
const namesOf = ({ tiles }, word) => tiles.filter((tile) => isNamed(tile, word)).map(({ name }) => name);

/** Land tiles may all touch. The sea touches only sand and rivers. */
function plains(topology = "square", roadWeight = 0) {
  const land = ["sand", "grass", "swamp", "town", "spring", "road", "river", "bridge"];
  const pairs = [...["sea", "sand", "river"].map((b) => ["sea", b]), ...land.flatMap((a) => land.map((b) => [a, b]))];
  const weights = { sea: 1e-9, sand: 1e-6, grass: 1, road: roadWeight };
  return tiledModel({
    topology,
    tiles: Object.fromEntries(["sea", ...land].map((name) => [name, { weight: weights[name] ?? 0 }])),
    rules: pairs.flatMap((pair) => sidesOf(topology).map((side) => [...pair, side])),
  });
}

/** Solves, and checks the rules and each network with the tests' own checkers. */
function laid(model, options) {
  const { status, reason, map } = solve(model, options);
  expect(status, reason).toBe("solved");
  expect(verify(model, map, options)).toEqual([]);
  expect(faultsOf(model, map, { ...options, constraints: [] })).toEqual([]);
  const view = viewOf(map, options);
  const named = (stops) => stops && [stops].flat().flatMap((stop) => (stop.x >= 0 ? stop : namesOf(model, stop)));
  for (const { kind, paths, between, from, to } of options.constraints.filter(({ kind }) => kind === "network")) {
    const names = named(paths.straight ? Object.keys(paths) : paths);
    expect(meets({ kind, paths: names, from: named(between ?? from), to: named(to) }, view)).toBe(true);
  }
  return map;
}

const [WEST, EAST] = [5, 55].map((x) => ({ x, y: 30 }));
const twoTowns = [pin("town", WEST), pin("town", EAST)];
const roads = (options) => network("road", { between: "town", ...options });

const PIECES = { straight: ["north", "south"], bend: ["north", "east"], town: ["south"] };
/** A road can end only in a town. */
function lanes(pieces = PIECES) {
  const socketsOf = (open) => Object.fromEntries(sidesOf("square").map((side) => [side, +open.includes(side)]));
  const weights = { straight: 0.1, bend: 0.01 };
  const piece = ([name, open]) => [name, { rotate: true, weight: weights[name] ?? 0, sockets: socketsOf(open) }];
  return tiledModel({
    tiles: { grass: { weight: 30, sockets: 0 }, ...Object.fromEntries(Object.entries(pieces).map(piece)) },
  });
}

describe("network", () => {
  test.each([
    ["square", square(61)],
    ["hex", square(61)],
    ["eight", square(61)],
    ["cube", { ...square(61), depth: 2 }],
  ])("joins two towns by a short way that winds, on %s", (topology, size) => {
    for (const seed of SEEDS) {
      const road = pointsOf(laid(plains(topology), { ...size, seed, constraints: [...twoTowns, roads()] }), "road");
      expect(road.length).toBeLessThan(90);
      expect(new Set(road.map(({ y }) => y)).size).toBeGreaterThan(2);
    }
  });

  test("takes the short way across an edge that wraps, and joins points", () => {
    const constraints = [network("road", { between: [WEST, EAST] })];
    const road = pointsOf(laid(plains(), { ...square(61), periodic: true, seed: 1, constraints }), "road");
    expect(road.length).toBeLessThan(25);
    for (const at of [WEST, EAST]) expect(road).toContainEqual({ ...at, z: 0 });
  });

  test("lays no other paths, unless strays are wanted", () => {
    const lengthWith = (strays) =>
      placesOf(
        laid(plains("square", 0.2), { ...square(61), seed: 1, constraints: [...twoTowns, roads({ strays })] }),
        "road",
      ).length;
    expect(lengthWith(false)).toBeLessThan(90);
    expect(lengthWith(true)).toBeGreaterThan(400);
  });

  test("goes around what it should avoid, and out of its way for what it should favor", () => {
    const roadWith = (area, options) => {
      const swamp = prefer(Array(area.height).fill(Array(area.width).fill("swamp")), { x: area.x, y: area.y });
      return pointsOf(
        laid(plains(), { ...square(61), seed: 1, constraints: [...twoTowns, swamp, roads(options)] }),
        "road",
      );
    };
    const [between, beside] = [
      { x: 20, y: 10, width: 20, height: 41 },
      { x: 0, y: 36, width: 61, height: 3 },
    ];
    const inside = ({ x, y, width, height }, road) =>
      road.filter((at) => at.x >= x && at.x < x + width && at.y >= y && at.y < y + height).length;
    expect(inside(between, roadWith(between))).toBeGreaterThan(15);
    expect(inside(between, roadWith(between, { avoid: "swamp" }))).toBe(0);
    expect(inside(beside, roadWith(beside, { favor: "swamp" }))).toBeGreaterThan(inside(beside, roadWith(beside)) + 15);
  });

  const seas = [0, 59].map((x) => only("sea", { x, y: 0, width: 2, height: 61 }));
  const dry = only(["sand", "grass", "town", "spring", "road", "river", "bridge"], {
    x: 2,
    y: 0,
    width: 57,
    height: 61,
  });
  const rivers = (options) => network(["river", "bridge"], { from: "spring", to: "sea", ...options });

  test("leads a river to the nearest sea, or down a field", () => {
    const riverWith = (options) =>
      pointsOf(
        laid(plains(), {
          ...square(61),
          seed: 1,
          constraints: [...seas, dry, pin("spring", { x: 18, y: 30 }), rivers(options)],
        }),
        "river",
      );
    expect(riverWith().every(({ x }) => x < 25)).toBe(true);
    expect(riverWith({ field: [[1, 0]] }).some(({ x }) => x === 58)).toBe(true);
  });

  test("crosses another network by a tile that both have, and uses that nowhere else", () => {
    const towns = [2, 58].map((y) => pin("town", { x: 30, y }));
    const across = network(["river", "bridge"], { between: [0, 60].map((x) => ({ x, y: 30 })) });
    for (const seed of SEEDS) {
      const constraints = [...towns, across, network(["road", "bridge"], { between: "town" })];
      expect(placesOf(laid(plains(), { ...square(61), seed, constraints }), "bridge").length).toBeOneOf([1, 2]);
    }
  });

  test("names the town on an island that no road can reach", () => {
    const strait = only("sea", { x: 50, y: 0, width: 2, height: 61 });
    const constraints = [...twoTowns, pin("town", { x: 9, y: 9 }), pin("town", { x: 20, y: 50 }), strait, roads()];
    const { status, reason, at } = solve(plains(), { ...square(61), seed: 1, constraints });
    expect([status, at]).toEqual(["impossible", EAST]);
    expect(reason).toMatch(/no path can lead from the "town" at 55,30 to the "town" at/);
  });

  test("joins pinned towns whose tiles each need a road, and adds none", () => {
    const towns = [
      { x: 7, y: 4 },
      { x: 17, y: 9 },
      { x: 18, y: 18 },
    ];
    const constraints = [...towns.map((at) => pin("towns", at)), network("roads", { between: "towns" })];
    for (const seed of SEEDS) {
      const map = laid(examples.overworld.model(), { width: 36, height: 24, seed, constraints });
      expect(pointsOf(map, "towns")).toMatchObject(towns);
    }
  });

  test("plants counted towns where roads can reach them", () => {
    const constraints = [
      only("sea", { x: 44, y: 0, width: 2, height: 61 }),
      count("town", 12),
      minDistance("town", 6),
      roads(),
    ];
    for (const seed of SEEDS) {
      const { status, map, stats } = solve(plains(), { ...square(61), seed, constraints });
      expect([status, stats.restarts]).toEqual(["solved", 0]);
      expect(pointsOf(map, "town").filter(({ x }) => x < 44)).toHaveLength(12);
    }
  });

  test("goes around a piece, and to a town in one", () => {
    const constraints = [
      pin("town", WEST),
      keep([["swamp", "town"]], EAST),
      keep(Array(40).fill(["swamp"]), { x: 30, y: 10 }),
      roads(),
    ];
    expect(placesOf(laid(plains(), { ...square(61), seed: 1, constraints }), "swamp")).toHaveLength(41);
  });

  test.each([
    ["sides", (pieces) => pieces],
    ["names", Object.keys],
  ])("lays roads that can end only in towns, given by %s", (_, pathsOf) => {
    const pieces = { ...PIECES, fork: ["north", "east", "west"] };
    for (const towns of [twoTowns, [count("town", 6)]]) {
      for (const seed of SEEDS) {
        const constraints = [...towns, network(pathsOf(pieces), { between: "town" })];
        const map = laid(lanes(pieces), { ...square(61), seed, outside: "grass", constraints });
        expect(61 ** 2 - placesOf(map, "grass").length).toBeLessThan(40 * placesOf(map, "town").length + 30);
        expect(verify(lanes(pieces), map, { constraints: [connected(pieces)] })).toEqual([]);
      }
    }
  });

  test("keeps a straight between bends where the rules ask for one", () => {
    const constraints = [count("cottage", 8), network("roads", { between: "cottage" })];
    for (const seed of SEEDS) laid(examples.kingdom.model(), { ...square(48), seed, constraints });
  });

  test("joins the houses of a learned village, and keeps them", () => {
    const model = examples.village.model();
    const paths = model.tiles.map(({ name }) => name).filter((name) => /^(road|bridge|paving)/.test(name));
    for (const seed of SEEDS) {
      const map = laid(model, { width: 64, height: 48, seed, constraints: [network(paths, { between: "door" })] });
      expect(placesOf(map, "door").length).toBeGreaterThan(10);
    }
  });

  test("follows the windows of an overlapping model, and clears what its weights would draw", () => {
    const rows = [
      "..............",
      ".T++++........",
      ".....+........",
      ".....+........",
      "..++++++++++T.",
      "..+..+...+....",
      "..+..+...+....",
      "..T..T...T....",
      "..............",
      "..............",
    ];
    const model = overlappingModel(rows, { n: 3, symmetry: 8 });
    for (const seed of SEEDS) {
      const map = laid(model, { ...square(48), seed, constraints: [count("T", 6), network("+", { between: "T" })] });
      expect(placesOf(map, "+").length).toBeLessThan(200);
    }
  });

  test("ends soon where no junction lets a third town join", () => {
    const { status, reason } = solve(lanes(), {
      ...square(24),
      seed: 1,
      constraints: [count("town", 4), network(PIECES, { between: "town" })],
    });
    expect(status).toBe("gave-up");
    expect(reason).toMatch(/no path was found from/);
  });

  test.each(["square", "hex"])("lays a map that is too large to hold at once, on %s", (topology) => {
    const size = { width: 700, height: 800 };
    const constraints = [count("town", 9), minDistance("town", 90), keep([["town"]], { x: 333, y: 401 }), roads()];
    const { status, map } = solve(plains(topology), { ...size, seed: 1, constraints });
    expect(status).toBe("solved");
    expect(verify(plains(topology), map, { constraints })).toEqual([]);
    expect(verify(plains(topology), map, { constraints: [connected(["road", "town"])] })).toEqual([]);
    expect(placesOf(map, "road").length).toBeLessThan(3000);
  });

  test("verify finds a road that is cut, and a river that ends on land", () => {
    const constraints = [...seas, dry, ...twoTowns, pin("spring", { x: 18, y: 9 }), rivers(), roads()];
    const model = plains();
    const map = laid(model, { ...square(61), seed: 1, constraints });
    const grass = map.tiles.findIndex(({ name }) => name === "grass");
    for (const word of ["road", "river"]) map.cells[placesOf(map, word)[5]] = grass;
    expect(verify(model, map, { constraints }).map(({ message }) => message)).toEqual([
      'at 18,9: network(["river", "bridge"], from "spring" to "sea") does not hold: this leads to no outlet',
      'at 55,30: network("road", between "town") does not hold: this is cut off',
    ]);
  });

  test.each([
    [{}, /needs either between, or from and to/],
    [{ from: "town" }, /needs either between, or from and to/],
    [{ between: "town", to: "sea" }, /needs either between, or from and to/],
    [{ between: "twon" }, /between of network.*"twon"/],
    [{ between: [WEST, { x: 99, y: 0 }] }, /99,0 is outside the map/],
    [{ between: "town", avoid: 3 }, /avoid of network takes tile names/],
    [{ between: "town", field: "steep" }, /the field of network/],
    [{ between: "town", via: "sand" }, /via/],
  ])("refuses %j", (options, message) => {
    expect(() => solve(plains(), { ...square(61), constraints: [network("road", options)] })).toThrow(message);
  });

  test("a World refuses it", () => {
    expect(() => new World(plains(), { constraints: [roads()] })).toThrow(/endless, so it cannot take network/);
  });
});

describe("connected", () => {
  test.each([
    ["points", { points: [WEST, EAST], loops: false }],
    ["all paths", undefined],
  ])("lays rare paths by a short way, for %s", (_, options) => {
    const constraints = [...twoTowns, count("town", 2), connected(PIECES, options)];
    for (const seed of SEEDS) {
      const { map } = solve(lanes(), { width: 61, height: 200, seed, outside: "grass", constraints });
      expect(61 * 200 - placesOf(map, "grass").length).toBeLessThan(100);
    }
  });
});

describe("count", () => {
  const terrain = examples.terrain.model();

  test.each([
    ["a share", share("water", 0.6, 40)],
    ["a sketch", prefer([["water", "water", "meadows"]])],
  ])("puts its tiles on the land that %s leaves", (_, wish) => {
    for (const seed of SEEDS) {
      const { map } = solve(terrain, { ...square(96), seed, constraints: [wish, count("cabin", 20)] });
      const { map: bare } = solve(terrain, { ...square(96), seed, constraints: [wish] });
      const cabins = pointsOf(map, "cabin");
      expect(cabins).toHaveLength(20);
      expect(cabins.filter(({ x, y }) => isNamed(bare.get(x, y), "water")).length).toBeLessThan(3);
    }
  });

  test("plants them where weigh asks for them", () => {
    const constraints = [
      share("meadows", 0.9),
      weigh("cabin", 50, { x: 0, y: 0, width: 24, height: 96 }),
      count("cabin", 30),
    ];
    const cabins = pointsOf(solve(terrain, { ...square(96), seed: 1, constraints }).map, "cabin");
    expect(cabins.filter(({ x }) => x < 24).length).toBeGreaterThan(23);
  });

  test("counts as it goes where its tiles cannot be planted one by one", () => {
    const constraints = [share("grass", 0.9), count("town", 2)];
    const options = { ...square(24), seed: 1, outside: "grass", constraints };
    expect(verify(lanes(), solve(lanes(), options).map, options)).toEqual([]);
  });
});
