import fc from "fast-check";
import { expect, test } from "vitest";
import { overlappingModel } from "tilewave";
import { copies, drawing, expectRefusal, expectWellFormed, label, mapOf, neighbours, windows } from "./helpers.js";

const range = (length) => Array.from({ length }, (_, i) => i);
const texts = (model) => windows(model).map((tiles) => tiles.map(label).join(""));
const weightsOf = (model) => Object.fromEntries(texts(model).map((text, p) => [text, model.weights[p]]));
const flagged = (model, flags) =>
  texts(model)
    .filter((_, p) => flags[p])
    .sort();

/** Counts the windows of `[z][y]` rows of text the slow way. */
function countWindows(layers, [nx, ny, nz], symmetry, periodic) {
  const [width, height, depth] = [layers[0][0].length, layers[0].length, layers.length];
  const places = (size, n) => range(periodic ? size : size - n + 1);
  const counts = {};
  for (const z of places(depth, nz))
    for (const y of places(height, ny))
      for (const x of places(width, nx)) {
        const box = range(nz).map((k) =>
          range(ny).map((j) =>
            range(nx)
              .map((i) => layers[(z + k) % depth][(y + j) % height][(x + i) % width])
              .join(""),
          ),
        );
        for (const copy of range(symmetry)) {
          const text = box.flatMap((rows) => copies(rows)[copy]).join("");
          counts[text] = (counts[text] ?? 0) + 1;
        }
      }
  return counts;
}

function expectOverlapRules(model) {
  const { width, height, depth } = model.window;
  const all = texts(model);
  for (const [side, [dx, dy, dz]] of Object.entries({ east: [1, 0, 0], south: [0, 1, 0], up: [0, 0, 1] })) {
    if (!model.topology.sides.includes(side)) continue;
    const shared = range(width * height * depth).filter(
      (i) =>
        (i % width) + dx < width &&
        (Math.floor(i / width) % height) + dy < height &&
        Math.floor(i / width / height) + dz < depth,
    );
    const agree = (a, b) => shared.every((i) => a[i + dx + width * (dy + height * dz)] === b[i]);
    expect(all.map((_, a) => neighbours(model, a, side))).toEqual(
      all.map((a) => range(all.length).filter((b) => agree(a, all[b]))),
    );
  }
  expectWellFormed(model);
}

const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const rowsOf = (width, height) =>
  exactly(
    exactly(fc.constantFrom(..."aaabc"), width).map((row) => row.join("")),
    height,
  );
const between = (min, max) => fc.integer({ min, max });

test("patterns, weights and rules agree with a slow count, flat and in 3D", () => {
  const samples = fc
    .tuple(between(3, 5), between(3, 4), fc.constantFrom(1, 1, 3))
    .chain(([width, height, depth]) => exactly(rowsOf(width, height), depth));
  fc.assert(
    fc.property(
      samples,
      between(1, 3),
      fc.oneof(fc.constant(8), between(1, 8)),
      fc.boolean(),
      (layers, n, symmetry, periodicInput) => {
        const solid = layers.length > 1;
        const model = overlappingModel(solid ? layers.map((rows) => rows.map((row) => [...row])) : layers[0], {
          n,
          symmetry,
          periodicInput,
        });
        expect(model.topology.name).toBe(solid ? "cube" : "square");
        const expected = countWindows(layers, [n, n, solid ? n : 1], symmetry, periodicInput);
        expect(model.weights).toHaveLength(Object.keys(expected).length);
        expect(weightsOf(model)).toEqual(expected);
        expectOverlapRules(model);
      },
    ),
    { seed: 1, numRuns: 80 },
  );
});

test("n may differ by axis, and may exceed a sample that wraps", () => {
  const rows = ["abca", "bbac", "caab"];
  for (const [x, y] of [
    [3, 1],
    [1, 2],
    [2, 3],
    [7, 5],
  ]) {
    const model = overlappingModel(rows, { n: { x, y }, symmetry: 2 });
    expect(weightsOf(model)).toEqual(countWindows([rows], [x, y, 1], 2, true));
    expectOverlapRules(model);
  }
});

