// Learned maps are judged here by the example itself, not by the model's rules or by `likeness`.
import fc from "fast-check";
import {
  adjacentModel,
  ban,
  connected,
  count,
  inpaint,
  learn,
  maxRun,
  only,
  pin,
  solve,
  Solver,
  tileMap,
  verify,
  weigh,
  World,
} from "tilewave";
import { examples } from "tilewave/gallery";
import { describe, expect, test } from "vitest";
import { linksOf } from "../constraints/checker.js";
import { distance, sharesOf, windowsIn } from "../support/measures.js";

const { village, hills, hamlet } = Object.fromEntries(
  Object.entries(examples).map(([name, each]) => [name, each.sample]),
);

const named = (map) => ({ ...map, cells: Array.from(map.cells, (cell) => map.tiles[cell].name) });
const windows = (map, side) => windowsIn(named(map), { width: side, height: side });
const apart = (example, maps, side) =>
  distance(sharesOf(windows(example, side)), sharesOf(maps.flatMap((map) => windows(map, side))));
const shareOf = (map, wanted, from = 0, to = 1) => {
  const names = named(map).cells.slice(from * map.cells.length, to * map.cells.length);
  return names.filter((name) => name === wanted).length / names.length;
};
const mapsOf = (model, options, seeds = 4) =>
  Array.from({ length: seeds }, (_, seed) => solve(model, { seed, ...options }).map);

function pairsOf(map, periodic = false) {
  const { cells } = named(map);
  return linksOf({ ...map, periodic }).flatMap((links, cell) =>
    links.map(([to, side]) => `${cells[cell]} ${side} ${cells[to]}`),
  );
}

function expectPairsOf(samples, map, periodic) {
  const known = new Set(samples.flatMap((sample) => pairsOf(sample)));
  expect([...new Set(pairsOf(map, periodic))].filter((pair) => !known.has(pair))).toEqual([]);
}

/** The share of large windows that are the example's own. */
function copied(example, maps) {
  const known = new Set(windows(example, 12));
  const all = maps.flatMap((map) => windows(map, 12));
  return all.filter((window) => known.has(window)).length / all.length;
}

describe("a level seen from above", () => {
  const model = learn(village);
  const size = { width: 64, height: 64 };

  test("gives maps that are like it, and are no copies", () => {
    const maps = mapsOf(model, size);
    maps.forEach((map) => expectPairsOf([village], map));
    expect(model.examples.upright).toBe(false);
    expect(apart(village, maps, 1)).toBeLessThan(0.08);
    expect(apart(village, maps, 3)).toBeLessThan(0.4);
    expect(copied(village, maps)).toBeLessThan(0.2);
  });

  test("novelty trades likeness for less copying", () => {
    const [faithful, novel] = [0.1, 1].map((novelty) => mapsOf(learn(village, { novelty }), size));
    expect(apart(village, faithful, 3)).toBeLessThan(apart(village, novel, 3) - 0.15);
    expect(copied(village, novel)).toBeLessThan(copied(village, faithful) / 10);
  });

  test("keeps its mix from the first band of a large map to the last", () => {
    const [width, height] = [600, 900];
    const maps = [1, 2, 3].map((seed) => solve(model, { width, height, seed, periodic: { y: true } }).map);
    expect(verify(model, maps[0], { periodic: { y: true } })).toEqual([]);
    for (const top of [0, 400, 800]) {
      const stripOf = (map) => ({ ...map, height: 100, cells: map.cells.subarray(top * width, (top + 100) * width) });
      expect(apart(village, maps.map(stripOf), 1)).toBeLessThan(0.08);
    }
  });

  test("fills a world with the same mix", () => {
    const region = new World(model, { seed: 1 }).region({ x: -100, y: -100, width: 200, height: 200 });
    expectPairsOf([village], region);
    expect(apart(village, [region], 1)).toBeLessThan(0.15);
  });

  test("meets constraints, and still looks like it", () => {
    const constraints = [
      pin("door", { x: 30, y: 30 }),
      count("door", { min: 35, max: 40 }),
      ban("windmill-0-0"),
      maxRun("road-ew", 9),
    ];
    const maps = mapsOf(model, { ...size, constraints }, 2);
    for (const map of maps) expect(verify(model, map, { constraints })).toEqual([]);
    expect(apart(village, maps, 1)).toBeLessThan(0.2);
  });

  test("follows weigh, place by place", () => {
    const south = { x: 0, y: 64, width: 128, height: 64 };
    const maps = mapsOf(model, { width: 128, height: 128, constraints: [weigh("water", 20, south)] });
    const water = (from, to) => maps.reduce((sum, map) => sum + shareOf(map, "water", from, to), 0);
    expect(water(0.5, 1)).toBeGreaterThan(2 * water(0, 0.5));
  });

  test("steps to the same map as solve", () => {
    const options = { width: 40, height: 30, seed: 3 };
    const solver = new Solver(model, options);
    while (!solver.step(7));
    expect(solver.result.map.cells).toEqual(solve(model, options).map.cells);
  });
});

test("a side view keeps the sky above and the ground below", () => {
  const model = learn(hills);
  expect(model.examples.upright).toBe(true);
  const sky = hills.get(0, 0).name;
  for (const map of mapsOf(model, { width: 200, height: hills.height })) {
    expect(shareOf(map, sky, 0, 2 / 18)).toBeGreaterThan(0.5);
    expect(shareOf(map, sky, 17 / 18, 1)).toBeLessThan(0.1);
  }
});

