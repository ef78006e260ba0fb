// Draws places in the examples rather than patterns. A stamp is the disc around such a place. Its cells are wished for
// one by one, from the centre outward, and those that no longer fit are passed over. Each is an ordinary decision, so
// rules, constraints and repair work as ever.

import { hasPattern } from "../bitset";
import { BUCKET, SET } from "../cell";
import { DECIDED, DORMANT, isDecided, queuedCount, wakeRun } from "../queue";
import { patternCount } from "../rules";
import { isHeld } from "../search/incumbent";
import { repairs } from "../search/stats";
import { tolerates } from "../search/wishes";
import { endOfReach } from "../sweep";
import { cellBytes, indexOf, NO_PATTERN } from "../wave";
import { choosePlace, createOffsets } from "./choice";
import { createDebts, priceLeanings } from "./debts";
import { lengthOf, levelCount, patternAt, sky, stampCells } from "./example";
import { priceQuotas } from "./prices";
import { quotas } from "./quotas";
import { isWatched, watchRuns } from "./runs";
import { drawSample } from "./samples";
import { createSurroundings, decided, levelOfCell, open, Spot, SPOT, readSurroundings } from "./surroundings";

/** A stamp that has come apart ends, since what it would still place needs odd tiles to join it. */
const CELLS_PER_MISFIT = 32;
/** It keeps the queue within its bounds. */
const MOST_TIPS = 1 << 15;

let commonest = 0;
/** The stamp under way: its centre in the examples, and its next spot among the open ones. */
let place = 0;
let next: usize = 0;
let misfitsLeft = 0;
/** A repair ends it. */
let repairsBefore: f64 = 0;

export function createStamps(): void {
  createSurroundings();
  createOffsets();
  createDebts();
  commonest = 0;
  for (let pattern = 0; pattern < patternCount; pattern++)
    if (lengthOf(pattern) > lengthOf(commonest)) commonest = pattern;
  misfitsLeft = 0;
}

/** The next cell of the stamp under way, or 0 if that has ended. */
export function nextStamped(): usize {
  for (; misfitsLeft > 0 && next < open.end && repairs == repairsBefore; next += SPOT) {
    const cell: usize = changetype<Spot>(next).content;
    const wish = patternAt(place + changetype<Spot>(next).step);
    if (wish == NO_PATTERN) continue;
    if (!hasPattern(cell + SET, wish)) misfitsLeft--;
    else if (!isDecided(cell)) return cell;
  }
  misfitsLeft = 0;
  return 0;
}

/** The pattern that the examples wish for a cell, or -1. Unless `nextStamped` gave the cell, it begins a stamp. */
export function stampedPattern(cell: usize): i32 {
  if (misfitsLeft == 0) {
    if (sky >= 0 && levelOfCell(indexOf(cell)) == levelCount) return sky;
    priceLeanings(indexOf(cell));
    drawSample(indexOf(cell));
    readSurroundings(cell);
    if (quotas) priceQuotas();
    place = choosePlace(cell);
    if (!place) return -1;
    beginStamp();
  }
  next += SPOT;
  return patternAt(place + changetype<Spot>(next - SPOT).step);
}

function beginStamp(): void {
  next = open.first;
  misfitsLeft = max(2, stampCells / CELLS_PER_MISFIT);
  repairsBefore = repairs;
  for (let at = open.first; at < open.end; at += SPOT) {
    changetype<Spot>(at).memo.origin = place + changetype<Spot>(at).step;
  }
  // Cells that the rules forced have no origin yet.
  for (let at = decided.first; at < decided.end; at += SPOT) {
    const spot = changetype<Spot>(at);
    if (patternAt(spot.memo.origin) != spot.content) spot.memo.origin = place + spot.step;
  }
}

/**
 * Takes entries of the trail. A cell that can no longer be background is the tip of some structure, and is woken even
 * beyond the sector, so that the structure is closed while there is room around it. A patch that is wished for may be
 * of any length.
 */
export function followChanges(from: usize, to: usize): void {
  const background = commonest;
  for (let entry = from, step = cellBytes; entry < to; entry += step) {
    const cell = load<u32>(entry);
    const state: u32 = load<u8>(cell, BUCKET);
    const isFinal = u32((state & DECIDED) == DECIDED);
    const matters = (isFinal & u32(isWatched(cell))) | (~isFinal & u32(state >= DORMANT));
    if (!(matters & u32(!hasPattern(cell + SET, background))) || isHeld(cell)) continue;
    if (isFinal) {
      if (tolerates(cell, background)) watchRuns(cell);
    } else if (cell < endOfReach() && queuedCount() <= MOST_TIPS) wakeRun(cell, 1, step);
  }
}
