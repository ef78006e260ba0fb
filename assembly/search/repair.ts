// Local repair: forgets everything near a contradiction, so that the search can fill that clearing again.
// The clearing is found along links, so it works the same on every topology and across wrapping edges.

import { clearWords, copyWords, isWithin, setBytes } from "../bitset";
import { DOUBTS, FIXED, hasMark, MARKS, REACHED, SET, setMark } from "../cell";
import { isLink, LINK_BYTES, linksOf } from "../links";
import { allocate } from "../memory";
import { DECIDED, isDecided, queuedCount, requeue } from "../queue";
import { everything } from "../rules";
import { bucketOfSet } from "../summary";
import { sectorCells, sweepAgain } from "../sweep";
import { touch } from "../trail";
import { cellCount, isAbsent, startOffset, wishes } from "../wave";
import { isHeld, release } from "./incumbent";
import { grantAgain } from "./wishes";

/** An array of u32 cells. The clearing grows from its front, and the clearing's rim from its back. */
let front: usize = 0;
let back: usize = 0;
let clearingEnd: usize = 0;
let rim: usize = 0;

export function createRepairs(): void {
  clearingEnd = front = allocate(cellCount << 2);
  rim = back = front + (cellCount << 2);
}


@inline
function startOf(cell: usize): usize {
  return startOffset ? cell + startOffset + SET : everything;
}


@inline
function reach(cell: usize, cleared: bool): void {
  setMark(cell, REACHED, true);
  store<u32>(cleared ? (clearingEnd += 4) - 4 : (rim -= 4), cell);
}

/** Makes a cell a centre of the next clearing. */
export function addCentre(cell: usize): void {
  if (!hasMark(cell, REACHED)) reach(cell, true);
}

/** Gives a pending cell its start state. It then waits in the queue, or for the sweep. */
function reset(cell: usize, waitsForSweep: bool): void {
  copyWords(cell + SET, startOf(cell));
  const marks = load<u8>(cell, MARKS);
  store<u8>(cell, marks + u8((marks & DOUBTS) != DOUBTS), MARKS);
  if (wishes) grantAgain(cell);
  if (waitsForSweep) sweepAgain(cell);
  requeue(cell, bucketOfSet(cell + SET));
}

/** Undecided cells beyond the radius join too, for some way: they may have been narrowed by what is about to go. */
function growClearing(radius: i32): void {
  for (let at = front, distance = 0; at < clearingEnd; distance++) {
    for (const ringEnd = clearingEnd; at < ringEnd; at += 4) {
      const cell = load<u32>(at);
      for (let link = linksOf(cell); isLink(link); link += LINK_BYTES) {
        const next = cell + load<i32>(link);
        if (hasMark(next, REACHED) || isAbsent(next)) continue;
        const stale =
          distance < radius || (distance < 2 * radius + 3 && !isDecided(next) && !isWithin(startOf(next), next + SET));
        reach(next, stale && !isHeld(next));
      }
    }
  }
}

/** Resets the cells within `radius` links of the centres, and returns how many. They and their rim are left pending. */
export function clear(radius: i32): i32 {
  growClearing(radius);
  for (; rim < back; rim += 4) {
    setMark(load<u32>(rim), REACHED, false);
    touch(load<u32>(rim));
  }
  const size = i32(clearingEnd - front) >> 2;
  // A clearing larger than a sector is filled in the sweep's order, which also bounds the queue.
  const large = size + (queuedCount() >> 1) > sectorCells();
  for (let at = front; at < clearingEnd; at += 4) {
    const cell = load<u32>(at);
    setMark(cell, REACHED, false);
    touch(cell);
    if (!isHeld(cell)) reset(cell, large);
  }
  clearingEnd = front;
  return size;
}

/** Resets one cell, unless it is fixed. It and its neighbours are left pending. */
export function reopen(cell: usize): bool {
  if (hasMark(cell, FIXED)) return false;
  release(cell);
  for (let link = linksOf(cell); isLink(link); link += LINK_BYTES) {
    if (!isAbsent(cell + load<i32>(link))) touch(cell + load<i32>(link));
  }
  touch(cell);
  reset(cell, queuedCount() >> 1 > sectorCells());
  return true;
}

/** Turns a cell into a hole. */
export function cutOut(cell: usize): void {
  touch(cell);
  clearWords(cell + SET, setBytes);
  setMark(cell, FIXED, true);
  requeue(cell, DECIDED);
}
