import { describe, expect, test } from "vitest";
import { adjacentModel, ban, border, inpaint, keep, mask, overlappingModel, pin, solve, Solver } from "tilewave";
import { toImage, toText, verify } from "tilewave";

const SHORE = ["LLLLLL", "LLLLLL", "LCCCCL", "LCSSCL", "LCSSCL", "LCCCCL", "LLLLLL"];
const models = { adjacent: adjacentModel(SHORE), overlapping: overlappingModel(SHORE, { n: 2 }) };
const rowsOf = (map) => toText(map).split("\n");

function solved(model, options) {
  const result = solve(model, { seed: 1, ...options });
  expect(result.status, result.reason).toBe("solved");
  expect(verify(model, result.map, options)).toEqual([]);
  return result.map;
}

describe.each(Object.entries(models))("with the %s model", (_, model) => {
  test.each([false, true])("a mask leaves its outside blank and transparent (periodic: %s)", (periodic) => {
    const shape = ["..####..", ".######", "########", "###  ###", "########", "   ##"];
    const map = solved(model, { width: 8, height: 6, periodic, constraints: [mask(shape), border("L")] });
    const { data } = toImage(map);
    for (let y = 0; y < 6; y++) {
      for (let x = 0; x < 8; x++) {
        expect(map.get(x, y).name === "").toBe(shape[y][x] !== "#");
        expect(data[4 * (x + 8 * y) + 3]).toBe(shape[y][x] === "#" ? 255 : 0);
      }
    }
    expect(verify(model, map)[0].message).toContain('no tile ""');
  });

  test("a kept piece may break the rules inside, but not at its rim", () => {
    const room = ["LLLLL", "LLLLL", "LLSLL", "LLLLL", "LLLLL"];
    const options = { width: 12, height: 12, constraints: [keep(room, { x: 3, y: 4 })] };
    const map = solved(model, options);
    expect(
      rowsOf(map)
        .slice(4, 9)
        .map((row) => row.slice(3, 8)),
    ).toEqual(room);
    expect(verify(model, map)).not.toEqual([]);
    expect(new Solver(model, options).cell(5, 6).tiles.map(({ name }) => name)).toEqual(["S"]);
    const { status, reason } = solve(model, {
      ...options,
      constraints: [...options.constraints, pin("S", { x: 2, y: 6 })],
    });
    expect(status).toBe("impossible");
    expect(reason).toContain('keep(5×5 at 3,4) and pin("S" at 2,6)');
  });

  test.each([
    ["a pin", pin("S", { x: 2, y: 2 })],
    ["a ban", ban("L")],
    ["another piece on it", keep(["C"], { x: 2, y: 2 })],
    ["another piece beside it", keep(["SS", "SS"], { x: 4, y: 1 })],
    ["a mask", mask((x, y) => x !== 2 || y !== 2)],
  ])("a piece that clashes with %s is impossible", (_, other) => {
    const constraints = [keep(["LLL", "LLL", "LLL"], { x: 1, y: 1 }), other];
    expect(solve(model, { width: 8, height: 8, constraints }).status).toBe("impossible");
  });

  test.each([30, 760])("inpainting changes only its areas and the holes, at a size of %i", (size) => {
    const before = solved(model, { width: size, height: size });
    const rows = rowsOf(before).map((row) => [...row]);
    rows[size - 1][size - 1] = "";
    const area = { x: 5, y: size - 20, width: 12, height: 12 };
    const after = solved(model, { width: size, height: size, seed: 2, constraints: [inpaint(rows, area)] });
    const changed = [...after.cells.keys()].filter(
      (at) => after.cells[at] !== before.cells[at] && at < size * size - 1,
    );
    expect(changed.length).toBeGreaterThan(0);
    const inside = (at) => at % size >= 5 && at % size < 17 && at >= size * area.y && at < size * (area.y + 12);
    expect(changed.every(inside)).toBe(true);
  });
});

test("a pair that lies in one piece is exempt, though it is on the rim of another", () => {
  const constraints = [keep(["LL"], { x: 0, y: 0 }), keep(["LS"], { x: 1, y: 0 })];
  expect(toText(solved(models.adjacent, { width: 3, height: 1, constraints }))).toBe("LLS");
});

test.each([
  [mask(["##"]), "the mask has 1 rows, but the map is 4×4"],
  [mask(7), "the mask must be an image, rows or a function"],
  [keep(["LX"], { x: 0, y: 0 }), 'the tile "X", which the model lacks'],
  [keep(["LL"], { x: 3, y: 0 }), "reaches outside the map"],
  [inpaint(["LL"]), "is 2×1, not 4×4"],
])("bad input is named: %#", (constraint, message) => {
  expect(() => solve(models.adjacent, { width: 4, height: 4, constraints: [constraint] })).toThrow(message);
});
