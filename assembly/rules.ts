// The rule set: each pattern's weight, and what it allows on each side.
//
// Patterns that allow the same neighbours on a side form a class, and classes are numbered across all sides.
// A class stores only the words of its neighbour set that are not zero, so large rule sets stay small.
// Weights are also kept as integers, whose sums come out the same whether they were added up or subtracted down.

import { addPattern, clearWords, lowestPattern, setBytes, sizeSetsFor } from "./bitset";
import { logOf } from "./math";
import { allocate, allocateZeroed, rewindAll } from "./memory";
import { forgetExamples } from "./stamps/example";

const HEAVIEST_WEIGHT: f64 = 1099511627776; // 2^40
/** A class word: u64 bits, then its offset in a row of one set for each side. */
const WORD_BYTES: usize = 12;

export let patternCount: i32 = 0;
export let sideCount: i32 = 0;
export let classCount: i32 = 0;
/** The set of all patterns. */
export let everything: usize = 0;
/** Bytes in a row of one set for each side, padded to the chunks in which unions are made. */
export let supportBytes: usize = 0;
/** Room for one set, free for any use between calls. */
export let spareSet: usize = 0;

/** For each pattern: i64 weight, i64 weight × ln(weight). */
let weights: usize = 0;
/** For each pattern: f64 weight, on the same scale. */
let exactWeights: usize = 0;
/** For each pattern, for each side: u32 class. */
let classes: usize = 0;
/** For each class, and one more: u32 address of its first word. */
let classWords: usize = 0;
/** For each side, and one more: u32 first class. */
let sideClasses: usize = 0;
/** For each side: u8, set where two classes allow the same neighbour. */
let overlaps: usize = 0;
/** For each side: u32 the side that faces it. */
let opposites: usize = 0;

export function beginRules(patterns: i32, sides: i32, totalClasses: i32, totalAllowed: i32): void {
  rewindAll();
  forgetExamples();
  sizeSetsFor(patterns);
  patternCount = patterns;
  sideCount = sides;
  classCount = 0;
  const chunk = setBytes == 8 ? 32 : 64;
  supportBytes = (sides * setBytes + chunk - 1) & -chunk;
  everything = allocateZeroed(setBytes);
  for (let pattern = 0; pattern < patterns; pattern++) addPattern(everything, pattern);
  spareSet = allocate(setBytes);
  weights = allocate(patterns << 4);
  exactWeights = allocate(patterns << 3);
  classes = allocate((patterns * sides) << 2);
  classWords = allocate((totalClasses + 1) << 2);
  sideClasses = allocateZeroed((sides + 1) << 2);
  overlaps = allocateZeroed(sides);
  opposites = allocate(sides << 2);
  store<u32>(classWords, allocate(usize(min<i64>(totalAllowed, i64(totalClasses) * (setBytes >> 3))) * WORD_BYTES));
}

/** Reads one f64 for each pattern. */
export function loadWeights(source: usize): void {
  let heaviest: f64 = 0;
  for (let pattern = 0; pattern < patternCount; pattern++) heaviest = max(heaviest, load<f64>(source + (pattern << 3)));
  for (let pattern = 0; pattern < patternCount; pattern++) {
    const given = load<f64>(source + (pattern << 3));
    const exact = given > 0 ? max(f64.MIN_NORMAL_VALUE, (given / heaviest) * HEAVIEST_WEIGHT) : 0;
    const weight = given > 0 ? max<f64>(1, nearest(exact)) : 0;
    store<f64>(exactWeights + (pattern << 3), exact);
    store<i64>(weights + (pattern << 4), i64(weight));
    store<i64>(weights + (pattern << 4), given > 0 ? i64(weight * logOf(weight)) : 0, 8);
  }
}

/** Reads the three arrays of the host's `SideRules`. Sides come in order. */
export function loadSide(
  side: i32,
  opposite: i32,
  count: i32,
  classOfPattern: usize,
  starts: usize,
  allowed: usize,
): void {
  store<i32>(opposites + (side << 2), opposite);
  for (let pattern = 0; pattern < patternCount; pattern++) {
    store<u32>(classes + ((pattern * sideCount + side) << 2), classCount + load<u16>(classOfPattern + (pattern << 1)));
  }
  const seen = spareSet;
  clearWords(seen, setBytes);
  for (let index = 0; index < count; index++) {
    let word = load<u32>(classWords + (classCount << 2));
    let next = load<i32>(starts + (index << 2));
    const end = load<i32>(starts + (index << 2), 4);
    while (next < end) {
      const wordIndex = load<u16>(allowed + (next << 1)) >> 6;
      let bits: u64 = 0;
      for (; next < end && load<u16>(allowed + (next << 1)) >> 6 == wordIndex; next++) {
        bits |= u64(1) << load<u16>(allowed + (next << 1));
      }
      const at = usize(wordIndex) << 3;
      if (load<u64>(seen + at) & bits) store<u8>(overlaps + side, 1);
      store<u64>(seen + at, load<u64>(seen + at) | bits);
      store<u64>(word, bits);
      store<u32>(word, side * setBytes + at, 8);
      word += WORD_BYTES;
    }
    store<u32>(classWords + (++classCount << 2), word);
  }
  store<u32>(sideClasses + ((side + 1) << 2), classCount);
}


@inline
export function weightOf(pattern: i32): i64 {
  return load<i64>(weights + (pattern << 4));
}


@inline
export function exactWeightOf(pattern: i32): f64 {
  return load<f64>(exactWeights + (pattern << 3));
}

/** Two lanes: weight, and weight × ln(weight). */
@inline
export function weightTermsOf(pattern: i32): v128 {
  return load<v128>(weights + (pattern << 4));
}


@inline
export function classOf(pattern: i32, side: i32): i32 {
  return load<i32>(classes + ((pattern * sideCount + side) << 2));
}


@inline
export function firstClassOf(side: i32): i32 {
  return load<i32>(sideClasses + (side << 2));
}


@inline
export function classesOverlap(side: i32): bool {
  return load<bool>(overlaps + side);
}

/** Adds what a class allows to a row of supports, or takes it out. */
@inline
export function applyClass(supports: usize, index: i32, present: bool): void {
  const end = load<u32>(classWords + (index << 2), 4);
  for (let word = load<u32>(classWords + (index << 2)); word < end; word += WORD_BYTES) {
    const at = supports + load<u32>(word, 8);
    store<u64>(at, present ? load<u64>(at) | load<u64>(word) : load<u64>(at) & ~load<u64>(word));
  }
}

/** Adds up an f64 for each pattern that a class allows. */
export function sumOverClass(index: i32, values: usize): f64 {
  let sum: f64 = 0;
  const end = load<u32>(classWords + (index << 2), 4);
  for (let word = load<u32>(classWords + (index << 2)); word < end; word += WORD_BYTES) {
    const at = load<u32>(word, 8) % setBytes;
    for (let bits = load<u64>(word); bits; bits &= bits - 1) sum += load<f64>(values + (lowestPattern(at, bits) << 3));
  }
  return sum;
}


@inline
export function oppositeOf(side: i32): i32 {
  return load<i32>(opposites + (side << 2));
}
