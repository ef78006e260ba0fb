// The invariants that take a loop to check. Like every `assert`, they are compiled into the checked build alone.

import { firstPattern, hasPattern, sizeOfSet } from "./bitset";
import { FIXED, hasMark, PENDING, REACHED, SET } from "./cell";
import { isLink, LINK_BYTES, linksOf } from "./links";
import { isDecided } from "./queue";
import { supportsOfPattern } from "./summary";
import { cellAt, cellBytes, cellCount, isAbsent } from "./wave";

/** For a run of cells that the host names. */
export function checkRun(index: i32, length: i32): void {
  assert(index >= 0 && length >= 0 && index + length <= cellCount, "the cells lie in the wave");
}

export function checkFinished(cell: usize): void {
  assert(!(load<u8>(cell, PENDING) & 1) && !hasMark(cell, REACHED), "finished means that nothing is under way");
  assert(isDecided(cell), "finished means that no cell waits in the queue");
  const size = sizeOfSet(cell + SET);
  assert(size == 1 || (size == 0 && hasMark(cell, FIXED)), "finished means one pattern in each cell");
  if (size == 0) return;
  const supports = supportsOfPattern(firstPattern(cell + SET));
  for (let link = linksOf(cell); isLink(link); link += LINK_BYTES) {
    const next = cell + load<i32>(link);
    if (isAbsent(next)) continue;
    const pattern = firstPattern(next + SET);
    assert(pattern >= 0 && hasPattern(supports + load<i32>(link, 4), pattern), "finished means that neighbours fit");
  }
}

export function checkFinishedRows(from: i32, to: i32): void {
  for (let cell = cellAt(0, from, 0); cell < cellAt(0, to, 0); cell += cellBytes) checkFinished(cell);
}
