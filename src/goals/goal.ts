// A goal is a property of a whole map that no search can follow cell by cell. A finished wave is improved towards it by
// search/improve.ts, which solves boxes again where the goal proposes, and keeps what the goal judges better.

import type { Cuboid } from "../kernel/guides.js";
import type { Kernel, Limit, Refilled } from "../kernel/kernel.js";
import type { Cells } from "../model/map.js";
import type { Need } from "../route/search.js";
import type { Box, Point } from "../topology/geometry.js";
import { moved, type Space } from "../topology/space.js";

export interface Goal {
  /** How far the wave is from it. It is met at 0, and below that has something to spare. Judging does not move it. */
  readonly lack: number;
  /** Where to try next, after so many tries in a row have gained nothing. Undefined to give up. */
  propose(stalls: number): Proposal | undefined;
  /** What `lack` would be with a refill. */
  lackWith(refilled: Refilled): number;
  /** The refill that it judged last is kept. */
  keep(): void;
  /** Multiplies the budget that each goal gets. */
  readonly effort?: number;
  /** It has its turn before any promise, and no say after that. It would refuse the ties by which a promise gets on. */
  readonly yields?: boolean;
  /** Refills for the goals after it ask for these, so that they do not undo it. */
  readonly limits?: readonly Limit[];
  /** As `limits`, for a goal that has too many to ask for them all. */
  limitsIn?(boxes: readonly Box[]): readonly Limit[];
  /** A goal that has this is no wish: while it is unmet, the wave is no solution. */
  failure?(): Failure | undefined;
}

export type Proposal = {
  readonly limits?: readonly Limit[];
  /** As in a `Pace`. By default, all but the largest boxes are solved in entropy order. */
  readonly sector?: number;
  /** Solved again in the same refill, as the place is that a thing moves away from. */
  readonly also?: Proposal;
  /** Each limit is followed through at once, so that one which cannot hold is dropped before the next. */
  readonly eager?: boolean;
} & (
  | /** The box around a place grows from this radius while nothing helps. */
    { readonly at: Required<Point>; readonly radius: number }
  | { readonly box: Box }
  | { readonly places: readonly Required<Point>[] }
);

export interface Failure {
  readonly status: "impossible" | "gave-up";
  readonly reason: string;
  readonly at: Point;
}

/** What goals see of a wave. A cell of the wave has the coordinates of the first place that it decides. */
export interface Site {
  readonly kernel: Pick<Kernel, "census" | "missesIn">;
  /** The cells that may change: all, or the finished rows of a band. */
  readonly rows: Box;
  readonly map: MapView;
  cellsOf(box: Box): Cuboid[];
  placeOf(cell: number): Required<Point>;
  /** A random whole number. */
  below(limit: number): number;
  /** Charges a goal's own searches to the budget, in units of about a microsecond. */
  spend(work: number): void;
  /** Call when the wishes have changed. */
  wishAgain(): void;
}

/** Those rows as tiles. Places are numbered as the `cells` of a map that had only them. */
export interface MapView {
  readonly space: Space;
  /** The places that the rows decide. */
  readonly box: Box;
  /** While a refill is judged, they are the refill's. */
  readonly cells: Cells;
  /** Those of the refill that is being judged. */
  readonly changes: readonly Change[];
  /** Measures the cells as they were before that refill. */
  before<Value>(measure: () => Value): Value;
  /** Whether a piece gives a place its tile. */
  isGiven(place: number): boolean;
  limitOf(need: Need): Limit;
}

export interface Change {
  readonly place: number;
  readonly before: number;
  readonly after: number;
}

/** The improver's side of a view. */
export interface LiveView extends MapView {
  /** Shows a refill while it is judged, and for good if it is accepted. */
  judge(refilled: Refilled, accept: () => boolean): boolean;
}

export const somePlaceIn = ({ x, y, z, width, height, depth }: Box, { below }: Site): Required<Point> => ({
  x: x + below(width),
  y: y + below(height),
  z: z + below(depth),
});

/** The place of a view at some coordinates of the map, which may wrap. -1 if it has none. */
export function placeIn({ space, box }: MapView, x: number, y: number, z: number): number {
  const column = moved(x, space.width, space.wrap.x);
  const row = moved(moved(y, space.height, space.wrap.y) - box.y, box.height, false);
  const layer = moved(z, space.depth, space.wrap.z);
  return (column | row | layer) < 0 ? -1 : column + box.width * (row + box.height * layer);
}

export function pointAt({ box }: MapView, place: number): Required<Point> {
  const line = Math.floor(place / box.width);
  return { x: place - line * box.width, y: box.y + (line % box.height), z: Math.floor(line / box.height) };
}
