// The observe-and-propagate loop. All of its state is in memory, so it can pause between any two steps.

import {
  banLastChoice,
  checkpoint,
  createChoices,
  dropHunch,
  exact,
  forgetChoices,
  hasChoices,
  pushChoice,
  retreat,
} from "./backtrack";
import { finishSettling, settling } from "./band";
import { bytesOf, copySet, setBytes, setToOnly, Wide } from "./bitset";
import { SET } from "./cell";
import { steeredDraw } from "./constraints/draw";
import { noteChange, observing, review, steering } from "./observer";
import { propagate } from "./propagator";
import { lowestCell, markDecided } from "./queue";
import { advanceRandom, peekRandom } from "./random";
import { cutOut, repair } from "./repair";
import { drawByRoom } from "./room";
import { patternCount, supportBytes } from "./rules";
import { noteContradiction, noteDecision, noteRepair, roomSteps, wakeLimit } from "./strategy";
import { draw, summaryOf, supportsOfSet } from "./summary";
import { openWindow } from "./sweep";
import { head, limit, moveEnds, top } from "./trail";
import { forgetTrouble, levelAt, radiusOf } from "./trouble";
import { rows } from "./union";
import { cellBytes, cellOf, indexOf } from "./wave";

export const enum Outcome {
  Paused,
  Waiting,
  Finished,
  Impossible,
  Stuck,
}

/** Work is counted in bytes of trail, which follows time closely enough over all set sizes. */
const SLICE: usize = 1 << 16;

export let decisions: f64 = 0;
export let contradictions: f64 = 0;
export let repairs: f64 = 0;
let work: i64 = 0;
/** The cell of the latest contradiction. */
export let trouble: i32 = 0;

/** An exhaustive search keeps all of its choices and never repairs. Any other keeps only the last. */
export let exhaustive = false;
let undosLeft = 0;
/** A place that needs a repair of this level becomes a hole, or -1 if none may. */
let holeLevel = -1;
let holes = 0;

export function createSearch(cellCount: i32, undos: i32, levelForHoles: i32): void {
  exhaustive = undos > 0;
  undosLeft = undos;
  holeLevel = levelForHoles;
  holes = 0;
  decisions = contradictions = repairs = 0;
  work = 0;
  createChoices(exhaustive ? cellCount : 1);
  forgetTrouble();
}

export function run(maxDecisions: f64, maxWork: i32): Outcome {
  const decisionLimit = decisions + maxDecisions;
  const workLimit = work + maxWork;
  if (setBytes == 8) return search<u64>(decisionLimit, workLimit);
  return setBytes == 16 ? search<v128>(decisionLimit, workLimit) : search<Wide>(decisionLimit, workLimit);
}

function search<Width>(decisionLimit: f64, workLimit: i64): Outcome {
  let cell: usize = 0;
  let supports: usize = 0;
  let from = head;
  while (true) {
    const conflict = propagate<Width>(cell, supports, settling ? patternCount : wakeLimit, min(limit, from + SLICE));
    work += head - from;
    if (head < top || head >= limit || work >= workLimit || u32(settling) | u32(observing)) {
      const outcome = attend(conflict, from);
      if (outcome != Outcome.Paused || work >= workLimit) return outcome;
      supports = 0;
      from = head;
      if (head < top) continue;
    }
    const random = peekRandom();
    cell = lowestCell(u32(random));
    if (!cell) {
      if (!openWindow()) return Outcome.Finished;
      cell = lowestCell(u32(random));
    }
    if (decisions >= decisionLimit) return Outcome.Waiting;
    advanceRandom();
    supports = decide<Width>(cell, u32(random >> 33));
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
  return conflict ? recover(conflict) : Outcome.Paused;
}

/** Draws a pattern for a cell, and returns its supports. The cell goes on the trail as if it had spread them. */
@inline
function decide<Width>(cell: usize, random: u32): usize {
  let pattern = steering ? steeredDraw(indexOf(cell), random) : -1;
  if (pattern < 0 && roomSteps) pattern = drawByRoom(cell + SET, random);
  if (pattern < 0) pattern = draw(summaryOf<Width>(cell + SET, 0), random);
  markDecided(cell);
  decisions++;
  noteDecision();
  const entry = pushChoice(pattern, exhaustive);
  const end = entry + SET + bytesOf<Width>();
  store<u32>(entry, cell);
  copySet<Width>(entry + SET, cell + SET);
  moveEnds(end, end);
  setToOnly<Width>(cell + SET, pattern);
  return rows ? rows + pattern * supportBytes : supportsOfSet(cell + SET);
}

/** Counts the work of constraints, in cell updates, towards the next pause. */
export function charge(updates: i32): void {
  work += i64(updates) * cellBytes;
}

/** Takes back the last choice and bans it. Where that has failed too, repairs. */
function recover(conflict: usize): Outcome {
  contradictions++;
  noteContradiction();
  trouble = indexOf(conflict);
  if (dropHunch(conflict)) return Outcome.Paused;
  if (hasChoices() && (!exhaustive || undosLeft-- > 0)) {
    banLastChoice();
    return Outcome.Paused;
  }
  if (exact && !hasChoices() && holeLevel < 0) return Outcome.Impossible;
  if (exhaustive) return Outcome.Stuck;

  repairs++;
  const level = levelAt(conflict);
  const hopeful = noteRepair(repair(conflict, retreat(), radiusOf(level)), level);
  if (holeLevel < 0) return hopeful ? Outcome.Paused : Outcome.Stuck;
  // The more holes there are, the less effort each deserves.
  if (level >= holeLevel - (holes >> 4)) {
    cutOut(conflict);
    holes++;
  }
  return Outcome.Paused;
}
