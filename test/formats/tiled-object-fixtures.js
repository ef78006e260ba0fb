// Tiled maps with objects, and the objects of a written one.
import { writeTmj } from "tilewave/formats";
import { attributes, bytesOf, layer, TILESET, tmx } from "./tiled-fixtures.js";

export const jsonOf = (map, options) => JSON.parse(bytesOf(writeTmj(map, options)));
export const flat = ({ layers = [] }) => layers.flatMap((one) => [one, ...flat(one)]);
export const objectsIn = (json) => flat(json).flatMap(({ objects = [] }) => objects);

export const grid = (width, height, at) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => at(x, y)));
export const object = (values, inside = "") => `<object${attributes(values)}>${inside}</object>`;
export const things = (objects, extra) =>
  `<objectgroup${attributes({ name: "Things", ...extra })}>${objects}</objectgroup>`;
export const sampleOf = (rows, more, extra) => tmx(rows[0].length, rows.length, TILESET + layer(rows) + more, extra);

/** A map of a sample's tiles. `at` gives the sample's cell for each of its own. */
export const pieced = (sample, width, height, at) => ({
  ...sample,
  width,
  height,
  cells: Uint8Array.from(grid(width, height, at).flat(), ([x, y]) => sample.cells[x + y * sample.width]),
});
