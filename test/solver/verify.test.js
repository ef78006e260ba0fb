import { adjacentModel, overlappingModel, pin, solve, tileMap, verify } from "tilewave";
import { describe, expect, test } from "vitest";
import { faultsOf } from "../support/checker.js";
import { checkerboard, shore, SHORE_SAMPLE } from "../support/models.js";

/** A map of characters, numbered in its own way. */
function drawn(rows) {
  const names = [...new Set(rows.join(""))];
  const tiles = names.map((name) => ({ name, rotation: 0, flipped: false }));
  const cells = Uint8Array.from(rows.join(""), (name) => names.indexOf(name));
  return tileMap({ width: rows[0].length, height: rows.length, depth: 1, cells, tiles, topology: "square" });
}

describe("verify", () => {
  test("accepts the sample", () => {
    for (const model of [shore, overlappingModel(SHORE_SAMPLE)]) expect(verify(model, drawn(SHORE_SAMPLE))).toEqual([]);
  });

  test("reports a broken pair once, with its tiles and side", () => {
    expect(verify(shore, drawn(["LLS"]))).toEqual([
      { at: { x: 1, y: 0 }, message: expect.stringMatching(/"L".*"S".*east/) },
    ]);
  });

  test("looks across the edge only of a periodic map", () => {
    expect(verify(shore, drawn(["LCS"]))).toEqual([]);
    expect(verify(shore, drawn(["LCS"]), { periodic: { x: true } })).toMatchObject([{ at: { x: 2, y: 0 } }]);
  });

  test("reports a window that is not in the sample, though each of its pairs is", () => {
    const map = drawn(["LLL", "LCL", "LLL"]);
    expect(verify(adjacentModel(SHORE_SAMPLE), map)).toEqual([]);
    expect(verify(overlappingModel(SHORE_SAMPLE), map)).toMatchObject([{ message: expect.stringContaining("3×3") }]);
  });

  test("reports a tile that the model lacks", () => {
    expect(verify(shore, drawn(["L?L"]))).toEqual([{ at: { x: 1, y: 0 }, message: expect.stringContaining('"?"') }]);
  });

  test("reports a constraint that does not hold", () => {
    const constraints = [pin("L", { x: 0, y: 0 }), pin("S", { x: 1, y: 0 })];
    expect(verify(shore, drawn(["LC"]), { constraints })).toEqual([
      { at: { x: 1, y: 0 }, message: expect.stringContaining('pin("S"') },
    ]);
  });
});

describe("fallback", () => {
  test("changes nothing where there is a map", () => {
    const options = { width: 20, height: 20, seed: 1 };
    const result = solve(shore, { ...options, fallback: "C" });
    expect(result.status).toBe("solved");
    expect(result.map.cells).toEqual(solve(shore, options).map.cells);
  });

  test.each([
    ["an odd checkerboard", checkerboard, { periodic: true, fallback: "black" }, 110],
    ["clashing pins", shore, { constraints: [pin("L", { x: 9, y: 9 }), pin("S", { x: 10, y: 9 })], fallback: "C" }, 4],
  ])("patches few cells of %s, and lists them", (_, model, more, most) => {
    const options = { width: 21, height: 21, seed: 1, ...more };
    const { status, map, patched, reason } = solve(model, options);
    expect(status).toBe("patched");
    expect(reason).toContain("no tile fits");
    expect(patched.length).toBeLessThanOrEqual(most);
    expect(new Set(patched.map(({ x, y }) => map.get(x, y).name))).toEqual(new Set([options.fallback]));
    const isPatched = (cell) => patched.some(({ x, y }) => cell === x + 21 * y);
    expect(faultsOf(model, map, options).filter((cells) => !cells.some(isPatched))).toEqual([]);
  });
});
