// Solves a box of a finished wave again, at the cost of the box. The old patterns are put back if that fails, so a
// refill can lose nothing. Constraints see it as a repair.

import { firstPattern, isWithin, setToOnlyPattern } from "../bitset";
import { FIXED, hasMark, SET } from "../cell";
import { DECIDED, requeue } from "../queue";
import { narrow, touch } from "../trail";
import { cellBytes, cellOf, lineOfBox } from "../wave";
import { beginTentative, forgetChoices, guess } from "./choices";
import {
  dropIncumbent,
  holdAll,
  isHeld,
  noteRestored,
  release,
  RELEASE_BYTES,
  released,
  releasedEnd,
} from "./incumbent";
import { addCentre, clear } from "./repair";
import { countRepair } from "./stats";
import { countUse, unevenness } from "./surplus";
import { forgetTrouble } from "./trouble";

export function releaseBox(first: i32, width: i32, height: i32, layers: i32): void {
  holdAll();
  for (let line = 0; line < height * layers; line++) {
    const start = cellOf(lineOfBox(first, line, layers));
    for (let cell = start; cell < start + width * cellBytes; cell += cellBytes) {
      if (hasMark(cell, FIXED)) continue;
      release(cell);
      addCentre(cell);
    }
  }
}

export function beginRefill(): void {
  forgetChoices();
  guess();
  forgetTrouble();
  countRepair(0);
  clear(0);
}

/**
 * Narrows a released cell, and takes that back if it leads straight to a contradiction. A repair lifts it too.
 * Call when nothing is pending. False if there was nothing to do.
 */
export function suggest(index: i32, allowed: usize): bool {
  const cell = cellOf(index);
  if (isHeld(cell) || isWithin(cell + SET, allowed)) return false;
  beginTentative();
  narrow(cell, allowed);
  return true;
}

/** Counts the new patterns of a full box in place of the old. If `choosy`, only where that makes the wave more even. */
export function acceptRefill(choosy: bool): bool {
  const before = unevenness;
  exchangeUses(1);
  if (!choosy || unevenness < before) return true;
  exchangeUses(-1);
  return false;
}

function exchangeUses(direction: i32): void {
  for (let at = released; at < releasedEnd; at += RELEASE_BYTES) {
    const pattern = firstPattern(load<u32>(at) + SET);
    if (pattern == load<i32>(at, 4)) continue;
    countUse(load<i32>(at, 4), -direction);
    countUse(pattern, direction);
  }
}

/** Puts the old patterns back, and leaves their cells pending. */
export function restore(): void {
  forgetChoices();
  noteRestored();
  for (let at = released; at < releasedEnd; at += RELEASE_BYTES) {
    const cell = load<u32>(at);
    touch(cell);
    setToOnlyPattern(cell + SET, load<i32>(at, 4));
    requeue(cell, DECIDED);
  }
}

export function endRefill(): void {
  forgetChoices();
  dropIncumbent();
}
