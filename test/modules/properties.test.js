import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as tilewave from "tilewave";
import { cellsOf, gap, indexOf, ownersOf } from "./checker.js";

const { count, inpaint, keep, learn, mask, maxRun, minDistance, mirror, pin } = tilewave;
const { placements, solve, tiledModel, verify, World } = tilewave;

const side = fc.integer({ min: 1, max: 3 });
const moduleIn = (topology) =>
  fc.record({
    size: fc.record({
      width: side,
      height: side,
      depth: topology === "cube" ? fc.integer({ min: 1, max: 2 }) : fc.constant(1),
    }),
    rotate: fc.boolean(),
    flip: fc.boolean(),
    weight: fc.constantFrom(0.5, 3),
    sockets: fc.constant(0),
    tags: fc.constant(["big"]),
  });

/** Plain ground fits everywhere, so a map always exists. */
const problems = (topologies = ["square", "eight", "cube"]) =>
  fc.constantFrom(...topologies).chain((topology) =>
    fc.record({
      topology: fc.constant(topology),
      tiles: fc.record({ ground: fc.constant({ sockets: 0 }), a: moduleIn(topology), b: moduleIn(topology) }),
      options: fc.record({
        width: fc.integer({ min: 1, max: 12 }),
        height: fc.integer({ min: 1, max: 12 }),
        depth: topology === "cube" ? fc.integer({ min: 1, max: 4 }) : fc.constant(1),
        periodic: fc.record({ x: fc.boolean(), y: fc.boolean(), z: fc.boolean() }),
        seed: fc.nat(),
      }),
    }),
  );

function forAll(arbitrary, check, numRuns = 60) {
  fc.assert(
    fc.property(arbitrary, ({ topology, tiles, options }) => {
      const model = tiledModel({ topology, tiles });
      function run(more, from = model) {
        const all = { ...options, ...more };
        const result = solve(from, all);
        expect(result.reason).toBeUndefined();
        const { map } = result;
        const list = placements(map);
        const owners = ownersOf(map, list, tiles, all);
        expect(verify(from, map, all)).toEqual([]);
        return { map, list, owners, big: list.filter(({ name }) => name !== "ground") };
      }
      check({ model, tiles, options, run });
    }),
    { seed: 13, numRuns },
  );
}

const ROOMY = { width: 12, height: 11 };

