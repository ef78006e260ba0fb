import { describe, expect, test } from "vitest";
import * as tilewave from "tilewave";
import { picture, samePicture } from "../support/files.js";
import { cellsOf, indexOf } from "./checker.js";

const { adjacentModel, analyze, connected, count, inpaint, keep, mask, mirror, only, overlappingModel, pin, weigh } =
  tilewave;
const { placements, solve, Solver, tiledModel, toImage, verify } = tilewave;

const around = (north, east = north, south = north, west = east) => ({ north, east, south, west });
const STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
const size = { width: 14, height: 12, seed: 1 };
const named = (map, wanted) => placements(map).filter(({ name }) => name === wanted);
const tileAt = (map, x, y) => map.tiles[map.cells[indexOf(map, { x, y, z: 0 })]];

const ROADS = {
  grass: { weight: 4, sockets: "grass" },
  road: { rotate: true, tags: ["way"], sockets: around("road", "grass") },
  bend: { rotate: true, tags: ["way"], sockets: around("road", "road", "grass", "grass") },
};
const HOUSE = {
  size: { width: 3, height: 2 },
  rotate: true,
  flip: true,
  sockets: "grass",
  parts: [{ x: 0, y: 1, sockets: { south: "road" }, tags: ["door", "way"] }],
};
const village = tiledModel({ tiles: { ...ROADS, house: HOUSE } });

test("a part's sockets and tags turn and flip with its module", () => {
  const seen = new Set();
  for (let seed = 0; seed < 10; seed++) {
    const { map } = solve(village, { ...size, seed, outside: "grass" });
    for (const { x, y, rotation, flipped } of named(map, "house")) {
      const corners = {
        0: [
          [0, 1],
          [2, 1],
        ],
        90: [
          [0, 0],
          [0, 2],
        ],
        180: [
          [2, 0],
          [0, 0],
        ],
        270: [
          [1, 2],
          [1, 0],
        ],
      };
      const [dx, dy] = corners[rotation][+flipped];
      const [outX, outY] = STEPS[(2 + rotation / 90) % 4];
      expect(map.get(x + dx, y + dy).tags).toContain("door");
      expect(map.get(x + dx + outX, y + dy + outY).tags).toContain("way");
      seen.add(`${rotation} ${flipped}`);
    }
  }
  expect(seen.size).toBe(8);
});

test("a module's picture is one image, which turns with it", () => {
  const image = picture("rrgb", "kwgg");
  const turned = picture("kr", "wr", "gg", "gb");
  const drawn = (more, width, height) =>
    toImage(
      solve(tiledModel({ tiles: { a: { size: { width: 2 }, image, rotate: true, ...more } } }), {
        width,
        height,
        seed: 1,
      }).map,
    );
  const weightless = (...rotations) => rotations.map((rotation) => ({ rotation, weight: 0 }));
  expect(samePicture(drawn({ variants: weightless(180) }, 2, 1), image)).toBe(true);
  expect(samePicture(drawn({ variants: weightless(270) }, 1, 2), turned)).toBe(true);
  const own = picture("bb", "bb", "rk", "kr");
  expect(samePicture(drawn({ variants: [...weightless(270), { rotation: 90, image: own }] }, 1, 2), own)).toBe(true);
});

test.each([
  {
    rules: [
      ["a", "b", "east"],
      ["b", "b", "south"],
    ],
  },
  { tiles: { a: { size: { width: 2, height: 2 }, neighbors: { east: ["b"] } }, b: { neighbors: { south: ["b"] } } } },
  {
    matchEdges: true,
    tiles: {
      a: { size: { width: 2, height: 2 }, image: picture("rrrg", "rrrg", "rrrg", "rrrg") },
      b: { image: picture("gb", "gb") },
    },
  },
])("every way to write rules holds on a module's outer faces: %#", (options) => {
  const model = tiledModel({ tiles: { a: { size: { width: 2, height: 2 } }, b: {} }, ...options });
  const { map } = solve(model, { width: 3, height: 2, seed: 1 });
  expect(placements(map).map(({ name }) => name)).toEqual(["a", "b", "b"]);
});

