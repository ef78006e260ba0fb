import { describe, expect, test } from "vitest";
import * as tilewave from "tilewave";
import { examples } from "tilewave/gallery";
import { WorldPool } from "tilewave/workers";

const { adjacentModel, learn, overlappingModel, solve, Solver, tiledModel, toImage, verify, World } = tilewave;
const { ban, border, connected, count, custom, maxRun, minDistance, mirror, only, pin, weigh } = tilewave;

const TILES = {
  grass: { weight: 6, sockets: 0, tags: ["land"] },
  sand: { sockets: 0, tags: ["land", "dry"] },
  sea: { sockets: 0, tags: ["water"] },
  lake: { sockets: 0, tags: ["water"], rotate: true },
};
const model = tiledModel({ tiles: TILES });
const size = { width: 10, height: 8, seed: 3 };
const corner = { x: 0, y: 0 };
const namesIn = (map) => Array.from(map.cells, (tile) => map.tiles[tile].name);

describe("a tag gives the same map as the names of its tiles", () => {
  test.each(
    Object.entries({
      only: (water) => only(water, { ...corner, width: 3, height: 3 }),
      ban: (water) => ban(water),
      pin: (water) => pin(water, corner),
      border: (water) => border(water),
      count: (water) => count(water, 7),
      connected: (water) => connected(water),
      "connected by sides": (water) =>
        connected(Object.fromEntries([water].flat().map((word) => [word, ["east", "west"]]))),
      minDistance: (water) => minDistance("sand", 3, { from: water }),
      maxRun: (water) => maxRun(water, 1),
      weigh: (water) => weigh(water, 9),
      custom: (water) => custom("dry diagonal", (draft, at) => void (at.x === at.y && draft.ban(water, at))),
    }),
  )("in %s", (_, make) => {
    const options = { ...size, constraints: [make("water")] };
    const { map } = solve(model, options);
    expect(map.cells).toEqual(solve(model, { ...size, constraints: [make(["sea", "lake"])] }).map.cells);
    expect(map.cells).not.toEqual(solve(model, size).map.cells);
    expect(verify(model, map, options)).toEqual([]);
  });

  test("in a world, and on its workers", async () => {
    const area = { x: -20, y: 5, width: 70, height: 20 };
    const optionsOf = (water, land) => ({ seed: 1, background: land, constraints: [maxRun(water, 2)] });
    const { cells } = new World(model, optionsOf(["sea", "lake"], ["grass", "sand"])).region(area);
    expect(new World(model, optionsOf("water", "land")).region(area).cells).toEqual(cells);
    const pool = new WorldPool(model, { ...optionsOf("water", "land"), workers: 1 });
    expect((await pool.region(area).finally(() => pool.close())).cells).toEqual(cells);
  });

  test("in Solver.set", () => {
    const solver = new Solver(model, size);
    expect(solver.set("water", corner)).toBe(true);
    expect(solver.set("land", corner)).toBe(false);
    expect(solver.finish().map.get(0, 0).tags).toEqual(["water"]);
  });

  test("in rules, lists, exclusions and subsets", () => {
    const tiles = { a: { tags: ["t"], rotate: true }, b: { tags: ["t"] }, c: { neighbors: { south: ["t"] } }, d: {} };
    const short = tiledModel({
      tiles,
      rules: [
        ["t", "t", "east"],
        ["t", "d", "east"],
      ],
      exclude: [["t", "b"]],
      subset: ["t", "c"],
    });
    const long = tiledModel({
      tiles: { ...tiles, c: { neighbors: { south: ["a", "b"] } } },
      rules: ["aa", "ab", "ba", "bb"].map((pair) => [...pair, "east"]),
      exclude: [
        ["a", "b"],
        ["b", "b"],
      ],
      subset: ["a", "b", "c"],
    });
    expect(short).toEqual(long);
  });
});

