import fc from "fast-check";
import { expect, test } from "vitest";
import { adjacentModel } from "tilewave";
import { copies, expectRefusal, expectWellFormed, mapOf, pairs } from "./helpers.js";

const STEPS = {
  north: [0, -1],
  east: [1, 0],
  south: [0, 1],
  west: [-1, 0],
  northeast: [1, -1],
  southeast: [1, 1],
  southwest: [-1, 1],
  northwest: [-1, -1],
};

test("pairs agree with a slow reading of each copy of the sample", () => {
  const rows = fc.integer({ min: 1, max: 4 }).chain((width) =>
    fc.array(fc.string({ unit: fc.constantFrom(..."abcdef"), minLength: width, maxLength: width }), {
      minLength: 1,
      maxLength: 4,
    }),
  );
  fc.assert(
    fc.property(
      rows,
      fc.constantFrom("square", "eight"),
      fc.integer({ min: 1, max: 8 }),
      fc.boolean(),
      (sample, topology, symmetry, periodicInput) => {
        const model = adjacentModel(sample, { topology, symmetry, periodicInput });
        const at = (list, i) => list?.[periodicInput ? (i + list.length) % list.length : i];
        for (const side of model.topology.sides) {
          const [dx, dy] = STEPS[side];
          const found = copies(sample)
            .slice(0, symmetry)
            .flatMap((copy) => copy.flatMap((row, y) => [...row].map((a, x) => [a, at(at(copy, y + dy), x + dx)])));
          expect(pairs(model, side)).toEqual(
            [...new Set(found.filter(([, b]) => b).map((pair) => pair.join(" ")))].sort(),
          );
        }
        model.tiles.forEach(({ name }, tile) =>
          expect(model.weights[tile]).toBeCloseTo(sample.join("").split(name).length - 1),
        );
        expectWellFormed(model);
      },
    ),
    { seed: 1 },
  );
});

test("by default the sample neither wraps nor turns", () => {
  const model = adjacentModel(["LL", "CS"]);
  expect(pairs(model, "east")).toEqual(["C S", "L L"]);
  expect(pairs(model, "south")).toEqual(["L C", "L S"]);
  expect([...model.weights]).toEqual([2, 1, 1]);
});

test("a 3D array is [z][y][x], and turns about the vertical", () => {
  const model = adjacentModel([[["a", "b"]], [["c", "d"]]], { symmetry: 3 });
  expect(pairs(model, "up")).toEqual(["a c", "b d"]);
  expect(pairs(model, "north")).toEqual(["a b", "c d"]);
});

test("odd rows of hexagons sit to the east", () => {
  const model = adjacentModel(["ab", "cd", "ef"], { topology: "hex" });
  expect(pairs(model, "southeast")).toEqual(["a c", "b d", "c f"]);
  expect(pairs(model, "southwest")).toEqual(["b c", "c e", "d f"]);
  expectWellFormed(model);
});

test("hexagons turn by sixths, and a map brings its topology", () => {
  const map = mapOf([[[0, 1]]], [{ name: "a" }, { name: "b" }], "hex");
  expect(pairs(adjacentModel(map, { symmetry: 3 }), "northeast")).toEqual(["a b"]);
  const model = adjacentModel(map, { symmetry: 12 });
  for (const side of model.topology.sides) expect(pairs(model, side)).toEqual(["a b", "b a"]);
});

test("weights replace counts, and examples hold the sample", () => {
  const model = adjacentModel(["aab", "abc"], { weights: { a: 0, b: 5 }, contextSensitive: true });
  expect([...model.weights]).toEqual([0, 5, 1]);
  expect(model.examples.grids).toEqual([
    { width: 3, height: 2, depth: 1, periodic: false, cells: Int32Array.of(0, 0, 1, 0, 1, 2) },
  ]);
});

test("a sample must fit its topology", () => {
  expectRefusal(() => adjacentModel([[["a"]], [["b"]]], { topology: "hex" }), /2 layers needs the topology "cube"/);
  expectRefusal(() => adjacentModel(["a"], { topology: "hex", periodicInput: true }), /even number of rows, not 1/);
  expectRefusal(() => adjacentModel(["a"], { topology: "graph" }), /topology must be one of/);
});
