// The order of a search changes how its maps look. The default must look like classic Wave Function Collapse.
import { solve } from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { solveReference } from "../../bench/reference/solver.js";
import { expectValid } from "../support/checker.js";
import { distance, sharesOf, windowsIn } from "../support/measures.js";

// Each limit lies between the distance of two runs of the reference, and that of scanline order.
test.each([
  { name: "kingdom", side: 32, maps: 24, limit: 0.1 },
  { name: "maze", side: 32, maps: 24, limit: 0.06 },
  { name: "dungeon", side: 24, maps: 60, limit: 0.075 },
  { name: "caves", side: 24, maps: 60, limit: 0.115 },
])("$name uses its patterns about as often as the reference solver does", ({ name, side, maps, limit }) => {
  const model = examples[name].model();
  function patternShares(solver) {
    const windows = Array.from({ length: maps }, (_, seed) => {
      const options = { width: side, height: side, seed };
      return windowsIn(expectValid(model, solver(model, options), options), model.window);
    });
    return sharesOf(windows.flat());
  }
  expect(distance(patternShares(solve), patternShares(solveReference))).toBeLessThan(limit);
});