test("a module weighs as one tile", () => {
  const tiles = {
    ground: { weight: 200, sockets: 0 },
    small: { sockets: 0 },
    large: { size: { width: 2, height: 2 }, sockets: 0 },
  };
  const ratio = (constraints) => {
    const { map } = solve(tiledModel({ tiles }), { width: 300, height: 300, seed: 1, constraints });
    return named(map, "large").length / named(map, "small").length;
  };
  expect(ratio([])).toBeCloseTo(1, 0);
  expect(ratio([weigh("large", 3)]) / 3).toBeCloseTo(1, 0);
});

test("a tag on some cells counts and pins those cells", () => {
  const constraints = [count("door", 3), pin("door", { x: 6, y: 6 })];
  const { map } = solve(village, { ...size, constraints });
  expect(named(map, "house")).toHaveLength(3);
  expect(map.get(6, 6).tags).toContain("door");
});

test("mirror turns a module into its mirror image, door and all", () => {
  const { map } = solve(village, { ...size, constraints: [mirror("x"), count("house", { min: 2 })] });
  const doors = cellsOf(map).filter(({ x, y }) => map.get(x, y).tags?.includes("door"));
  expect(doors.length).toBeGreaterThan(1);
  for (const { x, y } of doors) expect(map.get(map.width - 1 - x, y).tags).toContain("door");
});

describe("connected", () => {
  const model = tiledModel({
    tiles: { rock: { sockets: 0 }, hall: { size: { width: 3, height: 2 }, sockets: 0 }, path: { sockets: 0 } },
  });

  test("sees no loop inside a module", () => {
    const options = { ...size, constraints: [connected(["hall", "path"], { loops: false }), count("hall", 4)] };
    const { map } = solve(model, options);
    const open = placements(map).filter(({ name }) => name !== "rock");
    const ownerOf = (x, y) => open.find((p) => x >= p.x && x < p.x + p.width && y >= p.y && y < p.y + p.height);
    const touches = cellsOf(map)
      .flatMap(({ x, y }) => [
        [ownerOf(x, y), ownerOf(x + 1, y)],
        [ownerOf(x, y), ownerOf(x, y + 1)],
      ])
      .filter(([a, b]) => a && b && a !== b);
    const reached = new Set([open[0]]);
    for (const from of reached)
      for (const pair of touches) if (pair.includes(from)) pair.forEach((to) => reached.add(to));
    expect([reached.size, touches.length]).toEqual([open.length, open.length - 1]);
  });

  test("leads through a module from one of its sides to another", () => {
    const through = (sides) =>
      solve(model, {
        width: 5,
        height: 2,
        constraints: [
          pin("hall", { x: 1, y: 0 }),
          connected(
            { hall: sides, path: ["east", "west"] },
            {
              points: [
                { x: 0, y: 0 },
                { x: 4, y: 1 },
              ],
            },
          ),
        ],
      }).status;
    expect([through(["east", "west"]), through(["west"])]).toEqual(["solved", "impossible"]);
  });
});

describe("a prefab", () => {
  const yard = {
    map: [
      ["wall", "road", "wall"],
      ["wall", "bend", "road@90"],
    ],
    rotate: true,
    weight: 3,
  };
  const tiles = { ...ROADS, wall: { weight: 0, color: "#123", sockets: "grass" } };
  const model = tiledModel({ tiles: { yard, ...tiles }, exclude: [["yard", "yard"]] });
  const { map } = solve(model, { ...size, width: 30, outside: "grass" });

  test("fits as the tiles that are drawn in it do", () => {
    const spelt = map.tiles.map((tile) => tile.part?.tile ?? tile);
    expect(new Set(named(map, "yard").map(({ rotation }) => rotation)).size).toBe(4);
    expect(verify(tiledModel({ tiles }), { ...map, tiles: spelt }, { outside: "grass" })).toEqual([]);
  });

  test("has their looks and words, and rules of its own", () => {
    const walls = map.tiles.filter(({ part }) => part?.tile.name === "wall");
    expect(new Set(walls.map(({ color, tags }) => `${color} ${tags}`))).toEqual(new Set(["#112233ff wall"]));
    expect(verify(model, map, { constraints: [count("wall", 3 * named(map, "yard").length)] })).toEqual([]);
    for (const { x, y, width } of named(map, "yard")) expect(tileAt(map, x + width, y)?.name).not.toBe("yard");
  });

  test("joins paths as they do", () => {
    const ring = connected({ road: ["north", "south"], bend: ["north", "east"] }, { deadEnds: false });
    const options = {
      width: 7,
      height: 7,
      seed: 2,
      outside: "grass",
      constraints: [ring, pin("yard", { x: 2, y: 2 })],
    };
    expect(solve(model, options).status).toBe("solved");
  });
});

