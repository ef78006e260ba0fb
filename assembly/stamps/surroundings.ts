// What the wave holds under the disc around one cell, and what is remembered of each cell between stamps.

import { firstPattern, hasPattern, isWithin } from "../bitset";
import { SET } from "../cell";
import { southward, WRAP_X, WRAP_Y, WRAP_Z, wraps } from "../links";
import { allocate, allocateZeroed } from "../memory";
import { isDecided } from "../queue";
import { below, nextRandom } from "../random";
import { everything } from "../rules";
import { isHeld } from "../search/incumbent";
import { endOfReach } from "../sweep";
import { cellCount, cellOf, depth, indexOf, NO_PATTERN, pitch, rows, width } from "../wave";
import { oweNext, pay } from "./debts";
import { levelCount, SPOT_BYTES, spotCount, spots, stampedCount, stepOf } from "./example";
import { clearTemplate, createTemplate, expect } from "./template";

/** One spot of the disc, as it was found. */
@unmanaged
export class Spot {
  /** From the centre, in the examples. */
  step: i32;
  /** The pattern of a decided cell, or else the cell. */
  content: i32;
  cost: f32;
  memo: Memo;
}

export const SPOT: usize = 16;


@unmanaged
export class Memo {
  /** The place in the examples that the cell was last stamped from, or 0. */
  origin: i32;
  /** One more than the pattern that it has paid with, or 0. Undo and repair are noticed when the cell is next seen. */
  paid: u16;
  owed: bool;
}

/** Followed by its spots. */
@unmanaged
export class Spots {
  end: usize;

  static create(): Spots {
    return changetype<Spots>(allocate((spotCount + 1) * SPOT)).emptied();
  }


  @inline
  get first(): usize {
    return changetype<usize>(this) + SPOT;
  }


  @inline
  get count(): i32 {
    return i32((this.end - this.first) / SPOT);
  }


  @inline
  emptied(): Spots {
    this.end = this.first;
    return this;
  }


  @inline
  add(source: usize, content: i32, index: i32): void {
    const spot = changetype<Spot>(this.end);
    spot.step = load<i32>(source);
    spot.content = content;
    spot.cost = load<f32>(source, 4);
    spot.memo = memoOf(index);
    this.end += SPOT;
  }
}

export let decided = changetype<Spots>(0);
/** Undecided, but without some patterns. */
export let narrowed = changetype<Spots>(0);
/** Those that a stamp here would fill. */
export let open = changetype<Spots>(0);
/** Of the centre. `levelCount` stands for any, or among columns for one above them all. */
export let level = 0;
/** The centre's own step from the corner of the map. */
export let position = 0;

/** A spot beyond the map's edge and within the example's costs this share. It brings the two edges together. */
const OUTSIDE: f32 = 0.5;

let memos: usize = 0;
/** A cell's level is the sum of a u16 for its line and one for its column. */
let levels: usize = 0;
let columnLevels: usize = 0;
/** The rows before the first and from the last on lie outside the map, and so do columns if `hasSides`. */
let firstRow = 0;
let lastRow = 0;
let hasSides = false;
let topRow = 0;

export function createSurroundings(): void {
  memos = allocateZeroed(cellCount * 8);
  levels = allocateZeroed((rows * depth) << 1);
  columnLevels = allocateZeroed(pitch << 1);
  decided = Spots.create();
  narrowed = Spots.create();
  open = Spots.create();
  createTemplate();
  setEdges(i32.MIN_VALUE, i32.MAX_VALUE, false);
}

export function setLevel(line: i32, value: i32): void {
  store<u16>(levels + (line << 1), value);
}

export function setColumnLevel(column: i32, value: i32): void {
  store<u16>(columnLevels + (column << 1), value);
}

/** The row of the map that is the wave's first. */
export function setTop(row: i32): void {
  topRow = row;
}

export function setEdges(first: i32, last: i32, sides: bool): void {
  firstRow = first;
  lastRow = last;
  hasSides = sides;
}

export function scrollMemos(count: i32): void {
  const dropped = count * depth * pitch * 8;
  memory.copy(memos, memos + dropped, cellCount * 8 - dropped);
  memory.fill(memos + cellCount * 8 - dropped, 0, dropped);
  open.emptied();
}


@inline
function memoOf(index: i32): Memo {
  return changetype<Memo>(memos + index * 8);
}


@inline
export function someLevel(wanted: i32): i32 {
  return wanted < levelCount ? wanted : below(nextRandom(), levelCount);
}


@inline
export function levelOfCell(index: i32): i32 {
  const line = index / pitch;
  return i32(load<u16>(levels + (line << 1))) + load<u16>(columnLevels + ((index - line * pitch) << 1));
}

/** Brings the debts up to date with a cell's pattern, or with -1 for none. */
@inline
function payDebts(memo: Memo, pattern: i32): void {
  if (memo.paid == pattern + 1) return;
  const index = i32((changetype<usize>(memo) - memos) >> 3);
  const height = levelOfCell(index);
  if (memo.paid) pay(index, height, memo.paid - 1, -1);
  memo.paid = u16(pattern + 1);
  if (pattern < 0) return;
  pay(index, height, pattern, 1);
  if (!memo.owed) oweNext(someLevel(height));
  memo.owed = true;
}

/** -1 past an end that does not wrap. */
@inline
function moved(to: i32, length: i32, wrapping: i32): i32 {
  if (u32(to) < u32(length)) return to;
  return wrapping ? ((to % length) + length) % length : -1;
}

export function readSurroundings(centre: usize): void {
  for (let at = open.first; at < open.end; at += SPOT) {
    const spot = changetype<Spot>(at);
    if (isDecided(spot.content)) payDebts(spot.memo, firstPattern(spot.content + SET));
  }
  const line = indexOf(centre) / pitch;
  const x = indexOf(centre) - line * pitch;
  const y = line / depth;
  const z = line - y * depth;
  level = levelOfCell(indexOf(centre));
  position = stepOf(x, topRow + southward * y, z);
  decided.emptied();
  narrowed.emptied();
  open.emptied();
  clearTemplate();
  for (let number = 0, spot = spots; number < spotCount; number++, spot += SPOT_BYTES) {
    const row = y + southward * load<i8>(spot, 10);
    const toX = moved(x + load<i8>(spot + (y & 1), 8), width, wraps & WRAP_X);
    const toY = moved(row, rows, wraps & WRAP_Y);
    const toZ = moved(z + load<i8>(spot, 11), depth, wraps & WRAP_Z);
    if (toZ < 0) continue;
    if (row < firstRow || row >= lastRow || (toX < 0 && hasSides)) expect(spot, NO_PATTERN, OUTSIDE);
    if ((toX | toY) < 0) continue;
    const index = toX + pitch * (toZ + depth * toY);
    const cell = cellOf(index);
    const memo = memoOf(index);
    if (isDecided(cell)) {
      if (!memo.paid || !hasPattern(cell + SET, memo.paid - 1)) payDebts(memo, firstPattern(cell + SET));
      if (!memo.paid) continue;
      decided.add(spot, memo.paid - 1, index);
      expect(spot, memo.paid - 1, 1);
      continue;
    }
    payDebts(memo, -1);
    if (!isWithin(everything, cell + SET)) narrowed.add(spot, cell, index);
    if (number == 0 || (number < stampedCount && cell < endOfReach() && !isHeld(cell))) open.add(spot, cell, index);
  }
}
