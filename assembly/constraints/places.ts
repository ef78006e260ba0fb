// The map as constraints see it: places that hold tiles, over a wave of cells that hold patterns. A place shows one
// tile of its cell's window, unless a piece gives it one. Places are numbered as in a map's `cells`.
//
// A place:  0 u32 cell | 4 i32 offset in the window, or ~tile if that is given | 8 i32 next place of the cell, or -1

import { firstPattern, lowestPattern, setBytes } from "../bitset";
import { SET } from "../cell";
import { allocate } from "../memory";
import { reopen } from "../search/repair";
import { includesTile, setOfTrait, tileOf } from "../traits";
import { touch } from "../trail";
import { cellCount, cellOf } from "../wave";

/** What is known of a trait at a place. The low bit says that it may hold, and the high one that it may not. */
export const YES: u32 = 1;
export const NO: u32 = 2;
export const OPEN: u32 = 3;

const PLACE_BYTES: usize = 12;

export let placeCount = 0;
let places: usize = 0;
/** For each cell: i32 first place that it decides, or -1. Given places are in no list. */
let firstPlaces: usize = 0;

export function createPlaces(count: i32): void {
  placeCount = count;
  places = allocate(count * PLACE_BYTES);
  firstPlaces = allocate(cellCount << 2);
  memory.fill(firstPlaces, 0xff, cellCount << 2);
}

/**
 * Lays a line of places over a line of cells, of which the last decides all that are left. `given` is 0, or holds an
 * i32 for each place of the map: its tile, or -1. Lines come last first, so that each cell's list starts at its corner.
 */
export function layPlaces(first: i32, length: i32, firstCell: i32, columns: i32, offset: i32, given: usize): void {
  for (let x = length - 1; x >= 0; x--) {
    const place = places + (first + x) * PLACE_BYTES;
    const column = min(x, columns - 1);
    const tile = given ? load<i32>(given + ((first + x) << 2)) : -1;
    store<u32>(place, cellOf(firstCell + column));
    store<i32>(place, tile < 0 ? offset + x - column : ~tile, 4);
    if (tile >= 0) continue;
    store<i32>(place, firstPlaceOf(firstCell + column), 8);
    store<i32>(firstPlaces + ((firstCell + column) << 2), first + x);
  }
}


@inline
export function firstPlaceOf(cellIndex: i32): i32 {
  return load<i32>(firstPlaces + (cellIndex << 2));
}


@inline
export function placeAfter(place: i32): i32 {
  return load<i32>(places + place * PLACE_BYTES, 8);
}


@inline
export function cellOfPlace(place: i32): usize {
  return load<u32>(places + place * PLACE_BYTES);
}


@inline
export function offsetOf(place: i32): i32 {
  return load<i32>(places + place * PLACE_BYTES, 4);
}

/** The set of a place that is solved and shows the first tile of a one-word set, as most do. Otherwise 0. */
@inline
export function wordAt(place: i32): u64 {
  return setBytes == 8 && offsetOf(place) == 0 ? load<u64>(cellOfPlace(place), SET) : 0;
}

/** The same as `stateOf`, but quick where `wordAt` gave a word. */
@inline
export function stateAt(place: i32, word: u64, trait: usize): u32 {
  if (!word) return stateOf(place, trait);
  const some = word & load<u64>(setOfTrait(trait, 0));
  return u32(some != 0) | (u32(some != word) << 1);
}

/** A hole has no trait. */
export function stateOf(place: i32, trait: usize): u32 {
  const offset = offsetOf(place);
  if (offset < 0) return includesTile(trait, ~offset) ? YES : NO;
  const cell = cellOfPlace(place);
  const bytes = setBytes;
  const wanted = setOfTrait(trait, offset);
  let some: u64 = 0;
  let others: u64 = 0;
  let at: usize = 0;
  do {
    const word = load<u64>(cell + at, SET);
    some |= word & load<u64>(wanted + at);
    others |= word & ~load<u64>(wanted + at);
  } while ((at += 8) < bytes);
  return u32(some != 0) | (u32((others != 0) | (some == 0)) << 1);
}

/** Makes a trait hold at a place, or not, until an undo or a repair. False, with nothing done, if it is too late. */
export function settle(place: i32, trait: usize, holds: bool): bool {
  const state = stateOf(place, trait);
  if (state != OPEN) return (state == YES) == holds;
  const cell = cellOfPlace(place);
  const wanted = setOfTrait(trait, offsetOf(place));
  const flip: u64 = holds ? 0 : -1;
  touch(cell);
  for (let at: usize = 0; at < setBytes; at += 8) {
    store<u64>(cell + at, load<u64>(cell + at, SET) & (load<u64>(wanted + at) ^ flip), SET);
  }
  return true;
}

/** -1 while it is undecided, and -2 for a hole. */
export function tileAt(place: i32): i32 {
  const offset = offsetOf(place);
  if (offset < 0) return ~offset;
  const set = cellOfPlace(place) + SET;
  let tile = -2;
  for (let at: usize = 0; at < setBytes; at += 8) {
    for (let word = load<u64>(set + at); word; word &= word - 1) {
      const next = tileOf(lowestPattern(at, word), offset);
      if (tile >= 0 && next != tile) return -1;
      tile = next;
    }
  }
  return tile;
}

export function reopenPlace(place: i32): bool {
  return offsetOf(place) >= 0 && reopen(cellOfPlace(place));
}


@inline
export function isHole(cell: usize): bool {
  return firstPattern(cell + SET) < 0;
}
