// The decisions that can still be undone: a stack of (u32 trail entry, u32 pattern drawn).

import { copyWords, removePattern } from "../bitset";
import { PENDING, SET } from "../cell";
import { allocate } from "../memory";
import { noteChange, observing } from "../changes";
import { requeue } from "../queue";
import { bucketOfSet } from "../summary";
import { bottom, dropHistory, isAtRest, moveEnds, top, touch } from "../trail";
import { cellBytes, cellCount } from "../wave";

const CHOICE_BYTES: usize = 8;

/** An exhaustive search keeps all of its choices and never repairs. Any other keeps only the last. */
export let exhaustive = false;
/** Every change so far follows from the rules and the choices on the stack, so running out of them is a proof. */
export let exact = true;
/** The trail entry of the latest choice or ban. The wave was consistent before it. 0 once that is out of reach. */
let checkpoint: usize = 0;

/** Unless a choice has followed, the changes since the checkpoint are tentative, and are dropped if they fail. */
let tentative = false;

let choices: usize = 0;
let choicesTop: usize = 0;

export function createChoices(keepAll: bool): void {
  exhaustive = keepAll;
  choicesTop = choices = allocate(((keepAll ? cellCount : 1) + 1) * CHOICE_BYTES);
  checkpoint = 0;
  exact = true;
  tentative = false;
}


@inline
export function hasChoices(): bool {
  return choicesTop > choices;
}

/** Where the chosen cell's entry goes on the trail. */
@inline
export function entryOfNextChoice(): usize {
  assert(isAtRest(), "a choice overwrites what is pending");
  return exhaustive ? top : bottom;
}

/** Records the last of `count` choices, each of which has overwritten the one before on the trail. */
@inline
export function pushChoice(entry: usize, pattern: i32, count: i32): void {
  const choice = exhaustive ? choicesTop : choices;
  if (choice != choicesTop || count > 1) exact = false;
  store<u64>(choice, entry | (u64(pattern) << 32));
  choicesTop = choice + CHOICE_BYTES;
  checkpoint = entry;
}

/** Makes every change so far final. */
export function forgetChoices(): void {
  if (hasChoices()) exact = false;
  choicesTop = choices;
  checkpoint = 0;
  tentative = false;
  dropHistory();
}

/** What comes next is a guess, so running out of choices is no longer a proof. */
export function guess(): void {
  exact = false;
}

export function beginTentative(): void {
  assert(isAtRest(), "an undo would lose what is pending");
  forgetChoices();
  guess();
  checkpoint = top;
  tentative = true;
}

/** False if nothing is tentative. The cell is left pending, so that a review follows. */
export function dropTentative(conflict: usize): bool {
  if (!tentative || hasChoices()) return false;
  retreat();
  touch(conflict);
  return true;
}

/** Takes back the latest choice, and bans the pattern that it drew. */
export function banLastChoice(): void {
  tentative = false;
  choicesTop -= CHOICE_BYTES;
  checkpoint = load<u32>(choicesTop);
  const cell = load<u32>(checkpoint);
  undoToCheckpoint();
  touch(cell);
  removePattern(cell + SET, load<i32>(choicesTop, 4));
}

/** Goes back to the last consistent wave and gives up on proofs. Returns the cell that was chosen last, or 0. */
export function retreat(): usize {
  const cell = checkpoint ? load<u32>(checkpoint) : 0;
  if (checkpoint) undoToCheckpoint();
  forgetChoices();
  guess();
  return cell;
}

function undoToCheckpoint(): void {
  for (let entry = top - cellBytes; entry >= checkpoint; entry -= cellBytes) {
    const cell = load<u32>(entry);
    if (observing) noteChange(cell, cell + SET, entry + SET);
    copyWords(cell + SET, entry + SET);
    store<u8>(cell, 0, PENDING);
    requeue(cell, bucketOfSet(cell + SET));
  }
  moveEnds(checkpoint, checkpoint);
}
