// A sketch goes to `prefer` at the map's own size: stretched, a part of a few cells gives way to the open cells around it.
// No function changes its argument.
import { namesOf } from "../../constraints/names.js";
import type { Model, Point } from "../../index.js";
import type { Extent } from "../look.js";
import type { Sketch } from "./recipe.js";

/** Of a sketch as it is kept. */
const MAX_SIDE = 128;
const BRUSHES_ACROSS_MAP = 8;

/** Which of `to` parts of a line holds the middle of one of its `from` parts. */
const rescaled = (at: number, from: number, to: number): number => Math.floor(((at + 0.5) * to) / from);

const resampled = (sketch: Sketch, { width, height }: Extent): string[][] =>
  Array.from({ length: height }, (_, y) => {
    const row = sketch[rescaled(y, height, sketch.length)];
    return Array.from({ length: width }, (_, x) => row[rescaled(x, width, row.length)]);
  });

const unlessBlank = (sketch: Sketch): Sketch | undefined =>
  sketch.some((row) => row.some(Boolean)) ? sketch : undefined;

/** In cells of the map. */
export const brushRadius = ({ width, height }: Extent): number =>
  Math.max(1, Math.sqrt(width * height) / BRUSHES_ACROSS_MAP / 2);

/** Paints around these cells of the map. It gives the sketch itself if that changes nothing. */
export function painted(
  sketch: Sketch | undefined,
  map: Extent,
  cells: readonly Point[],
  word: string,
): Sketch | undefined {
  const [width, height] = [Math.min(map.width, MAX_SIDE), Math.min(map.height, MAX_SIDE)];
  const radius = brushRadius(map);
  function isReached(x: number, y: number): boolean {
    const [across, down] = [rescaled(x, width, map.width), rescaled(y, height, map.height)];
    return cells.some((cell) => (cell.x - across) ** 2 + (cell.y - down) ** 2 <= radius ** 2);
  }
  const before = resampled(sketch ?? [[""]], { width, height });
  const after = before.map((row, y) => row.map((old, x) => (isReached(x, y) ? word : old)));
  return after.some((row, y) => row.some((each, x) => each !== before[y][x])) ? unlessBlank(after) : sketch;
}

/** As large as the map, and without the words that the model lacks. */
export function fitted(sketch: Sketch, model: Model, map: Extent): Sketch | undefined {
  const names = namesOf(model);
  return unlessBlank(resampled(sketch, map).map((row) => row.map((word) => (names.has(word) ? word : ""))));
}
