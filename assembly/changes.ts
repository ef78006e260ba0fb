// While constraints observe the search, the cells that change in a way that matters to one of them are listed for
// their next review, whether the change came by propagation, undo or repair.
//
// Most changes matter to none: a cell loses a pattern, but still may or may not have a trait that is watched.

import { bytesOf, isWord } from "./bitset";
import { MARKS, PENDING, SET, SHOWS_MORE } from "./cell";
import { allocate, allocateZeroed } from "./memory";
import { NO, OPEN, setOfTrait, stateOfSet } from "./traits";
import { cellCount, indexOf } from "./wave";

/** Who hears of a change, as bits. Local constraints, here or in the host, need not hear that an open trait is lost. */
export const KERNEL: u32 = 1;
export const LOCAL: u32 = 2;

/** To test more traits costs more than it saves. */
const MOST_WATCHED: usize = 4;
/** For each: u32 set, and a u32 with two bits of listeners for each pair of states, before and after. */
const WATCHED = memory.data(8 * i32(MOST_WATCHED), 8);
const EACH_PAIR: u32 = 0x55555555;
const EQUAL_PAIRS: u32 = 0x40100401;
const EACH_CHANGE: u32 = EACH_PAIR & ~EQUAL_PAIRS;
const LOSS: u32 = 1 << (2 * (4 * OPEN + NO));

export let observing = false;
/** The list, as i32 cells. */
export let changed: usize = 0;
export let changedCount = 0;
/** Some change in the list is more than the loss of an open trait. */
export let pressing: u32 = 0;
/** For each cell: u8 who is to hear of it, which is 0 unless it is in the list. */
let listeners: usize = 0;
let watchedBytes: usize = 0;
let hearingAll: u32 = 0;
/** The first words of the watched sets, united. */
let watchedByAny: u64 = 0;
let watchedByKernel: u64 = 0;

export function setObserving(on: bool): void {
  observing = on;
}

export function startObserving(): void {
  observing = true;
  changedCount = watchedBytes = hearingAll = pressing = 0;
  watchedByAny = watchedByKernel = 0;
  changed = allocate((cellCount + 1) << 2);
  listeners = allocateZeroed(cellCount);
}

/** With no trait, the listener hears of every change. */
export function watch(listener: u32, trait: usize): void {
  const set = setOfTrait(trait, 0);
  let at: usize = 0;
  while (at < watchedBytes && load<u32>(at, WATCHED) != set) at += 8;
  if (!trait || at == 8 * MOST_WATCHED) {
    hearingAll |= listener;
    return;
  }
  const known = at < watchedBytes ? load<u32>(at, WATCHED + 4) : 0;
  store<u32>(at, set, WATCHED);
  store<u32>(at, known | (listener == LOCAL ? (EACH_CHANGE ^ LOSS) * LOCAL : EACH_CHANGE), WATCHED + 4);
  watchedByAny |= load<u64>(set);
  if (listener == KERNEL) watchedByKernel |= load<u64>(set);
  watchedBytes = max(watchedBytes, at + 8);
}

/** Its two sets do not tell all. It shows more than one place, or has changed again, which may hide the change before. */
@inline
function isUnclear(cell: usize): bool {
  return ((load<u8>(cell, PENDING) & 1) | (load<u8>(cell, MARKS) & SHOWS_MORE)) != 0;
}

/** Takes entries of the trail, which hold what their cells were before they changed. */
@inline
export function noteChanges<Width>(from: usize, to: usize): void {
  for (let entry = from; entry < to; entry += SET + bytesOf<Width>()) {
    const cell = load<u32>(entry);
    if (isWord<Width>()) {
      // The usual change keeps some pattern that has no watched trait, and loses none that matters.
      const before = load<u64>(entry, SET);
      const after = load<u64>(cell, SET);
      const plain =
        u32((after & ~watchedByAny) != 0) & u32(((after & ~before) | (before & ~after & watchedByKernel)) == 0);
      if (plain & u32(!(hearingAll | u32(isUnclear(cell))))) continue;
    }
    noteChange(cell, entry + SET, cell + SET);
  }
}

/** `before` and `after` are sets. */
export function noteChange(cell: usize, before: usize, after: usize): void {
  let heard = isUnclear(cell) ? KERNEL | LOCAL : hearingAll;
  pressing |= heard;
  for (let at: usize = 0; at < watchedBytes; at += 8) {
    const set = load<u32>(at, WATCHED);
    const pair = (stateOfSet(before, set) << 3) | (stateOfSet(after, set) << 1);
    heard |= (load<u32>(at, WATCHED + 4) >> pair) & 3;
    pressing |= ((EACH_CHANGE ^ LOSS) >> pair) & 1;
  }
  const index = indexOf(cell);
  const known: u32 = load<u8>(listeners + index);
  store<u8>(listeners + index, known | heard);
  store<i32>(changed + (changedCount << 2), index);
  changedCount += i32(known == 0) & i32(heard != 0);
}

/** Empties the list and returns its length. Its entries last until the next change is noted. Take each one's listeners. */
@inline
export function takeChanges(): i32 {
  const count = changedCount;
  changedCount = pressing = 0;
  return count;
}


@inline
export function takeListeners(index: i32): u32 {
  const heard: u32 = load<u8>(listeners + index);
  store<u8>(listeners + index, 0);
  return heard;
}
