// The map as constraints see it: places that hold tiles, over a wave of cells that hold patterns. A place shows one
// tile of its cell's window, unless a piece gives it one. Places are numbered as in a map's `cells`.
//
// Each line of places lies over a line of cells, of which the last decides all the places that are left.
// A line:  0 u32 its first cell | 4 i32 offset in that one's window | 8 i32 next line over the same cells, or -1

import { firstPattern, lowestPattern, setBytes } from "../bitset";
import { hasMark, SET, setMark, SHOWS_MORE } from "../cell";
import { allocate } from "../memory";
import { spareSet } from "../rules";
import { reopen } from "../search/repair";
import { includesTile, NO, OPEN, setOfTrait, stateOfSet, stateOfWord, tileOf, windowSize, YES } from "../traits";
import { narrow, touch } from "../trail";
import { cellBytes, cellCount, cellOf, pitch, width } from "../wave";

/** In place of a tile. */
export const UNDECIDED = -1;
const HOLE = -2;

const LINE_BYTES: usize = 12;

export let placeCount = 0;
let lineLength: u32 = 0;
let lines: usize = 0;
/** For each line of cells: i32 the first line of places over it, or -1. */
let firstLines: usize = 0;
/** 0, or an i32 for each place: its tile, or -1. */
let given: usize = 0;

export function createPlaces(count: i32, length: i32, givenTiles: usize): void {
  placeCount = count;
  lineLength = length;
  given = givenTiles;
  lines = allocate((count / length) * LINE_BYTES);
  firstLines = allocate((cellCount / pitch) << 2);
  memory.fill(firstLines, 0xff, (cellCount / pitch) << 2);
}

/** Lines come last first, so that each cell's places start at its corner. */
export function layLine(line: i32, firstCell: i32, offset: i32): void {
  const first = firstLines + ((firstCell / pitch) << 2);
  store<u32>(lines + line * LINE_BYTES, cellOf(firstCell));
  store<i32>(lines + line * LINE_BYTES, offset, 4);
  store<i32>(lines + line * LINE_BYTES, load<i32>(first), 8);
  store<i32>(first, line);
  const plain = offset ? 0 : width - i32(i32(lineLength) > width);
  for (let x = plain; x < width; x++) setMark(cellOf(firstCell + x), SHOWS_MORE, true);
}


@inline
function lineOf(place: i32): usize {
  return lines + (u32(place) / lineLength) * LINE_BYTES;
}

/** How far a place lies beyond the last cell of its line, or a number below 0. */
@inline
function overhangOf(place: i32): i32 {
  return i32(u32(place) % lineLength) - (width - 1);
}

/** -1 if it decides none. */
@inline
export function firstPlaceOf(cellIndex: u32): i32 {
  const line = load<i32>(firstLines + ((cellIndex / pitch) << 2));
  return line < 0 ? -1 : line * lineLength + (cellIndex % pitch);
}

/** Among the places of a cell that shows more than one. -1 after the last. */
export function placeAfter(place: i32): i32 {
  const overhang = overhangOf(place);
  if (overhang >= 0 && (place + 1) % lineLength) return place + 1;
  const line = load<i32>(lineOf(place), 8);
  return line < 0 ? -1 : line * lineLength + width - 1 + min(0, overhang);
}


@inline
export function cellOfPlace(place: i32): usize {
  return load<u32>(lineOf(place)) + (width - 1 + min(0, overhangOf(place))) * cellBytes;
}


@inline
export function givenTileAt(place: i32): i32 {
  return given ? load<i32>(given + (place << 2)) : -1;
}

/** In its cell's window, or ~tile if that is given. */
@inline
export function offsetOf(place: i32): i32 {
  const tile = givenTileAt(place);
  return tile < 0 ? load<i32>(lineOf(place), 4) + max(0, overhangOf(place)) : ~tile;
}

/** The set of a place that is not given and is the only one of a cell of one word, as most are. Otherwise 0. */
@inline
export function wordAt(place: i32): u64 {
  return givenTileAt(place) < 0 ? wordOf(cellOfPlace(place)) : 0;
}


@inline
export function wordOf(cell: usize): u64 {
  return setBytes == 8 && !hasMark(cell, SHOWS_MORE) ? load<u64>(cell, SET) : 0;
}

/** The same as `stateOf`, but quick where `wordAt` gave a word. */
@inline
export function stateAt(place: i32, word: u64, trait: usize): u32 {
  return word ? stateOfWord(word, load<u64>(setOfTrait(trait, 0))) : stateOf(place, trait);
}

/** A hole has no trait. */
export function stateOf(place: i32, trait: usize): u32 {
  const offset = offsetOf(place);
  if (offset < 0) return includesTile(trait, ~offset) ? YES : NO;
  return stateOfSet(cellOfPlace(place) + SET, setOfTrait(trait, offset));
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

/** Leaves a place that is not given only this tile, as `settle` does for a trait. */
export function settleTile(place: i32, tile: i32): bool {
  const cell = cellOfPlace(place);
  const offset = offsetOf(place);
  let found: u64 = 0;
  for (let at: usize = 0; at < setBytes; at += 8) {
    let kept: u64 = 0;
    for (let word = load<u64>(cell + at, SET); word; word &= word - 1) {
      kept |= word & -word & -u64(tileOf(lowestPattern(at, word), offset) == tile);
    }
    store<u64>(spareSet + at, kept);
    found |= kept;
  }
  if (found) narrow(cell, spareSet);
  return found != 0;
}

/** For a set that is not empty, where no two patterns show the same tile. */
@inline
export function tileOfWord(word: u64): i32 {
  return tileOf(lowestPattern(0, word), 0) | -i32((word & (word - 1)) != 0);
}

/** A tile, UNDECIDED or HOLE. */
export function tileAt(place: i32): i32 {
  const offset = offsetOf(place);
  if (offset < 0) return ~offset;
  const set = cellOfPlace(place) + SET;
  const only = load<u64>(set);
  if (setBytes == 8 && windowSize == 1 && only) return tileOfWord(only);
  let tile = HOLE;
  for (let at: usize = 0; at < setBytes; at += 8) {
    for (let word = load<u64>(set + at); word; word &= word - 1) {
      const next = tileOf(lowestPattern(at, word), offset);
      if (tile >= 0 && next != tile) return UNDECIDED;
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
