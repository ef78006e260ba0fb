import { border, pin, solve, tiledModel } from "tilewave";
import { examples } from "tilewave/gallery";
import { describe, expect, test } from "vitest";
import { expectValid } from "../support/checker.js";
import { anythingGoes, checkerboard, dominoes, namesIn, shore, slopes } from "../support/models.js";
import { ORDERS, randomTileSet } from "../support/problems.js";

const validMap = (model, options) => expectValid(model, solve(model, options), options);
const shareOf = (map, name) => namesIn(map).filter((each) => each === name).length / map.cells.length;

describe.each(Object.keys(examples))("the example %s", (name) => {
  const model = examples[name].model();
  const { depth } = examples[name].solveOptions;

  test("solves in every order, lazily and in full", () => {
    for (const order of ORDERS) {
      for (const propagation of ["lazy", "full"])
        validMap(model, { width: 18, height: 16, depth, seed: 1, order, propagation });
    }
  });

  test("solves periodic, as one row and as one column", () => {
    validMap(model, { width: 48, height: 48, seed: 2, periodic: true });
    validMap(model, { width: 200, height: 1, seed: 2 });
    validMap(model, { width: 1, height: 200, seed: 2 });
  });

  test("solves a map of several windows of the sweep", () => {
    validMap(model, { width: 150, height: 140, depth, seed: 3 });
  });
});

describe("seeds", () => {
  const cellsOf = (seed) => solve(shore, { width: 12, height: 12, seed }).map.cells.join();

  test('7 and "7" are one seed', () => expect(cellsOf(7)).toBe(cellsOf("7")));

  test("seeds that are alike give different maps", () => {
    const seeds = [0, 1, -1, 2 ** 32, 2 ** 32 + 1, Number.MAX_SAFE_INTEGER, "", " ", "\0", "ab", "ba", "01", "雪"];
    expect(new Set(seeds.map(cellsOf)).size).toBe(seeds.length);
  });

  test("a seed that was drawn gives its map again", () => {
    const { seed, map } = solve(shore, { width: 12, height: 12 });
    expect(cellsOf(seed)).toBe(map.cells.join());
  });
});

describe("the map", () => {
  test("has the narrowest cells that can index its tiles", () => {
    expect(validMap(slopes(256), { width: 3, height: 3 }).cells).toBeInstanceOf(Uint8Array);
    expect(validMap(slopes(257), { width: 3, height: 3 }).cells).toBeInstanceOf(Uint16Array);
  });

  test("belongs to the caller", () => {
    const { map } = solve(shore, { width: 9, height: 7, seed: 1 });
    const before = namesIn(map);
    solve(shore, { width: 9, height: 7, seed: 2 });
    expect(namesIn(map)).toEqual(before);
    expect(map.cells.buffer.byteLength).toBe(63);
    expect(map.get(4, 2).name).toBe(before[4 + 9 * 2]);
  });
});

describe("weights", () => {
  // The extra tiles, which have no weight, widen the kernel's sets.
  const withExtras = (weights, extras) =>
    anythingGoes({ ...Object.fromEntries(Array.from({ length: extras }, (_, i) => [`extra${i}`, 0])), ...weights });

  test.each([0, 100, 300])("give each tile its share, and none to %i tiles of weight 0", (extras) => {
    const map = validMap(withExtras({ a: 1, b: 3, c: 6 }, extras), { width: 150, height: 150, seed: 1 });
    expect(new Set(namesIn(map))).toEqual(new Set("abc"));
    for (const [name, share] of Object.entries({ a: 0.1, b: 0.3, c: 0.6 })) {
      expect(Math.abs(shareOf(map, name) - share)).toBeLessThan(0.015);
    }
  });

  test.each([1e-300, 1e300, Number.MAX_VALUE / 3.5])("count only against each other, at a scale of %d", (scale) => {
    const map = validMap(anythingGoes({ a: scale, b: 3 * scale }), { width: 100, height: 100, seed: 1 });
    expect(Math.abs(shareOf(map, "a") - 0.25)).toBeLessThan(0.02);
  });

  test("a tile of weight 0 is placed where it is forced", () => {
    const rules = [
      ["a", "b", "east"],
      ["b", "a", "east"],
    ];
    validMap(tiledModel({ tiles: { a: {}, b: { weight: 0 } }, rules }), { width: 9, height: 1, seed: 1 });
  });

  test("tiles that all have weight 0 still fill a map", () => {
    validMap(anythingGoes({ a: 0, b: 0 }), { width: 9, height: 9, seed: 1 });
  });
});

