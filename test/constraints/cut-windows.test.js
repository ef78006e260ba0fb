// In an overlapping model the solver fits whole windows where a mask or the map's edge cuts them, which asks more than `verify`.
import fc from "fast-check";
import { ban, count, keep, mask, overlappingModel, pin, solve, verify } from "tilewave";
import { expect, test } from "vitest";

const grid = (cell, width, height) => {
  const row = fc.array(cell, { minLength: width, maxLength: width });
  return fc.array(row, { minLength: height, maxLength: height });
};
const name = fc.constantFrom("A", "B");
const place = fc.record({ x: fc.nat(2), y: fc.nat(2) });
const models = fc
  .record({ rows: grid(name, 3, 3), periodicInput: fc.boolean() })
  .filter(({ rows }) => new Set(rows.flat()).size === 2)
  .map(({ rows, periodicInput }) => overlappingModel(rows, { n: 2, symmetry: 1, periodicInput }));
const extras = fc.array(
  fc.oneof(
    fc.tuple(name, place).map((given) => pin(...given)),
    fc.tuple(name, fc.nat(9)).map((given) => count(...given)),
    fc.tuple(name, place).map(([tile, at]) => keep([tile], at)),
    name.map((tile) => ban(tile)),
  ),
  { maxLength: 2 },
);

function* everyMap(model, shape) {
  const tiles = [...model.tiles, { name: "", rotation: 0, flipped: false }];
  for (let code = 0; code < 2 ** 9; code++) {
    const cells = Uint8Array.from(shape.flat(), (inside, cell) => (inside ? (code >> cell) & 1 : 2));
    yield { width: 3, height: 3, depth: 1, cells, tiles, topology: "square" };
  }
}

test("a masked map is impossible only if verify accepts none", () => {
  const shapes = grid(fc.constantFrom(1, 1, 1, 0), 3, 3);
  const property = fc.property(models, shapes, extras, fc.boolean(), (model, shape, more, periodic) => {
    const options = { width: 3, height: 3, seed: 1, periodic, constraints: [mask(shape), ...more] };
    const { status, map } = solve(model, options);
    if (status === "solved") expect(verify(model, map, options)).toEqual([]);
    if (status !== "impossible") return;
    for (const each of everyMap(model, shape)) expect(verify(model, each, options).length).toBeGreaterThan(0);
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test("what fails only under the mask is given up, with the cause", () => {
  const checkers = overlappingModel(["AB", "BA"], { n: 2 });
  const pins = [pin("A", { x: 0, y: 0 }), pin("B", { x: 4, y: 0 })];
  const solveWith = (row) => solve(checkers, { width: 7, height: 2, constraints: [mask([row, row]), ...pins] });
  expect(solveWith("###.###")).toMatchObject({ status: "gave-up", reason: expect.stringContaining("hidden parts") });
  expect(solveWith("######.").status).toBe("impossible");
});

test("a map that is narrower than the window is impossible only by what it shows", () => {
  const model = overlappingModel(["ABB", "AAB"], { n: 2, symmetry: 1, periodicInput: false });
  const options = { width: 4, height: 1, constraints: [ban("A")] };
  const tiles = [{ name: "B", rotation: 0, flipped: false }];
  const map = { width: 4, height: 1, depth: 1, cells: new Uint8Array(4), tiles, topology: "square" };
  expect(verify(model, map, options)).toEqual([]);
  expect(solve(model, options).status).toBe("gave-up");
  expect(solve(model, { ...options, constraints: [ban(["A", "B"])] }).status).toBe("impossible");
});

test("a fallback never turns a broken window at the rim of a piece into a solved map", () => {
  const property = fc.property(models, grid(fc.nat(1), 4, 4), grid(name, 2, 2), (model, shape, piece) => {
    for (const constraint of [mask(shape), keep(piece, { x: 1, y: 1 })]) {
      const options = { width: 4, height: 4, seed: 1, fallback: "A", constraints: [constraint] };
      const { status, map } = solve(model, options);
      if (status === "solved") expect(verify(model, map, options)).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