describe("modules are whole", () => {
  test("on every grid of square cells, with any wrapping", () => {
    let found = 0;
    forAll(problems(), ({ run }) => (found += run().big.length), 200);
    expect(found).toBeGreaterThan(1000);
  });

  test("beside a mask", () =>
    forAll(problems(), ({ run, options }) => {
      const inside = (x, y, z) => (x * 7 + y * 3 + z + options.seed) % 11 > 0;
      const { map } = run({ constraints: [mask(inside)] });
      expect(cellsOf(map).filter(({ x, y, z }) => inside(x, y, z) === (map.get(x, y, z).name === ""))).toEqual([]);
    }));

  test("where inpaint erases a part of them", () =>
    forAll(problems(), ({ run }) => {
      const before = run(ROOMY).map;
      const { map } = run({ ...ROOMY, seed: 1, constraints: [inpaint(before, { x: 3, y: 2, width: 6, height: 5 })] });
      expect(map.cells.subarray(0, 24)).toEqual(before.cells.subarray(0, 24));
    }));

  test("where a kept piece holds a part of them", () =>
    forAll(problems(), ({ model, options, run }) => {
      const piece = solve(model, { width: 4, height: 3, depth: options.depth, seed: options.seed, cropped: true }).map;
      const more = { ...ROOMY, periodic: false, constraints: [keep(piece, { x: 4, y: 4 })] };
      expect(run(more).map.get(4, 4)).toBe(piece.get(0, 0));
    }));

  test("in maps that are learned from maps of them", () =>
    forAll(
      problems(["square"]),
      ({ run }) => {
        const sample = run({ width: 24, height: 24, periodic: false }).map;
        fc.pre(sample.cells.filter((tile) => tile === 0).length > 40);
        run({ ...ROOMY, periodic: false }, learn(sample, { symmetry: 8 }));
      },
      15,
    ));

  test("in a world, whose regions list each once", () =>
    forAll(
      problems(),
      ({ model, tiles, options: { depth, seed } }) => {
        const world = new World(model, { seed, depth, blockSize: 32, background: "ground" });
        const listOf = (area, options) =>
          placements(world.region(area), options).map((each) => ({ ...each, x: each.x + area.x, y: each.y + area.y }));
        const area = { x: -9, y: -7, width: 30, height: 20 };
        const region = world.region(area);
        ownersOf(region, placements(region, { partial: true }), tiles, { cropped: true });
        expect(verify(model, region, { cropped: true })).toEqual([]);
        const halves = [-9, 6].flatMap((x) => listOf({ ...area, x, width: 15 }));
        expect(halves.map(JSON.stringify).sort()).toEqual(listOf(area).map(JSON.stringify).sort());
      },
      8,
    ));

  test.each([
    { topology: "square", width: 600, height: 900, periodic: false },
    { topology: "square", width: 600, height: 900, periodic: true },
    { topology: "cube", width: 200, height: 900, depth: 3, periodic: false },
  ])("in a band: %o", ({ topology, ...options }) => {
    const size = { width: 2, height: 3, depth: topology === "cube" ? 2 : 1 };
    const tiles = { ground: { sockets: 0, weight: 4 }, hall: { size, rotate: true, sockets: 0 } };
    const { map } = solve(tiledModel({ topology, tiles }), { ...options, seed: 1 });
    const list = placements(map);
    ownersOf(map, list, tiles, options);
    expect(list.filter(({ name }) => name === "hall").length).toBeGreaterThan(10_000);
  });
});

describe("a module is one thing", () => {
  const flat = problems(["square", "eight"]);

  test("to count", () =>
    forAll(flat, ({ run }) => expect(run({ ...ROOMY, constraints: [count("big", 5)] }).big).toHaveLength(5)));

  test("to pin, which places its origin", () =>
    forAll(flat, ({ run }) => {
      const { big } = run({ ...ROOMY, constraints: [pin("a", { x: 4, y: 5 })] });
      expect(big).toContainEqual(expect.objectContaining({ name: "a", x: 4, y: 5 }));
    }));

  test("to minDistance, which measures between nearest cells", () => {
    const gaps = new Set();
    forAll(problems(["square", "cube"]), ({ run, options }) => {
      const { map, big } = run({ ...ROOMY, constraints: [minDistance("big", 3)] });
      for (const a of big) for (const b of big) if (a !== b) gaps.add(gap(a, b, map, options.periodic));
    });
    expect(Math.min(...gaps)).toBe(3);
  });

  test("to maxRun", () => {
    const runs = new Set();
    forAll(problems(), ({ run }) => {
      const { map, list, owners } = run({ ...ROOMY, periodic: false, constraints: [maxRun("big", 2)] });
      for (const start of cellsOf(map)) {
        for (const axis of "xyz") {
          const met = new Set();
          for (const at = { ...start }; (list[owners[indexOf(map, at)]]?.name ?? "ground") !== "ground"; at[axis]++)
            met.add(owners[indexOf(map, at)]);
          runs.add(met.size);
        }
      }
    });
    expect(Math.max(...runs)).toBe(2);
  });

  test.each(["x", "y"])("to mirror in %s", (axis) => {
    let found = 0;
    forAll(
      problems(),
      ({ run }) => {
        const { map, big } = run({ ...ROOMY, periodic: false, constraints: [mirror(axis)] });
        const extent = axis === "x" ? "width" : "height";
        const boxOf = ({ name, x, y, z, width, height }) => [name, x, y, z, width, height].join();
        const images = big.map((each) => ({ ...each, [axis]: map[extent] - each[axis] - each[extent] }));
        expect(images.map(boxOf).sort()).toEqual(big.map(boxOf).sort());
        found += big.length;
      },
      40,
    );
    expect(found).toBeGreaterThan(400);
  });
});
