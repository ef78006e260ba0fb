// How often each pattern is in the wave, against how often its weight asks for it.

import { firstPattern } from "../bitset";
import { SET } from "../cell";
import { growthOf, logOf } from "../math";
import { allocate } from "../memory";
import { exactWeightOf, patternCount } from "../rules";
import { cellAt, cellBytes, firstCell } from "../wave";

/** For each pattern: f64 uses. */
let uses: usize = 0;
let usesPerWeight: f64 = 0;
/** The Kullback–Leibler divergence of the uses from the weights, times the cells and up to a constant. */
export let unevenness: f64 = 0;

export function createSurplus(): void {
  uses = allocate(patternCount << 3);
}

/** Counts the patterns of the first rows afresh. Returns their evenness, which is 1 if the uses match the weights. */
export function countUses(rows: i32): f64 {
  memory.fill(uses, 0, patternCount << 3);
  let cells: f64 = 0;
  for (let cell = firstCell, end = cellAt(0, rows, 0); cell < end; cell += cellBytes) {
    const pattern = firstPattern(cell + SET);
    if (pattern < 0) continue;
    store<f64>(uses + (pattern << 3), usesOf(pattern) + 1);
    cells++;
  }
  let total: f64 = 0;
  for (let pattern = 0; pattern < patternCount; pattern++) total += exactWeightOf(pattern);
  usesPerWeight = cells / max(1, total);
  unevenness = 0;
  let commonest = 0;
  for (let pattern = 0; pattern < patternCount; pattern++) {
    unevenness -= usesOf(pattern) * logOf(lackOf(pattern));
    if (usesOf(pattern) > usesOf(commonest)) commonest = pattern;
  }
  // Among few patterns even a blank wave is near to the weights, so what the commonest leaves over counts too.
  const leftOver = (cells - usesOf(commonest) + 1) / (cells - exactWeightOf(commonest) * usesPerWeight + 1);
  return min(2 * leftOver, growthOf(-unevenness / max(1, cells), 16));
}


@inline
function usesOf(pattern: i32): f64 {
  return load<f64>(uses + (pattern << 3));
}

/** Above 1 for a pattern that is too rare. */
@inline
export function lackOf(pattern: i32): f64 {
  return (exactWeightOf(pattern) * usesPerWeight + 1) / (usesOf(pattern) + 1);
}

export function countUse(pattern: i32, change: i32): void {
  if (change < 0) store<f64>(uses + (pattern << 3), usesOf(pattern) - 1);
  unevenness -= change * logOf(lackOf(pattern));
  if (change > 0) store<f64>(uses + (pattern << 3), usesOf(pattern) + 1);
}
