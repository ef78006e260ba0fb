// Keeps the number of places with a trait, within an area, between two limits.

import { beginHunch } from "../backtrack";
import { allocateZeroed } from "../memory";
import { advanceRandom, below, peekRandom } from "../random";
import { repairs } from "../search";
import { Pace } from "./pace";
import { OPEN, reopenPlace, settle, stateAt, tileAt, wordAt, YES } from "./places";

/** With the state in the low bits: the place is in the area, and the window that starts there reaches the area. */
const INSIDE: u32 = 4;
const NEAR: u32 = 8;

/** In a larger area, settling every open place whenever a limit is reached would cost more than it saves. */
const MOST_SWEPT = 4096;
/** When the draw has not made up a hopeless lag after this many places, a tile is planted. */
const PATIENCE = 64;
/** The aim keeps up to one part in 2^5 clear of a limit. */
const MARGIN_BITS = 5;
const HOPELESS_LAG: f64 = 3;

export let firstCounter: Counter | null = null;

export function forgetCounters(): void {
  firstCounter = null;
}

/** `marks` holds a u8 for each of `length` places from `first` on, with INSIDE and NEAR set. */
export function addCounter(trait: usize, least: i32, most: i32, first: i32, length: i32, marks: usize): void {
  const counter = changetype<Counter>(allocateZeroed(offsetof<Counter>()));
  counter.trait = trait;
  counter.least = least;
  counter.most = most;
  counter.first = first;
  counter.end = first + length;
  counter.marks = marks - first;
  counter.next = firstCounter;
  firstCounter = counter;
}

function randomBits(): u32 {
  const bits = u32(peekRandom());
  advanceRandom();
  return bits;
}


@unmanaged
export class Counter {
  next: Counter | null;
  trait: usize;
  least: i32;
  most: i32;
  first: i32;
  end: i32;
  marks: usize;

  sure: i32;
  open: i32;
  lastSure: i32;
  lastSettled: i32;
  /** One more than the number of repairs when the area was last swept, or 0. */
  sweptAt: f64;

  sureAtStart: i32;
  openAtStart: i32;
  up: Pace;
  down: Pace;
  /** What the draw multiplies the trait's weight by. */
  factor: f64;
  /** The count for which `factor` was found, and the number of open places at which it is out of date. */
  steeredAt: i32;
  steerBelow: i32;
  plantBelow: i32;
  plantDue: bool;
  caution: i32;
  /** Puts each next tile at a random moment of its turn. */
  jitter: f64;

  start(): void {
    for (let place = this.first; place < this.end; place++) this.update(place, wordAt(place));
    this.sureAtStart = this.sure;
    this.openAtStart = this.open;
    const room = (this.most - this.least) >> 1;
    this.up = Pace.create(this.least + min(room, this.least >> MARGIN_BITS) - this.sure, 1);
    this.down = Pace.create(this.most - min(room, this.most >> MARGIN_BITS) - this.sure, -1);
    this.steeredAt = -1;
  }


  @inline
  marksOf(place: i32): u32 {
    return place >= this.first && place < this.end ? load<u8>(this.marks + place) : 0;
  }


  @inline
  isNear(place: i32): bool {
    return (this.marksOf(place) & NEAR) != 0;
  }


  @inline
  update(place: i32, word: u64): void {
    const marks = this.marksOf(place);
    if (!(marks & INSIDE)) return;
    const before = marks & OPEN;
    const after = stateAt(place, word, this.trait);
    if (after == before) return;
    store<u8>(this.marks + place, marks ^ before ^ after);
    this.open += i32(after == OPEN) - i32(before == OPEN);
    this.sure += i32(after == YES) - i32(before == YES);
    this.lastSure = select(place, this.lastSure, after == YES);
    this.lastSettled = select(place, this.lastSettled, !(after & YES));
  }

  /** Returns a place where the count fails, or -1. */
  @inline
  review(): i32 {
    if (this.sure > this.most || this.sure + this.open < this.least) return this.fail();
    if (this.sure != this.steeredAt || this.open <= this.steerBelow) this.steer();
    if (this.openAtStart <= MOST_SWEPT) this.sweep();
    return -1;
  }

  /** Rules and other constraints force tiles that no draw asked for, so each miss moves the aim away from that limit. */
  fail(): i32 {
    const over = this.sure > this.most;
    const furthest = (over ? this.most : this.least) >> MARGIN_BITS;
    this.caution = over ? min(this.caution + 1, furthest) : max(this.caution - 1, -furthest);
    return over ? this.lastSure : this.lastSettled;
  }

  sweep(): void {
    const full = this.sure == this.most;
    if (full || this.sure + this.open == this.least) {
      if (this.open == 0) return;
      for (let place = this.first; place < this.end; place++) {
        if ((this.marksOf(place) & OPEN) == OPEN) settle(place, this.trait, !full);
      }
      this.sweptAt = repairs + 1;
    } else if (this.sweptAt > 0) {
      // An undo takes a sweep back, but a repair reaches only a part of it.
      for (let place = this.first; place < this.end && repairs >= this.sweptAt; place++) {
        if (this.marksOf(place) & INSIDE && tileAt(place) == -1) reopenPlace(place);
      }
      this.sweptAt = 0;
    }
  }

  steer(): void {
    const sure = this.sure;
    const open = this.open;
    const grown = sure != this.steeredAt;
    if (grown) this.jitter = f64(randomBits()) / 4294967296;
    this.steeredAt = sure;
    this.steerBelow = open - 1 - (open >> 10);
    const reached = f64(sure - this.sureAtStart + this.caution) + this.jitter;
    const done = 1 - f64(open) / max(1, this.openAtStart);
    const up = sure < this.least ? this.up.factor(reached, done) : 1;
    const down = this.most < this.sureAtStart + this.openAtStart ? this.down.factor(reached, done) : 1;
    this.factor = sure < this.most ? up / down : 0;

    const hopeless = !grown && sure < this.least && this.up.lag > HOPELESS_LAG;
    if (hopeless && open >= this.plantBelow) return;
    this.plantDue = hopeless;
    this.plantBelow = open - min(PATIENCE, open / max(1, 2 * (this.least - sure)));
  }

  /** For tiles that a draw seldom offers, because they need surroundings of their own. */
  plant(): bool {
    this.plantDue = false;
    if (this.sure >= this.least) return false;
    let place = 0;
    let tries = 0;
    do {
      if (tries++ < PATIENCE) place = this.first + below(randomBits(), this.end - this.first);
      else if (++place == this.end) place = this.first;
    } while ((this.marksOf(place) & OPEN) != OPEN);
    beginHunch();
    return settle(place, this.trait, true);
  }
}
