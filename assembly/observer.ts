// Lets constraints follow the search. While observing, every cell whose set changes, whether by propagation, undo or
// repair, is listed for the next review.

import { reviewCells } from "./constraints/board";
import { firstCounter, forgetCounters } from "./constraints/counter";
import { createDraws } from "./constraints/draw";
import { allocate, allocateZeroed } from "./memory";
import { indexOf } from "./wave";

export let observing = false;
/** Draws go through constraints/draw.ts. */
export let steering = false;

let changed: usize = 0;
let changedCount = 0;
/** For each cell: u8, set while it is in the list. */
let listed: usize = 0;

/** To observe, a board must have been created for this wave. */
export function createObserver(cellCount: i32, observe: bool, hostWeighs: bool): void {
  if (!observe) forgetCounters();
  observing = observe;
  steering = hostWeighs || firstCounter != null;
  changedCount = 0;
  if (steering) createDraws(hostWeighs);
  if (!observe) return;
  changed = allocate((cellCount + 1) << 2);
  listed = allocateZeroed(cellCount);
}


@inline
export function noteChange(cell: usize): void {
  const index = indexOf(cell);
  store<i32>(changed + (changedCount << 2), index);
  changedCount += 1 - load<u8>(listed + index);
  store<bool>(listed + index, true);
}

/** Constraints may narrow cells. Returns a cell where one fails, or -1. */
export function review(): i32 {
  const count = changedCount;
  changedCount = 0;
  for (let at = 0; at < count; at++) store<bool>(listed + load<i32>(changed + (at << 2)), false);
  return reviewCells(changed, count);
}
