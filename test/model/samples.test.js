import { expect, test } from "vitest";
import { adjacentModel, overlappingModel } from "tilewave";
import { drawing, expectRefusal, image, label, mapOf, pairs, rowsOf } from "./helpers.js";

const names = (model) => model.tiles.map(({ name }) => name);

test("text, nested arrays and maps of the same grid give the same model", () => {
  const expected = adjacentModel(["112", "123"]);
  const map = mapOf(
    [
      [
        [2, 2, 0],
        [2, 0, 3],
      ],
    ],
    [{ name: "2" }, { name: "unused" }, { name: "1" }, { name: "3" }],
  );
  for (const sample of [
    "112\n123",
    "\r\n112\r\n123\r\n",
    ["112\r", "123\r"],
    [
      [1, 1, 2],
      ["1", 2, 3],
    ],
    [Uint8Array.of(1, 1, 2), Uint8Array.of(1, 2, 3)],
    map,
  ]) {
    expect(adjacentModel(sample)).toEqual(expected);
  }
});

test("a character is what a reader sees as one", () => {
  expect(names(adjacentModel(["雪👩‍👩‍👧e\u0301", "🌲🇯🇵é"]))).toEqual(["雪", "👩‍👩‍👧", "e\u0301", "🌲", "🇯🇵", "é"]);
});

test("awkward names stay as they are", () => {
  const awkward = ["__proto__", "=1+1", '<b>&"', "雪", "constructor"];
  const model = adjacentModel([awkward], { weights: { ["__proto__"]: 7 } });
  expect(names(model)).toEqual(awkward);
  expect([...model.weights]).toEqual([7, 1, 1, 1, 1]);
  expect(names(overlappingModel([awkward]))).toEqual(awkward);
});

test("pixels are named by colour, and transparent ones are one tile", () => {
  const colours = [
    [255, 0, 171, 255],
    [1, 2, 3, 0],
    [9, 9, 9, 0],
    [0, 0, 1, 128],
  ];
  const sample = image(4, 1, (x) => colours[x]);
  const { tiles } = adjacentModel(sample);
  expect(tiles.map(({ name, color }) => [name, color])).toEqual(
    ["#ff00abff", "#00000000", "#00000180"].map((color) => [color, color]),
  );
  const unaligned = Uint8Array.of(0, ...sample.data).subarray(1);
  expect(adjacentModel({ ...sample, data: unaligned }).tiles).toEqual(tiles);
});

test("more than 256 colours are all kept", () => {
  const model = overlappingModel(
    image(30, 20, (x, y) => [x, y, 0, 255]),
    { n: 2, symmetry: 1 },
  );
  expect(model.tiles).toHaveLength(600);
  expect(new Set(model.patterns).size).toBe(600);
});

test("a photograph is refused with its count and a way out", () => {
  const photo = (size) => image(size, size, (x, y) => [x, y, (x >> 8) + 2 * (y >> 8), 255]);
  expectRefusal(() => overlappingModel(photo(100)), /80000 patterns.*65535.*fewer colours.*smaller n/, "too-large");
  const large = photo(260);
  expectRefusal(() => overlappingModel(large), /65536 patterns.*fewer colours/, "too-large");
});

test("several samples share their tiles, but not their edges", () => {
  expect(pairs(adjacentModel({ samples: [["ab"], ["bc"], [["d"]]] }), "east")).toEqual(["a b", "b c"]);
  expect([...adjacentModel([drawing(["ab"]), drawing(["cb"])]).weights]).toEqual([1, 2, 1]);
});

test("a hole teaches nothing", () => {
  const sample = [["a", "b", "", "c", "d"]];
  expect(pairs(adjacentModel(sample), "east")).toEqual(["a b", "c d"]);
  const model = overlappingModel(sample, { n: { x: 2, y: 1 }, periodicInput: false, contextSensitive: true });
  expect(names(model)).toEqual(["a", "b", "c", "d"]);
  expect([...model.examples.grids[0].cells]).toEqual([0, -1, -1, 1]);
});

test("a map's tiles keep their looks, and turn only when asked", () => {
  const arrow = { name: "arrow", image: drawing(["ab", "cd"]), data: { id: 4 } };
  const map = mapOf([[[0, 1]]], [arrow, { name: "dot", image: drawing(["oo", "oo"]), color: "#102030ff" }]);
  expect(overlappingModel(map).tiles).toEqual(map.tiles);

  const model = adjacentModel(map, { symmetry: 3 });
  expect(model.tiles.map((tile) => [label(tile), rowsOf(tile.image).join()])).toEqual([
    ["arrow", "ab,cd"],
    ["dot", "oo,oo"],
    ["arrow@0f", "ba,dc"],
    ["arrow@270", "bd,ac"],
  ]);
  expect(model.tiles[3].data).toBe(arrow.data);
  expect(pairs(model, "east")).toEqual(["arrow dot", "dot arrow@0f"]);
  expect(pairs(model, "north")).toEqual(["arrow@270 dot"]);
});

test("a model is plain data", () => {
  const model = overlappingModel(["ab", "cd"], { n: 2, ground: true, contextSensitive: true });
  expect(structuredClone(model)).toEqual(model);
});

const pictured = (row) => mapOf([[[0]]], [{ name: "a", image: drawing([row]) }]);

test.each([
  [undefined, /must be an image, a map, text or nested arrays, not undefined/],
  [[], /is empty/],
  ["", /is empty/],
  [["abc", "ab"], /row 2 of the sample has 2 cells, but the first row has 3/],
  [[1, 2], /row 1 of the sample must be text or an array/],
  [[["a", null]], /row 1 of the sample holds null/],
  [[[["a"]], [["a"], ["b"]]], /layer 2 of the sample/],
  [[[""]], /nothing but holes/],
  [{ samples: [] }, /one sample or more/],
  [{ samples: [["a"], ["a", "bb"]] }, /row 2 of sample 2/],
  [{ width: 2, height: 2, data: new Uint8Array(12) }, /2×2, which takes 16 RGBA bytes, but has 12/],
  [{ width: 1, height: 1, data: [0, 0, 0, 0] }, /Uint8Array/],
  [mapOf([[[0, 5]]], [{ name: "a" }]), /cell 1 .* holds tile 5/],
  [mapOf([[[0]]], [{ name: "a" }], "graph"), /graph/],
  [[pictured("x"), pictured("y")], /two different pictures for the tile "a"/],
])("a bad sample is refused: %#", (sample, message) => {
  expectRefusal(() => adjacentModel(sample), message);
  expectRefusal(() => overlappingModel(sample), message);
});
