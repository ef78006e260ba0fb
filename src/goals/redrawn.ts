// Caution makes a hard search finish, but leaves its map plain. So all of it is drawn again by the model's own weights.

import { overlap, type Box } from "../topology/geometry.js";
import type { Goal } from "./goal.js";

/** Larger squares make room for larger structures, but fail more often. One that fails is tried in quarters. */
const SIDE = 32;
const SIDE_IN_3D = 16;
const LEAST_SIDE = 8;

interface Square {
  readonly box: Box;
  readonly side: number;
  /** No later square covers it. */
  readonly last: boolean;
}

function squaresOver(area: Box, side: number, shift: number, last: boolean): Square[] {
  const squares: Square[] = [];
  for (let y = area.y - shift; y < area.y + area.height; y += side) {
    for (let x = area.x - shift; x < area.x + area.width; x += side) {
      squares.push({ box: overlap({ ...area, x, y, width: side, height: side }, area)!, side, last });
    }
  }
  return squares.reverse();
}

/** It adds the boxes that could not be solved again to `undrawn`. */
export function redrawn(rows: Box, undrawn: Box[]): Goal {
  const side = rows.depth > 1 ? SIDE_IN_3D : SIDE;
  // One grid of squares would show, since nothing new crosses their rims.
  const stack = [...squaresOver(rows, side, side / 2, true), ...squaresOver(rows, side, 0, false)];
  let tried: Square | undefined;
  return {
    // It ends by itself, and a map that is half drawn again would show that.
    effort: Infinity,
    get lack() {
      return stack.length + +!!tried;
    },
    propose() {
      if (tried && tried.side > LEAST_SIDE) stack.push(...squaresOver(tried.box, tried.side / 2, 0, tried.last));
      else if (tried?.last) undrawn.push(tried.box);
      return (tried = stack.pop());
    },
    lackWith: () => stack.length,
    keep: () => (tried = undefined),
  };
}
