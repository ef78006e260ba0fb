// The observe-and-propagate loop. All of its state is in memory, so it can pause between any two steps.

import { finishPriming } from "../band";
import { bytesOf, copySet, hasPattern, Pair, setBytes, setToOnly, Wide } from "../bitset";
import { SET } from "../cell";
import { noteChanges, observing } from "../changes";
import { CHECKED } from "../checked";
import { checkFinishedRows } from "../checks";
import { endRest, isReviewDue, review } from "../constraints/board";
import { propagate } from "../propagator";
import { DECIDED, isQueueEmpty, lowestCell, markDecided, requeue } from "../queue";
import { advanceRandom, peekRandom } from "../random";
import { clearRun, dropRun, overlong } from "../stamps/runs";
import { nextStamped, followChanges } from "../stamps/stamp";
import { draw, summaryOf, supportsOfPattern } from "../summary";
import { openSector, sweepEnd } from "../sweep";
import { head, limit, moveEnds, top } from "../trail";
import { cellOf, indexIn, indexOf } from "../wave";
import {
  banLastChoice,
  dropTentative,
  entryOfNextChoice,
  exact,
  exhaustive,
  forgetChoices,
  hasChoices,
  pushChoice,
  retreat,
} from "./choices";
import { exactDraw, guidedDraw, isGuided, isGuidedAt, isOnlyWished, stamping, wishing } from "./draw";
import { isHeld, refilling } from "./incumbent";
import { addCentre, clear, cutOut } from "./repair";
import { allowWork, countContradiction, countDecisions, countRepair, countWork, decisions, workLeft } from "./stats";
import { repairLevelAt, radiusOf } from "./trouble";
import { noteContradiction, noteDecisions, noteRepair, priming, spend, untilRelaxing } from "./tuning";
import { drawFromGroup, grantWishes, granting } from "./wishes";

export const enum Outcome {
  Paused,
  Waiting,
  Finished,
  Impossible,
  Stuck,
}

/** The work after which propagation pauses. */
const SLICE: usize = 1 << 16;

/** A place that needs a repair of this level becomes a hole, or -1 if none may. */
let holeLevel = -1;
let holes = 0;

export function resetLoop(levelForHoles: i32): void {
  holeLevel = levelForHoles;
  holes = 0;
}

export function run(maxDecisions: f64, maxWork: i32): Outcome {
  const decisionLimit = decisions + maxDecisions;
  allowWork(maxWork);
  if (setBytes == 8) return search<u64>(decisionLimit);
  if (setBytes == 16) return search<v128>(decisionLimit);
  return setBytes == 32 ? search<Pair>(decisionLimit) : search<Wide>(decisionLimit);
}

/**
 * Most decisions need nothing but the next one. So they are made in streaks, and all that is seldom due waits for the
 * end of one. In an exhaustive search, and under stamps or wishes, a streak is one decision.
 */
function search<Width>(decisionLimit: f64): Outcome {
  const guided = isGuided();
  const stepwise = exhaustive || (guided && (stamping || wishing));
  let cell: usize = 0;
  let pattern = 0;
  let supports: usize = 0;
  let from = head;
  let streak = 0;
  let longestStreak = 0;
  while (true) {
    const conflict = propagate<Width>(cell, supports, from + SLICE);
    const end = head;
    countWork(end - from);
    if (observing) {
      noteChanges<Width>(from, end);
      if (isReviewDue()) longestStreak = streak;
    }
    cell = lowestCell(u32(peekRandom()));
    if (u32(end < top) | u32(streak == longestStreak) | u32(workLeft <= 0) | u32(!cell)) {
      if (streak) endStreak(streak, from, pattern);
      streak = longestStreak = supports = 0;
      if (guided && stamping && !priming) followChanges(from, end);
      if (end < top || end >= limit || workLeft <= 0 || u32(priming) | u32(observing) | u32(overlong)) {
        const outcome = attend(conflict);
        if (outcome != Outcome.Paused || workLeft <= 0) return outcome;
      }
      from = head;
      if (from < top) continue;
      if (guided && wishing && granting() && grantWishes()) {
        from = head;
        continue;
      }
      cell = guided && stamping ? nextStamped() : 0;
      if (!cell) cell = lowestCell(u32(peekRandom()));
      if (!cell) {
        if (!openSector()) {
          if (endRest()) continue;
          if (CHECKED && !refilling) checkFinishedRows(0, sweepEnd());
          return Outcome.Finished;
        }
        cell = lowestCell(u32(peekRandom()));
      }
      if (decisions >= decisionLimit) return Outcome.Waiting;
      longestStreak = stepwise ? 1 : i32(min<f64>(untilRelaxing, decisionLimit - decisions));
      from = entryOfNextChoice();
    }
    const random = u32(peekRandom() >> 33);
    advanceRandom();
    pattern = drawAt<Width>(cell, random, guided);
    supports = decide<Width>(cell, pattern, from, guided);
    streak++;
  }
}


