import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ban, connected, count, custom, keep, mask, maxRun, minDistance, mirror, pin, weigh } from "tilewave";
import { overlappingModel, solve, Solver, tiledModel, verify } from "tilewave";
import { facing, linksOf, meets, pointOf, sidesOf, viewOf } from "./checker.js";

const RUNS = Number(process.env.TILEWAVE_RUNS ?? 1);
const NAMES = ["a", "b", "c"];
const name = fc.constantFrom(...NAMES);
const names = fc.subarray(NAMES, { minLength: 1, maxLength: 2 });
const between = (min, max) => fc.integer({ min, max });
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
/** Every name is given its image, so the checker need not infer any. */
const mirrorPairs = fc
  .constantFrom(["aa", "bb", "cc"], ["ab", "cc"])
  .map((pairs) => ({ pairs: pairs.map((pair) => [...pair]) }));

function grids(longest, mostCells) {
  const topology = fc.constantFrom("square", "square", "eight", "hex", "cube", "graph");
  const side = fc.noBias(between(1, longest));
  return fc
    .record({ topology, width: side, height: side, depth: between(1, 2), periodic: fc.boolean() })
    .map((grid) => ({ ...grid, depth: grid.topology === "cube" ? grid.depth : 1 }))
    .filter(({ topology, width, height, depth, periodic }) => {
      return width * height * depth <= mostCells && !(topology === "hex" && periodic && height % 2);
    })
    .chain((grid) => {
      if (grid.topology !== "graph") return fc.constant(grid);
      const width = grid.width * grid.height;
      const edge = fc.tuple(between(0, width - 1), between(0, width - 1), fc.constant("near"));
      return fc
        .array(edge, { minLength: width, maxLength: 2 * width })
        .map((edges) => ({ ...grid, width, height: 1, periodic: false, edges }));
    });
}

function constraintsOn(grid) {
  const { width, height, depth, topology } = grid;
  const cells = width * height * depth;
  const point = between(0, cells - 1).map((cell) => pointOf(grid, cell));
  const area = maybe(fc.tuple(point, between(1, width), between(1, height))).map(
    (parts) => parts && { x: parts[0].x, y: parts[0].y, width: parts[1], height: parts[2] },
  );
  const sides = fc.subarray(sidesOf(topology), { minLength: 1 });
  const make = (factory, ...parts) => fc.tuple(...parts).map((values) => factory(...values));
  const limits = fc.tuple(fc.noBias(between(0, cells >> 1)), maybe(between(0, 2)), area);
  const ways = fc
    .record({
      points: maybe(fc.array(point, { maxLength: 3 })),
      loops: maybe(fc.boolean()),
      deadEnds: maybe(fc.boolean()),
    })
    .filter(({ points, loops, deadEnds }) => points?.length || loops !== false || deadEnds !== false);
  return {
    pin: make(pin, names, point),
    ban: make(ban, names, area),
    mask: make((step) => mask((x, y, z) => (x + 2 * y + z) % step !== 1), between(3, 9)),
    keep: make((first, second, at) => keep([at.x + 1 < width ? first + second : first], at), name, name, point),
    count: make(
      (tiles, [min, more, area]) => count(tiles, { min, max: more && min + more - 1, area }),
      names,
      limits.filter(([min, more]) => more !== 0 || min === 0),
    ),
    "connected by tile": make(connected, names, ways),
    "connected by edge": make(connected, fc.record({ a: sides, b: sides }), ways),
    minDistance: make(minDistance, names, between(1, 4), fc.record({ from: maybe(names) })),
    weigh: make(weigh, names, fc.constantFrom(0, 0.1, 5), area),
    custom: fc.constant(
      custom(
        "b east of a",
        (draft, { x, y, z }) => draft.get(x, y, z)?.name !== "a" || draft.may("b", { x: x + 2, y, z }),
      ),
    ),
    ...(topology !== "graph" && {
      maxRun: make(maxRun, names, between(1, 3), fc.record({ along: sides })),
      mirror: make(mirror, fc.constantFrom("x", topology === "hex" && height % 2 === 0 ? "x" : "y"), mirrorPairs),
    }),
  };
}

const KINDS = Object.keys(constraintsOn({ width: 1, height: 1, depth: 1, topology: "square" }));

/** A grid, the pairs of tiles that may not touch, and one constraint of a kind, alone or with another of any kind. */
const cases = (kind, longest, mostCells) =>
  grids(longest, mostCells)
    .filter((grid) => kind in constraintsOn(grid))
    .chain((grid) => {
      const all = constraintsOn(grid);
      return fc.record({
        grid: fc.constant(grid),
        barred: fc.array(fc.tuple(name, name, fc.constantFrom(...sidesOf(grid.topology))), { maxLength: 4 }),
        constraints: fc.tuple(all[kind], maybe(fc.oneof(...Object.values(all)))).map((both) => both.filter(Boolean)),
        seed: fc.nat(),
      });
    });