test("a word that is a name and a tag stands for both, but { name } and fallback for the tile", () => {
  const tiles = { bend: { tags: ["road"] }, road: { neighbors: { south: ["grass"] } }, grass: {} };
  const east = (ref) => [...tiledModel({ tiles, rules: [["grass", ref, "east"]] }).rules[1].allowed];
  expect([east("road"), east({ name: "road" })]).toEqual([[0, 1], [1]]);
  expect([...tiledModel({ tiles }).rules[0].allowed]).toEqual([1]);

  const free = tiledModel({
    tiles: { bend: { tags: ["road"], sockets: 0 }, road: { sockets: 0 }, grass: { sockets: 0 } },
  });
  expect(new Set(namesIn(solve(free, { ...size, constraints: [ban("road")] }).map))).toEqual(new Set(["grass"]));

  const checkers = adjacentModel(["XO", "OX"], { tags: { O: "X", mark: ["O", "X"] } });
  const patchOf = (fallback) => {
    const { map, patched } = solve(checkers, { ...size, width: 5, periodic: true, fallback });
    return map.get(patched[0].x, patched[0].y).name;
  };
  expect([patchOf("O"), patchOf("mark")]).toEqual(["O", "X"]);
});

test("mirror pairs the tiles of two tags in order", () => {
  const brackets = adjacentModel(["([)]([])()[]", "[(])[()][]()"], {
    symmetry: 8,
    tags: { open: ["(", "["], shut: [")", "]"] },
  });
  const { map } = solve(brackets, { ...size, constraints: [mirror("x", { pairs: [["open", "shut"]] })] });
  expect(
    verify(brackets, map, {
      constraints: [
        mirror("x", {
          pairs: [
            ["(", ")"],
            ["[", "]"],
          ],
        }),
      ],
    }),
  ).toEqual([]);
  expect(() => solve(brackets, { ...size, constraints: [mirror("x", { pairs: [["open", ")"]] })] })).toThrow(
    'cannot pair ["(", "["] with [")"]',
  );
});

test.each([learn, adjacentModel, overlappingModel])("%o tags the tiles of a sample", (make) => {
  const tags = JSON.parse('{ "water": ["~", "w"], "__proto__": "w" }');
  const tagged = make(["..~w", ".~ww", "..~~"], { tags });
  expect(tagged.tiles.map(({ tags }) => tags)).toEqual([undefined, ["water"], ["water", "__proto__"]]);
  expect(() => make(["..~w", ".~ww", "..~~"], { tags: { water: "W" } })).toThrow(
    'the tag "water" names the unknown tile "W"',
  );
});

test("a map that is a sample keeps its tags, and may get more by them", () => {
  const { tiles } = learn(solve(model, size).map, { tags: { wet: "water" } });
  expect(tiles.find(({ name }) => name === "lake").tags).toEqual(["water", "wet"]);
});

test("weights and colors take tags", () => {
  const shore = adjacentModel(["..~w"], { tags: { water: ["~", "w"] }, weights: { water: 5 } });
  expect([...shore.weights]).toEqual([2, 5, 5]);
  const map = { width: 2, height: 1, depth: 1, cells: Uint8Array.of(1, 2), tiles: shore.tiles, topology: "square" };
  expect([...toImage(map, { colors: { water: "#00f", w: "#f00" } }).data]).toEqual([0, 0, 255, 255, 255, 0, 0, 255]);
});

test.each([
  [
    () => solve(model, { ...size, constraints: [ban("wet")] }),
    'ban names the unknown tile or tag "wet"; the tiles are ["grass", "sand", "sea", "lake"], and the tags are ["land", "dry", "water"]',
  ],
  [() => tiledModel({ tiles: TILES, exclude: [["wet", "sea"]] }), /"wet".*the tags are \["land"/],
  [() => tiledModel({ tiles: TILES, exclude: [[{ name: "water" }, "sea"]] }), '"water", which is not in tiles'],
  [() => tiledModel({ tiles: { a: { tags: "land" } } }), 'the tags of tile "a" must be an array'],
  [() => tiledModel({ tiles: { a: { tags: [""] } } }), 'the tags of tile "a" must be words, not ""'],
  [() => learn(["ab"], { tags: ["a"] }), "tags must be an object"],
  [() => learn(["ab"], { tags: { t: [7] } }), 'the tag "t" names the unknown tile 7'],
])("bad tags are refused: %#", (call, message) => expect(call).toThrow(message));

test("every tile of the terrain is one of water, coast and land", () => {
  const kinds = examples.terrain
    .model()
    .tiles.map(({ tags }) => tags.filter((tag) => /^(water|coast|land)$/.test(tag)));
  expect(new Set(kinds.map(String))).toEqual(new Set(["water", "coast", "land"]));
});