@inline
function endStreak(length: i32, entry: usize, pattern: i32): void {
  countDecisions(length);
  noteDecisions(length);
  pushChoice(entry, pattern, length);
}

/** All that can be due after propagation, apart from the next decision. It may leave cells pending. */
function attend(conflict: usize): Outcome {
  if (head >= limit) forgetChoices();
  if (!conflict && head < top) return Outcome.Paused;
  if (priming) finishPriming(!conflict);
  if (observing && !conflict && (isReviewDue() || isQueueEmpty())) {
    const failed = review();
    if (failed >= 0) conflict = cellOf(failed);
  }
  if (overlong && !conflict && head == top) clearRun();
  dropRun();
  return conflict ? recover(conflict) : Outcome.Paused;
}


@inline
function drawAt<Width>(cell: usize, random: u32, guided: bool): i32 {
  let pattern = -1;
  if (guided) {
    const index = indexIn<Width>(cell);
    if (isOnlyWished()) pattern = drawFromGroup<Width>(cell, index, random);
    if (pattern < 0 && isGuidedAt(cell, index)) pattern = guidedDraw(cell, index, random);
  }
  if (pattern < 0) pattern = draw(summaryOf<Width>(cell + SET, 0), random);
  return pattern < 0 ? exactDraw(cell, random) : pattern;
}

/** Gives a cell its pattern, and returns that one's supports. The cell goes on the trail as if it had spread them. */
@inline
function decide<Width>(cell: usize, pattern: i32, entry: usize, guided: bool): usize {
  if (guided) requeue(cell, DECIDED);
  else markDecided(cell);
  if (CHECKED) assert(!isHeld(cell) && hasPattern(cell + SET, pattern), "a free cell draws one of its own patterns");
  const end = entry + SET + bytesOf<Width>();
  store<u32>(entry, cell);
  copySet<Width>(entry + SET, cell + SET);
  moveEnds(end, end);
  setToOnly<Width>(cell + SET, pattern);
  return supportsOfPattern(pattern);
}

/** Takes back the last choice and bans it. Where that has failed too, repairs. */
function recover(conflict: usize): Outcome {
  countContradiction(indexOf(conflict));
  noteContradiction();
  if (dropTentative(conflict)) return Outcome.Paused;
  if (hasChoices() && (!exhaustive || spend(1))) {
    banLastChoice();
    return Outcome.Paused;
  }
  if (exact && !hasChoices() && holeLevel < 0) return Outcome.Impossible;
  if (exhaustive) return Outcome.Stuck;

  // Where a level makes a hole, every repair below it gets its turn. Wishes are granted without a decision.
  const level = repairLevelAt(conflict, holeLevel < 0 && !wishing);
  const choice = retreat();
  countRepair(level);
  addCentre(conflict);
  if (choice) addCentre(choice);
  noteRepair();
  const hopeful = spend(clear(radiusOf(level)));
  if (holeLevel < 0 || refilling) return hopeful ? Outcome.Paused : Outcome.Stuck;
  // The more holes there are, the less effort each deserves.
  if (level >= holeLevel - (holes >> 4)) {
    cutOut(conflict);
    holes++;
  }
  return Outcome.Paused;
}
