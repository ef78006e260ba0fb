// The observe-and-propagate loop. All of its state is in memory, so it can pause between any two steps.

import { bytesOf, copySet, copyWords, removePattern, setBytes, setToOnly, Wide } from "./bitset";
import { PENDING, SET } from "./cell";
import { allocate } from "./memory";
import { hostDraw, hostDraws, noteChange, observing, review } from "./observer";
import { propagate } from "./propagator";
import { lowestCell, requeue } from "./queue";
import { advanceRandom, peekRandom } from "./random";
import { cutOut, heatOf, repair } from "./repair";
import { patternCount } from "./rules";
import { finishSettling, settling } from "./band";
import { noteDecision, noteRepair, patience, repairRadius, wakeLimit } from "./strategy";
import { bucketOfSet, draw, summaryOf } from "./summary";
import { openWindow } from "./sweep";
import { bottom, dropHistory, head, limit, moveEnds, top, touch } from "./trail";
import { cellBytes, cellOf, indexOf } from "./wave";
import { knob } from "./knobs";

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
export let work: i64 = 0;
/** The cell of the latest contradiction. */
export let trouble: i32 = 0;

/** A stack of (u32 trail entry, u32 pattern), one for each decision that can still be undone. */
let choices: usize = 0;
let choicesTop: usize = 0;
/** Where the trail stood at the last state known to be consistent, or 0 if that is out of reach. */
let checkpoint: usize = 0;
/** Every change so far follows from the rules and the choices on the stack, so running out of them is a proof. */
let exact = true;
let exhaustive = false;
let lastChoiceUntried = false;
let undosLeft = 0;
/** A place that has failed this often becomes a hole, or -1 if none may. */
let heatForHoles = -1;
let holes = 0;
let workAtProgress: i64 = 0;

export function createSearch(cellCount: i32, undos: i32, holeHeat: i32): void {
  heatForHoles = holeHeat;
  holes = 0;
  choicesTop = choices = allocate((cellCount + 1) << 3);
  decisions = contradictions = repairs = 0;
  work = workAtProgress = 0;
  checkpoint = 0;
  exact = holeHeat < 0;
  exhaustive = undos > 0;
  undosLeft = undos;
  lastChoiceUntried = false;
}

export function run(maxDecisions: f64, maxWork: i32): Outcome {
  const decisionLimit = decisions + maxDecisions;
  const workLimit = work + maxWork;
  if (setBytes == 8) return search<u64>(decisionLimit, workLimit);
  return setBytes == 16 ? search<v128>(decisionLimit, workLimit) : search<Wide>(decisionLimit, workLimit);
}

function search<Width>(decisionLimit: f64, workLimit: i64): Outcome {
  while (work < workLimit) {
    let conflict: usize = 0;
    if (head < top) {
      const from = head;
      conflict = propagate<Width>(settling ? patternCount : wakeLimit, min(limit, from + SLICE));
      work += head - from;
      if (observing) noteEntries(from, head);
      if (head >= limit) forgetChoices();
      if (!conflict && head < top) continue;
    }
    if (settling) finishSettling(!conflict);
    if (observing && !conflict) {
      const failed = review();
      if (failed >= 0) conflict = cellOf(failed);
      else if (head < top) continue;
    }
    if (conflict) {
      const outcome = recover(conflict);
      if (outcome != Outcome.Paused) return outcome;
      continue;
    }
    const random = peekRandom();
    let cell = lowestCell(u32(random));
    if (!cell) {
      if (!openWindow()) return Outcome.Finished;
      workAtProgress = work;
      cell = lowestCell(u32(random));
    }
    if (decisions >= decisionLimit) return Outcome.Waiting;
    advanceRandom();
    decide<Width>(cell, u32(random >> 33));
  }
  return Outcome.Paused;
}


@inline
function decide<Width>(cell: usize, random: u32): void {
  if (top - bottom > usize(knob(9)) && !exhaustive) forgetChoices();
  let pattern = hostDraws ? hostDraw(indexOf(cell), random) : -1;
  if (pattern < 0) pattern = draw(summaryOf<Width>(cell + SET, 0), random);
  const entry = top;
  store<u32>(choicesTop, entry);
  store<u32>(choicesTop, pattern, 4);
  choicesTop += 8;
  checkpoint = entry;
  lastChoiceUntried = true;
  decisions++;
  noteDecision();

  store<u32>(entry, cell);
  copySet<Width>(entry + SET, cell + SET);
  store<bool>(cell, true, PENDING);
  moveEnds(entry, entry + SET + bytesOf<Width>());
  setToOnly<Width>(cell + SET, pattern);
}

export function forgetChoices(): void {
  if (choicesTop > choices) exact = false;
  choicesTop = choices;
  checkpoint = 0;
  dropHistory();
}

/** The host is about to act on a hunch, so running out of choices is no longer a proof. */
export function guess(): void {
  exact = false;
}

/** Counts the host's own work, in cell updates. */
export function charge(updates: i32): void {
  work += i64(updates) * cellBytes;
}

function noteEntries(from: usize, to: usize): void {
  for (let entry = from; entry < to; entry += cellBytes) noteChange(load<u32>(entry));
}

/** Takes back every change from `entry` on. */
export function undoTo(entry: usize): void {
  for (let at = top; at > entry;) {
    at -= cellBytes;
    const cell = load<u32>(at);
    copyWords(cell + SET, at + SET);
    store<bool>(cell, false, PENDING);
    requeue(cell, bucketOfSet(cell + SET));
    if (observing) noteChange(cell);
  }
  moveEnds(entry, entry);
}

/** Takes back the last choice and bans it. Where that has failed too, repairs. */
function recover(conflict: usize): Outcome {
  contradictions++;
  trouble = indexOf(conflict);
  if (choicesTop > choices && (lastChoiceUntried || undosLeft-- > 0)) {
    choicesTop -= 8;
    checkpoint = load<u32>(choicesTop);
    lastChoiceUntried = false;
    const cell = load<u32>(checkpoint);
    undoTo(checkpoint);
    touch(cell);
    removePattern(cell + SET, load<i32>(choicesTop, 4));
    return Outcome.Paused;
  }
  if (exact && choicesTop == choices) return Outcome.Impossible;
  if (exhaustive || (heatForHoles < 0 && work - workAtProgress > patience)) return Outcome.Stuck;

  if (checkpoint) undoTo(checkpoint);
  forgetChoices();
  exact = false;
  repairs++;
  undosLeft = knob(12);
  const heat = heatOf(conflict);
  const radius = repairRadius(heat);
  const size = repair(conflict, radius, radius + knob(11));
  noteRepair(size, heat);
  // The more holes there are, the less effort each deserves.
  if (heatForHoles >= 0 && heat >= heatForHoles - (holes >> 4)) {
    cutOut(conflict);
    holes++;
  }
  return size ? Outcome.Paused : Outcome.Stuck;
}
