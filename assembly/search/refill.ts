// Solves a box of a finished wave again, at the cost of the box. The old patterns are put back if that fails, so a
// refill can lose nothing. Constraints see it as a repair.

import { firstPattern, isWithin, setToOnlyPattern } from "../bitset";
import { FIXED, hasMark, SET } from "../cell";
import { CHECKED } from "../checked";
import { checkFinished, checkRun } from "../checks";
import { DECIDED, requeue } from "../queue";
import { isAtRest, narrow, touch } from "../trail";
import { cellBytes, cellOf, lineOfBox } from "../wave";
import { beginTentative, forgetChoices, guess } from "./choices";
import {
  dropIncumbent,
  holdAll,
  isHeld,
  noteRestored,
  refilling,
  release,
  RELEASE_BYTES,
  released,
  releasedEnd,
} from "./incumbent";
import { addCentre, clear } from "./repair";
import { countRepair } from "./stats";
import { forgetTrouble } from "./trouble";

export function releaseBox(first: i32, width: i32, height: i32, layers: i32): void {
  assert(isAtRest(), "a refill starts from a finished wave");
  holdAll();
  for (let line = 0; line < height * layers; line++) {
    if (CHECKED) checkRun(lineOfBox(first, line, layers), width);
    const start = cellOf(lineOfBox(first, line, layers));
    for (let cell = start; cell < start + width * cellBytes; cell += cellBytes) {
      if (hasMark(cell, FIXED)) continue;
      release(cell);
      addCentre(cell);
    }
  }
}

export function beginRefill(): void {
  assert(refilling, "a refill has a box");
  forgetChoices();
  guess();
  forgetTrouble();
  countRepair(0);
  clear(0);
}

/**
 * Narrows a released cell, and takes that back if it leads straight to a contradiction. A repair lifts it too.
 * False if there was nothing to do.
 */
export function suggest(index: i32, allowed: usize): bool {
  if (CHECKED) checkRun(index, 1);
  assert(isAtRest(), "a suggestion is for a wave that is at rest");
  const cell = cellOf(index);
  if (isHeld(cell) || isWithin(cell + SET, allowed)) return false;
  beginTentative();
  narrow(cell, allowed);
  return true;
}

/** Once the box is full, completes the list of released cells. */
export function noteRefilled(): void {
  for (let at = released; at < releasedEnd; at += RELEASE_BYTES) {
    if (CHECKED) checkFinished(load<u32>(at));
    store<u16>(at, firstPattern(load<u32>(at) + SET), 6);
  }
}

/** Puts the old patterns back, and leaves their cells pending. */
export function restore(): void {
  assert(refilling, "only a refill has something to put back");
  forgetChoices();
  noteRestored();
  for (let at = released; at < releasedEnd; at += RELEASE_BYTES) {
    const cell = load<u32>(at);
    touch(cell);
    setToOnlyPattern(cell + SET, load<u16>(at, 4));
    requeue(cell, DECIDED);
  }
}

export function endRefill(): void {
  assert(isAtRest(), "a refill ends on a finished wave");
  if (CHECKED) noteRefilled();
  forgetChoices();
  dropIncumbent();
}
