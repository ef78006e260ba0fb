// Spreads pending changes, oldest first, until none is left or a cell is empty.
//
// It is lazy: a cell with more than `wakeLimit` patterns sleeps. It is narrowed, but spreads nothing. A decided
// cell always spreads, so a finished map is valid. With the limit at the pattern count this is arc consistency.

import { bytesOf, isSubset, isWide } from "./bitset";
import { BUCKET, FIXED, hasMark, KIND, PENDING, SET } from "./cell";
import { isLink, LINK_BYTES, linksOf, PLAIN_KIND } from "./links";
import { DECIDED, DORMANT, requeue } from "./queue";
import { bucketOf, countOf, summaryOf, supportsOf } from "./summary";
import { head, moveEnds, top } from "./trail";
import { rowBytes } from "./wave";

/**
 * Returns a cell that has run out of patterns, which stays pending, or 0.
 * It also stops when `head` reaches `pauseAt`.
 */
@inline
export function propagate<Width>(wakeLimit: i32, pauseAt: usize): usize {
  const setSize = bytesOf<Width>();
  const cellSize = SET + setSize;
  const row = rowBytes;
  let next = head;
  let end = top;
  let empty: usize = 0;
  do {
    const cell = load<u32>(next);
    const summary = summaryOf<Width>(cell + SET, wakeLimit);
    const count = countOf(summary);
    if (count == 0 && !hasMark(cell, FIXED)) {
      empty = cell;
      break;
    }
    next += cellSize;
    store<bool>(cell, false, PENDING);
    if (u32(count - 1) < u32(wakeLimit)) {
      const supports = supportsOf<Width>(summary);
      if (load<u8>(cell, KIND) == PLAIN_KIND) {
        end = narrow<Width>(cell - row, supports, end);
        end = narrow<Width>(cell + cellSize, supports + setSize, end);
        end = narrow<Width>(cell + row, supports + 2 * setSize, end);
        end = narrow<Width>(cell - cellSize, supports + 3 * setSize, end);
      } else {
        for (let link = linksOf(cell); isLink(link); link += LINK_BYTES) {
          const offset = load<i32>(link);
          end = narrow<Width>(cell + offset, supports + load<i32>(link, 4), end, offset == 0);
        }
      }
    }
    requeue(cell, bucketOf(summary));
  } while (next < min(end, pauseAt));
  moveEnds(next, end);
  return empty;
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
    changed = u32(after != before);
  } else {
    const before = load<v128>(cell, SET);
    const after = v128.and(before, load<v128>(allowed));
    store<v128>(entry, before, SET);
    store<v128>(cell, after, SET);
    changed = u32(v128.any_true(v128.xor(before, after)));
  }
  store<u32>(entry, cell);
  store<u8>(cell, pending | changed, PENDING);
  return entry + (changed & ~pending) * (SET + sizeof<Width>());
}
