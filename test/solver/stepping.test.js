import { overlappingModel, solve, Solver, tiledModel, toImage } from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { expectValid } from "../support/checker.js";
import { anythingGoes, checkerboard, shore, slopes } from "../support/models.js";

const namesAt = (solver, x, y) => solver.cell(x, y).tiles.map(({ name }) => name);
const stateOf = (solver) => solver.cells().map(({ tiles }) => tiles.map(({ name }) => name).join());

test("a cell shows its tiles, their shares and their entropy", () => {
  const { tiles, shares, entropy } = new Solver(anythingGoes({ a: 1, b: 3 }), { width: 2, height: 2 }).cell(1, 1);
  expect(tiles.map(({ name }) => name)).toEqual(["a", "b"]);
  expect(shares).toEqual([0.25, 0.75]);
  expect(entropy).toBeCloseTo(-0.25 * Math.log(0.25) - 0.75 * Math.log(0.75));
});

test("a step decides one cell, and the last one brings the result", () => {
  const solver = new Solver(anythingGoes({ a: 1, b: 1 }), { width: 3, height: 2, seed: 1 });
  for (let decided = 1; decided <= 6; decided++) {
    expect(solver.step()?.status).toBe(decided === 6 ? "solved" : undefined);
    expect(solver.cells().filter(({ entropy }) => entropy === 0)).toHaveLength(decided);
  }
  expect(solver.step()).toBe(solver.result);
});

test("scanline order goes row by row", () => {
  const solver = new Solver(anythingGoes({ a: 1, b: 1 }), { width: 4, height: 3, seed: 1, order: "scanline" });
  solver.step(6);
  expect(solver.cells().map(({ tiles }) => tiles.length)).toEqual([1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2]);
});

test.each([
  ["fewest", 0],
  ["entropy", 1],
  ["auto", 1],
])("the order %s starts at cell %i, of one with two even tiles and one with three uneven", (order, first) => {
  const model = anythingGoes({ a: 1, b: 1, c: 1000 });
  for (const seed of [1, 2, 3, 4]) {
    const solver = new Solver(model, { width: 2, height: 1, seed, order });
    solver.set(["a", "b"], { x: 0, y: 0 });
    solver.step();
    expect(solver.cells().findIndex(({ tiles }) => tiles.length === 1)).toBe(first);
  }
});

test("setting a cell narrows those around it, far beyond where lazy propagation stops", () => {
  const solver = new Solver(slopes(200), { width: 150, height: 2, seed: 1 });
  expect(solver.set("0", { x: 0, y: 0 })).toBe(true);
  expect([0, 1, 149].map((x) => namesAt(solver, x, 0).length)).toEqual([1, 2, 150]);
  expect(solver.finish().map.get(0, 0).name).toBe("0");
});

test("a tile that a cell has lost cannot be set", () => {
  const solver = new Solver(shore, { width: 6, height: 6, seed: 1 });
  solver.set("S", { x: 2, y: 2 });
  const before = stateOf(solver);
  expect(solver.set("L", { x: 3, y: 2 })).toBe(false);
  expect(stateOf(solver)).toEqual(before);
});

test.each(["kingdom", "town"])("cells of %s that were set on the way survive repairs", (name) => {
  const model = examples[name].model();
  const options = { width: 32, height: 32, seed: 1 };
  const solver = new Solver(model, options);
  const constraints = [];
  for (let along = 2; along < 32 && !solver.step(20); along += 6) {
    const at = { x: along, y: along };
    const names = namesAt(solver, along, along).at(-1);
    if (names !== undefined && solver.set(names, at)) constraints.push({ kind: "pin", names, at });
  }
  expect(constraints.length).toBeGreaterThan(1);
  expectValid(model, solver.finish(), { ...options, constraints });
});

test("undo takes back steps and sets, one call at a time", () => {
  const solver = new Solver(slopes(9), { width: 8, height: 8, seed: 1 });
  const moves = [
    () => solver.set("4", { x: 1, y: 1 }),
    () => solver.step(3),
    () => solver.step(),
    () => solver.finish(),
  ];
  const states = moves.map((move) => {
    const before = stateOf(solver);
    move();
    return before;
  });
  for (const state of states.reverse()) {
    expect(solver.undo()).toBe(true);
    expect(stateOf(solver)).toEqual(state);
    expect(solver.result).toBeUndefined();
  }
  expect(solver.undo()).toBe(false);
});

test("an impossible solve ends, with no tiles to show", () => {
  const solver = new Solver(checkerboard, { width: 3, height: 3, periodic: true });
  expect(solver.finish().status).toBe("impossible");
  expect(solver.cells()).toHaveLength(9);
});

test("solvers that take turns do not disturb each other", () => {
  const model = examples.dungeon.model();
  const jobs = [1, 2, 3, 4, 5, 6].map((seed) => ({ width: 20, height: 20, seed }));
  const solvers = jobs.map((options) => new Solver(model, options));
  while (solvers.filter((solver) => !solver.step(7)).length > 0);
  expect(solvers.map(({ result }) => result.map.cells)).toEqual(jobs.map((options) => solve(model, options).map.cells));
});

test("a preview blends colours by weight", () => {
  const tiles = { red: { color: "#f00", weight: 3, sockets: 0 }, blue: { color: "#00f", sockets: 0 } };
  const solver = new Solver(tiledModel({ tiles }), { width: 2, height: 1, seed: 1 });
  solver.set("blue", { x: 1, y: 0 });
  expect([...solver.preview().data]).toEqual([191, 0, 64, 255, 0, 0, 255, 255]);
});

test.each(["pipes", "caves"])("the last preview of %s is the picture of the map", (name) => {
  const solver = new Solver(examples[name].model(), { width: 9, height: 7, seed: 1 });
  const { map } = solver.finish();
  expect(solver.preview({ scale: 2 })).toEqual(toImage(map, { scale: 2 }));
});

test("a cell that was set stays out of later solves, though a restart has settled it", () => {
  const rows = ["addccabc", "ccadddbc", "bccbcdac", "cacadbbd", "cbbddbdb", "cccdaacd", "ddcabdad", "dbaaddac"];
  const model = overlappingModel(rows, { n: 2, symmetry: 1, periodicInput: true });
  const options = { width: 16, height: 16, periodic: true };
  const mapOf = (each, seed) => solve(each, { ...options, seed }).map.cells;
  let restarts = 0;
  for (let seed = 0; seed < 6; seed++) {
    const solver = new Solver(model, { ...options, seed });
    solver.set("b", { x: 3, y: 3 });
    restarts += solver.finish().stats.restarts;
    expect(mapOf(model, seed)).toEqual(mapOf(structuredClone(model), seed));
  }
  expect(restarts).toBeGreaterThan(0);
});
