import { adjacentModel, learn, likeness, overlappingModel } from "tilewave";
import { describe, expect, test } from "vitest";

const SAME = { tiles: 1, windows: 1, copied: 1, broken: 0, blank: 0 };

/** A map whose cell holds the tile named `nameAt(x, y, z)`. */
function drawn([width, height, depth = 1], nameAt, topology = depth > 1 ? "cube" : "square") {
  const numbers = new Map();
  const cells = new Uint8Array(width * height * depth).map((_, cell) => {
    const name = String(nameAt(cell % width, Math.floor(cell / width) % height, Math.floor(cell / width / height)));
    if (!numbers.has(name)) numbers.set(name, numbers.size);
    return numbers.get(name);
  });
  const tiles = Array.from(numbers.keys(), (name) => ({ name, rotation: 0, flipped: false }));
  return { width, height, depth, cells, tiles, topology };
}

function noise(x, y, z = 0) {
  const mixed = Math.imul((x * 73856093) ^ (y * 19349663) ^ (z * 83492791), 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 31;
}

describe.each([
  ["a flat map", [40, 30], "square"],
  ["hexagons", [40, 30], "hex"],
  ["layers", [20, 20, 14], "cube"],
  ["an example smaller than the large window", [7, 5], "square"],
])("%s", (_, size, topology) => {
  const example = drawn(size, noise, topology);

  test("is wholly like itself, as a sample and as a model", () => {
    for (const given of [example, [example], learn(example)]) expect(likeness(given, example)).toMatchObject(SAME);
  });

  test("is not copied by other noise", () => {
    const other = likeness(
      example,
      drawn(size, (x, y, z) => noise(x + 100, y, z), topology),
    );
    expect(other.tiles).toBeGreaterThan(0.75);
    expect(other.copied).toBe(0);
  });
});

test("the measures are the shares that a count gives", () => {
  // The example has the windows aaa, aaa and aab, and the map has aab, abb and bbb.
  const { tiles, windows, blank } = likeness(
    ["aaaab"],
    drawn([5, 1], (x) => "aabbb"[x]),
  );
  expect([tiles, windows, blank].map((share) => share.toFixed(3))).toEqual(["0.600", "0.333", "0.500"]);
  // Of 69 windows in each row, the first 29 lie in the copy.
  const half = drawn([80, 30], (x, y) => noise(x < 40 ? x : x + 500, y));
  expect(likeness(drawn([40, 30], noise), half).copied).toBeCloseTo(29 / 69);
});

test("hexagons that are copied to a row of the other parity are found", () => {
  const moved = drawn([30, 20], (x, y) => noise(x + (y % 2), y + 1), "hex");
  expect(likeness(drawn([40, 30], noise, "hex"), moved).copied).toBe(1);
});

test("plain ground is blank, and no copy", () => {
  const example = drawn([40, 40], (x, y) => (x < 4 && y < 4 ? "house" : "grass"));
  expect(
    likeness(
      example,
      drawn([30, 30], () => "grass"),
    ),
  ).toMatchObject({ tiles: 0.99, copied: 0, blank: 1 });
});

test("holes are left out, and any of several samples can be copied", () => {
  const holed = drawn([40, 30], (x, y) => (x === 20 ? "" : noise(x, y)));
  expect(likeness([drawn([3, 3], () => 0), drawn([40, 30], noise)], holed).copied).toBe(1);
});

test("a huge map is sampled evenly", () => {
  const [example, other] = [drawn([64, 64], noise), (x, y) => noise(x + 100, y)];
  const map = drawn([2048, 1024], (x, y) => (y < 512 ? other(x, y) : noise(x % 64, y % 64)));
  expect(likeness(example, map).copied).toBeCloseTo((53 / 64) ** 2 / 2, 1);
});

test("a model must keep its examples, and a map must be a grid", () => {
  const map = drawn([4, 4], noise);
  expect(likeness(overlappingModel(map, { n: 2, symmetry: 1, contextSensitive: true }), map)).toMatchObject(SAME);
  expect(() => likeness(adjacentModel(map), map)).toThrow("give likeness the sample itself");
  expect(() => likeness(map, { ...map, topology: "graph" })).toThrow("a map of a graph");
  expect(() => likeness(map, undefined)).toThrow("the map must have cells");
  expect(() => likeness(null, map)).toThrow("the sample must be");
});

test("a model with symmetry finds its example like itself in any one orientation", () => {
  const plain = drawn([20, 12], noise);
  const imageOf = (red) => ({
    width: 2,
    height: 2,
    data: Uint8ClampedArray.from({ length: 16 }, (_, at) => (at % 4 === 3 ? 255 : red + at)),
  });
  const example = { ...plain, tiles: plain.tiles.map((tile, at) => ({ ...tile, image: imageOf(100 * at) })) };
  for (const symmetry of [2, 8]) {
    const model = learn(example, { symmetry });
    expect(model.tiles).toHaveLength(2 * symmetry);
    expect(likeness(model, example)).toMatchObject({ tiles: 1, windows: 1 });
  }
});
