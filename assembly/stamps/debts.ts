// What the map owes the examples. For each cell that is filled, it comes to owe the pattern at the next place of that
// cell's level, and pays with the pattern that the cell has. Debts are bounded, so that one which cannot be paid is not
// felt for ever.

import { allocate, allocateZeroed } from "../memory";
import { below, nextRandom } from "../random";
import { patternCount } from "../rules";
import { lengthOf, levelCount, patternAt, placeIn } from "./example";

/** Debts are measured against the chance variation of a pattern's count in a map of this many cells. */
const TYPICAL_CELLS: f32 = 4096;
/** A cell costs 1 at a surplus of so many standard deviations. A stricter count spoils the fit between stamps. */
const DEVIATIONS: f32 = 3;
const MOST_COST: f32 = 2.5;

/** For each pattern: f32 what a cell of it costs, which is below 0 while it is owed; f32 what one cell adds to that. */
let costs: usize = 0;
/** For each level: i32 how far along its list the debts have come. */
let turns: usize = 0;

export function createDebts(): void {
  costs = allocateZeroed(patternCount << 3);
  let total: f32 = 0;
  for (let pattern = 0; pattern < patternCount; pattern++) total += f32(lengthOf(pattern));
  for (let pattern = 0; pattern < patternCount; pattern++) {
    const expected = (f32(lengthOf(pattern)) / total) * TYPICAL_CELLS;
    store<f32>(costs + (pattern << 3), 1 / (DEVIATIONS * sqrt(expected + 3)), 4);
  }
  turns = allocate(levelCount << 2);
  for (let level = 0; level < levelCount; level++) {
    store<i32>(turns + (level << 2), below(nextRandom(), lengthOf(patternCount + level)));
  }
}


@inline
export function costOfPattern(pattern: i32): f32 {
  return load<f32>(costs + (pattern << 3));
}


@inline
export function pay(pattern: i32, cells: f32): void {
  const at = costs + (pattern << 3);
  store<f32>(at, max<f32>(-MOST_COST, min<f32>(MOST_COST, load<f32>(at) + cells * load<f32>(at, 4))));
}


@inline
export function oweNext(level: i32): void {
  const length = lengthOf(patternCount + level);
  if (length == 0) return;
  const turn = load<i32>(turns + (level << 2));
  store<i32>(turns + (level << 2), turn + 1 < length ? turn + 1 : 0);
  pay(patternAt(placeIn(patternCount + level, turn)), -1);
}
