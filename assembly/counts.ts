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
/** For each side: u8, set while its supports may lack a pattern that a live class allows. */
let staleSides: usize = 0;

export function createTallies(): void {
  tallyBytes = (SET + setBytes + supportBytes + (classCount << 1) + 15) & ~15;
  poolSize = max<u32>(1, min<u32>(8191, POOL_BYTES / tallyBytes)) | 1;
  pool = allocate(poolSize * tallyBytes);
  inUse = allocateZeroed(poolSize);
  staleSides = allocateZeroed(sideCount);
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

/** A tally of a wide set of `count` patterns, reached from the nearest of three starting points. */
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
  const supports = supportsOfTally(tally);
  const counts = supports + supportBytes;
  const sides = sideCount;
  let sums = load<v128>(tally);
  for (let at: usize = 0; at < setBytes; at += 8) {
    const before = load<u64>(tally + at, SET);
    const after = load<u64>(set + at);
    store<u64>(tally + at, after, SET);
    for (let lost = before & ~after; lost; lost &= lost - 1) {
      const pattern = lowestPattern(at, lost);
      sums = i64x2.sub(sums, weightTermsOf(pattern));
      for (let side = 0; side < sides; side++) {
        const index = classOf(pattern, side);
        if (addToCount(counts, index, -1) > 0) continue;
        if (classesOverlap(side)) store<bool>(staleSides + side, true);
        else applyClass(supports, index, false);
      }
    }
    for (let gained = after & ~before; gained; gained &= gained - 1) {
      const pattern = lowestPattern(at, gained);
      sums = i64x2.add(sums, weightTermsOf(pattern));
      for (let side = 0; side < sides; side++) {
        const index = classOf(pattern, side);
        if (addToCount(counts, index, 1) == 1) applyClass(supports, index, true);
      }
    }
  }
  store<v128>(tally, sums);
  for (let side = 0; side < sides; side++) if (load<bool>(staleSides + side)) uniteLiveClasses(supports, counts, side);
}


@inline
function addToCount(counts: usize, index: i32, change: i32): i32 {
  const count = i32(load<u16>(counts + (index << 1))) + change;
  store<u16>(counts + (index << 1), count);
  return count;
}

function uniteLiveClasses(supports: usize, counts: usize, side: i32): void {
  store<bool>(staleSides + side, false);
  clearWords(supports + side * setBytes, setBytes);
  for (let index = firstClassOf(side), end = firstClassOf(side + 1); index < end; index++) {
    if (load<u16>(counts + (index << 1))) applyClass(supports, index, true);
  }
}
