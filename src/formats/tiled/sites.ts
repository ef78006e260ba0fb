/** The cell on which some objects stand in their sample, and the cells under them. */
import type { Point } from "../layered/lattice.js";
import { boundsAround } from "./furniture.js";
import type { Site } from "./grounds.js";
import { verticesOf } from "./lines.js";
import { NO_TILE, tileAt, type Place } from "../layered/squares.js";
import { placeAt, type Thing } from "./things.js";
import { runsAlongSide } from "./whole-map.js";

/** Under a large object, only so many rows and columns are compared. */
const MOST_LINES = 9;

/** A cell as steps from a site, and the tile that the sample has there. */
export interface Probe extends Place {
  readonly tile: number;
}

/** Objects that are copied together or not at all. */
export interface Group extends Site {
  readonly members: readonly { readonly thing: Thing; readonly under: readonly Probe[] }[];
}

/** The owner of a line starts at its first point. */
export const footOf = (thing: Thing): Point => (thing.form === "line" ? verticesOf(thing)[0] : thing.foot);

/** The others belong to the map as a whole. */
export function standsOnGround(thing: Thing): boolean {
  const { grid, space } = thing.landscape;
  const { q, y } = placeAt(thing.landscape, footOf(thing));
  return tileAt(grid, q, y) !== NO_TILE && !runsAlongSide(thing.bounds, space.boundsOf(grid), space.cellSize);
}

/** Points that are spread over an object about a cell apart. */
function pointsOn(thing: Thing): Point[] {
  if (thing.form === "line") return verticesOf(thing);
  const { bounds, landscape } = thing;
  const [columns, rows] = landscape.space.cellSize.map((cell, axis) => {
    const size = bounds[axis + 2] - bounds[axis];
    const length = Math.max(1, Math.min(MOST_LINES, Math.round(size / cell)));
    return Array.from({ length }, (_, nth) => bounds[axis] + ((nth + 0.5) * size) / length);
  });
  return rows.flatMap((y) => columns.map((x): Point => [x, y]));
}

/** By default its site is that of the member nearest to its middle. */
export function groupOf(things: readonly Thing[], given?: Place): Group {
  const { landscape } = things[0];
  const [left, top, right, bottom] = boundsAround(things);
  const distance = ([x, y]: Point): number => Math.abs(2 * x - left - right) + Math.abs(2 * y - top - bottom);
  const site = given ?? placeAt(landscape, things.map(footOf).sort((a, b) => distance(a) - distance(b))[0]);
  const members = things.map((thing) => {
    const under = pointsOn(thing)
      .map((point) => placeAt(landscape, point))
      .map(({ q, y }) => ({ q: q - site.q, y: y - site.y, tile: tileAt(landscape.grid, q, y) }));
    return { thing, under: under.filter(({ tile }) => tile !== NO_TILE) };
  });
  return { ...site, grid: landscape.grid, members };
}
