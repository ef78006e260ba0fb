// Local repair: forgets everything near a contradiction, so that the search can solve that patch again.
// The patch is found along links, so it works the same on every topology and across wrapping edges.

import { clearWords, copyWords, isWithin, setBytes } from "./bitset";
import { FIXED, hasMark, REACHED, SET, setMark } from "./cell";
import { isLink, LINK_BYTES, linksOf } from "./links";
import { allocate } from "./memory";
import { DECIDED, isDecided, queuedCount, requeue } from "./queue";
import { everything } from "./rules";
import { bucketOfSet } from "./summary";
import { sweepAgain, windowCells } from "./sweep";
import { touch } from "./trail";
import { isAbsent, startOffset } from "./wave";

/** An array of u32 cells. The patch grows from its front, and the patch's rim from its back. */
let front: usize = 0;
let back: usize = 0;
let patchEnd: usize = 0;
let rim: usize = 0;

export function createRepairs(cellCount: i32): void {
  front = allocate(cellCount << 2);
  back = front + (cellCount << 2);
}


@inline
function startOf(cell: usize): usize {
  return startOffset ? cell + startOffset + SET : everything;
}


@inline
function reach(cell: usize, inPatch: bool): void {
  setMark(cell, REACHED, true);
  store<u32>(inPatch ? (patchEnd += 4) - 4 : (rim -= 4), cell);
}

/** Gives a pending cell its start state. It then waits in the queue, or for the sweep. */
function reset(cell: usize, waitsForSweep: bool): void {
  copyWords(cell + SET, startOf(cell));
  if (waitsForSweep) sweepAgain(cell);
  requeue(cell, bucketOfSet(cell + SET));
}

/** Undecided cells beyond the radius join too, for some way: they may have been narrowed by what is about to go. */
function growPatch(radius: i32): void {
  for (let at = front, distance = 0; at < patchEnd; distance++) {
    for (const ringEnd = patchEnd; at < ringEnd; at += 4) {
      const cell = load<u32>(at);
      for (let link = linksOf(cell); isLink(link); link += LINK_BYTES) {
        const next = cell + load<i32>(link);
        if (hasMark(next, REACHED) || isAbsent(next)) continue;
        const stale =
          distance < radius || (distance < 2 * radius + 3 && !isDecided(next) && !isWithin(startOf(next), next + SET));
        reach(next, stale && !hasMark(next, FIXED));
      }
    }
  }
}

/**
 * Resets the cells within `radius` links of a contradiction, and of the choice that led to it if that is not 0.
 * The patch and its rim are left pending. Returns the patch's size.
 */
export function repair(conflict: usize, choice: usize, radius: i32): i32 {
  patchEnd = front;
  rim = back;
  reach(conflict, true);
  if (choice && choice != conflict) reach(choice, true);
  growPatch(radius);
  for (let at = rim; at < back; at += 4) {
    setMark(load<u32>(at), REACHED, false);
    touch(load<u32>(at));
  }
  const size = i32(patchEnd - front) >> 2;
  // A patch larger than a window is filled in the sweep's order, which also bounds the queue.
  const large = size + (queuedCount() >> 1) > windowCells();
  for (let at = front; at < patchEnd; at += 4) {
    const cell = load<u32>(at);
    setMark(cell, REACHED, false);
    touch(cell);
    if (!hasMark(cell, FIXED)) reset(cell, large);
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
  reset(cell, queuedCount() >> 1 > windowCells());
  return true;
}

/** Turns a cell into a hole. */
export function cutOut(cell: usize): void {
  touch(cell);
  clearWords(cell + SET, setBytes);
  setMark(cell, FIXED, true);
  requeue(cell, DECIDED);
}