test("the defaults are n 3, symmetry 8 and a sample that wraps", () => {
  const rows = ["aab", "abb", "cca"];
  expect(overlappingModel(rows)).toEqual(
    overlappingModel(rows, { n: 3, symmetry: 8, periodicInput: true, ground: false }),
  );
});

test("a sample may wrap on one axis", () => {
  expect(texts(overlappingModel(["ab", "cd"], { n: 2, symmetry: 1, periodicInput: { x: true } }))).toEqual([
    "abcd",
    "badc",
  ]);
});

test("tiles with pictures turn with their windows", () => {
  const map = mapOf(
    [[[0, 0, 1]]],
    [{ name: "a" }, { name: "a", rotation: 90 }].map((tile, i) => ({
      ...tile,
      image: drawing(i ? ["31", "42"] : ["12", "34"]),
    })),
  );
  const model = overlappingModel(map, { n: 1, symmetry: 8 });
  expect(new Set(texts(model)).size).toBe(8);
  expect([...model.weights]).toEqual(Array(8).fill(3));
});

test("ground is the windows that end in the bottom row, and their mirrors", () => {
  const model = overlappingModel(["..", "|.", "##"], { n: 2, symmetry: 2, ground: true, periodicInput: { y: true } });
  expect(flagged(model, model.ground.bottom)).toEqual([".|##", "|.##"]);
  expect(flagged(model, model.ground.above)).toEqual(["...|", "..|."]);
  expect(flagged(model, model.ground.seam)).toEqual(["##.."]);
});

test("thick ground is not turned into walls and ceilings", () => {
  const model = overlappingModel(["...", ".o.", "...", "###", "###", "###"], { n: 2, ground: true });
  expect(flagged(model, model.ground.bottom)).toEqual(["####"]);
  expect(flagged(model, model.ground.above).filter((text) => text.includes("#"))).toEqual(["####", "..##"]);
});

test("in 3D, ground is the lowest windows in every turn", () => {
  const layers = [
    ["ab", "cd"],
    ["..", ".."],
    ["--", "--"],
  ].map((rows) => rows.map((row) => [...row]));
  const model = overlappingModel(layers, { n: 2, ground: true, periodicInput: { z: true } });
  expect(flagged(model, model.ground.bottom)).toEqual(
    copies(["ab", "cd"])
      .map((rows) => rows.join("") + "....")
      .sort(),
  );
  expect(flagged(model, model.ground.above)).toEqual(["....----"]);
});

test("weights scale the patterns that hold a tile", () => {
  const options = { n: { x: 2, y: 1 }, periodicInput: false };
  expect(weightsOf(overlappingModel(["aabbc"], { ...options, weights: { a: 6, c: 0 } }))).toEqual({
    aa: 3,
    ab: 2,
    bb: 1,
    bc: 0,
  });
});

test("examples hold the pattern at each place of each copy of the sample", () => {
  const rows = ["abcd", "efgh", "ijkl"];
  const model = overlappingModel(rows, { n: 2, periodicInput: false, contextSensitive: true });
  const all = texts(model);
  copies(rows).forEach((copy, k) => {
    const { width, cells, periodic } = model.examples.grids[k];
    expect([width, periodic]).toEqual([copy[0].length - 1, false]);
    expect(Array.from(cells, (pattern) => all[pattern])).toEqual(
      Object.keys(countWindows([copy], [2, 2, 1], 1, false)),
    );
  });
  expect(overlappingModel(rows).examples).toBeUndefined();
});

test.each([
  [{ n: 4, periodicInput: false }, /sample of 3×2 is smaller than the window of 4×4/],
  [{ n: 0 }, /n must be a whole number/],
  [{ n: { x: 2, y: 2, z: 2 } }, /n.z must be 1/],
  [{ n: { x: 2, y: 1 }, symmetry: 4 }, /symmetry must be 1 or 2/],
  [{ symmetry: 9 }, /symmetry must be a whole number from 1 to 8/],
  [{ ground: 1 }, /ground must be true or false/],
  [{ periodicInput: "yes" }, /periodicInput must be true or false/],
  [{ N: 3 }, /unknown key "N"/],
  [{ weights: { z: 1 } }, /"z", which is not in the sample/],
  [{ weights: { a: -1 } }, /weight of tile "a"/],
])("%j is refused", (options, message) => expectRefusal(() => overlappingModel(["abc", "abc"], options), message));
