/** Polylines, which are mostly patrols. Their copies keep to the ground that such lines have in the samples. */
import { fitted, footingOf, lengthOf, type Footing, type Patrol } from "../footing.js";
import type { Point } from "../layered/lattice.js";
import type { Node } from "./document.js";
import { NO_TILE, slant, tileAt } from "../layered/squares.js";
import { groupBy, originOf, roleOf, type Landscape, type Thing } from "./things.js";
import { tidy } from "./whole-map.js";

/** In pixels. A line that ends on the edge of a cell does not enter the next. */
const HAIR = 1e-3;

export function verticesOf(thing: Thing): Point[] {
  const [origin, { bounds }] = [originOf(thing), thing];
  const inside = (axis: number, at = 0): number =>
    Math.max(bounds[axis], Math.min(bounds[axis + 2] - HAIR, origin[axis] + at));
  return thing.object.polyline!.map(({ x, y }) => [inside(0, x), inside(1, y)]);
}

function patrolOf(thing: Thing, { grid, space }: Landscape, [dx, dy]: Point): Patrol {
  return {
    points: verticesOf(thing).map(([x, y]) => space.cellAt([x + dx, y + dy])),
    groundAt(x, y) {
      const tile = tileAt(grid, x - slant(grid, y), y);
      return tile === NO_TILE ? undefined : tile;
    },
  };
}

export class Lines {
  private readonly footings = new Map<string, Footing>();

  constructor(things: readonly Thing[]) {
    const lines = things.filter(({ form }) => form === "line");
    for (const alike of groupBy(lines, roleOf))
      this.footings.set(roleOf(alike[0]), footingOf(alike.map((thing) => patrolOf(thing, thing.landscape, [0, 0]))));
  }

  /** The points of a line that is moved by `shift`, and the share of its length that they keep. */
  fit(thing: Thing, landscape: Landscape, shift: Point): { polyline: Node[]; kept: number } {
    const patrol = patrolOf(thing, landscape, shift);
    const points = fitted(patrol, this.footings.get(roleOf(thing))!);
    const polyline = thing.object.polyline!.map(({ x = 0, y = 0 }, nth) => {
      const [from, to] = [patrol.points[nth], points[nth]].map((cell) => landscape.space.cornerOf(...cell));
      return { x: tidy(x + to[0] - from[0]), y: tidy(y + to[1] - from[1]) };
    });
    return { polyline, kept: (lengthOf(points) + 1) / (lengthOf(patrol.points) + 1) };
  }
}
