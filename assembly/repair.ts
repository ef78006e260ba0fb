// Local repair: forgets everything near a contradiction, so that the search can solve that patch again.
// The patch is found along links, so it works the same on every topology and across wrapping edges.

import { clearWords, copyWords, isWithin, setBytes } from "./bitset";
import { FIXED, hasMark, HEAT, MARKS, REACHED, SET, setMark } from "./cell";
import { isLink, LINK_BYTES, linksOf } from "./links";
import { allocate } from "./memory";
import { DECIDED, isDecided, queueCapacity, queuedCount, requeue } from "./queue";
import { everything } from "./rules";
import { bucketOfSet } from "./summary";
import { touch } from "./trail";
import { isAbsent, startOffset } from "./wave";
import { knob } from "./knobs";

/** The patch grows from the front of this array of u32 cells, and its rim from the back. */
let front: usize = 0;
let back: usize = 0;

export function createRepairs(cellCount: i32): void {
  front = allocate(cellCount << 2);
  back = front + (cellCount << 2);
}

/** How often repairs have been needed at this place. */
@inline
export function heatOf(cell: usize): i32 {
  return load<u8>(cell, MARKS) & HEAT;
}


@inline
function startOf(cell: usize): usize {
  return startOffset ? cell + startOffset + SET : everything;
}

/**
 * Resets the cells within `radius` links of `centre`, and undecided ones up to `reach`, which were narrowed by what
 * is now gone. The patch and its rim are left pending. Returns its size, or 0 if the queue could not hold it.
 */
export function repair(centre: usize, radius: i32, reach: i32): i32 {
  const heat = min<i32>(HEAT, heatOf(centre) + 1);
  let patchEnd = front + 4;
  let rim = back;
  store<u32>(front, centre);
  setMark(centre, REACHED, true);
  for (let at = front, distance = 0; at < patchEnd; distance++) {
    for (const ringEnd = patchEnd; at < ringEnd; at += 4) {
      const cell = load<u32>(at);
      if (distance <= knob(0) && heatOf(cell) < heat) store<u8>(cell, (load<u8>(cell, MARKS) & ~HEAT) | heat, MARKS);
      for (let link = linksOf(cell); isLink(link); link += LINK_BYTES) {
        const next = cell + load<i32>(link);
        if (hasMark(next, REACHED) || isAbsent(next)) continue;
        setMark(next, REACHED, true);
        const stale =
          distance < radius || (distance < reach && !isDecided(next) && !isWithin(startOf(next), next + SET));
        if (stale && !hasMark(next, FIXED)) store<u32>((patchEnd += 4) - 4, next);
        else store<u32>((rim -= 4), next);
      }
    }
  }
  for (let at = rim; at < back; at += 4) {
    setMark(load<u32>(at), REACHED, false);
    touch(load<u32>(at));
  }
  const size = i32(patchEnd - front) >> 2;
  if (size + queuedCount() > queueCapacity && i32(back - front) >> 2 > queueCapacity) return 0;
  for (let at = front; at < patchEnd; at += 4) {
    const cell = load<u32>(at);
    setMark(cell, REACHED, false);
    touch(cell);
    copyWords(cell + SET, startOf(cell));
    requeue(cell, bucketOfSet(cell + SET));
  }
  return size;
}

/** Resets one cell, unless it is fixed. It and its neighbours are left pending. */
export function reopen(cell: usize): bool {
  if (hasMark(cell, FIXED)) return false;
  for (let link = linksOf(cell); isLink(link); link += LINK_BYTES) {
    if (!isAbsent(cell + load<i32>(link))) touch(cell + load<i32>(link));
  }
  touch(cell);
  copyWords(cell + SET, startOf(cell));
  requeue(cell, bucketOfSet(cell + SET));
  return true;
}

/** Turns a cell into a hole. */
export function cutOut(cell: usize): void {
  touch(cell);
  clearWords(cell + SET, setBytes);
  setMark(cell, FIXED, true);
  requeue(cell, DECIDED);
}
