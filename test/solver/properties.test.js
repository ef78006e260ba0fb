import fc from "fast-check";
import { pin, solve, Solver, tiledModel, verify } from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { neighbourLists, ReferenceSolver, solveReference } from "../../bench/reference/solver.js";
import { eachPlace, expectValid, faultsOf, hasSolution, permits, sizeOf, wrapsOn } from "../support/checker.js";
import { dice, forProblems, problemOf, randomTileSet, recipes } from "../support/problems.js";

const shareOf = (outcomes, wanted) => outcomes.filter((outcome) => outcome === wanted).length / outcomes.length;

/** Leaves out `supportCounts`, which falls as the kernel's caches warm. */
function summaryOf({ status, map, at, reason, stats }) {
  return { status, cells: map?.cells.join(), at, reason, stats: { ...stats, supportCounts: undefined } };
}

/** A map that is smaller than the window is a crop of a larger one, which the oracles know nothing of. */
const holdsWindow = ({ window }, options) =>
  Object.entries(sizeOf(options)).every(([extent, length]) => length >= window[extent]);

/** Where the map's edge hides a part of each window, the solver may have no proof. */
function statusesWithoutMap({ window }, options) {
  const hides = (axis, extent) => !wrapsOn(options, axis) && sizeOf(options)[extent] < window[extent];
  return hides("x", "width") || hides("y", "height") || hides("z", "depth")
    ? ["impossible", "gave-up"]
    : ["impossible"];
}

/** Rule sets near the edge of having no map can use up the whole work budget, which is slow. */
const roomy = { slack: fc.constantFrom(3, 5, 8) };

test("the checker's view of a model is the rules that it was given", () => {
  const { tiles, rules } = randomTileSet({ seed: 1, tiles: 70, style: "blends" });
  const model = tiledModel({ tiles, rules });
  const lists = neighbourLists(model);
  const found = ["east", "south"].flatMap((side) =>
    lists[model.topology.sides.indexOf(side)].flatMap((list, a) => [...list].map((b) => [`t${a}`, `t${b}`, side])),
  );
  expect(found).toEqual(rules);
});

test("every solved map is valid", () => {
  const statuses = forProblems(recipes(14, roomy), 150, ({ model, options }) => {
    const result = solve(model, options);
    if (result.status === "solved") expectValid(model, result, options);
    return result.status;
  });
  expect(shareOf(statuses, "solved")).toBeGreaterThan(0.5);
});

test('"solved" and "impossible" agree with brute force on tiny grids', () => {
  const answers = forProblems(recipes(4), 400, ({ model, options }) => {
    const possible = hasSolution(model, options, 30_000);
    if (possible === undefined || (possible && !holdsWindow(model, options))) return undefined;
    const result = solve(model, options);
    if (possible) expectValid(model, result, options);
    else expect(statusesWithoutMap(model, options)).toContain(result.status);
    return possible;
  });
  expect(shareOf(answers, true)).toBeGreaterThan(0.3);
  expect(shareOf(answers, false)).toBeGreaterThan(0.1);
});

test('pins that are taken from a solved map are never "impossible"', () => {
  const statuses = forProblems(recipes(14, roomy), 60, ({ model, options }, { seed }) => {
    const { map } = solve(model, options);
    if (!map) return undefined;
    const { chance } = dice(seed);
    const constraints = [...options.constraints];
    eachPlace(map, (x, y, z) => chance(0.1) && constraints.push(pin(map.get(x, y, z).name, { x, y, z })));
    const pinned = { ...options, seed: seed + 1, constraints };
    const result = solve(model, pinned);
    if (result.status !== "gave-up") expectValid(model, result, pinned);
    return result.status;
  });
  expect(shareOf(statuses, "solved")).toBeGreaterThan(0.5);
});

