// Where one piece covers the map, only its open rows are solved.
import fc from "fast-check";
import { ban, inpaint, mask, pin, solve, Solver, verify } from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { faultsOf } from "../support/checker.js";
import { slopes } from "../world/helpers.js";

test.each([
  ["hexagons", slopes(5, "hex")],
  ["layers", slopes(4, "cube"), 3],
  ["windows", examples.dungeon.model()],
  ["ground", examples.skyline.model()],
  ["a learned level", examples.village.model()],
])("an area at any height is made anew and nothing else, with %s", (_, model, depth = 1) => {
  const size = { width: 24, height: 30, depth };
  const { map } = solve(model, { ...size, seed: 1 });
  const check = (y, height, seed) => {
    const options = { ...size, seed, constraints: [inpaint(map, { x: 3, y, width: 12, height })] };
    const made = solve(model, options).map;
    expect(faultsOf(model, made, {})).toEqual([]);
    const isOpen = (at) =>
      at % 24 >= 3 && at % 24 < 15 && ((row) => row >= y && row < y + height)(Math.floor(at / 24) % 30);
    expect(made.cells.filter((tile, at) => tile !== map.cells[at] && !isOpen(at))).toHaveLength(0);
    expect(new Solver(model, options).finish().map.cells).toEqual(made.cells);
  };
  fc.assert(fc.property(fc.nat(29), fc.integer({ min: 1, max: 9 }), fc.nat(), check), { seed: 1, numRuns: 40 });
});

test("a limit on a kept row far from the open ones still counts", () => {
  const model = slopes(5);
  const size = { width: 20, height: 60, seed: 1 };
  const { map } = solve(model, size);
  const redo = inpaint(map, { x: 0, y: 2, width: 20, height: 3 });
  const { name } = map.get(5, 50);
  expect(solve(model, { ...size, constraints: [redo, pin(name, { x: 5, y: 50 })] }).status).toBe("solved");
  expect(solve(model, { ...size, constraints: [redo, ban(name, { x: 5, y: 50, width: 1, height: 1 })] }).status).toBe(
    "impossible",
  );
});

test("a mask that leaves a tall strip of a large map is solved in a band of that", () => {
  const model = slopes(4);
  const options = { width: 700, height: 1200, seed: 1, constraints: [mask((_, y) => y > 200 && y < 1100)] };
  const { map } = solve(model, options);
  expect([verify(model, map, options), map.get(0, 200).name, map.get(0, 1099).name === ""]).toEqual([[], "", false]);
});