test("a volume stands on its ground, with air above its highest layer", () => {
  const { map } = solve(learn(hamlet), { width: 48, height: 48, depth: 20, seed: 1 });
  expectPairsOf([hamlet], map);
  expect(shareOf(map, "air", 0, 1 / 20)).toBe(0);
  expect(shareOf(map, "air", 15 / 20, 1)).toBeGreaterThan(0.99);
  expect(shareOf(map, "door")).toBeGreaterThan(0);
});

test("a road that only an edge of the example ends stays near that edge", () => {
  const sample = ["....|.......", "....|.......", "....v.......", ...Array(9).fill("............")];
  for (const map of mapsOf(learn(sample, { upright: false }), { width: 60, height: 200 })) {
    expect(shareOf(map, "|", 0.1, 1)).toBe(0);
  }
});

test("connected joins the floor of a learned dungeon", () => {
  const sample = [
    "###########",
    "#...###...#",
    "#.........#",
    "#...###...#",
    "##.#####.##",
    "#...###...#",
    "#.........#",
    "###########",
  ];
  const [model, constraints] = [learn(sample), [connected(".")]];
  const { map } = solve(model, { width: 50, height: 50, seed: 1, constraints });
  expect(verify(model, map, { constraints })).toEqual([]);
  expect(shareOf(map, ".")).toBeGreaterThan(0.3);
});

test("every pair of a map occurs in its examples, whatever their shape", () => {
  const tiles = [..."abcd"].map((name) => ({ name, rotation: 0, flipped: false }));
  const sizes = (topology, most) =>
    fc.record({
      width: fc.integer({ min: 1, max: most }),
      height: fc.integer({ min: 1, max: most }),
      depth: fc.integer({ min: 1, max: topology === "cube" ? 4 : 1 }),
    });
  const sample = (topology) =>
    sizes(topology, 9).chain((size) => {
      const length = size.width * size.height * size.depth;
      return fc
        .uint8Array({ minLength: length, maxLength: length, max: 3 })
        .map((cells) => tileMap({ ...size, cells, tiles, topology }));
    });
  const cases = fc
    .constantFrom("square", "hex", "eight", "cube")
    .chain((topology) => fc.tuple(fc.array(sample(topology), { minLength: 1, maxLength: 3 }), sizes(topology, 20)));
  let solved = 0;
  const property = fc.property(cases, fc.constantFrom(0, 0.5, 1), fc.boolean(), ([samples, size], novelty, upright) => {
    const { map } = solve(learn(samples, { novelty, upright }), { ...size, seed: 1 });
    if (!map) return;
    solved++;
    expectPairsOf(samples, map);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
  expect(solved).toBeGreaterThan(100);
});

test.each([
  [{ novelty: 2 }, /novelty must be a number from 0 to 1/],
  [{ novelty: NaN }, /novelty must be/],
  [{ upright: "yes" }, /upright must be true or false/],
  [{ n: 3 }, /unknown key "n"/],
])("refuses %o", (options, message) => expect(() => learn(["ab"], options)).toThrow(message));

test("an area of the example that is made anew is not drawn as it was", () => {
  const constraints = [inpaint(village, { x: 2, y: 16, width: 20, height: 16 })];
  const maps = mapsOf(learn(village), { width: village.width, height: village.height, constraints }, 6);
  const original = named(village).cells;
  const changed = maps.filter((map) => named(map).cells.filter((name, cell) => name !== original[cell]).length > 20);
  expect(changed.length).toBeGreaterThanOrEqual(5);
});

test("context-sensitive draws still obey weights", () => {
  const sample = ["aabbaabb", "abbaabba", "bbaabbaa", "aaaabbbb"];
  const share = (weights) =>
    shareOf(mapsOf(adjacentModel(sample, { contextSensitive: true, weights }), { width: 40, height: 40 }, 1)[0], "a");
  expect(share({ a: 0 })).toBe(0);
  expect(share({ a: 160 })).toBeGreaterThan(share({}) + 0.1);
});

test("samples of very unlike shapes are refused before they take much memory", () => {
  const model = learn(["ab".repeat(5000), "ba".repeat(5000)], { symmetry: 8 });
  expect(() => solve(model, { width: 8, height: 8 })).toThrow(/laid side by side.*limit/);
});

test("no line of one tile runs on for ten times its length in the example", () => {
  const longestRuns = (map) => {
    const [longest, { cells }] = [new Map(), named(map)];
    let run = 0;
    cells.forEach((name, cell) => {
      run = cell % map.width && cells[cell - 1] === name ? run + 1 : 1;
      longest.set(name, Math.max(run, longest.get(name) ?? 0));
    });
    return longest;
  };
  const known = longestRuns(village);
  const found = longestRuns(solve(learn(village), { width: 1024, height: 400, seed: 1 }).map);
  expect([...found].filter(([name, run]) => run > 10 * Math.max(2, known.get(name)))).toEqual([]);
});

test("a line that a constraint asks for may be as long as it likes", () => {
  const constraints = [only("road-ew", { x: 0, y: 20, width: 300, height: 1 })];
  const model = learn(village);
  const { map } = solve(model, { width: 300, height: 40, seed: 1, constraints });
  expect(verify(model, map, { constraints })).toEqual([]);
});
