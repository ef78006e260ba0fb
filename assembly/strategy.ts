// Adapts the search to what it meets. It starts fast and true to the classic look: lazy propagation, large windows
// and the model's own weights.
//
//   - Contradictions and repairs raise the limit above which cells sleep, and calm lowers it again.
//   - After a larger repair, the patch is drawn by room.
//   - Where repairs clear too much of what is swept, windows shrink, down to scanline order. Then it is stuck.

import { patternCount } from "./rules";
import { beginSweep, sizeWindows, sweptCells } from "./sweep";
import { depth, rows } from "./wave";

/** Wake limits, as shares of the pattern count. */
const LAZIEST: f32 = 1.0 / 32;
const AT_FIRST: f32 = 1.0 / 12;
/** Larger rule sets start as one of this size does, since most of their patterns do not meet in any one cell. */
const MOST_SCALED: f32 = 768;
const MOST_FOR_CONTRADICTIONS: f32 = 1.0 / 5;
const MOST_FOR_REPAIRS: f32 = 1.0 / 3;
/** Where cells with so few patterns sleep, others are decided in another order, and some samples look different.
 * In a small rule set it is a sixth of the patterns. */
const ALWAYS_AWAKE: f32 = 6;
/** The wake limit settles where about one decision in 250 fails. Maps then look as they do with full propagation. */
const DECISIONS_TO_RELAX = 200;

const ROOM_STEPS_IN_REPAIRS = 2;

const SMALL_WINDOW = 16;
/** Repairs may clear this share of the swept cells for ever. */
const AFFORDABLE: f64 = 0.375;
/** Beyond that share, the cells that they may clear before a large window shrinks, and before a small one does. */
const LARGE_WINDOW_SLACK: f64 = 500;
const SMALL_WINDOW_SLACK: f64 = 3000;

/** Cells with more patterns than this sleep. */
export let wakeLimit = 0;
/** How many steps ahead a draw by room looks, or 0 to draw by weight. */
export let roomSteps = 0;

/** The wake limit with its fraction, and the least that it may be. */
let alertness: f32 = 0;
let leastAlertness: f32 = 0;
let untilRelaxing = 0;
let usualRoomSteps = 0;
let decisionsByRoom = 0;

let windowSide = 0;
let mayShrink = false;
let patience: f64 = 0;
/** Since the window last changed: cells that repairs have cleared, and where the sweep stood. */
let cleared: f64 = 0;
let sweptBefore: i64 = 0;

export function beginStrategy(side: i32, adapt: bool, westward: bool, eager: bool, steps: i32, spareCells: f64): void {
  const count = f32(patternCount);
  const usual = min(count, MOST_SCALED);
  leastAlertness = eager ? count : max(max<f32>(1, usual * LAZIEST), min(ALWAYS_AWAKE, count / 6));
  setAlertness(usual * AT_FIRST);
  untilRelaxing = DECISIONS_TO_RELAX;
  roomSteps = usualRoomSteps = steps;
  decisionsByRoom = 0;
  mayShrink = adapt;
  patience = spareCells;
  beginSweep(westward);
  useWindow(side);
}

function useWindow(side: i32): void {
  windowSide = side;
  cleared = 0;
  sweptBefore = sweptCells;
  const cubeSide = min(side, SMALL_WINDOW);
  // A map with few rows gets longer windows, so that they hold as many cells.
  if (depth > 1) sizeWindows(cubeSide, cubeSide, min(depth, cubeSide));
  else sizeWindows((side * side) / min(rows, side), min(rows, side), 1);
}

function setAlertness(value: f32): void {
  alertness = max(value, leastAlertness);
  wakeLimit = i32(alertness);
}

function raiseAlertness(factor: f32, mostShare: f32): void {
  setAlertness(max(alertness, min(alertness * factor, f32(patternCount) * mostShare)));
}

function relax(): void {
  untilRelaxing = DECISIONS_TO_RELAX;
  setAlertness(alertness * 0.9);
  decisionsByRoom = max(0, decisionsByRoom - DECISIONS_TO_RELAX);
  if (decisionsByRoom == 0) roomSteps = usualRoomSteps;
}


@inline
export function noteDecision(): void {
  if (--untilRelaxing == 0) relax();
}

export function noteContradiction(): void {
  raiseAlertness(1.15, MOST_FOR_CONTRADICTIONS);
}

/** False if the search should give up. */
export function noteRepair(size: i32, level: i32): bool {
  raiseAlertness(1.5, MOST_FOR_REPAIRS);
  if (level > 0) {
    roomSteps = max(usualRoomSteps, ROOM_STEPS_IN_REPAIRS);
    decisionsByRoom = max(decisionsByRoom, size >> 1);
  }
  cleared += size;
  const overdraft = cleared - f64(sweptCells - sweptBefore) * AFFORDABLE;
  const large = windowSide > SMALL_WINDOW;
  if (!mayShrink || windowSide == 1) return overdraft <= patience;
  if (overdraft > min(patience, large ? LARGE_WINDOW_SLACK : SMALL_WINDOW_SLACK)) useWindow(large ? SMALL_WINDOW : 1);
  return true;
}
