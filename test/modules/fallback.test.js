import { placements, solve, tiledModel } from "tilewave";
import { expect, test } from "vitest";
import { ownersOf } from "./checker.js";

// Dominoes cannot cover an odd number of cells.
const tiles = { domino: { size: { width: 2 }, rotate: true, sockets: 0 }, rubble: {} };

test.each([0, 1, 2, 3])("modules are whole around the cells that get the fallback tile, with seed %i", (seed) => {
  const options = { width: 5 + 2 * seed, height: 7, seed, periodic: seed % 2 > 0, fallback: "rubble" };
  const { status, map, patched } = solve(tiledModel({ tiles }), options);
  expect(status).toBe("patched");
  const list = placements(map);
  ownersOf(map, list, tiles, options);
  expect(list.filter(({ name }) => name === "rubble")).toHaveLength(patched.length);
  expect(patched.length).toBeLessThan(map.cells.length / 3);
});