describe("outside", () => {
  const roads = tiledModel({ tiles: { ...ROADS, sea: { weight: 0, sockets: "sea" } } });
  const exits = (map) =>
    cellsOf(map).flatMap(({ x, y }) => {
      const { name, rotation } = map.get(x, y);
      const sides = { road: [0, 2], bend: [0, 1] }[name] ?? [];
      return sides
        .map((side) => (side + rotation / 90) % 4)
        .filter((side) => !tileAt(map, x + STEPS[side][0], y + STEPS[side][1])?.name);
    });

  test("keeps roads on the map, and verify checks it", () => {
    const free = solve(roads, size).map;
    expect(verify(roads, free, { outside: "grass" })).toHaveLength(exits(free).length);
    expect(exits(free)).not.toEqual([]);
    expect(exits(solve(roads, { ...size, outside: "grass" }).map)).toEqual([]);
  });

  test("holds at a mask, and for single edges", () => {
    const constraints = [mask((x, y) => Math.hypot(x - 7, y - 6) < 6)];
    expect(exits(solve(roads, { ...size, constraints, outside: "grass" }).map)).toEqual([]);
    const outside = { sides: "grass", east: ["grass", "way"] };
    expect(new Set(exits(solve(roads, { ...size, height: 40, outside }).map))).toEqual(new Set([1]));
  });

  test("leaves alone the edges that meet", () => {
    const { map } = solve(roads, { ...size, height: 40, periodic: { x: true }, outside: "grass" });
    expect(new Set(exits(map))).toEqual(new Set([1, 3]));
  });

  test("names itself where it cannot hold", () =>
    expect(solve(roads, { ...size, outside: { north: "sea", south: "grass" } })).toMatchObject({
      status: "impossible",
      reason: expect.stringContaining("outside"),
    }));

  test.each(["square", "hex", "eight", "cube"])("is the same as a ring of that tile around a %s map", (topology) => {
    const tiles = { a: { sockets: 1 }, b: { sockets: 1 }, c: { sockets: 1 } };
    const model = tiledModel({
      topology,
      tiles,
      exclude: [
        ["a", "b", "east"],
        ["a", "c", topology === "hex" ? "northwest" : "north"],
        ...(topology === "eight" ? [["a", "c", "southwest"]] : []),
      ],
    });
    for (let seed = 0; seed < 20; seed++) {
      const { map } = solve(model, { width: 3, height: 3, seed, outside: seed % 2 ? "a" : undefined });
      const ringed = { ...map, width: 7, height: 7 };
      ringed.cells = Uint8Array.from(
        cellsOf(ringed),
        ({ x, y }) => map.cells[indexOf(map, { x: x - 2, y: y - 2, z: 0 })] ?? 0,
      );
      const faults = verify(model, map, { outside: "a" });
      expect(faults).toHaveLength(verify(model, ringed).length);
      if (seed % 2) expect(faults).toEqual([]);
    }
  });

  test("works with models of samples", () => {
    const sample = ["~~~~~", "~...~", "~.#.~", "~...~", "~~~~~"];
    for (const model of [adjacentModel(sample), overlappingModel(sample, { n: 2 })]) {
      const { map } = solve(model, { ...size, outside: "~", constraints: [weigh("#", 50)] });
      const peaks = named(map, "#");
      expect(peaks).not.toEqual([]);
      expect(peaks.filter(({ x, y }) => x % 13 === 0 || y % 11 === 0)).toEqual([]);
    }
  });
});

