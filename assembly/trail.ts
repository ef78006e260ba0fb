// The trail: an explicit stack of (u32 cell, 4 spare bytes, the set that the cell held before). It is the undo
// log and the propagator's work list at once. Entries from `head` on are pending: their cells have changed and not
// yet spread. A pending cell has exactly one entry there, however often it changes.

import { copyWords, intersect, isWithin } from "./bitset";
import { PENDING, SET } from "./cell";
import { allocate } from "./memory";
import { cellBytes } from "./wave";

const SPARE_BYTES: usize = 16 << 20;

export let bottom: usize = 0;
export let head: usize = 0;
export let top: usize = 0;
/** Once `head` is past this, history must go: beyond it there is just room for every cell to be pending. */
export let limit: usize = 0;

let end: usize = 0;

export function createTrail(cellCount: i32, patternCount: i32): void {
  const history = usize(min<u64>(SPARE_BYTES, u64(cellCount) * (patternCount + 1) * cellBytes));
  const bytes = history + (cellCount + 3) * cellBytes;
  head = top = bottom = allocate(bytes);
  limit = bottom + history;
  end = bottom + bytes;
}


@inline
export function isAtRest(): bool {
  return head == top;
}


@inline
export function moveEnds(newHead: usize, newTop: usize): void {
  assert(bottom <= newHead && newHead <= newTop && newTop <= end, "the ends of the trail lie within it, in order");
  head = newHead;
  top = newTop;
}

/** Call before changing a cell's set, or to have an unchanged cell spread again. */
@inline
export function touch(cell: usize): void {
  const pending = load<u8>(cell, PENDING) & 1;
  store<u8>(cell, 1, PENDING);
  if (pending) return;
  assert(top < end, "the trail has room for every cell to be pending");
  store<u32>(top, cell);
  copyWords(top + SET, cell + SET);
  top += cellBytes;
}

export function narrow(cell: usize, allowed: usize): void {
  if (isWithin(cell + SET, allowed)) return;
  touch(cell);
  intersect(cell + SET, allowed);
}

/** Keeps only the pending entries. */
@inline
export function dropHistory(): void {
  if (top > head) memory.copy(bottom, head, top - head);
  moveEnds(bottom, bottom + top - head);
}
