// How the host fills and drains the wave. It opens rows, restricts their cells, and lets the search run. On a
// large map it then reads the finished rows and scrolls them out, to make room for more.

import {
  bytesOf,
  copySet,
  copyWords,
  intersect,
  lowestPattern,
  Pair,
  setBytes,
  setToOnlyPattern,
  Wide,
} from "./bitset";
import { FIXED, KIND, SET, setMark } from "./cell";
import { CHECKED } from "./checked";
import { checkFinishedRows, checkRun } from "./checks";
import { kindAt } from "./links";
import { DORMANT } from "./queue";
import { forgetChoices } from "./search/choices";
import { cutOut } from "./search/repair";
import { setPriming } from "./search/tuning";
import { everything, spareSet } from "./rules";
import { examplePlaces } from "./stamps/example";
import { scrollMemos } from "./stamps/surroundings";
import { supportsItself } from "./union";
import { bucketOfSet } from "./summary";
import { isAtRest, narrow, touch } from "./trail";
import {
  useStarts,
  cellAt,
  cellBytes,
  cellOf,
  depth,
  firstCell,
  isAbsent,
  layerBytes,
  makeAbsent,
  rowBytes,
  rows,
  startOffset,
  width,
  wishes,
  background,
  usePlane,
  NO_PATTERN,
  pitch,
} from "./wave";

/** The start states are those that priming left, and no limit has been added since. */
export let startsPrimed = false;
let openedFrom: usize = 0;
let openedTo: usize = 0;

/** The rows from `from` on are about to be opened, up to `to`. Those after it are absent. */
export function beginRows(from: i32, to: i32): void {
  assert(0 <= from && from <= to && to <= rows, "the rows lie in the wave");
  openedFrom = openedTo = cellAt(0, from, 0);
  makeAbsent(cellAt(0, to, 0), cellAt(0, rows, 0));
  setPriming(true);
  startsPrimed = false;
  if (from > 0) touchAll(openedFrom - rowBytes, openedFrom);
}

/** Gives the next rows every pattern. */
export function openRows(from: i32, to: i32): void {
  blankRows(from, to);
  const first = openedTo;
  openedTo = cellAt(0, to, 0);
  if (startOffset) saveStarts(first);
  if (supportsItself) return;
  keepStarts();
  touchAll(first, openedTo);
}

/** Opens all rows as the wave before had them once it was primed. That one must have been just like this. */
export function reopenRows(): void {
  // The kinds of cells get their lists of links on the way.
  blankRows(0, rows);
  useStarts();
  memory.copy(firstCell, firstCell + startOffset, rows * rowBytes);
}

function blankRows(from: i32, to: i32): void {
  if (setBytes == 8) fillRows<u64>(from, to);
  else if (setBytes == 16) fillRows<v128>(from, to);
  else if (setBytes == 32) fillRows<Pair>(from, to);
  else fillRows<Wide>(from, to);
}

function fillRows<Width>(from: i32, to: i32): void {
  const all = everything;
  const header = u64(bucketOfSet(all) | DORMANT) << 32;
  for (let y = from; y < to; y++) {
    for (let z = 0; z < depth; z++) {
      const first = cellAt(0, y, z);
      const end = first + width * cellBytes;
      const inner = header | (u64(kindAt(min(1, width - 1), y, z)) << 48);
      for (let cell = first; cell < end; cell += SET + bytesOf<Width>()) {
        store<u64>(cell, inner);
        copySet<Width>(cell + SET, all);
      }
      store<u8>(first, kindAt(0, y, z), KIND);
      store<u8>(end - cellBytes, kindAt(width - 1, y, z), KIND);
      makeAbsent(end, first + layerBytes);
    }
  }
}

function touchAll(from: usize, to: usize): void {
  for (let cell = from; cell < to; cell += cellBytes) if (!isAbsent(cell)) touch(cell);
}

/** Start states take memory only once they differ from the set of all patterns. */
function keepStarts(): void {
  if (startOffset) return;
  useStarts();
  const first = firstCell + startOffset;
  const bytes = openedTo - firstCell;
  copyWords(first + SET, everything);
  for (let done = cellBytes; done < bytes; done <<= 1) memory.copy(first + done, first, min(done, bytes - done));
}

function saveStarts(from: usize): void {
  memory.copy(from + startOffset, from, openedTo - from);
}

export function finishPriming(consistent: bool): void {
  setPriming(false);
  if (!consistent || !startOffset) return;
  saveStarts(openedFrom);
  forgetChoices();
  startsPrimed = true;
}

