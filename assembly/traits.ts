// A trait is a set of tiles, as the patterns that show them.
//
//   0 u32 address of a u8 flag for each tile
//   4 u32 address of a u16 for each pattern, which counts those tiles in its window
//  16 the set of patterns that have one of the tiles in their window, and then for each offset those that have it there

import { addPattern, setBytes } from "./bitset";
import { allocateZeroed } from "./memory";
import { patternCount } from "./rules";

/** What is known of a trait. The low bit says that it may hold, and the high one that it may not. */
export const YES: u32 = 1;
export const NO: u32 = 2;
export const OPEN: u32 = 3;

const SETS: usize = 16;
/** In place of an offset. */
export const ANYWHERE = -1;

/** For each pattern, for each offset: u16 tile. */
let windows: usize = 0;
export let windowSize = 0;

export function useWindows(tiles: usize, size: i32): void {
  windows = tiles;
  windowSize = size;
}


@inline
export function tileOf(pattern: i32, offset: i32): i32 {
  return load<u16>(windows + ((pattern * windowSize + offset) << 1));
}

export function createTrait(flags: usize): usize {
  const trait = allocateZeroed(SETS + (windowSize + 1) * setBytes);
  const hits = allocateZeroed(patternCount << 1);
  store<u32>(trait, flags);
  store<u32>(trait, hits, 4);
  for (let pattern = 0; pattern < patternCount; pattern++) {
    for (let offset = 0; offset < windowSize; offset++) {
      if (!includesTile(trait, tileOf(pattern, offset))) continue;
      addPattern(setOfTrait(trait, offset), pattern);
      addPattern(setOfTrait(trait, ANYWHERE), pattern);
      store<u16>(hits + (pattern << 1), hitsOf(trait, pattern) + 1);
    }
  }
  return trait;
}


@inline
export function includesTile(trait: usize, tile: i32): bool {
  return load<bool>(load<u32>(trait) + tile);
}


@inline
export function setOfTrait(trait: usize, offset: i32): usize {
  return trait + SETS + (offset + 1) * setBytes;
}


@inline
export function hitsOf(trait: usize, pattern: i32): i32 {
  return load<u16>(load<u32>(trait, 4) + (pattern << 1));
}

/** For a set of one word that is not empty. */
@inline
export function stateOfWord(word: u64, wanted: u64): u32 {
  return u32((word & wanted) != 0) | (u32((word & ~wanted) != 0) << 1);
}

/** An empty set has no trait. */
@inline
export function stateOfSet(set: usize, wanted: usize): u32 {
  const bytes = setBytes;
  let some: u64 = 0;
  let others: u64 = 0;
  let at: usize = 0;
  do {
    const word = load<u64>(set + at);
    some |= word & load<u64>(wanted + at);
    others |= word & ~load<u64>(wanted + at);
  } while ((at += 8) < bytes);
  return u32(some != 0) | (u32((others != 0) | (some == 0)) << 1);
}