describe("a cut module", () => {
  const model = tiledModel({ tiles: { ground: { sockets: 0 }, hall: { size: { width: 2 }, sockets: 0 } } });
  const mapOf = (...cells) => ({
    width: cells.length,
    height: 1,
    depth: 1,
    cells: Uint8Array.from(cells),
    tiles: model.tiles,
    topology: "square",
  });
  const places = (violations) => violations.filter(({ message }) => /whole/.test(message)).map(({ at }) => at.x);

  test("is found by verify, unless the map is cropped or wraps there", () => {
    expect(places(verify(model, mapOf(2, 0, 1)))).toEqual([2, 0]);
    expect(places(verify(model, mapOf(0, 1, 0)))).toEqual([1]);
    expect(verify(model, mapOf(2, 0, 1), { cropped: true })).toEqual([]);
    expect(verify(model, mapOf(2, 0, 1), { periodic: { x: true } })).toEqual([]);
  });

  test("is refused in a piece", () => {
    const along = (constraint) => solve(model, { width: 3, height: 1, constraints: [constraint] });
    expect(() => along(inpaint(mapOf(0, 1, 0)))).toThrow("the map of inpaint has a broken module at 1,0");
    expect(along(keep(mapOf(1), { x: 2, y: 0 })).status).toBe("impossible");
    expect(along(pin("hall", { x: 2, y: 0 })).reason).toContain("modules");
  });

  test("is never offered by a Solver", () => {
    const solver = new Solver(model, { width: 4, height: 1, seed: 1 });
    expect(solver.set("hall", { x: 3, y: 0 })).toBe(false);
    expect(solver.set("hall", { x: 1, y: 0 })).toBe(true);
    expect([...solver.finish().map.cells]).toEqual([0, 1, 2, 0]);
  });

  test("is not made by only", () => {
    const constraints = [only("hall", { x: 2, y: 0, width: 1, height: 1 })];
    expect([...solve(model, { width: 3, height: 1, constraints }).map.cells]).toEqual([0, 1, 2]);
  });
});

test("analyze speaks of a module once, and knows that it needs room", () => {
  const tower = { size: { width: 2, height: 2, depth: 3 }, sockets: 0 };
  const findings = (topology, tile, depth) =>
    analyze(tiledModel({ topology, tiles: { ground: { sockets: 0 }, tile } }), { depth }).findings;
  expect(findings("square", { size: { width: 2, height: 2 }, sockets: around(0, 0, "none") })).toMatchObject([
    { name: "tile", appears: "near-edge", emptySides: ["south"] },
  ]);
  expect(findings("cube", tower, 2)).toMatchObject([{ name: "tile", appears: "never" }]);
  expect(findings("cube", tower, 8)).toEqual([]);
});

const WIDE = { size: { width: 2 } };
test.each([
  [{ topology: "hex", tiles: { a: WIDE } }, 'modules need square cells, not the topology "hex"'],
  [{ topology: { sides: { to: "from" } }, tiles: { a: WIDE } }, 'not the topology "graph"'],
  [{ tiles: { a: { size: { depth: 2 } } } }, "only a cube model has layers"],
  [{ tiles: { a: { size: [2, 2] } } }, 'the size of tile "a" must be an object'],
  [{ tiles: { a: { size: { width: 0 } } } }, 'the width of tile "a" must be a whole number'],
  [{ tiles: { a: { size: { width: 33, height: 32 } } } }, "past the limit of 1024 cells"],
  [{ tiles: { a: { ...WIDE, parts: [{ x: 2 }] } } }, 'the x of a part of tile "a" must be a whole number from 0 to 1'],
  [{ tiles: { a: { ...WIDE, image: picture("rgb") } } }, "does not divide into 2×1 cells"],
  [{ tiles: { a: { ...WIDE, map: ["b"] }, b: {} } }, "leave out size"],
  [{ tiles: { a: { map: ["bc"] }, b: {} } }, 'the map of tile "a" names the tile "c"'],
  [{ tiles: { a: { map: [["b", ""]] }, b: {} } }, "has a hole"],
  [{ tiles: { a: { map: ["b"] }, b: WIDE } }, '"b", which is a module'],
  [{ tiles: { a: { map: ["b"], rotate: true }, b: { rotate: false } } }, 'needs tile "b" turned 90°'],
])("a bad module is refused: %#", (options, message) => expect(() => tiledModel(options)).toThrow(message));

test.each([
  [() => solve(village, { ...size, fallback: "house" }), 'not the module "house"'],
  [() => solve(village, { ...size, outside: "sea" }), 'outside names the unknown tile or tag "sea"'],
  [() => solve(village, { ...size, outside: { up: "grass" } }), 'outside has the unknown key "up"'],
  [() => solve(village, { ...size, constraints: [mirror("x", { pairs: [["house", "grass"]] })] }), "no image of"],
  [() => overlappingModel(solve(village, size).map), "use learn"],
])("a bad use of modules is refused: %#", (call, message) => expect(call).toThrow(message));
