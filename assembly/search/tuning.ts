// How much care the search takes, and when it is stuck. The host chooses the tactics. Within them, contradictions and
// repairs raise the limit above which cells sleep, and calm lowers it again.

import { patternCount } from "../rules";
import { mostWeighed } from "../summary";
import { sizeSectors, sweptCells } from "../sweep";

/** Wake limits, as shares of the pattern count. A higher one meets fewer contradictions, and takes longer. */
const LAZIEST: f32 = 1.0 / 32;
const AT_FIRST: f32 = 1.0 / 12;
const MOST_FOR_CONTRADICTIONS: f32 = 1.0 / 5;
const MOST_FOR_REPAIRS: f32 = 1.0 / 3;
/** Larger rule sets start as one of this size does, since most of their patterns do not meet in any one cell. */
const MOST_SCALED: f32 = 768;
/**
 * Where cells with so few patterns sleep, others are decided in another order, and some samples look different.
 * In a small rule set it is a sixth of the patterns.
 */
const ALWAYS_AWAKE: f32 = 6;
/** With sectors no larger than this, the search has been stuck or was asked for care, and takes no short cuts. */
const CAREFUL_SECTOR = 16;
/** Until then, trouble raises the wake limit no further. More costs much in a large rule set, and prevents few repairs. */
const MOST_WITHOUT_CARE: f32 = 64;
/** The wake limit comes to rest where about one decision in 250 fails. Maps then look as they do with full propagation. */
const DECISIONS_TO_RELAX = 200;
/** Repairs may clear this share of the swept cells for ever. */
const AFFORDABLE: f64 = 0.375;

/** Cells with more patterns than this sleep. */
export let wakeLimit = 0;
/** Cells with more patterns than this are ranked by their number alone. */
export let weighLimit = 0;
/** Cells nap; see propagator.ts. */
export let napping = false;
/** Newly opened rows are propagated in full, and what is left in them becomes the start state for repairs. */
export let priming = false;
/** In decisions. */
export let untilRelaxing = 0;

let unroundedWakeLimit: f32 = 0;
let leastWakeLimit: f32 = 0;
let mostWakeLimit: f32 = 0;
/** Cells nap, and the wake limit relaxes twice as fast. */
let drowsy = false;

/** Cells that repairs may still clear, beyond their share of those that are swept from `sweptBefore` on. */
let patience: f64 = 0;
let sweptBefore: i64 = 0;

export function resetTuning(): void {
  unroundedWakeLimit = min(f32(patternCount), MOST_SCALED) * AT_FIRST;
  untilRelaxing = DECISIONS_TO_RELAX >> 1;
}

/**
 * May be called again in mid-search. A cautious search finishes more often with straight sectors, and is refilled anyway.
 * Windows that `overlap` by two cells or more repeat what their neighbours say, so their maps stand more laziness.
 */
export function tune(sector: i32, eager: bool, cellsToClear: f64, cautious: bool, overlap: bool): void {
  const count = f32(patternCount);
  const careful = cautious || eager || sector <= CAREFUL_SECTOR;
  drowsy = overlap && !careful;
  leastWakeLimit = eager ? count : max(max<f32>(1, min(count, MOST_SCALED) * LAZIEST), min(ALWAYS_AWAKE, count / 6));
  mostWakeLimit = careful ? count : MOST_WITHOUT_CARE;
  setWakeLimit(unroundedWakeLimit);
  patience = cellsToClear;
  sweptBefore = sweptCells;
  sizeSectors(sector, !cautious);
}

export function setPriming(on: bool): void {
  priming = on;
  setWakeLimit(unroundedWakeLimit);
}

function setWakeLimit(value: f32): void {
  unroundedWakeLimit = max(value, leastWakeLimit);
  wakeLimit = priming ? patternCount : i32(unroundedWakeLimit);
  weighLimit = max(wakeLimit, mostWeighed);
  napping = drowsy && !priming;
}

function raiseWakeLimit(factor: f32, mostShare: f32): void {
  const most = min(mostWakeLimit, f32(patternCount) * mostShare);
  setWakeLimit(max(unroundedWakeLimit, min(unroundedWakeLimit * factor, most)));
}

function relax(): void {
  untilRelaxing = DECISIONS_TO_RELAX >> i32(drowsy);
  setWakeLimit(unroundedWakeLimit * 0.9);
}

/** No more than `untilRelaxing`. */
@inline
export function noteDecisions(count: i32): void {
  if ((untilRelaxing -= count) == 0) relax();
}

export function noteContradiction(): void {
  raiseWakeLimit(1.15, MOST_FOR_CONTRADICTIONS);
}

export function noteRepair(): void {
  raiseWakeLimit(1.5, MOST_FOR_REPAIRS);
}

/** Pays for cells that are cleared. False once the patience is spent. */
export function spend(cleared: i32): bool {
  patience -= cleared;
  return patience + f64(sweptCells - sweptBefore) * AFFORDABLE >= 0;
}
