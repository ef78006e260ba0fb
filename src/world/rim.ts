import { NO_PATTERN } from "../kernel/atlas.js";
import type { PatternBox, Tiling } from "../search/patterns.js";
import { avalanche } from "../seed.js";
import type { Box } from "../topology/geometry.js";
import type { Terms } from "./terms.js";

/** How a rim reaches further in than the rules need, in cells. */
export interface RimShape {
  /** At most, in the west and the east. A map is a little different where it meets a rim, and a straight one would show. */
  readonly wanderX: number;
  readonly wanderY: number;
  /** Along each side, from each corner. */
  readonly bevel: number;
}

export const STRAIGHT: RimShape = { wanderX: 0, wanderY: 0, bevel: 0 };

/** For each cell along a side, how far the rim reaches in: a zigzag between 0 and `most`. */
function reachesAlong(length: number, most: number, seed: number): number[] {
  const corner = (index: number): number => (avalanche(seed + index) >>> 0) / 2 ** 32;
  const reaches = Array<number>(length).fill(0);
  for (let at = 0, index = 0; at < length && most > 0; index++) {
    const [from, slope] = [(most + 1) * corner(index), corner(index + 1) - corner(index)];
    for (let step = 0; step <= most && at < length; step++) reaches[at++] = (from + slope * step) | 0;
  }
  return reaches;
}

/** How many cells at each end of a row belong to a rim that does not wander. A strip's has no north and no south. */
export function insetOf({ width, height }: Box, y: number, { rim, isStrip }: Terms, bevel: number): number {
  const rowsInside = Math.min(y, height - 1 - y) - rim;
  return isStrip ? rim : rowsInside < 0 ? width : rim + Math.max(0, bevel - rowsInside);
}

/** The patterns of a box's rim, and NO_PATTERN inside. */
export function rimOf({ box, patterns: all }: PatternBox, terms: Terms, shape = STRAIGHT, seed = 0): Tiling {
  const { width, height, depth } = box;
  const { rim } = terms;
  const [west, east] = [0, 1].map((side) => reachesAlong(height, shape.wanderX, seed + (side << 16)));
  const [north, south] = [2, 3].map((side) => reachesAlong(width, shape.wanderY, seed + (side << 16)));
  const patterns = all.slice();
  for (let line = 0; line < height * depth; line++) {
    const y = Math.floor(line / depth);
    const inset = insetOf(box, y, terms, shape.bevel);
    const [above, below, first] = [y - rim, height - 1 - rim - y, line * width];
    const [start, end] = [Math.max(inset, rim + west[y]), width - Math.max(inset, rim + east[y])];
    if (!shape.wanderY || Math.min(above, below) >= shape.wanderY)
      patterns.fill(NO_PATTERN, first + start, first + end);
    else for (let x = start; x < end; x++) if (above >= north[x] && below >= south[x]) patterns[first + x] = NO_PATTERN;
  }
  return { width, height, patterns };
}
