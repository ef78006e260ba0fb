// Keeps straight runs of some tiles short, by taking those tiles out of each place where one would make a run too long.

import { LOCAL, watch } from "../changes";
import { allocate, allocateZeroed } from "../memory";
import { includesTile, NO, OPEN, YES } from "../traits";
import { joinOf, LINK_BYTES, linksAt, moveOf, OUTER, sideOf } from "./lattice";
import { placeCount, settle, stateAt, tileAt } from "./places";
import { Worklist } from "./worklist";

export let firstRunLimit: RunLimit | null = null;

/** The place at which the latest run ended, or -1 at an edge. */
let runEnd = -1;

export function forgetRunLimits(): void {
  firstRunLimit = null;
}

/** Reads two u8 sides for each line, which are opposite. Each module of the trait `modules` counts as one tile. */
export function addRunLimit(trait: usize, length: i32, lines: usize, lineCount: i32, modules: usize): void {
  const limit = changetype<RunLimit>(allocateZeroed(offsetof<RunLimit>()));
  limit.trait = trait;
  limit.length = length;
  limit.lines = lines;
  limit.linesEnd = lines + (lineCount << 1);
  limit.modules = modules;
  limit.states = allocate(placeCount);
  memory.fill(limit.states, u8(OPEN), placeCount);
  limit.pending = Worklist.create();
  limit.next = firstRunLimit;
  firstRunLimit = limit;
  watch(LOCAL, modules ? 0 : trait);
}


@unmanaged
export class RunLimit {
  next: RunLimit | null;
  trait: usize;
  length: i32;
  lines: usize;
  linesEnd: usize;
  modules: usize;
  /** For each place: u8 the state of the trait when it last heard of it. */
  states: usize;
  pending: Worklist;


  @inline
  update(place: i32, word: u64): void {
    // Until its tile is known, a place may be the rest of a module or the start of the next.
    const state = stateAt(place, word, this.trait) | (this.modules && tileAt(place) < 0 ? NO : 0);
    if (state & YES) this.pending.add(place);
    store<u8>(this.states + place, state);
  }

  /** How many sure tiles follow a place. A line that closes on itself across a periodic map counts as endless. */
  runFrom(start: i32, side: i32, back: i32): i32 {
    runEnd = -1;
    for (let place = start, count = 0; count < this.length; count++) {
      let link = linksAt(place);
      for (; sideOf(link) != side; link += LINK_BYTES) if (sideOf(link) < 0) return count;
      place += moveOf(link);
      if (place == start) break;
      if (load<u8>(this.states + place) != YES) {
        runEnd = place;
        return count;
      }
      if (this.modules && includesTile(this.modules, tileAt(place)) && joinOf(back, tileAt(place)) != OUTER) count--;
    }
    return this.length;
  }

  /** Whether a tile at a place would make too long a run. A sure one lists the places just past its runs that would. */
  isTooLong(place: i32, isSure: bool): bool {
    for (let line = this.lines; line < this.linesEnd; line += 2) {
      const side: i32 = load<u8>(line);
      const back: i32 = load<u8>(line, 1);
      const ahead = this.runFrom(place, side, back);
      const pastAhead = runEnd;
      const left = this.length - ahead - this.runFrom(place, back, side) - 1;
      const pastBehind = runEnd;
      if (left < 0) return true;
      if (!isSure) continue;
      if (pastAhead >= 0 && this.runFrom(pastAhead, side, back) >= left) this.pending.add(pastAhead);
      if (pastBehind >= 0 && this.runFrom(pastBehind, back, side) >= left) this.pending.add(pastBehind);
    }
    return false;
  }

  /** Returns a place where the constraint fails, or -1. */
  @inline
  review(): i32 {
    for (let place = this.pending.pop(); place >= 0; place = this.pending.pop()) {
      const state = load<u8>(this.states + place);
      if (!(state & YES) || !this.isTooLong(place, state == YES) || settle(place, this.trait, false)) continue;
      this.pending.add(place);
      return place;
    }
    return -1;
  }
}
