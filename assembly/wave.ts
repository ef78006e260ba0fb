// The wave: the cells that are in memory. That is the whole map or, for a large one, a band of its rows.
//
// x runs fastest, then z, then y, so that a band is one block of memory in 3D too. Absent cells pad the end of
// each line and make up one more row above and below.

import { bytesOf, clearWords, firstPattern, setBytes } from "./bitset";
import { FIXED, hasMark, SET } from "./cell";
import { allocate, rewindToRules } from "./memory";
import { DECIDED } from "./queue";

/** Where the host reads or writes a pattern for each cell. */
export const NO_PATTERN: i32 = 0xffff;

export let width: i32 = 0;
export let rows: i32 = 0;
export let depth: i32 = 0;
/** Cells in a line, padding included. */
export let pitch: i32 = 0;
/** Padding included. */
export let cellCount: i32 = 0;
export let cellBytes: usize = 0;
export let layerBytes: usize = 0;
export let rowBytes: usize = 0;
export let firstCell: usize = 0;
/** Distance from a cell to the set that a repair gives it, or 0 where that is always every pattern. */
export let startOffset: usize = 0;
/** For each cell: u16 the pattern that a cautious search falls back on. 0 if there is none. */
export let background: usize = 0;
/** For each cell: u16 its wish; see search/wishes.ts. 0 if there are none. */
export let wishes: usize = 0;
/** Memory that is set aside costs nothing until it is written. */
let roomForStarts: usize = 0;
let roomForPlanes: usize = 0;

export function createWave(columns: i32, rowCount: i32, layers: i32): void {
  rewindToRules();
  width = columns;
  rows = rowCount;
  depth = layers;
  // With a pitch near a power of two, the rows of a sector would compete for the same cache lines.
  pitch = columns < 200 ? columns + 1 : ((columns + 28) & ~63) + 36;
  cellBytes = SET + setBytes;
  layerBytes = pitch * cellBytes;
  rowBytes = layers * layerBytes;
  const bytes = (rowCount + 2) * rowBytes + 2 * cellBytes;
  const start = allocate(bytes);
  firstCell = start + cellBytes + rowBytes;
  cellCount = pitch * layers * rowCount;
  roomForStarts = allocate(rowCount * rowBytes);
  roomForPlanes = allocate(cellCount << 2);
  startOffset = background = wishes = 0;
  makeAbsent(start, firstCell);
  makeAbsent(cellAt(0, rowCount, 0), start + bytes);
}

/** Returns the wishes, or else the background. */
export function usePlane(ofWishes: bool): usize {
  return ofWishes ? (wishes = roomForPlanes) : (background = roomForPlanes + (cellCount << 1));
}

export function useStarts(): void {
  startOffset = roomForStarts - firstCell;
}


@inline
export function cellAt(x: i32, y: i32, z: i32): usize {
  return firstCell + x * cellBytes + z * layerBytes + y * rowBytes;
}

/** The host numbers cells x + pitch × (z + depth × y). */
@inline
export function indexOf(cell: usize): i32 {
  return i32((cell - firstCell) / cellBytes);
}

/** The same, without a division where the width is fixed. */
@inline
export function indexIn<Width>(cell: usize): i32 {
  return i32((cell - firstCell) / (SET + bytesOf<Width>()));
}


@inline
export function cellOf(index: i32): usize {
  return firstCell + index * cellBytes;
}

/** The first cell of a line of a box that is `layers` deep and starts at the cell `first`. */
@inline
export function lineOfBox(first: i32, line: i32, layers: i32): i32 {
  return first + pitch * ((line % layers) + depth * (line / layers));
}


@inline
export function xOf(cell: usize): i32 {
  return indexOf(cell) % pitch;
}


@inline
export function yOf(cell: usize): i32 {
  return i32((cell - firstCell) / rowBytes);
}

/** Steps along the axis on which two cells lie furthest apart, the short way round. */
export function stepsBetween(a: usize, b: usize): i32 {
  const across = abs(xOf(a) - xOf(b));
  const down = abs(yOf(a) - yOf(b));
  return max(min(across, width - across), min(down, rows - down));
}

/** A header: decided, fixed and not pending. */
const ABSENT: u64 = (u64(DECIDED) << 32) | (u64(FIXED) << 56);

export function makeAbsent(from: usize, to: usize): void {
  for (let cell = from; cell < to; cell += cellBytes) {
    store<u64>(cell, ABSENT);
    clearWords(cell + SET, setBytes);
  }
}


@inline
export function isAbsent(cell: usize): bool {
  return hasMark(cell, FIXED) && firstPattern(cell + SET) < 0;
}