test("full propagation leaves the same domains as the reference solver", () => {
  const compared = forProblems(recipes(8), 200, ({ model, options }, { seed }) => {
    if (model.ground && !holdsWindow(model, options)) return false;
    const size = sizeOf(options);
    const reference = new ReferenceSolver(model, options);
    const places = [];
    eachPlace(size, (x, y, z, cell) => {
      places.push({ x, y, z });
      reference.restrict(cell, (tile) => permits(options, size, model.tiles[tile].name, x, y, z));
    });
    reference.propagate();
    const solver = new Solver(model, options);
    if (reference.contradiction) {
      expect(statusesWithoutMap(model, options)).toContain(solver.result?.status);
      return false;
    }
    const { below, pick } = dice(seed);
    for (let move = 0; move < 6 && !reference.contradiction; move++) {
      const domains = solver.cells().map(({ tiles }) => tiles.map((tile) => model.tiles.indexOf(tile)).join());
      expect(domains).toEqual(places.map((_, cell) => reference.tilesAt(cell).join()));
      const cell = below(places.length);
      const chosen = pick(reference.tilesAt(cell));
      reference.restrict(cell, (tile) => tile === chosen);
      reference.propagate();
      expect(solver.set(model.tiles[chosen].name, places[cell])).toBe(true);
    }
    return true;
  });
  expect(shareOf(compared, true)).toBeGreaterThan(0.4);
});

test("the reference solver's own maps are valid", () => {
  const statuses = forProblems(recipes(6, { constraints: fc.constant(0) }), 60, ({ model, options }) => {
    const result = holdsWindow(model, options) ? solveReference(model, options, 3) : {};
    if (result.map) expectValid(model, result, options);
    return result.status;
  });
  expect(shareOf(statuses, "solved")).toBeGreaterThan(0.4);
});

test("a result depends on nothing that was solved before", () => {
  forProblems(recipes(10, roomy), 60, ({ model, options }, recipe) => {
    const first = summaryOf(solve(model, options));
    const other = problemOf({ ...recipe, seed: recipe.seed + 1, tiles: 20, width: 3, height: 4 });
    new Solver(model, { ...options, seed: "another" }).step(5);
    solve(other.model, other.options);
    expect(summaryOf(solve(model, options))).toEqual(first);
    expect(summaryOf(solve(structuredClone(model), { ...options, seed: String(options.seed) }))).toEqual(first);
  });
});

test.each(["terrain", "town", "islands"])("a larger map of %s is the same from cold and from warm caches", (name) => {
  const model = examples[name].model();
  const options = { width: 110, height: 100, seed: 1 };
  const cold = summaryOf(solve(model, options));
  solve(model, { ...options, seed: 2, periodic: true });
  const solver = new Solver(model, options);
  while (!solver.step(97));
  expect(summaryOf(solver.result)).toEqual(cold);
});

test("stepping, looking and undoing end in the result of solve", () => {
  forProblems(recipes(10, roomy), 60, ({ model, options }, { seed }) => {
    const { below, chance } = dice(seed);
    const solver = new Solver(model, options);
    for (let move = 0; move < 40 && !solver.step(1 + below(below(20))); move++) {
      if (chance(0.2)) solver.cell(0, 0);
      if (chance(0.1)) solver.undo();
    }
    expect(summaryOf(solver.finish())).toEqual(summaryOf(solve(model, options)));
  });
});

test("verify agrees with the checker on maps with a changed cell", () => {
  const verdicts = forProblems(recipes(7, roomy), 150, ({ model, options }, { seed }) => {
    const { map } = solve(model, options);
    if (!map) return undefined;
    expect(verify(model, map, options)).toEqual([]);
    const { below } = dice(seed);
    map.cells[below(map.cells.length)] = below(map.tiles.length);
    const broken = faultsOf(model, map, options).length > 0;
    expect(verify(model, map, options).length > 0).toBe(broken);
    return broken;
  });
  expect(shareOf(verdicts, true)).toBeGreaterThan(0.2);
});

test("with a fallback, only the patched cells break rules", () => {
  const statuses = forProblems(recipes(5, { tiles: fc.constantFrom(3, 5, 8, 20) }), 150, ({ model, options }) => {
    const fallback = model.tiles[0].name;
    const result = solve(model, { ...options, fallback });
    if (result.status !== "patched") {
      expectValid(model, result, options);
      return result.status;
    }
    const { map } = result;
    const patched = new Set(result.patched.map(({ x, y, z = 0 }) => x + map.width * (y + map.height * z)));
    expect([...patched].filter((cell) => map.tiles[map.cells[cell]].name !== fallback)).toEqual([]);
    expect(faultsOf(model, map, options).filter((cells) => !cells.some((cell) => patched.has(cell)))).toEqual([]);
    return result.status;
  });
  expect(shareOf(statuses, "patched")).toBeGreaterThan(0.1);
});
