// A user's bundle holds only what the program imports.
import { expect, test } from "vitest";
import { bundleOf } from "../../bench/bundle.js";

/** How to tell that a part is in a bundle that is not minified. */
const PARTS = {
  kernel: /function decodeKernel\(/,
  search: /^function\*? solve\(/m,
  tiledModel: /^function tiledModel\(/m,
  overlappingModel: /^function overlappingModel\(/m,
  learn: /^function learn\(/m,
  toImage: /^function toImage\(/m,
  analyze: /^function analyze\(/m,
  Solver: /^var Solver = /m,
  World: /^var World = /m,
};

function partsIn(names) {
  const text = bundleOf(names);
  return Object.keys(PARTS).filter((part) => PARTS[part].test(text));
}

test("the whole entry has every part", () => expect(partsIn([])).toEqual(Object.keys(PARTS)));

test.each([
  [["TilewaveError"], []],
  [["platformer"], []],
  [["tiledModel"], ["tiledModel"]],
  [["tileMap", "toImage"], ["toImage"]],
  [["overlappingModel"], ["overlappingModel"]],
  [
    ["solve", "tiledModel"],
    ["kernel", "search", "tiledModel"],
  ],
])("%j brings only %j", (names, parts) => expect(partsIn(names)).toEqual(parts));

// `platformer` needs next to nothing, and lies in the chunk that has the solver.
test.each([
  ["TilewaveError", 500],
  ["platformer", 5000],
])("%s drags in no top-level code", (name, mostBytes) => {
  expect(bundleOf([name], { minify: true }).length).toBeLessThan(mostBytes);
});

test("the marks of pure calls reach the user's bundler", () => {
  expect(bundleOf(["solve"])).toMatch(/\/\* @__PURE__ \*\/ \(?function decodeKernel\(/);
});
