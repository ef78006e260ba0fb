/** Objects that belong to a map as a whole, such as its bounds, and not to some ground in it. */
import type { Point } from "../layered/lattice.js";
import type { Bounds } from "./cell-space.js";
import type { Node } from "./document.js";

const AXES = [0, 1] as const;
type Axis = (typeof AXES)[number];

/** Whether an object comes within half a cell of the map's first and last edge on an axis. */
function edgesReached(object: Bounds, map: Bounds, cell: Point, axis: Axis): [boolean, boolean] {
  return [object[axis] <= map[axis] + cell[axis] / 2, object[axis + 2] >= map[axis + 2] - cell[axis] / 2];
}

/** A map that is one cell across is spanned by anything, so that does not count. */
const spans = (object: Bounds, map: Bounds, cell: Point, axis: Axis): boolean =>
  map[axis + 2] - map[axis] >= 2 * cell[axis] && edgesReached(object, map, cell, axis).every(Boolean);

/** An object that covers the map runs along all its sides. */
export const runsAlongSide = (object: Bounds, map: Bounds, cell: Point): boolean =>
  AXES.some((axis) => spans(object, map, cell, axis) && edgesReached(object, map, cell, axis ? 0 : 1).some(Boolean));

/**
 * The object for a map that has grown from one size to another. It keeps its distance from each edge that it reaches,
 * and is stretched if it reaches two opposite ones. Otherwise it keeps its relative place.
 */
export function refitted(object: Node, bounds: Bounds, from: Bounds, to: Bounds, cell: Point): Node {
  // A turned object would be stretched along the wrong axes, and the size of an instance may be in its template.
  const stretches = !object.rotation && Boolean(object.width || object.height || object.polygon || object.polyline);
  const [across, down] = AXES.map((axis) => {
    const [start, size] = [bounds[axis], bounds[axis + 2] - bounds[axis]];
    const room = from[axis + 2] - from[axis];
    const growth = to[axis + 2] - to[axis] - room;
    const [first, last] = edgesReached(bounds, from, cell, axis);
    const share = first ? 0 : last ? 1 : (start - from[axis]) / (room - size);
    const scale = stretches && spans(bounds, from, cell, axis) ? Math.max(0, size + growth) / size : 1;
    const moved = start + to[axis] - from[axis] + share * growth;
    return {
      place: (value = 0): number => tidy(moved + (value - start) * scale),
      size: (value = 0): number => tidy(value * scale),
    };
  });
  const scaled = (points: Node[] | undefined): Node[] | undefined =>
    points?.map(({ x, y }) => ({ x: across.size(x), y: down.size(y) }));
  return {
    ...object,
    x: across.place(object.x),
    y: down.place(object.y),
    width: object.width && across.size(object.width),
    height: object.height && down.size(object.height),
    polygon: scaled(object.polygon),
    polyline: scaled(object.polyline),
  };
}

/** A computed length without the noise of floating point. */
export const tidy = (pixels: number): number => Math.round(pixels * 1e6) / 1e6;
