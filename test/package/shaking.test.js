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
  count: /^function bindCount\(/m,
  connected: /^function bindConnected\(/m,
  mirror: /^function pairUp\(/m,
  custom: /^function bindCustom\(/m,
  way: /^var Way = /m,
  wishes: /^var Zones = /m,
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
  [
    ["solve", "count", "reachable"],
    ["kernel", "search", "count", "way"],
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

test("a bundle takes data of the kinds that it imports, or of any after useEveryConstraint", async () => {
  async function solveWith(name, prepare = () => {}) {
    const text = bundleOf(["solve", "tiledModel", name], { minify: true });
    const bundle = await import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(text)}`);
    prepare(bundle);
    const model = bundle.tiledModel({ tiles: { a: { sockets: 0 }, b: { sockets: 0 } } });
    return bundle.solve(model, { width: 4, height: 4, constraints: [{ kind: "count", names: "a", min: 3 }] }).status;
  }
  expect(await solveWith("count")).toBe("solved");
  expect(await solveWith("useEveryConstraint", (bundle) => bundle.useEveryConstraint())).toBe("solved");
  await expect(solveWith("pin")).rejects.toThrow(/call useEveryConstraint/);
});
