import { badInput, checkInteger, checkKeys, checkNumber, show } from "../../arguments.js";
import { checkImage } from "../../model/pixels.js";
import { readSeed, seedBits } from "../../seed.js";
import type { Box } from "../../topology/geometry.js";
import type { Scope } from "../constraint.js";
import type { Field } from "./data.js";
import { noiseOf } from "./noise.js";
import { countOf, range, type Places, type Sampler } from "./places.js";

/** A field that has been checked. It takes the user's coordinates. */
export interface BoundField {
  at(x: number, y: number, z: number): number;
  readonly over: Sampler;
}

export const MAX_FEATURE_SIZE = 2 ** 30;
const MAX_OCTAVES = 12;
const CHUNK = 16;
const CHUNKS_KEPT = 4096;

/** Noise is far cheaper in bulk, so single places are read from chunks. */
function inChunks(over: Sampler): BoundField {
  const chunks: { left: number; top: number; z: number; values: Float64Array }[] = [];
  function at(x: number, y: number, z: number): number {
    const [left, top] = [Math.floor(x / CHUNK) * CHUNK, Math.floor(y / CHUNK) * CHUNK];
    const slot = (left / CHUNK + Math.imul(top / CHUNK, 1031) + 257 * z) & (CHUNKS_KEPT - 1);
    let chunk = chunks[slot];
    if (chunk?.left !== left || chunk.top !== top || chunk.z !== z) {
      chunk = chunks[slot] = { left, top, z, values: over({ xs: range(left, CHUNK), ys: range(top, CHUNK), zs: [z] }) };
    }
    return chunk.values[x - left + CHUNK * (y - top)];
  }
  return { at, over };
}

/** Its corners lie on the corners of the box, with even slopes between. */
function stretched(columns: number, rows: number, valueAt: (index: number) => number, box: Box): BoundField {
  const between = (a: number, b: number, at: number): number => (a === b ? a : a + (b - a) * (at - Math.floor(at)));
  const along = (row: number, at: number): number =>
    between(valueAt(row * columns + Math.floor(at)), valueAt(row * columns + Math.ceil(at)), at);
  const scaled = (offset: number, length: number, count: number): number =>
    Math.max(0, Math.min(count - 1, (offset * (count - 1)) / (length - 1 || 1)));
  function at(x: number, y: number): number {
    const [column, row] = [scaled(x - box.x, box.width, columns), scaled(y - box.y, box.height, rows)];
    return between(along(Math.floor(row), column), along(Math.ceil(row), column), row);
  }
  function over(places: Places): Float64Array {
    const values = new Float64Array(countOf(places));
    let index = 0;
    for (const y of places.ys) {
      places.zs.forEach(() => places.xs.forEach((x) => (values[index++] = at(x, y))));
    }
    return values;
  }
  return { at, over };
}

/** `box` is what it is stretched over, if anything. Its values must be at least `least`. */
export function readField(
  field: Field,
  box: Box | undefined,
  scope: Scope,
  user: string,
  least = -Infinity,
): BoundField {
  const within = (): Box =>
    box ?? badInput(`in a World, ${user} needs an area to stretch its rows or its picture over`);
  const readValue = (value: unknown): number => checkNumber(value, `a value of the field of ${user}`, least);
  if (Array.isArray(field)) {
    const rows: readonly (readonly number[])[] = field;
    if (!rows.length || !rows.every((row) => Array.isArray(row) && row.length > 0 && row.length === rows[0].length)) {
      badInput(`the field of ${user} must be rows of numbers, all of one length`);
    }
    const values = Float64Array.from(rows.flat(), readValue);
    return stretched(rows[0].length, rows.length, (index) => values[index], within());
  }
  if (typeof field !== "object" || !field || !("noise" in field || "picture" in field)) {
    badInput(`the field of ${user} must be { noise: size }, { picture } or rows of numbers, not ${show(field)}`);
  }
  const keys = "noise" in field ? ["noise", "octaves", "seed"] : ["picture"];
  checkKeys(field, `the field of ${user}`, [...keys, "min", "max"]);
  const [min, max] = [readValue(field.min ?? 0), readValue(field.max ?? 1)];
  if ("picture" in field) {
    const { width, height, data } = checkImage(field.picture, `the picture of ${user}`);
    const brightness = (at: number): number => ((data[at] + data[at + 1] + data[at + 2]) * data[at + 3]) / (765 * 255);
    return stretched(width, height, (index) => min + (max - min) * brightness(4 * index), within());
  }
  const size = checkNumber(field.noise, `the size of the noise of ${user}`, 1, MAX_FEATURE_SIZE);
  const octaves = field.octaves === undefined ? undefined : checkInteger(field.octaves, "octaves", 1, MAX_OCTAVES);
  const [seed] = seedBits(`noise ${size} ${readSeed(field.seed ?? scope.seed)}`, 0);
  // Close to the normal distribution function, so that all levels are about equally common.
  const shape = (value: number): number => min + (max - min) * (0.5 + value / (2 * Math.sqrt(value * value + 1)));
  return inChunks(noiseOf(size, seed, scope.space, { octaves, shape }));
}
