// A sketch goes to `prefer` at the map's own size: stretched, a part of a few cells gives way to the open cells around it.
// No function changes its argument.
import { namesOf } from "../../constraints/names.js";
import type { Area, Model, Point } from "../../index.js";
import type { Extent } from "../look.js";

/** Rows of words, stretched over the map. "" wishes for nothing. */
export type Sketch = readonly (readonly string[])[];

/** The brush's way over the cells of a map of this size. */
export interface Stroke extends Extent {
  readonly cells: readonly Point[];
  readonly word: string;
}

/** Of a sketch as it is kept. */
const MAX_SIDE = 128;
const BRUSHES_ACROSS_MAP = 8;
/** In cells around a stroke. More leaves room for the shores of what is painted, and less keeps more of the map. */
const MARGIN = 5;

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

/** For each row of the map, flags the cells within a distance of the stroke. */
function reachOf({ width, height, cells }: Stroke, radius: number): Uint8Array[] {
  const rows = Array.from({ length: height }, () => new Uint8Array(width));
  for (const { x, y } of cells) {
    for (let down = -Math.floor(radius); down <= radius; down++) {
      const across = Math.floor(Math.sqrt(radius ** 2 - down ** 2));
      rows[y + down]?.fill(1, Math.max(0, x - across), x + across + 1);
    }
  }
  return rows;
}

/** It gives the sketch itself if the stroke changes nothing. */
export function painted(sketch: Sketch | undefined, stroke: Stroke): Sketch | undefined {
  const [width, height] = [Math.min(stroke.width, MAX_SIDE), Math.min(stroke.height, MAX_SIDE)];
  const reach = reachOf(stroke, brushRadius(stroke));
  const isReached = (x: number, y: number): number =>
    reach[rescaled(y, height, stroke.height)][rescaled(x, width, stroke.width)];
  const before = resampled(sketch ?? [[""]], { width, height });
  const after = before.map((row, y) => row.map((old, x) => (isReached(x, y) ? stroke.word : old)));
  return after.some((row, y) => row.some((each, x) => each !== before[y][x])) ? unlessBlank(after) : sketch;
}

/** The cells that a stroke may change, as runs along the rows. Large windows need more room to turn in. */
export const areasNear = (stroke: Stroke, { window }: Model): Area[] =>
  reachOf(stroke, brushRadius(stroke) + MARGIN + 2 * (window.width - 1)).flatMap((row, y) =>
    Array.from(row.join("").matchAll(/1+/g), ({ index: x, 0: { length: width } }) => ({ x, y, width, height: 1 })),
  );

/** As large as the map, and without the words that the model lacks. */
export function fitted(sketch: Sketch, model: Model, map: Extent): Sketch | undefined {
  const names = namesOf(model);
  return unlessBlank(resampled(sketch, map).map((row) => row.map((word) => (names.has(word) ? word : ""))));
}
