// How often each pattern is in the wave, against how often it is due. A cell that wishes for one pattern counts for neither.

import { firstPattern } from "../bitset";
import { SET } from "../cell";
import { logOf } from "../math";
import { allocate } from "../memory";
import { exactWeightOf, patternCount } from "../rules";
import { cellAt, cellBytes, firstCell } from "../wave";
import { RELEASE_BYTES, released, releasedEnd } from "./incumbent";
import { wishesForOne } from "./wishes";

/** For each pattern: f64 uses, and f64 the uses that are due. */
let uses: usize = 0;
export let dues: usize = 0;
let counted: f64 = 0;

export function createSurplus(): void {
  uses = allocate(patternCount << 3);
  dues = allocate(patternCount << 3);
}


@inline
function usesOf(pattern: i32): f64 {
  return load<f64>(uses + (pattern << 3));
}


@inline
function dueOf(pattern: i32): f64 {
  return load<f64>(dues + (pattern << 3));
}


@inline
function countUse(pattern: i32, change: f64): void {
  store<f64>(uses + (pattern << 3), usesOf(pattern) + change);
}

/** Counts the patterns of the first rows afresh, and takes the weights for what is due. Returns how many cells count. */
export function countUses(rows: i32): f64 {
  memory.fill(uses, 0, patternCount << 3);
  counted = 0;
  for (let cell = firstCell, end = cellAt(0, rows, 0); cell < end; cell += cellBytes) {
    const pattern = firstPattern(cell + SET);
    if (pattern < 0 || wishesForOne(cell)) continue;
    countUse(pattern, 1);
    counted++;
  }
  for (let pattern = 0; pattern < patternCount; pattern++) store<f64>(dues + (pattern << 3), exactWeightOf(pattern));
  scaleDues();
  return counted;
}

/** Makes them add up to the cells that count. */
export function scaleDues(): void {
  let total = f64.MIN_NORMAL_VALUE;
  for (let pattern = 0; pattern < patternCount; pattern++) total += dueOf(pattern);
  for (let pattern = 0; pattern < patternCount; pattern++)
    store<f64>(dues + (pattern << 3), (dueOf(pattern) / total) * counted);
}

/** Whether a refill leaves most of what was counted in place. Otherwise there is no surplus to make up for. */
@inline
export function isMostHeld(): bool {
  return f64(2 * ((releasedEnd - released) / RELEASE_BYTES)) < counted;
}

/** Above 1 for a pattern that is too rare. */
@inline
export function lackOf(pattern: i32): f64 {
  return (dueOf(pattern) + 1) / (usesOf(pattern) + 1);
}

/** In nats: the Kullback–Leibler divergence of the uses from what is due. */
export function unevenness(): f64 {
  let sum: f64 = 0;
  let commonest = 0;
  for (let pattern = 0; pattern < patternCount; pattern++) {
    if (usesOf(pattern) > 0) sum -= usesOf(pattern) * logOf(lackOf(pattern));
    if (usesOf(pattern) > usesOf(commonest)) commonest = pattern;
  }
  // Among few patterns even a blank wave is near to the weights, so what the commonest leaves over counts too.
  const leftOver = (counted - usesOf(commonest) + 1) / (counted - dueOf(commonest) + 1);
  return max(-logOf(2 * leftOver), sum / max(1, counted));
}

/** Counts the new patterns of a refill in place of the old or, with -1, the other way round. */
export function exchangeUses(direction: f64): void {
  for (let at = released; at < releasedEnd; at += RELEASE_BYTES) {
    if (wishesForOne(load<u32>(at))) continue;
    countUse(load<u16>(at, 4), -direction);
    countUse(load<u16>(at, 6), direction);
  }
}
