// Decides how large a repair should be. Level 0 has a radius of 2 links, and each level doubles it. A level is due
// once the smaller repairs near one spot have cost about as much as it would, so no scale takes all of the effort.

import { stepsBetween } from "../wave";
import { decisions } from "./stats";

const LEVELS = 9;
/** For each level: u32 cell at the centre of its latest trouble, i32 cost of the smaller repairs near it. */
const SPOTS = memory.data(LEVELS * 8);
/** Area grows fourfold with each level. Counting it as threefold makes large repairs come a little early. */
const COSTS = memory.data<i32>([1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683]);
/** A repair that is followed by no more decisions than this was refuted by its rim. It counts as one of the next level. */
const MOST_REFUTED: f64 = 2;

let decisionsAtRepair: f64 = 0;

export function forgetTrouble(): void {
  decisionsAtRepair = -Infinity;
  memory.fill(SPOTS, 0, LEVELS * 8);
}


@inline
export function radiusOf(level: i32): i32 {
  return 2 << level;
}


@inline
function costOf(level: i32): i32 {
  return load<i32>(COSTS + (level << 2));
}

/** Records a repair at a cell, and returns its level. One that `mayHurry` grows sooner after a refuted one. */
export function repairLevelAt(cell: usize, mayHurry: bool): i32 {
  let due = 0;
  for (let level = 1; level < LEVELS; level++) {
    const spot = SPOTS + (level << 3);
    const centre = load<u32>(spot);
    if (!centre || stepsBetween(centre, cell) > radiusOf(level)) store<u64>(spot, cell);
    else if (load<i32>(spot, 4) >= costOf(level)) due = level;
  }
  const cost = costOf(due + i32(mayHurry && decisions - decisionsAtRepair <= MOST_REFUTED));
  decisionsAtRepair = decisions;
  for (let level = 1; level < LEVELS; level++) {
    const spent = SPOTS + (level << 3) + 4;
    store<i32>(spent, level <= due ? 0 : load<i32>(spent) + cost);
  }
  return due;
}
