import fc from "fast-check";
import { learn, overlappingModel, solve, tiledModel, tileMap, verify, World } from "tilewave";
import { examples } from "tilewave/gallery";
import { describe, expect, test } from "vitest";
import { cycle, jigsaw, sameCells, slopes, square, steepestStep } from "./helpers.js";

const { MAX_SAFE_INTEGER, MIN_SAFE_INTEGER } = Number;

describe("a world is valid", () => {
  test.each(["square", "eight", "hex", "cube"])("on a %s grid, anywhere", (topology) => {
    const model = slopes(5, topology);
    const depth = topology === "cube" ? 3 : 1;
    const place = fc.maxSafeInteger().map((at) => 2 * Math.ceil(Math.min(at, MAX_SAFE_INTEGER - 80) / 2));
    const check = (seed, x, y) => {
      const map = new World(model, { seed, depth }).region(square(x, y, 70));
      expect(steepestStep(map)).toBe(1);
      expect(map).toMatchObject({ width: 70, height: 70, depth, topology, kept: [] });
    };
    fc.assert(fc.property(fc.nat(), place, place, check), { seed: 1, numRuns: 8 });
  });

  test.each(["dungeon", "maze", "weave", "terrain", "kingdom", "metro", "pipes"])("and varied for %s", (name) => {
    const model = examples[name].model();
    const world = new World(model, { seed: 3 });
    const map = world.region(square(-70, -70, 140));
    expect(verify(model, map)).toEqual([]);
    // Row 0 is a rim between blocks.
    expect(new Set(map.cells.subarray(70 * 140, 71 * 140)).size).toBeGreaterThan(1);
    expect(world.stats.kept).toBe(0);
  });

  test("at the ends of the safe integers", () => {
    for (const model of [slopes(4), cycle(3), cycle(7)]) {
      const world = new World(model, { seed: 1 });
      for (const start of [MIN_SAFE_INTEGER, MAX_SAFE_INTEGER - 99]) {
        const map = world.region(square(start, start, 100));
        expect(verify(model, map)).toEqual([]);
        for (const step of [0, 1, 98, 99]) expect(world.get(start + step, start + step)).toBe(map.get(step, step));
      }
      expect(() => world.region(square(MAX_SAFE_INTEGER - 99, 0, 101))).toThrow(/runs past/);
    }
  });

  test("in 3D with an overlapping model and ground", () => {
    const layers = [
      ["####", "####", "####", "####"],
      ["....", ".T..", "....", "...."],
      ["....", "....", "....", "...."],
      ["....", "....", "....", "...."],
    ].map((rows) => rows.map((row) => [...row]));
    const model = overlappingModel(layers, { n: 2, ground: true });
    const world = new World(model, { seed: 1, depth: 5 });
    const map = world.region(square(-10, -10, 30));
    expect(verify(model, map)).toEqual([]);
    const namesAt = (z) =>
      new Set(Array.from(world.region({ ...square(-10, -10, 30), z }).cells, (i) => map.tiles[i].name));
    expect([0, 1, 4].map(namesAt)).toEqual([new Set("#"), new Set(".T"), new Set(".")]);
  });
});

describe("a cell depends only on model, seed and position", () => {
  const model = examples.kingdom.model();
  const whole = new World(model, { seed: 7 }).region(square(-100, -100, 200));

  test("whatever the order of visits and the size of the cache", () => {
    const part = fc.tuple(fc.nat(150), fc.nat(150), fc.integer({ min: 1, max: 50 }));
    const check = (parts, cacheCells) => {
      const world = new World(model, { seed: "7", cacheCells });
      for (const [x, y, side] of parts) {
        const map = world.region(square(x - 100, y - 100, side));
        expect(
          map.cells.every((tile, i) => tile === whole.cells[x + (i % side) + 200 * (y + Math.floor(i / side))]),
        ).toBe(true);
        expect(world.get(y - 100, x - 100)).toBe(whole.get(y, x));
      }
    };
    fc.assert(fc.property(fc.array(part, { minLength: 1, maxLength: 5 }), fc.constantFrom(0, 5000, undefined), check), {
      seed: 1,
      numRuns: 12,
    });
  });

  test("and differs with the seed and far away", () => {
    expect(sameCells(new World(model, { seed: 8 }).region(square(-100, -100, 200)), whole)).toBe(false);
    expect(sameCells(new World(model, { seed: 7 }).region(square(15 * 2 ** 32 - 100, -100, 200)), whole)).toBe(false);
  });

  test("so a drawn seed can be used again", () => {
    const world = new World(model);
    expect(
      sameCells(world.region(square(0, 0, 20)), new World(model, { seed: world.seed }).region(square(0, 0, 20))),
    ).toBe(true);
  });

  test("even if the caller writes to a region", () => {
    const world = new World(model, { seed: 7 });
    world.region(square(0, 0, 64)).cells.fill(0);
    expect(sameCells(world.region(square(-100, -100, 200)), whole)).toBe(true);
  });
});

test("the cache remembers near places and forgets far ones", () => {
  const world = new World(slopes(3), { seed: 1, cacheCells: 10 * 64 * 64 });
  const workFor = (x) => {
    const before = world.stats.blocks;
    world.get(64 * x, 0);
    return world.stats.blocks - before;
  };
  const first = workFor(0);
  for (let x = 1; x < 200; x++) workFor(x);
  expect([workFor(195), workFor(0)]).toEqual([0, first]);
});

