// Spreads pending changes, oldest first, until none is left or a cell is empty.
//
// It is lazy: a cell with more than `wakeLimit` patterns sleeps. It is narrowed, but spreads nothing. A decided
// cell always spreads, so a finished map is valid. With the limit at the pattern count this is arc consistency.
//
// In a large rule set, a cell loses its patterns a few at a time. So where search/tuning.ts allows it, one that has spread
// naps until it is down to about a third of them.

import { bytesOf, countSet, firstPattern, isSeveral, isWide, isWord, narrowSet } from "./bitset";
import { BUCKET, FIXED, hasMark, KIND, PENDING, SET } from "./cell";
import { isLink, LINK_BYTES, linksOf, PLAIN_KIND, southBytes } from "./links";
import { DECIDED, requeue } from "./queue";
import { bucketOf, bucketOfCount, countOf, mostWeighed, summaryOf, supportsOf, supportsOfPattern } from "./summary";
import { patternCount } from "./rules";
import { napping, wakeLimit, weighLimit } from "./search/tuning";
import { head, limit, moveEnds, top } from "./trail";

/** In the u16 that starts with the bucket. */
const PENDING_BIT: u32 = 0x100;

/** The size down to which a cell naps once it has spread. Longer naps change the look. It must fit in 7 bits. */
@inline
function napAfter(size: i32): u32 {
  return min(127, ((size * 5) >> 4) + 3);
}

/** 0 if the cell has not spread since it was last touched. */
@inline
function napOf(cell: usize): u32 {
  return load<u8>(cell, PENDING) >> 1;
}

/**
 * Returns a cell that has run out of patterns, which stays pending, or 0. It also stops when `head` reaches `sliceEnd`.
 *
 * It starts with a cell that was just decided and that pattern's supports, or with no supports. Handing
 * them over directly takes a round trip through the trail and the summaries off the search's critical path.
 */
@inline
export function propagate<Width>(cell: usize, supports: usize, sliceEnd: usize): usize {
  const cellSize = SET + bytesOf<Width>();
  const pauseAt = min(limit, sliceEnd);
  let next = head;
  let end = top;
  let empty: usize = 0;
  while (true) {
    if (supports) end = spread<Width>(cell, supports, end);
    if (next >= end) break;
    if (next >= pauseAt) break;
    cell = load<u32>(next);
    const size = isWord<Width>() && weighLimit >= patternCount ? 0 : countSet<Width>(cell + SET);
    let bucket: u32;
    let nap: u32 = 0;
    if (size > weighLimit) {
      supports = 0;
      bucket = bucketOfCount(size);
    } else if (!isWord<Width>() && napping && u32(napOf(cell) - 1) < u32(size - 1) && size > mostWeighed) {
      nap = napOf(cell);
      supports = 0;
      bucket = min(bucketOfCount(size), load<u8>(cell, BUCKET) & DECIDED);
    } else if (isSeveral<Width>() && size == 1) {
      supports = supportsOfPattern(firstPattern(cell + SET));
      bucket = DECIDED;
    } else {
      const summary = summaryOf<Width>(cell + SET, wakeLimit);
      const count = countOf(summary);
      bucket = bucketOf(summary);
      if (u32(count - 1) < u32(wakeLimit)) {
        supports = supportsOf<Width>(summary);
        if (!isWord<Width>() && napping) nap = napAfter(size);
      } else if (count > 0 || hasMark(cell, FIXED)) supports = 0;
      else {
        empty = cell;
        break;
      }
    }
    next += cellSize;
    store<u8>(cell, nap << 1, PENDING);
    requeue(cell, bucket);
  }
  moveEnds(next, end);
  return empty;
}

/** Narrows each neighbour of a cell to that side's supports, and returns the new top of the trail. */
@inline
function spread<Width>(cell: usize, supports: usize, end: usize): usize {
  const setSize = bytesOf<Width>();
  if (load<u8>(cell, KIND) == PLAIN_KIND) {
    const row = southBytes;
    end = narrowNeighbour<Width>(cell + row, supports + 2 * setSize, end);
    end = narrowNeighbour<Width>(cell + SET + setSize, supports + setSize, end);
    end = narrowNeighbour<Width>(cell - SET - setSize, supports + 3 * setSize, end);
    return narrowNeighbour<Width>(cell - row, supports, end);
  }
  for (let link = linksOf(cell); isLink(link); link += LINK_BYTES) {
    const offset = load<i32>(link);
    end = narrowNeighbour<Width>(cell + offset, supports + load<i32>(link, 4), end, offset == 0);
  }
  return end;
}

/**
 * Intersects a cell with `allowed` and returns the new top of the trail. Whether a cell changes cannot be
 * predicted, so the entry is always written, and kept only if it is needed.
 */
@inline
function narrowNeighbour<Width>(cell: usize, allowed: usize, entry: usize, isSpreading: bool = false): usize {
  const pending: u32 = load<u8>(cell, PENDING);
  // A decided cell that has spread already allows everything that is left around it. One that is its own
  // neighbour is still spreading.
  if (isWide<Width>() && (load<u16>(cell, BUCKET) & (PENDING_BIT | DECIDED)) == DECIDED && !isSpreading) return entry;
  const changed = narrowSet<Width>(cell + SET, allowed, entry + SET);
  store<u32>(entry, cell);
  store<u8>(cell, pending | changed, PENDING);
  return entry + (changed & ~pending) * (SET + bytesOf<Width>());
}
