import { expect } from "vitest";
import { TilewaveError } from "tilewave";

/** The patterns that a model allows on one side of a pattern. */
export function neighbours(model, pattern, side) {
  const { classOf, starts, allowed } = model.rules[model.topology.sides.indexOf(side)];
  return [...allowed.subarray(starts[classOf[pattern]], starts[classOf[pattern] + 1])];
}

/** `road`, `road@90` or `road@90f`. */
export const label = ({ name, rotation, flipped }) =>
  rotation || flipped ? `${name}@${rotation}${flipped ? "f" : ""}` : name;

/** The sorted pairs "a b" in which b may lie on that side of a. */
export const pairs = (model, side) =>
  model.tiles
    .flatMap((a, tile) => neighbours(model, tile, side).map((b) => `${label(a)} ${label(model.tiles[b])}`))
    .sort();

/** Each pattern's window, as tiles. */
export function windows({ patterns, weights, tiles }) {
  const size = patterns.length / weights.length;
  return Array.from(weights, (_, p) => Array.from(patterns.subarray(p * size, (p + 1) * size), (tile) => tiles[tile]));
}

/** What the solver relies on: rising lists, a class for each distinct list, and every rule from both ends. */
export function expectWellFormed(model) {
  const { sides, opposite } = model.topology;
  const lists = sides.map((side) => Array.from(model.weights, (_, pattern) => neighbours(model, pattern, side)));
  lists.forEach((ofSide, side) => {
    expect(new Set(ofSide.map(String)).size).toBe(model.rules[side].starts.length - 1);
    expect(ofSide.every((list) => list.every((b, i) => i === 0 || list[i - 1] < b))).toBe(true);
    expect(ofSide.every((list, a) => list.every((b) => lists[opposite[side]][b].includes(a)))).toBe(true);
  });
}

export function expectRefusal(call, message, code = "bad-input") {
  expect(call).toThrow(message);
  expect(call).toThrow(TilewaveError);
  expect(call).toThrow(expect.objectContaining({ code }));
}

/** An image from `[r, g, b, a]` at each pixel. */
export const image = (width, height, at) => ({
  width,
  height,
  data: new Uint8ClampedArray(
    Array.from({ length: width * height }, (_, i) => at(i % width, Math.floor(i / width))).flat(),
  ),
});

/** An opaque image whose red bytes are the characters of some rows. */
export const drawing = (rows) => image(rows[0].length, rows.length, (x, y) => [rows[y].charCodeAt(x), 0, 0, 255]);

export const rowsOf = ({ width, height, data }) =>
  Array.from({ length: height }, (_, y) =>
    String.fromCharCode(...Array.from({ length: width }, (_, x) => data[4 * (x + y * width)])),
  );

export const mirror = (rows) => rows.map((row) => [...row].reverse().join(""));

/** A quarter anticlockwise. */
export const turn = (rows) => [...rows[0]].map((_, y) => rows.map((row) => row.at(-1 - y)).join(""));

/** The eight copies, in the order of the option `symmetry`. */
export const copies = (rows) =>
  [rows, turn(rows), turn(turn(rows)), turn(turn(turn(rows)))].flatMap((copy) => [copy, mirror(copy)]);

/** A map from `[z][y][x]` indexes into `tiles`. */
export const mapOf = (layers, tiles, topology = layers.length > 1 ? "cube" : "square") => ({
  width: layers[0][0].length,
  height: layers[0].length,
  depth: layers.length,
  cells: new Uint8Array(layers.flat(2)),
  tiles: tiles.map((tile) => ({ rotation: 0, flipped: false, ...tile })),
  topology,
});