describe("periodic maps", () => {
  test.each([1, 2, 3])("are valid at a width or height of %i, where neighbours coincide", (side) => {
    for (const model of [shore, slopes(70), slopes(200), examples.pipes.model(), examples.maze.model()]) {
      for (const [width, height] of [
        [side, 12],
        [12, side],
      ]) {
        const options = { width, height, seed: 1, periodic: true };
        const result = solve(model, options);
        if (model.kind !== "overlapping" || result.status !== "impossible") expectValid(model, result, options);
      }
    }
  });

  test.each([
    [3, 3, true, "impossible"],
    [1, 2, true, "impossible"],
    [47, 47, true, "impossible"],
    [300, 301, true, "impossible"],
    [5, 4, { x: true }, "impossible"],
    [5, 4, { y: true }, "solved"],
    [5, 5, false, "solved"],
    [2, 2, true, "solved"],
  ])("a checkerboard of %i×%i with periodic %j is %s", (width, height, periodic, status) => {
    expect(solve(checkerboard, { width, height, periodic, seed: 1 }).status).toBe(status);
  });
});

function solvesPeriodic(model, side) {
  for (const seed of [1, 2, 3, 4]) validMap(model, { width: side, height: side, seed, periodic: true });
}

test("a large periodic maze closes its seams", () => solvesPeriodic(examples.maze.model(), 300));

test.each([true, { x: true }, { y: true }])(
  "dominoes, which no repair can join up, fill a map that wraps: %j",
  (periodic) => {
    const options = { width: 400, height: 390, seed: 1, periodic };
    const result = solve(dominoes, options);
    expectValid(dominoes, result, options);
    const rows = Array.from({ length: 390 }, (_, y) => result.map.cells.subarray(y * 400, (y + 1) * 400).join());
    expect(new Set(rows).size).toBe(390);
  },
);

describe("rules that nothing satisfies", () => {
  /** Going east and then south never gives the same tile as going south and then east, yet every tile has support. */
  const swaps = { east: { a: "b", b: "a", c: "c" }, south: { a: "a", b: "c", c: "b" } };
  const rules = Object.entries(swaps).flatMap(([side, next]) => Object.entries(next).map((pair) => [...pair, side]));
  const models = { "no rules": tiledModel({ tiles: ["a", "b"] }), twisted: tiledModel({ tiles: [..."abc"], rules }) };

  test.each(Object.keys(models).flatMap((name) => [3, 1000].map((side) => [name, side])))(
    "%s is impossible at %i², with a place and a reason",
    (name, side) => {
      const result = solve(models[name], { width: side, height: side, seed: 1 });
      expect(result).toMatchObject({ status: "impossible", seed: 1, reason: expect.stringContaining("no tile fits") });
      expect(Math.max(result.at.x, result.at.y)).toBeLessThan(side);
      expect(result.map).toBeUndefined();
    },
  );

  test("a parity that no search can see ends in giving up", () => {
    const result = solve(dominoes, { width: 21, height: 21, periodic: true, seed: 1 });
    expect(result).toMatchObject({ status: "gave-up", reason: expect.stringMatching(/near \d+,\d+/) });
    expect(result.stats.repairs).toBeGreaterThan(0);
  });
});

// They run where a cell that has many patterns left spreads, as it does when limits on cells are first propagated.
describe("support counts", () => {
  test.each(["sockets", "blends", "pairs"])("run by default on a large rule set of %s", (style) => {
    const model = tiledModel(randomTileSet({ seed: 1, tiles: 400, style, slack: 12 }));
    const some = model.tiles.filter((_, index) => index % 3 === 0).map(({ name }) => name);
    const options = { width: 24, height: 24, seed: 1, constraints: [border(some)] };
    const result = solve(model, options);
    expectValid(model, result, options);
    expect(result.stats.supportCounts).toBeGreaterThan(0);
  });

  test("run on a large overlapping model, and not on a small tile set", () => {
    function countsOf(name) {
      const model = examples[name].model();
      const constraints = [pin(model.tiles[0].name, { x: 9, y: 9 })];
      return solve(model, { width: 32, height: 32, seed: 1, constraints }).stats.supportCounts;
    }
    expect(countsOf("islands")).toBeGreaterThan(0);
    expect(countsOf("terrain")).toBe(0);
  });
});

test("a seed gives the same map whatever was solved before it", () => {
  const shared = examples.skyline.model();
  const shapes = [{}, {}, { periodic: true }, { periodic: true }, { height: 31 }, { height: 31, order: "fewest" }];
  for (const [seed, shape] of [...shapes, { constraints: [pin(shared.tiles[0].name, { x: 3, y: 0 })] }, {}].entries()) {
    const options = { width: 30, height: 30, seed, ...shape };
    expect(validMap(shared, options).cells).toEqual(solve(structuredClone(shared), options).map.cells);
  }
});

test.each([64, 65, 128, 129, 256, 257, 384, 385, 513])("sets of %i tiles give valid maps", (tiles) => {
  const model = tiledModel(randomTileSet({ seed: tiles, tiles, style: "blends", slack: 12 }));
  for (const propagation of ["lazy", "full"]) validMap(model, { width: 16, height: 16, seed: 1, propagation });
});
