// While constraints observe the search, every cell whose set changes, whether by propagation, undo or repair, is
// listed for their next review.

import { allocate, allocateZeroed } from "./memory";
import { cellCount, indexOf } from "./wave";

export let observing = false;
/** The list, as i32 cells. */
export let changed: usize = 0;
let changedCount = 0;
/** For each cell: u8, set while it is in the list. */
let listed: usize = 0;

export function stopObserving(): void {
  observing = false;
}

export function startObserving(): void {
  observing = true;
  changedCount = 0;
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

/** Empties the list and returns its length. Its entries last until the next change is noted. */
@inline
export function takeChanges(): i32 {
  const count = changedCount;
  changedCount = 0;
  for (let at = 0; at < count; at++) store<bool>(listed + load<i32>(changed + (at << 2)), false);
  return count;
}
