// Adapts the search to what it meets. It starts fast and true to the classic look: lazy propagation, large windows
// and the model's own weights. After a larger repair it takes care for a while, with full propagation and draws by
// room. Where repairs clear too much of what is swept, windows shrink, down to scanline order. Then it is stuck.

import { knob } from "./knobs";
import { patternCount } from "./rules";
import { beginSweep, sizeWindows, sweptCells } from "./sweep";
import { depth, rows } from "./wave";

const SMALL_WINDOW = 16;

/** Cells with more patterns than this sleep. */
export let wakeLimit = 0;
export let drawsByRoom = false;
/** Decisions left until the search stops taking care. */
export let carefulDecisions = 0;

let usualWakeLimit = 0;
let usuallyByRoom = false;
let windowSide = 0;
let mayShrink = false;
let patience: f64 = 0;
/** Since the window last changed: cells that repairs have cleared, and where the sweep stood. */
let cleared: f64 = 0;
let sweptBefore: i64 = 0;

export function beginStrategy(side: i32, adapt: bool, eager: bool, byRoom: bool, spareCells: f64): void {
  usualWakeLimit = eager ? patternCount : max(knob(2), patternCount / knob(1));
  usuallyByRoom = byRoom;
  mayShrink = adapt;
  patience = spareCells;
  relax();
  beginSweep();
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

function relax(): void {
  carefulDecisions = 0;
  wakeLimit = usualWakeLimit;
  drawsByRoom = usuallyByRoom;
}


@inline
export function noteDecision(): void {
  if (carefulDecisions > 0 && --carefulDecisions == 0) relax();
}

/** False if the search should give up. */
export function noteRepair(size: i32, level: i32): bool {
  if (level > 0) {
    wakeLimit = patternCount;
    drawsByRoom = usuallyByRoom || level >= knob(19);
    carefulDecisions = max(carefulDecisions, (size * knob(6)) / 8 + 1);
  }
  cleared += size;
  const overdraft = cleared - (f64(sweptCells - sweptBefore) * f64(knob(20))) / 8;
  if (mayShrink && windowSide > 1 && overdraft > knob(windowSide > SMALL_WINDOW ? 21 : 22)) {
    useWindow(windowSide > SMALL_WINDOW ? SMALL_WINDOW : 1);
    return true;
  }
  return overdraft <= patience;
}