test("a region takes one block for each square, in a strip too", () => {
  const blocksFor = (height) => {
    const world = new World(slopes(3), { seed: 1, height, blockSize: 32 });
    world.region(square(0, 0, 5 * 32));
    return world.stats.blocks;
  };
  expect([Infinity, 5 * 32].map(blocksFor)).toEqual([25, 5]);
});

test("a block that cannot be solved again stays valid, and is reported", () => {
  const { model, background } = jigsaw(20, 14);
  const world = new World(model, { seed: 1, background, blockSize: 32 });
  const map = world.region(square(4, 4, 24));
  expect(verify(model, map)).toEqual([]);
  expect(world.stats.kept).toBeGreaterThan(0);
  expect(map.kept.length).toBeGreaterThan(0);
  for (const { x, y, width, height } of map.kept) {
    expect(Math.min(x, y)).toBeGreaterThanOrEqual(4);
    expect(Math.max(x + width, y + height)).toBeLessThanOrEqual(28);
  }
});

describe("the background", () => {
  test.each([2, 7, 11])("is found where the rules need a period of %i", (period) => {
    const model = cycle(period);
    expect(verify(model, new World(model, { seed: 1 }).region(square(-40, -40, 80)))).toEqual([]);
  });

  test("is not the heaviest tile, if that admits nothing else", () => {
    const pairs = [
      ["a", "a"],
      ["a", "b"],
      ["b", "a"],
      ["b", "b"],
      ["void", "void"],
    ];
    const model = tiledModel({
      tiles: { void: { weight: 6 }, a: {}, b: {} },
      rules: pairs.flatMap((pair) => [
        [...pair, "east"],
        [...pair, "south"],
      ]),
    });
    expect(new Set(new World(model, { seed: 1 }).region(square(0, 0, 20)).cells).size).toBe(2);
  });

  test("leaves the town its roads, which cannot end", () => {
    const model = examples.town.model();
    const kinds = ({ cells }) => new Set(cells);
    const solved = kinds(solve(model, { width: 128, height: 128, seed: 1 }).map);
    expect(solved.size).toBe(model.tiles.length);
    expect(kinds(new World(model, { seed: 1 }).region(square(0, 0, 128)))).toEqual(solved);
  });

  test("that cannot be found is explained, and can be given as a map", () => {
    const model = cycle(17);
    expect(() => new World(model)).toThrow(expect.objectContaining({ code: "no-map" }));
    expect(() => new World(model)).toThrow(/period of up to 16×16.*periodic: true/);
    const { map: background } = solve(model, { width: 17, height: 17, periodic: true, seed: 1 });
    const world = new World(model, { background });
    expect(verify(model, world.region(square(-40, -40, 80)))).toEqual([]);
    expect(world.get(-17, 35)).toBe(background.get(0, 1));
  });

  test("can be named", () => {
    expect(steepestStep(new World(slopes(4), { background: "0" }).region(square(-40, -40, 80)))).toBe(1);
    expect(() => new World(cycle(2), { background: "0" })).toThrow(/pattern of "0" alone/);
    expect(() => new World(cycle(2), { background: "sea" })).toThrow(/unknown tile "sea"/);
  });

  test("can be a map of an overlapping model", () => {
    const model = examples.dungeon.model();
    const { map: background } = solve(model, { width: 20, height: 22, periodic: true, seed: 1 });
    expect(verify(model, new World(model, { background, seed: 1 }).region(square(-40, -40, 80)))).toEqual([]);
  });

  test("is refused if it breaks the rules when repeated", () => {
    const model = slopes(3);
    const ramp = tileMap({
      width: 3,
      height: 1,
      depth: 1,
      cells: Uint8Array.of(0, 1, 2),
      tiles: model.tiles,
      topology: "square",
    });
    expect(() => new World(model, { background: ramp })).toThrow(/breaks a rule or a constraint when it is repeated/);
  });
});

test("bad input is refused with its cause", () => {
  const graph = tiledModel({ topology: { sides: { by: "by" } }, tiles: { a: {} }, rules: [["a", "a", "by"]] });
  const world = new World(slopes(2));
  for (const [call, message] of [
    [() => new World(graph), /needs a grid/],
    [() => new World(examples.skyline.model()), /ground: false/],
    [() => new World({}), /model must come from/],
    [() => new World(slopes(2), { width: 4 }), /unknown key "width"/],
    [() => new World(slopes(2), { depth: 2 }), /model is flat/],
    [() => new World(slopes(2), { blockSize: 50 }), /blockSize must be one of/],
    [() => new World(slopes(2), { background: 3 }), /background must be/],
    [() => new World(slopes(2, "hex")).region(square(0, -1, 4)), /even row/],
    [() => world.get(0.5, 0), /x must be a whole number/],
    [() => world.get(0, 0, 1), /z must be/],
    [() => world.region({ x: 0, y: 0, width: 0, height: 1 }), /width must be/],
    [() => world.region(square(0, 0, 1e6)), /ask for it in parts/],
  ]) {
    expect(call).toThrow(message);
  }
});

test("a model that is learned from a solved map has a world, though its refills put long lines back", () => {
  for (const seed of [0, 1, 3]) {
    const model = learn(solve(examples.kingdom.model(), { width: 32, height: 32, seed }).map);
    expect(verify(model, new World(model, { seed: 8 }).region(square(0, 0, 64)))).toEqual([]);
  }
});
