// What the user wishes for each cell: one pattern, or a group of them. A wish changes only draws and their order, and
// each repair of its cell makes it less likely to be heard, so it cannot keep a map from being found.
//
// A wish is a u16: a pattern, the pattern count plus the number of a group, or NO_PATTERN.
// A group is its set, and then for each pattern a u8 distance: 0 within it, and more the longer the way to it is.
// Last comes a u8 of flags: 1 if the group can cover an area alone, and 2 if it is firm.

import { hasPattern, intersect, intersection, meets, setBytes, setToOnlyPattern } from "../bitset";
import { DOUBTS, hasMark, MARKS, SET } from "../cell";
import { isLink, LINK_BYTES, linksOf } from "../links";
import { isDecided } from "../queue";
import { below, nextRandom } from "../random";
import { patternCount, spareSet } from "../rules";
import { countOf, draw, summaryOf, supportsOfPattern } from "../summary";
import { endOfReach } from "../sweep";
import { isAtRest, touch } from "../trail";
import { cellAt, cellBytes, cellOf, depth, indexOf, isAbsent, lineOfBox, NO_PATTERN, pitch, wishes } from "../wave";
import { exhaustive, forgetChoices, guess } from "./choices";
import { RELEASE_BYTES, released, releasedEnd } from "./incumbent";
import { spend } from "./tuning";

/** Granted at once. Each repair costs as much as copying them, and with fewer rows a line could slip through. */
const LEAST_CELLS = 2048;
const LEAST_ROWS = 8;

let groups: usize = 0;
/** The cells before this one have been granted what they could be. -1 once all have. */
let cursor = 0;

/** For the rows from `firstRow` on, which are yet to be swept. With -1, nothing is granted. */
export function useGroups(address: usize, firstRow: i32): void {
  groups = address;
  cursor = firstRow < 0 ? -1 : indexOf(cellAt(0, firstRow, 0));
}


@inline
export function wishAt(index: i32): i32 {
  return load<u16>(wishes + (index << 1));
}


@inline
export function wishesForOne(cell: usize): bool {
  return wishes != 0 && wishAt(indexOf(cell)) < patternCount;
}

/** 0 unless the wish is for a group. */
@inline
export function groupOf(wish: i32): usize {
  if (wish < patternCount || wish == NO_PATTERN) return 0;
  return groups + (wish - patternCount) * (setBytes + ((patternCount + 16) & ~15));
}


@inline
export function distanceTo(group: usize, pattern: i32): i32 {
  return load<u8>(group + setBytes + pattern);
}


@inline
export function isSolid(group: usize): bool {
  return (load<u8>(group + setBytes + patternCount) & 1) != 0;
}


@inline
function isFirm(group: usize): bool {
  return (load<u8>(group + setBytes + patternCount) & 2) != 0;
}

/** For a pending cell that a repair has cleared. */
export function grantAgain(cell: usize): void {
  const group = groupOf(wishAt(indexOf(cell)));
  if (group && isFirm(group) && meets(cell + SET, group) && isHeard(cell)) intersect(cell + SET, group);
}

/** Whether a cell's wish leaves it free to hold a pattern. */
export function tolerates(cell: usize, pattern: i32): bool {
  const wish = wishes ? wishAt(indexOf(cell)) : NO_PATTERN;
  return wish == NO_PATTERN || (wish >= patternCount && distanceTo(groupOf(wish), pattern) == 0);
}

/** From 31 random bits, by the cache of summaries. -1 unless the cell is sure to want a group, and has some of it. */
@inline
export function drawFromGroup<Width>(cell: usize, index: i32, random: u32): i32 {
  const group = groupOf(wishAt(index));
  if (!group || hasMark(cell, DOUBTS - 1)) return -1;
  intersection<Width>(spareSet, cell + SET, group);
  const summary = summaryOf<Width>(spareSet, 0);
  return countOf(summary) ? draw(summary, random) : -1;
}

/** The first repair costs a wish nothing, and the last that is counted silences it. */
@inline
export function isHeard(cell: usize): bool {
  const doubts = i32(load<u8>(cell, MARKS) & DOUBTS) - 1;
  return doubts <= 0 || below(nextRandom(), (DOUBTS - 1) * (DOUBTS - 1)) >= u32(doubts * doubts);
}

/** Whether the rules let a pattern lie beside those that are wished for around its cell. */
@inline
function suitsNeighbours(cell: usize, index: i32, pattern: i32): bool {
  const supports = supportsOfPattern(pattern);
  const cellsPerByte = 1 / f64(cellBytes);
  for (let link = linksOf(cell); isLink(link); link += LINK_BYTES) {
    const offset = load<i32>(link);
    const wish = wishAt(index + i32(nearest(offset * cellsPerByte)));
    if (wish < patternCount && !hasPattern(supports + load<i32>(link, 4), wish) && !isAbsent(cell + offset))
      return false;
  }
  return true;
}


@inline
export function granting(): bool {
  return cursor >= 0 && !exhaustive;
}

/**
 * Gives some more rows the single patterns and the firm groups that are wished for them, all at once and before any draw. What does not fit
 * is then repaired where it lies, whereas a search that grew outward from it would carry the change along.
 * False if there was nothing left to grant.
 */
export function grantWishes(): bool {
  assert(isAtRest(), "wishes are granted to a consistent wave");
  const end = indexOf(endOfReach());
  const batch = max(LEAST_CELLS, LEAST_ROWS * pitch * depth);
  let granted = 0;
  for (let stop = end; cursor < stop; cursor++) {
    const cell = cellOf(cursor);
    // The padding counts as decided, and its wishes were never written.
    if (isDecided(cell)) continue;
    const wish = wishAt(cursor);
    const group = groupOf(wish);
    if (wish == NO_PATTERN || (group && !isFirm(group))) continue;
    if (group ? !meets(cell + SET, group) : !hasPattern(cell + SET, wish) || !suitsNeighbours(cell, cursor, wish))
      continue;
    if (granted++ == 0) {
      stop = min(end, cursor + batch);
      forgetChoices();
      guess();
    }
    touch(cell);
    if (group) intersect(cell + SET, group);
    else setToOnlyPattern(cell + SET, wish);
  }
  // They pay for some repairs, as swept cells do.
  spend(-(granted >> 1));
  if (cursor >= end) cursor = -1;
  return granted > 0;
}

/** Lists as i32, up to `most` of them, the cells of a box that lack the one pattern that is wished for them. */
export function listMisses(first: i32, width: i32, height: i32, layers: i32, target: usize, most: i32): i32 {
  let count = 0;
  for (let line = 0; line < height * layers; line++) {
    for (let index = lineOfBox(first, line, layers), end = index + width; index < end && count < most; index++) {
      const wish = wishAt(index);
      if (wish < patternCount && !hasPattern(cellOf(index) + SET, wish) && !isAbsent(cellOf(index)))
        store<i32>(target + (count++ << 2), index);
    }
  }
  return count;
}

/** How many more wishes for single patterns a refill meets than before. Constraints may have released cells beyond its box. */
export function wishesGained(): i32 {
  let gain = 0;
  for (let at = released; at < releasedEnd; at += RELEASE_BYTES) {
    const wish = wishAt(indexOf(load<u32>(at)));
    gain += i32(load<u16>(at, 6) == wish) - i32(load<u16>(at, 4) == wish);
  }
  return gain;
}
