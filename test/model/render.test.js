import { expect, test } from "vitest";
import { painter, toImage, toText } from "tilewave";
import { drawing, expectRefusal, mapOf, rowsOf } from "./helpers.js";

const pixel = ({ width, data }, x, y) => [...data.subarray(4 * (x + y * width), 4 * (x + y * width) + 4)];
/** A tile whose red byte is its one-letter name. */
const red = (name) => ({ name, color: `#${name.charCodeAt(0).toString(16)}0000ff` });
const [a, b, c] = [..."abc"].map(red);

test("colours are drawn a pixel to a cell, times the scale", () => {
  const map = mapOf(
    [
      [
        [0, 1],
        [1, 2],
      ],
    ],
    [a, b, { name: "glass", color: "#01020380" }],
  );
  const picture = toImage(map);
  expect(picture.data).toEqual(Uint8ClampedArray.of(97, 0, 0, 255, 98, 0, 0, 255, 98, 0, 0, 255, 1, 2, 3, 128));
  expect(rowsOf(toImage(map, { scale: 2, colors: { glass: "#630000" } }))).toEqual(["aabb", "aabb", "bbcc", "bbcc"]);
});

test("a cell is as large as the largest image", () => {
  const map = mapOf(
    [[[0, 1, 2]]],
    [{ name: "x", image: drawing(["12", "34"]) }, { name: "y", image: drawing(["5"]) }, a],
  );
  expect(rowsOf(toImage(map))).toEqual(["1255aa", "3455aa"]);
  expect(rowsOf(toImage(map, { scale: 2 }))[3]).toBe("33445555aaaa");
});

test("a made-up colour depends on the name alone, and a hole is clear", () => {
  const draw = (...names) =>
    toImage(
      mapOf(
        [[names.map((_, i) => i)]],
        names.map((name) => ({ name })),
      ),
    );
  const picture = draw("L", "C", "");
  expect(pixel(picture, 1, 0)).toEqual(pixel(draw("C"), 0, 0));
  expect(pixel(picture, 1, 0)).not.toEqual(pixel(picture, 0, 0));
  expect([0, 1, 2].map((x) => pixel(picture, x, 0)[3])).toEqual([255, 255, 0]);
});

test.each([1, 2, 3, 4, 7, 16])("hexagons at scale %i fit together, each with the same area", (scale) => {
  const cells = Array.from({ length: 5 }, (_, y) =>
    Array.from({ length: 5 }, (_, x) => (x === 2 && y === 2 ? 1 : x === 2 && y === 3 ? 2 : 0)),
  );
  const clear = { name: "a", color: "#0000" };
  const count = (rows, name) => rows.join("").split(name).length - 1;
  const rows = rowsOf(toImage(mapOf([cells], [a, b, c], "hex"), { scale }));
  const alone = rowsOf(toImage(mapOf([cells], [clear, b, clear], "hex"), { scale }));
  expect([count(rows, "b"), count(rows, "c")]).toEqual([count(alone, "b"), count(alone, "b")]);
  expect(rows.slice(scale, -scale).every((row) => !row.slice(scale, -scale).includes("\0"))).toBe(true);
  const leftmost = (name) => Math.min(...rows.filter((row) => row.includes(name)).map((row) => row.indexOf(name)));
  expect(leftmost("c") - leftmost("b")).toBe(scale);
});

const volume = mapOf(
  [[[1, 1, 0]], [[2, 0, 0]]],
  [{ name: "sky" }, { name: "rock", color: "#c80000" }, { name: "moss", color: "#00c800" }],
);

test("a volume shows its highest tiles, darker further down, or one layer", () => {
  const pixels = (options) => [0, 1, 2].map((x) => pixel(toImage(volume, options), x, 0));
  expect(pixels()).toEqual([
    [0, 200, 0, 255],
    [100, 0, 0, 255],
    [0, 0, 0, 0],
  ]);
  expect(pixels({ layer: 0 })).toEqual([
    [200, 0, 0, 255],
    [200, 0, 0, 255],
    [0, 0, 0, 0],
  ]);
});

test("the isometric view stacks cubes", () => {
  const picture = toImage(volume, { view: "isometric", scale: 4 });
  expect([picture.width, picture.height]).toEqual([32, 32]);
  expect([pixel(picture, 8, 4), pixel(picture, 17, 16), pixel(picture, 0, 0)]).toEqual([
    [0, 200, 0, 255],
    [200, 0, 0, 255],
    [0, 0, 0, 0],
  ]);
});

test.each([
  ["square", 1, {}],
  ["square", 1, { scale: 3 }],
  ["hex", 1, { scale: 5 }],
  ["cube", 3, { scale: 2 }],
  ["cube", 3, { scale: 2, view: "isometric" }],
])("bands of a %s map of depth %i with %j make the whole picture", (topology, depth, options) => {
  const layers = Array.from({ length: depth }, (_, z) =>
    Array.from({ length: 5 }, (_, y) => [0, 1, 2, 3].map((x) => (x * y + z + x) % 4)),
  );
  const map = mapOf(layers, [a, b, { name: "" }, { name: "glass", color: "#00ff0080" }], topology);
  const { height, rows } = painter(map, options);
  for (const count of [1, 4]) {
    const bands = Array.from({ length: Math.ceil(height / count) }, (_, i) => Buffer.from(rows(i * count, count).data));
    expect(Buffer.concat(bands).equals(Buffer.from(toImage(map, options).data))).toBe(true);
  }
});

test("toText writes names", () => {
  expect(
    toText(
      mapOf(
        [
          [
            [0, 1],
            [1, 1],
          ],
        ],
        [a, { name: "🌲" }],
      ),
    ),
  ).toBe("a🌲\n🌲🌲");
  expect(
    toText(
      mapOf(
        [
          [
            [0, 1],
            [1, 1],
          ],
        ],
        [a, b],
        "hex",
      ),
    ),
  ).toBe("a b\n b b");
  expect(toText(volume)).toBe("rock rock sky\n\nmoss sky sky");
  expect(toText(volume, { layer: 1, separator: "," })).toBe("moss,sky,sky");
});

test("bad input is refused", () => {
  expectRefusal(() => toImage({ status: "solved", map: volume }), /must have cells and tiles/);
  expectRefusal(() => toImage(undefined), /must have cells and tiles/);
  expectRefusal(() => toImage(volume, { scale: 0.5 }), /scale/);
  expectRefusal(() => toImage(volume, { layer: 2 }), /layer must be a whole number from 0 to 1/);
  expectRefusal(() => toImage(volume, { colors: { rokc: "#fff" } }), /"rokc"/);
  expectRefusal(() => toImage(mapOf([[Array(1000).fill(0)]], [a]), { scale: 1000 }), /1000000×1000/, "too-large");
});
