/** Cuts a rectangle or a polygon into the parts that lie in each cell of a square grid. */
import type { Point } from "../layered/lattice.js";
import type { Bounds } from "./cell-space.js";
import { originOf, type Thing } from "./things.js";
import { tidy } from "./whole-map.js";

/** A corner that is nearer to the edge of a cell than this share of it was meant to be on it. */
const SLOP = 0.2;

/** In cells, from the corner of its own. */
export interface Part {
  readonly bounds: Bounds;
  readonly area: number;
  /** Left out if it fills its bounds. */
  readonly polygon?: readonly Point[];
}

export const cornersOf = ([left, top, right, bottom]: Bounds): Point[] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

function rangeOf(polygon: readonly Point[], axis: number): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  for (const point of polygon) [least, most] = [Math.min(least, point[axis]), Math.max(most, point[axis])];
  return [least, most];
}

/** In the cells of its sample. */
function polygonOf(thing: Thing): Point[] {
  const { space } = thing.landscape;
  const [[left, top], first, cell] = [originOf(thing), space.cornerOf(0, 0), space.cellSize];
  const pixels = thing.object.polygon?.map(({ x = 0, y = 0 }) => [left + x, top + y]) ?? cornersOf(thing.bounds);
  function along(axis: number, pixel: number): number {
    const at = (pixel - first[axis]) / cell[axis];
    const isThick = thing.bounds[axis + 2] - thing.bounds[axis] > (1 - SLOP) * cell[axis];
    return isThick && Math.abs(at - Math.round(at)) < SLOP ? Math.round(at) : at;
  }
  return pixels.map(([x, y]) => [along(0, x), along(1, y)]);
}

/** What lies on one side of a line. */
function clipped(polygon: readonly Point[], axis: number, line: number, side: 1 | -1): Point[] {
  return polygon.flatMap((from, nth): Point[] => {
    const to = polygon[(nth + 1) % polygon.length];
    const [here, there] = [side * (from[axis] - line), side * (to[axis] - line)];
    const share = here / (here - there);
    const crossing: Point = [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
    return [...(here >= 0 ? [from] : []), ...(here * there < 0 ? [crossing] : [])];
  });
}

function* strips(polygon: readonly Point[], axis: number, count: number): Generator<[number, Point[]]> {
  const [least, most] = rangeOf(polygon, axis);
  for (let line = Math.max(0, Math.floor(least)); line < Math.min(count, most); line++)
    yield [line, clipped(clipped(polygon, axis, line, 1), axis, line + 1, -1)];
}

function partOf(polygon: readonly Point[]): Part {
  const [[left, right], [top, bottom]] = [rangeOf(polygon, 0), rangeOf(polygon, 1)];
  const twice = polygon.reduce(
    (sum, [x, y], nth) => sum + x * polygon.at(nth - 1)![1] - y * polygon.at(nth - 1)![0],
    0,
  );
  const area = Math.abs(twice) / 2;
  const isBox = tidy(area) === tidy((right - left) * (bottom - top));
  return { bounds: [left, top, right, bottom], area, ...(!isBox && { polygon }) };
}

/** By the index of a cell. */
export function partsOf(thing: Thing): Map<number, Part> {
  const { width, height } = thing.landscape.grid;
  const parts = new Map<number, Part>();
  for (const [row, strip] of strips(polygonOf(thing), 1, height)) {
    for (const [column, piece] of strips(strip, 0, width)) {
      const part = partOf(piece.map(([x, y]) => [tidy(x - column), tidy(y - row)]));
      if (tidy(part.area) > 0) parts.set(column + row * width, part);
    }
  }
  return parts;
}
