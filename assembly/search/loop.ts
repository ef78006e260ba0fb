// The observe-and-propagate loop. All of its state is in memory, so it can pause between any two steps.

import { finishSettling, settling } from "../band";
import { bytesOf, copySet, setBytes, setToOnly, Wide } from "../bitset";
import { SET } from "../cell";
import { noteChange, observing } from "../changes";
import { review } from "../constraints/board";
import { propagate } from "../propagator";
import { DECIDED, lowestCell, markDecided, requeue } from "../queue";
import { advanceRandom, peekRandom } from "../random";
import { patternCount, supportBytes } from "../rules";
import { clearRun, dropRun, overlong } from "../stamps/runs";
import { nextStamped, watchChanges } from "../stamps/stamp";
import { draw, summaryOf, supportsOfSet } from "../summary";
import { openSector } from "../sweep";
import { head, limit, moveEnds, top } from "../trail";
import { rows } from "../union";
import { cellBytes, cellOf, indexIn, indexOf } from "../wave";
import {
  banLastChoice,
  checkpoint,
  dropTentative,
  exact,
  exhaustive,
  forgetChoices,
  hasChoices,
  pushChoice,
  retreat,
} from "./choices";
import { exactDraw, guidedDraw, isGuided, isGuidedAt, isOnlyWished, stamping, wishing } from "./draw";
import { refilling } from "./incumbent";
import { addCentre, clear, cutOut } from "./repair";
import { countContradiction, countDecision, countRepair, countWork, decisions, work } from "./stats";
import { levelAt, radiusOf } from "./trouble";
import { noteContradiction, noteDecision, noteRepair, spend, wakeLimit } from "./tuning";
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
  const workLimit = work + maxWork;
  if (setBytes == 8) return search<u64>(decisionLimit, workLimit);
  return setBytes == 16 ? search<v128>(decisionLimit, workLimit) : search<Wide>(decisionLimit, workLimit);
}

function search<Width>(decisionLimit: f64, workLimit: i64): Outcome {
  const guided = isGuided();
  let cell: usize = 0;
  let supports: usize = 0;
  let from = head;
  while (true) {
    const conflict = propagate<Width>(cell, supports, settling ? patternCount : wakeLimit, min(limit, from + SLICE));
    countWork(head - from);
    if (guided && stamping && !settling) watchChanges(from, head);
    if (head < top || head >= limit || work >= workLimit || u32(settling) | u32(observing) | u32(overlong)) {
      const outcome = attend(conflict, from);
      if (outcome != Outcome.Paused || work >= workLimit) return outcome;
      supports = 0;
      from = head;
      if (head < top) continue;
    }
    if (guided && wishing && granting() && grantWishes()) {
      supports = 0;
      from = head;
      continue;
    }
    let random = peekRandom();
    cell = guided && stamping ? nextStamped() : 0;
    if (!cell) cell = lowestCell(u32(random));
    if (!cell) {
      if (!openSector()) return Outcome.Finished;
      random = peekRandom();
      cell = lowestCell(u32(random));
    }
    if (decisions >= decisionLimit) return Outcome.Waiting;
    advanceRandom();
    supports = decide<Width>(cell, u32(random >> 33), guided);
    from = checkpoint;
  }
}

/** All that can be due after propagation, apart from the next decision. It may leave cells pending. */
function attend(conflict: usize, from: usize): Outcome {
  if (observing) for (let entry = from; entry < head; entry += cellBytes) noteChange(load<u32>(entry));
  if (head >= limit) forgetChoices();
  if (!conflict && head < top) return Outcome.Paused;
  if (settling) finishSettling(!conflict);
  if (observing && !conflict) {
    const failed = review();
    if (failed >= 0) conflict = cellOf(failed);
  }
  if (overlong && !conflict && head == top) clearRun();
  dropRun();
  return conflict ? recover(conflict) : Outcome.Paused;
}

/** Draws a pattern for a cell, and returns its supports. The cell goes on the trail as if it had spread them. */
@inline
function decide<Width>(cell: usize, random: u32, guided: bool): usize {
  let pattern = -1;
  if (guided) {
    const index = indexIn<Width>(cell);
    if (isOnlyWished()) pattern = drawFromGroup<Width>(cell, index, random);
    if (pattern < 0 && isGuidedAt(cell, index)) pattern = guidedDraw(cell, index, random);
  }
  if (pattern < 0) pattern = draw(summaryOf<Width>(cell + SET, 0), random);
  if (pattern < 0) pattern = exactDraw(cell, random);
  if (guided) requeue(cell, DECIDED);
  else markDecided(cell);
  countDecision();
  noteDecision();
  const entry = pushChoice(pattern);
  const end = entry + SET + bytesOf<Width>();
  store<u32>(entry, cell);
  copySet<Width>(entry + SET, cell + SET);
  moveEnds(end, end);
  setToOnly<Width>(cell + SET, pattern);
  return rows ? rows + pattern * supportBytes : supportsOfSet(cell + SET);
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

  const level = levelAt(conflict);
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