function setUp({ grid, barred, constraints, seed }) {
  const { topology, edges, ...size } = grid;
  const model = tiledModel({
    tiles: { a: { sockets: 0 }, b: { sockets: 0, weight: 2 }, c: { sockets: 0, weight: 3 } },
    exclude: barred,
    topology: edges ? { sides: { near: "near" } } : topology,
  });
  const options = { ...size, graph: edges && { nodes: grid.width, edges }, constraints, seed };
  const links = linksOf(grid);
  const bars = new Set(barred.flatMap(([a, b, side]) => [a + b + side, b + a + facing(side)]));
  const pieces = constraints
    .filter(({ kind }) => kind === "keep")
    .map(({ piece, at }) => {
      const first = at.x + grid.width * (at.y + grid.height * at.z);
      return [first, first + piece[0].length - 1];
    });
  const fits = (names, cell) =>
    links[cell].every(
      ([other, side]) =>
        !bars.has(names[cell] + names[other] + side) || pieces.some((own) => own.includes(cell) && own.includes(other)),
    );
  const isValid = (names) =>
    names.every((_, cell) => fits(names, cell)) && constraints.every((each) => meets(each, { ...grid, links, names }));
  return { model, options, isValid };
}

/** Every way to fill a grid, with blanks where a mask asks for them. */
function* fillings(grid, constraints) {
  const cells = [...Array(grid.width * grid.height * grid.depth).keys()];
  const masked = cells.map((cell) =>
    constraints.some(({ shape }) => shape?.(...Object.values(pointOf(grid, cell))) === false),
  );
  for (let code = 0; code < 3 ** cells.length; code++) {
    yield cells.map((cell) => (masked[cell] ? "" : NAMES[Math.floor(code / 3 ** cell) % 3]));
  }
}

const TILES = [...NAMES, ""].map((name) => ({ name, rotation: 0, flipped: false }));
const mapOf = (grid, names) => ({
  ...grid,
  tiles: TILES,
  cells: Uint8Array.from(names, (name) => TILES.findIndex((tile) => tile.name === name)),
});

/** With two masks, each is blank only where it says so, which the checker's exact comparison does not allow for. */
const oneMaskAtMost = ({ constraints }) => constraints.filter(({ kind }) => kind === "mask").length < 2;

describe.each(KINDS)("%s", (kind) => {
  test("solve and verify agree with brute force on tiny grids", () => {
    const property = fc.property(cases(kind, 4, 6).filter(oneMaskAtMost), (given) => {
      const { model, options, isValid } = setUp(given);
      const all = [...fillings(given.grid, given.constraints)];
      const valid = all.filter(isValid);
      const result = solve(model, options);
      expect(result.status).toBe(valid.length > 0 ? "solved" : "impossible");
      if (result.map) expect(isValid(viewOf(result.map).names)).toBe(true);
      for (const names of [
        ...valid.slice(-3),
        ...[1, 2, 3, 5, 7].map((step) => all[(given.seed * step) % all.length]),
      ]) {
        expect(verify(model, mapOf(given.grid, names), options).length === 0).toBe(isValid(names));
      }
    });
    fc.assert(property, { seed: RUNS, numRuns: 40 * RUNS });
  });

  test("maps that need undo and repair are valid", () => {
    let solved = 0;
    const property = fc.property(cases(kind, 14, 150).filter(oneMaskAtMost), (given) => {
      const { model, options, isValid } = setUp({ ...given, barred: given.barred.slice(0, 1) });
      // Proving that there is no map takes long, so cases that a fixed effort does not settle are left out.
      const solver = new Solver(model, options);
      const result = solver.step(1500);
      if (!result?.map) return;
      solved++;
      expect(isValid(viewOf(result.map).names)).toBe(true);
      expect(verify(model, result.map, options)).toEqual([]);
    });
    fc.assert(property, { seed: RUNS, numRuns: 20 * RUNS });
    expect(solved).toBeGreaterThan(5);
  });

  test("it holds on overlapping models, and impossible is true there", () => {
    const sample = fc.array(fc.array(name, { minLength: 5, maxLength: 5 }), { minLength: 5, maxLength: 5 });
    const square = fc.record({ width: between(2, 3), height: fc.constant(2), periodic: fc.boolean() });
    const given = square
      .map((grid) => ({ ...grid, depth: 1, topology: "square" }))
      .chain((grid) => fc.tuple(fc.constant(grid), constraintsOn(grid)[kind]));
    const property = fc.property(sample, given, fc.nat(), (rows, [grid, constraint], seed) => {
      const model = overlappingModel([NAMES.concat("a", "a"), ...rows], { n: 2, symmetry: 1 });
      const options = {
        width: grid.width,
        height: grid.height,
        periodic: grid.periodic,
        constraints: [constraint],
        seed,
      };
      const result = solve(model, options);
      if (result.map) {
        expect(meets(constraint, viewOf(result.map, options))).toBe(true);
        expect(verify(model, result.map, options)).toEqual([]);
      } else if (kind !== "mask") {
        expect(result.status).toBe("impossible");
        for (const names of fillings(grid, [])) expect(verify(model, mapOf(grid, names), options)).not.toEqual([]);
      }
    });
    fc.assert(property, { seed: RUNS, numRuns: 15 * RUNS });
  });
});
