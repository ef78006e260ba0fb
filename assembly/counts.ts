// Support counts. A tally holds, for one set of patterns, how many of them are in each class. When a cell
// loses a few patterns out of many, decrementing these is far cheaper than uniting what the rest allow.
//
// Cells share a pool of tallies. A tally remembers the set that it counts and can be moved to any other,
// so undo, repair and sharing need no bookkeeping.
//
// Layout: weight sums (v128) | the set | supports, one set for each side | u16 count for each class

import { clearWords, distance, lowestPattern, setBytes } from "./bitset";
import { allocate, allocateZeroed } from "./memory";
import {
  applyClass,
  classCount,
  classesOverlap,
  classOf,
  everything,
  firstClassOf,
  patternCount,
  sideCount,
  supportBytes,
  weightTermsOf,
} from "./rules";

const POOL_BYTES: usize = 24 << 20;
const SET: usize = 16;

export let tallyUpdates: f64 = 0;

let tallyBytes: usize = 0;
let pool: usize = 0;
let poolSize: u32 = 0;
/** For each tally: u8, set once it holds something. */
let inUse: usize = 0;
let tallyOfEverything: usize = 0;
/** Room for a u32 for each pattern: those that a tally loses or gains, and the classes whose support that changes. */
let moved: usize = 0;
let flipped: usize = 0;

export function createTallies(): void {
  tallyBytes = (SET + setBytes + supportBytes + (classCount << 1) + 15) & ~15;
  poolSize = max<u32>(1, min<u32>(8191, POOL_BYTES / tallyBytes)) | 1;
  pool = allocate(poolSize * tallyBytes);
  inUse = allocateZeroed(poolSize);
  moved = allocate(patternCount << 2);
  flipped = allocate((patternCount + 1) << 2);
  tallyOfEverything = allocateZeroed(tallyBytes);
  moveTally(tallyOfEverything, everything);
}

export function resetTallyUpdates(): void {
  tallyUpdates = 0;
}


@inline
export function supportsOfTally(tally: usize): usize {
  return tally + SET + setBytes;
}


@inline
export function weightTermsOfTally(tally: usize): v128 {
  return load<v128>(tally);
}

/** A tally of a set of several vectors, with `count` patterns, reached from the nearest of three starting points. */
export function tallyOf(set: usize, count: i32): usize {
  const slot = u32(set / (setBytes + 8)) % poolSize;
  const tally = pool + slot * tallyBytes;
  const fromLast = load<bool>(inUse + slot) ? distance(tally + SET, set) : i32.MAX_VALUE;
  const fromEverything = patternCount - count;
  if (fromLast > min(count, fromEverything)) {
    if (count < fromEverything) memory.fill(tally, 0, tallyBytes);
    else memory.copy(tally, tallyOfEverything, tallyBytes);
    store<bool>(inUse + slot, true);
  }
  moveTally(tally, set);
  tallyUpdates++;
  return tally;
}

function moveTally(tally: usize, set: usize): void {
  recount(tally, set, tally + SET, 1);
  recount(tally, tally + SET, set, -1);
  memory.copy(tally + SET, set, setBytes);
}

/** Counts the patterns that are in `set` and not in `other` in, or out. Which classes flip cannot be predicted, so they are listed first. */
@inline
function recount(tally: usize, set: usize, other: usize, change: i32): void {
  const supports = supportsOfTally(tally);
  const counts = supports + supportBytes;
  let sums = i64x2.splat(0);
  let movedEnd = moved;
  for (let at: usize = 0; at < setBytes; at += 8) {
    for (let word = load<u64>(set + at) & ~load<u64>(other + at); word; word &= word - 1, movedEnd += 4) {
      store<i32>(movedEnd, lowestPattern(at, word));
      sums = i64x2.add(sums, weightTermsOf(lowestPattern(at, word)));
    }
  }
  if (movedEnd == moved) return;
  store<v128>(tally, change > 0 ? i64x2.add(load<v128>(tally), sums) : i64x2.sub(load<v128>(tally), sums));
  for (let side = 0; side < sideCount; side++) {
    let flippedEnd = flipped;
    for (let at = moved; at < movedEnd; at += 4) {
      const index = classOf(load<i32>(at), side);
      const count = i32(load<u16>(counts + (index << 1))) + change;
      store<u16>(counts + (index << 1), count);
      store<i32>(flippedEnd, index);
      flippedEnd += usize(count == i32(change > 0)) << 2;
    }
    if (change < 0 && flippedEnd > flipped && classesOverlap(side)) uniteLiveClasses(supports, counts, side);
    else for (let at = flipped; at < flippedEnd; at += 4) applyClass(supports, load<i32>(at), change > 0);
  }
}

function uniteLiveClasses(supports: usize, counts: usize, side: i32): void {
  clearWords(supports + side * setBytes, setBytes);
  for (let index = firstClassOf(side), end = firstClassOf(side + 1); index < end; index++) {
    if (load<u16>(counts + (index << 1))) applyClass(supports, index, true);
  }
}
