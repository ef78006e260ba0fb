import { border, only, pin, solve, solveAsync, Solver, TilewaveError, useKernel, verify, tileMap } from "tilewave";
import { expect, test } from "vitest";
import { shore, slopes } from "../support/models.js";

const good = { width: 8, height: 6, seed: 1 };
const expected = solve(shore, good).map;
const onGraph = slopes(3, { sides: { beside: "beside" } });
const graph = { nodes: 2, edges: [[0, 1, "beside"]] };

function errorOf(call) {
  try {
    call();
  } catch (error) {
    expect(error).toBeInstanceOf(TilewaveError);
    return { code: error.code, message: error.message };
  }
}

const refusal = (pattern, code = "bad-input") => ({ code, message: expect.stringMatching(pattern) });

test.each([
  [{ width: undefined }, /width/],
  [{ width: 0 }, /width.*not 0/],
  [{ width: "8" }, /width.*"8"/],
  [{ height: 2.5 }, /height.*2\.5/],
  [{ height: NaN }, /height.*NaN/],
  [{ depth: 2 }, /depth.*flat/],
  [{ seed: 0.5 }, /seed/],
  [{ seed: null }, /seed/],
  [{ periodic: "yes" }, /periodic/],
  [{ periodic: null }, /periodic/],
  [{ periodic: { w: true } }, /periodic.*"w"/],
  [{ order: "best" }, /order.*"scanline"/],
  [{ propagation: true }, /propagation/],
  [{ fallback: "lava" }, /fallback.*"lava"/],
  [{ hieght: 3 }, /"hieght"/],
  [{ graph }, /graph/],
  [{ constraints: pin("L", { x: 0, y: 0 }) }, /constraints must be an array/],
  [{ constraints: [null] }, /constraints\[0\]/],
  [{ constraints: [pin("lava", { x: 0, y: 0 })] }, /"lava".*"L"/],
  [{ constraints: [pin("L", { x: 8, y: 0 })] }, /8,0.*8×6/],
  [{ constraints: [pin("L")] }, /pin/],
  [{ constraints: [border(3)] }, /border/],
  [{ constraints: [only("L", { x: 9, y: 9, width: 1, height: 1 })] }, /outside/],
  [{ constraints: [only("L", { x: 0, y: 0, width: 2 })] }, /height of only/],
])("%j is refused, and later calls are unaffected", async (change, pattern) => {
  const options = { ...good, ...change };
  expect(errorOf(() => solve(shore, options))).toEqual(refusal(pattern));
  expect(errorOf(() => new Solver(shore, options))).toEqual(refusal(pattern));
  await expect(solveAsync(shore, options)).rejects.toThrow(pattern);
  expect(solve(shore, good).map.cells).toEqual(expected.cells);
});

test.each([
  ["no model", () => solve(undefined, good), /model/],
  ["a sample for a model", () => solve(["ab"], good), /model.*adjacentModel/],
  ["no options", () => solve(shore), /options/],
  ["an odd periodic hex map", () => solve(slopes(3, "hex"), { width: 4, height: 5, periodic: true }), /even/],
  ["no graph", () => solve(onGraph, good), /graph/],
  ["a periodic graph", () => solve(onGraph, { graph, periodic: true }), /periodic/],
  ["the border of a graph", () => solve(onGraph, { graph, constraints: [border("0")] }), /border/],
  ["an edge to no node", () => solve(onGraph, { graph: { ...graph, nodes: 1 } }), /edges\[0\]/],
  ["an unknown side", () => solve(onGraph, { graph: { nodes: 2, edges: [[0, 1, "over"]] } }), /"over"/],
  ["verifying a result", () => verify(shore, solve(shore, good)), /map/],
  ["verifying another size", () => verify(shore, expected, { width: 9 }), /8×6.*9×6/],
  ["half a step", () => new Solver(shore, good).step(0.5), /steps/],
  ["a cell off the map", () => new Solver(shore, good).cell(8, 0), /outside/],
  ["setting an unknown tile", () => new Solver(shore, good).set("lava", { x: 0, y: 0 }), /"lava"/],
  ["bytes for a module", () => useKernel(new Uint8Array(8)), /WebAssembly\.Module/],
])("%s is refused", (_, call, pattern) => {
  expect(errorOf(call)).toEqual(refusal(pattern));
});

test.each([
  ["too many cells", shore, { width: 100_000, height: 100_000 }, /100000×100000/],
  ["the largest sides", shore, { width: Number.MAX_SAFE_INTEGER, height: Number.MAX_SAFE_INTEGER }, /limit/],
  ["too wide a band", slopes(2000), { width: 1_000_000, height: 1000 }, /1000000×1000.*2000 patterns/],
  ["too long a row", shore, { width: 2 ** 30, height: 1 }, /limit/],
])("a map of %s is refused before anything is allocated", (_, model, size, pattern) => {
  const before = process.memoryUsage().external;
  expect(errorOf(() => solve(model, size))).toEqual(refusal(pattern, "too-large"));
  expect(process.memoryUsage().external - before).toBeLessThan(1 << 20);
  expect(solve(shore, good).map.cells).toEqual(expected.cells);
});

test.each([undefined, { width: 2, height: 2, depth: 1, cells: new Uint8Array(3), tiles: [] }])(
  "tileMap refuses what is not a map",
  (data) => expect(() => tileMap(data)).toThrow(TilewaveError),
);