/** Repairs keep the restriction. */
@inline
function narrowForGood(cell: usize, allowed: usize): void {
  narrow(cell, allowed);
  intersect(cell + startOffset + SET, allowed);
}

/** Narrows a run of cells for good. */
export function restrict(index: i32, length: i32, allowed: usize): void {
  if (CHECKED) checkRun(index, length);
  keepStarts();
  startsPrimed = false;
  for (let cell = cellOf(index), end = cellOf(index + length); cell < end; cell += cellBytes) {
    narrowForGood(cell, allowed);
  }
}

/**
 * Reads one u16 for each cell of newly opened rows, as `readRows` writes them, and narrows it for good to that
 * pattern unless it is NO_PATTERN. Where nothing else needs priming these spread lazily, which halves the cost of a rim.
 */
export function pinRows(from: i32, to: i32, source: usize): void {
  if (!startOffset) setPriming(false);
  keepStarts();
  for (let line = cellAt(0, from, 0), last = cellAt(0, to, 0); line < last; line += layerBytes) {
    for (let x = 0, count = width; x < count; x++) {
      const pattern: i32 = load<u16>(source + (x << 1));
      // Most cells are free. Those are skipped by fours.
      if (pattern == NO_PATTERN) {
        if (x + 4 <= count && load<i64>(source + (x << 1)) == -1) x += 3;
        continue;
      }
      setToOnlyPattern(spareSet, pattern);
      narrowForGood(line + x * cellBytes, spareSet);
    }
    source += width << 1;
  }
}

/** Reads the wishes or the background for newly opened rows, as `readRows` writes patterns. */
export function loadPlane(ofWishes: bool, from: i32, to: i32, source: usize): void {
  const plane = usePlane(ofWishes);
  for (let line = from * depth; line < to * depth; line++, source += width << 1) {
    memory.copy(plane + ((line * pitch) << 1), source, width << 1);
  }
}

/** Turns a run of newly opened cells into holes. */
export function cut(index: i32, length: i32): void {
  if (CHECKED) checkRun(index, length);
  for (let cell = cellOf(index), end = cellOf(index + length); cell < end; cell += cellBytes) cutOut(cell);
}

function scrollPlane(plane: usize, count: i32): void {
  if (plane) memory.copy(plane, plane + ((count * depth * pitch) << 1), ((rows - count) * depth * pitch) << 1);
}

/** Drops the first `count` rows, and fixes the `rim` rows that are then on top. */
export function scroll(count: i32, rim: i32): void {
  assert(count % 2 == 0 && isAtRest(), "hex rows keep their parity, and the trail names no cell that moves");
  if (CHECKED) checkFinishedRows(count, count + rim);
  const bytes = (rows - count) * rowBytes;
  memory.copy(firstCell, firstCell + count * rowBytes, bytes);
  if (startOffset) memory.copy(firstCell + startOffset, firstCell + startOffset + count * rowBytes, bytes);
  if (examplePlaces) scrollMemos(count);
  scrollPlane(wishes, count);
  scrollPlane(background, count);
  for (let cell = firstCell; cell < cellAt(0, rim, 0); cell += cellBytes) setMark(cell, FIXED, true);
}

/** Writes one u16 for each cell of the rows, without padding: its one pattern, or NO_PATTERN for a hole. */
export function readRows(from: i32, to: i32, target: usize): void {
  if (CHECKED) checkFinishedRows(from, to);
  const size = cellBytes;
  const bytes = setBytes;
  for (let line = cellAt(0, from, 0), last = cellAt(0, to, 0); line < last; line += layerBytes) {
    for (let cell = line, end = line + width * size; cell < end; cell += size, target += 2) {
      store<u16>(target, bytes == 8 ? firstOfWord(0, load<u64>(cell, SET)) : firstOfWords(cell + SET, bytes));
    }
  }
}


@inline
function firstOfWord(at: usize, word: u64): u32 {
  return lowestPattern(at, word) | -i32(word == 0);
}

/** Which word holds the pattern cannot be predicted, so all are read. */
@inline
function firstOfWords(set: usize, bytes: usize): u32 {
  let first = u32.MAX_VALUE;
  let at: usize = 0;
  do first &= firstOfWord(at, load<u64>(set + at)) & firstOfWord(at + 8, load<u64>(set + at, 8));
  while ((at += 16) < bytes);
  return first;
}
