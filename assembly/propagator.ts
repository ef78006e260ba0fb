// Spreads pending changes, oldest first, until none is left or a cell is empty.
//
// It is lazy: a cell with more than `wakeLimit` patterns sleeps. It is narrowed, but spreads nothing. A decided
// cell always spreads, so a finished map is valid. With the limit at the pattern count this is arc consistency.

import { bytesOf, countSet, firstPattern, hasAnyBit, isSubset, isWide } from "./bitset";
import { BUCKET, FIXED, hasMark, KIND, PENDING, SET } from "./cell";
import { isLink, LINK_BYTES, linksOf, PLAIN_KIND, southBytes } from "./links";
import { DECIDED, DORMANT, requeue } from "./queue";
import { bucketOf, bucketOfCount, countOf, mostWeighed, summaryOf, supportsOf } from "./summary";
import { rows } from "./union";
import { supportBytes } from "./rules";
import { head, moveEnds, top } from "./trail";

/**
 * Returns a cell that has run out of patterns, which stays pending, or 0. It also stops when `head` reaches `pauseAt`.
 *
 * It starts with a cell that was just decided and that pattern's supports, or with no supports. Handing
 * them over directly takes a round trip through the trail and the summaries off the search's critical path.
 */
@inline
export function propagate<Width>(cell: usize, supports: usize, wakeLimit: i32, pauseAt: usize): usize {
  const cellSize = SET + bytesOf<Width>();
  const weighLimit = max(wakeLimit, mostWeighed);
  let next = head;
  let end = top;
  let empty: usize = 0;
  while (true) {
    if (supports) end = spread<Width>(cell, supports, end);
    if (next >= end) break;
    if (next >= pauseAt) break;
    cell = load<u32>(next);
    let bucket: u32;
    const size = sizeof<Width>() == 8 ? 0 : countSet<Width>(cell + SET);
    if (sizeof<Width>() != 8 && size > weighLimit) {
      supports = 0;
      bucket = bucketOfCount(size);
    } else if (isWide<Width>() && size == 1 && rows) {
      supports = rows + firstPattern(cell + SET) * supportBytes;
      bucket = DECIDED;
    } else {
      const summary = summaryOf<Width>(cell + SET, wakeLimit);
      const count = countOf(summary);
      bucket = bucketOf(summary);
      if (u32(count - 1) < u32(wakeLimit)) supports = supportsOf<Width>(summary);
      else if (count > 0 || hasMark(cell, FIXED)) supports = 0;
      else {
        empty = cell;
        break;
      }
    }
    next += cellSize;
    store<bool>(cell, false, PENDING);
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
    end = narrow<Width>(cell + row, supports + 2 * setSize, end);
    end = narrow<Width>(cell + SET + setSize, supports + setSize, end);
    end = narrow<Width>(cell - SET - setSize, supports + 3 * setSize, end);
    return narrow<Width>(cell - row, supports, end);
  }
  for (let link = linksOf(cell); isLink(link); link += LINK_BYTES) {
    const offset = load<i32>(link);
    end = narrow<Width>(cell + offset, supports + load<i32>(link, 4), end, offset == 0);
  }
  return end;
}

/**
 * Intersects a cell with `allowed` and returns the new top of the trail. Whether a cell changes cannot be
 * predicted, so for small sets the entry is always written, and kept only if it is needed.
 */
@inline
function narrow<Width>(cell: usize, allowed: usize, entry: usize, isSpreading: bool = false): usize {
  const pending: u32 = load<u8>(cell, PENDING);
  if (isWide<Width>()) {
    // A decided cell that has spread already allows everything that is left around it. One that is its own
    // neighbour is still spreading.
    if (((load<u16>(cell, BUCKET) & ~DORMANT) == DECIDED && !isSpreading) || isSubset(cell + SET, allowed))
      return entry;
    const bytes = bytesOf<Width>();
    let at: usize = 0;
    do {
      const before = load<v128>(cell + at, SET);
      store<v128>(entry + at, before, SET);
      store<v128>(cell + at, v128.and(before, load<v128>(allowed + at)), SET);
    } while ((at += 16) < bytes);
    store<u32>(entry, cell);
    store<bool>(cell, true, PENDING);
    return entry + (pending ^ 1) * (SET + bytes);
  }
  let changed: u32;
  if (sizeof<Width>() == 8) {
    const before = load<u64>(cell, SET);
    const after = before & load<u64>(allowed);
    store<u64>(entry, before, SET);
    store<u64>(cell, after, SET);
    changed = u32(after < before);
  } else {
    const before = load<v128>(cell, SET);
    const after = v128.and(before, load<v128>(allowed));
    store<v128>(entry, before, SET);
    store<v128>(cell, after, SET);
    changed = u32(hasAnyBit(v128.xor(before, after)));
  }
  store<u32>(entry, cell);
  store<u8>(cell, pending | changed, PENDING);
  return entry + (changed & ~pending) * (SET + sizeof<Width>());
}
