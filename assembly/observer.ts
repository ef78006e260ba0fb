// Lets the host's constraints follow the search. While observing, every cell whose set changes, whether by
// propagation, undo or repair, is listed for the host's next review.

import { allocate, allocateZeroed } from "./memory";
import { indexOf } from "./wave";

/** Gets `count` u32 cell numbers, and may narrow cells. Returns a cell where a constraint fails, or -1. */
@external("host", "review")
declare function hostReview(cells: usize, count: i32): i32;

/** Draws a pattern for a cell from 31 random bits, or returns -1 to leave that to the model's weights. */
@external("host", "draw")
export declare function hostDraw(cell: i32, random: u32): i32;

export let observing = false;
export let hostDraws = false;

let changed: usize = 0;
let changedCount = 0;
/** For each cell: u8, set while it is in the list. */
let listed: usize = 0;

export function createObserver(cellCount: i32, observe: bool, draws: bool): void {
  observing = observe;
  hostDraws = draws;
  changedCount = 0;
  if (!observe) return;
  changed = allocate(cellCount << 2);
  listed = allocateZeroed(cellCount);
}


@inline
export function noteChange(cell: usize): void {
  const index = indexOf(cell);
  if (load<bool>(listed + index)) return;
  store<bool>(listed + index, true);
  store<i32>(changed + (changedCount++ << 2), index);
}

export function review(): i32 {
  const count = changedCount;
  changedCount = 0;
  for (let at = 0; at < count; at++) store<bool>(listed + load<i32>(changed + (at << 2)), false);
  return hostReview(changed, count);
}
