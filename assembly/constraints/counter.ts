// Keeps the number of places with a trait, within a box, between two limits.
//
// Each place of the box has a mass: how likely the weights make the trait there. The count is paced by the mass that
// is settled, so it lies where the weights put it, however many tiles it asks for.

import { KERNEL, watch } from "../changes";
import { Cover } from "../cover";
import { allocate, allocateZeroed } from "../memory";
import { below, nextRandom } from "../random";
import { beginTentative } from "../search/choices";
import { oddsOf } from "../search/draw";
import { createLeaning, Leaning, weighed } from "../search/leanings";
import { repairs } from "../search/stats";
import { OPEN, YES } from "../traits";
import { Steering } from "./steering";
import { cellOfPlace, offsetOf, placeCount, reopenPlace, settle, stateAt, tileAt, UNDECIDED, wordAt } from "./places";

/** In a larger box, settling every open place whenever a limit is reached would cost more than it saves. */
const MOST_SWEPT = 4096;
/** When the draw has not made up a hopeless lag after this many places, a tile is planted. */
const PLACES_BEFORE_PLANTING = 64;
/** Rules force tiles that no draw asked for, so the aim keeps up to one part in 2^5 clear of a limit. */
const MARGIN_BITS = 5;
const HOPELESS_LAG: f64 = 3;
/** Masses are integers, so that undoing a change restores their sum exactly. */
const FULL_MASS: f64 = 1073741824; // 2^30
/** With more counters than this, asking each how long it can wait costs more than a review. */
const MOST_ASKED = 8;
const FITTING_ROUNDS = 8;
/** Repairs seldom change a count by more than this for good. */
const MOST_SPARE = 64;

let cover: Cover | null = null;
/** The counters that have changed since their last review, as a list that ends in null. */
let unreviewed: Counter | null = null;
let planter: Counter | null = null;
let newest: Counter | null = null;

export function forgetCounters(): void {
  cover = null;
  unreviewed = planter = newest = null;
}

/** The box starts at the place `first`, on a map with lines of `line` places and layers of `layer`. */
export function addCounter(
  trait: usize,
  bringers: usize,
  least: i32,
  most: i32,
  first: i32,
  width: i32,
  height: i32,
  depth: i32,
  line: i32,
  layer: i32,
): Leaning {
  const counter = changetype<Counter>(allocateZeroed(offsetof<Counter>()));
  counter.leaning = createLeaning(trait, 1, -1, true);
  counter.trait = trait;
  counter.bringers = bringers;
  counter.least = least;
  counter.most = most;
  counter.size = width * height * depth;
  counter.states = allocate(counter.size);
  memory.fill(counter.states, u8(OPEN), counter.size);
  counter.openMass = counter.open = counter.size;
  counter.width = width;
  counter.lines = allocate((height * depth) << 2);
  if (!cover) cover = Cover.create(placeCount);
  const everywhere = counter.size == placeCount && cover!.addEverywhere(changetype<usize>(counter));
  for (let index = 0; index < height * depth; index++) {
    const start = first + (index % height) * line + (index / height) * layer;
    store<i32>(counter.lines + (index << 2), start);
    if (!everywhere) cover!.add(changetype<usize>(counter), index * width, start, width);
  }
  watch(KERNEL, trait);
  counter.older = newest;
  newest = counter;
  list(counter);
  return counter.leaning;
}


@inline
function list(counter: Counter): void {
  if (counter.listed) return;
  counter.listed = true;
  counter.next = unreviewed;
  unreviewed = counter;
}

function makePlanter(counter: Counter): void {
  planter = counter;
}

export function startCounters(): void {
  for (let counter = unreviewed; counter; counter = counter!.next) counter.start();
}


@inline
export function updateCounters(place: i32, word: u64): void {
  if (!cover) return;
  for (let layer = cover!.at(place); layer; layer = layer!.below) {
    changetype<Counter>(layer.owner).update(place + layer.shift, place, word);
  }
}

/** Returns a place where a count fails, or -1. */
@inline
export function reviewCounters(): i32 {
  let failed = -1;
  while (unreviewed && (failed = unreviewed!.review()) < 0) {
    unreviewed!.listed = false;
    unreviewed = unreviewed!.next;
  }
  return failed;
}

/** How many places may lose a counted trait before some count needs another review. -1 if one is due anyway. */
export function lossesTolerated(): i32 {
  let asked = 0;
  let losses = planter ? -1 : i32.MAX_VALUE;
  for (let counter = newest; counter && losses > 0; counter = counter!.older) {
    if (++asked > MOST_ASKED) return 0;
    losses = min(losses, min(counter.open - counter.steerBelow, counter.sure + counter.open - counter.least) - 1);
  }
  return losses;
}

/** If each stays within its limits whatever is decided next, with some to spare, they stop steering and it is true. */
export function restCounters(): bool {
  for (let counter = newest, asked = 0; counter; counter = counter!.older) {
    if (++asked > MOST_ASKED || !counter.isMet()) return false;
  }
  for (let counter = newest; counter; counter = counter!.older) {
    counter.leaning.factor = 1;
    counter.steeredAt = -1;
  }
  return true;
}

export function recount(): void {
  for (let counter = newest; counter; counter = counter!.older) counter.countAll();
}

/** True if it has begun a tentative change. */
export function plantIfDue(): bool {
  const counter = planter;
  planter = null;
  return counter != null && counter.plant();
}


@unmanaged
class Counter {
  next: Counter | null;
  older: Counter | null;
  listed: bool;
  leaning: Leaning;
  trait: usize;
  /** The tiles that bring a counted one with them, as each part of a module brings its origin. */
  bringers: usize;
  least: i32;
  most: i32;

  size: i32;
  width: i32;
  /** For each line of the box: i32 its first place. */
  lines: usize;
  /** For each place of the box: u8 state. */
  states: usize;
  /** For each place of the box: u32 mass. 0 if each has a mass of 1. */
  masses: usize;

  sure: i32;
  open: i32;
  openMass: i64;
  lastSure: i32;
  lastSettled: i32;
  /** One more than the number of repairs when the box was last swept, or 0. */
  sweptAt: f64;

  sureAtStart: i32;
  openAtStart: i32;
  massAtStart: i64;
  up: Steering;
  down: Steering;
  /** The count for which the leaning was found, and the number of open places at which it is out of date. */
  steeredAt: i32;
  steerBelow: i32;
  plantBelow: i32;
  /** Puts each next tile at a random moment of its turn. */
  jitter: f64;


  @inline
  placeAt(index: i32): i32 {
    return load<i32>(this.lines + ((index / this.width) << 2)) + (index % this.width);
  }


  @inline
  isOpen(index: i32): bool {
    return load<u8>(this.states + index) == OPEN;
  }


  @inline
  massAt(index: i32): u32 {
    return this.masses ? load<u32>(this.masses + (index << 2)) : 1;
  }


  @inline
  isMet(): bool {
    const highest = min(this.size, this.sure + this.open + MOST_SPARE);
    return this.sure - this.least >= min(this.least, MOST_SPARE) && highest <= this.most;
  }

  countAll(): void {
    for (let first = 0; first < this.size; first += this.width) {
      for (let index = first, place = this.placeAt(first); index < first + this.width; index++, place++) {
        this.update(index, place, wordAt(place));
      }
    }
  }

  start(): void {
    this.countAll();
    if (weighed) this.weighPlaces();
    this.sureAtStart = this.sure;
    this.openAtStart = this.open;
    this.massAtStart = this.openMass;
    const room = (this.most - this.least) >> 1;
    this.up = Steering.create(this.least + min(room, this.least >> MARGIN_BITS) - this.sure, 1);
    this.down = Steering.create(this.most - min(room, this.most >> MARGIN_BITS) - this.sure, -1);
    this.steeredAt = -1;
  }

  /** Finds the one factor on the odds at every place that brings the count within its limits. */
  weighPlaces(): void {
    const odds = (this.masses = allocate(this.size << 2));
    for (let index = 0; index < this.size; index++) {
      const place = this.placeAt(index);
      const value = this.isOpen(index) ? oddsOf(cellOfPlace(place), this.trait, offsetOf(place)) : 0;
      store<f32>(odds + (index << 2), f32(value));
    }
    let factor: f64 = 1;
    for (let round = 0; round < FITTING_ROUNDS; round++) {
      let expected: f64 = 0;
      for (let index = 0; index < this.size; index++) expected += chanceOf(factor * load<f32>(odds + (index << 2)));
      const wanted = max<f64>(1, min<f64>(this.most - this.sure, max<f64>(this.least - this.sure, expected)));
      if (expected > 0) factor *= wanted / expected;
    }
    this.openMass = 0;
    for (let index = 0; index < this.size; index++) {
      store<u32>(odds + (index << 2), u32(ceil(chanceOf(factor * load<f32>(odds + (index << 2))) * FULL_MASS)));
      this.openMass += this.massAt(index);
    }
    if (this.openMass > 0) return;
    this.masses = 0;
    this.openMass = this.open;
  }


  @inline
  update(index: i32, place: i32, word: u64): void {
    const before: u32 = load<u8>(this.states + index);
    const after = stateAt(place, word, this.trait);
    if (after == before) return;
    store<u8>(this.states + index, after);
    const opened = i32(after == OPEN) - i32(before == OPEN);
    this.open += opened;
    this.openMass += i64(opened) * this.massAt(index);
    this.sure += i32(after == YES) - i32(before == YES);
    this.lastSure = select(place, this.lastSure, after == YES);
    this.lastSettled = select(place, this.lastSettled, !(after & YES));
    list(this);
  }

  /** Returns a place where the count fails, or -1. */
  @inline
  review(): i32 {
    if (this.sure > this.most) return this.lastSure;
    if (this.sure + this.open < this.least) return this.lastSettled;
    if (this.sure != this.steeredAt || this.open <= this.steerBelow) this.steer();
    if (this.openAtStart <= MOST_SWEPT) this.sweep();
    return -1;
  }

  sweep(): void {
    const full = this.sure == this.most;
    if (full || this.sure + this.open == this.least) {
      if (this.open == 0) return;
      for (let index = 0; index < this.size; index++) {
        if (this.isOpen(index)) settle(this.placeAt(index), this.trait, !full);
      }
      this.sweptAt = repairs + 1;
    } else if (this.sweptAt > 0) {
      // An undo takes a sweep back, but a repair reaches only a part of it.
      for (let index = 0; index < this.size && repairs >= this.sweptAt; index++) {
        if (tileAt(this.placeAt(index)) == UNDECIDED) reopenPlace(this.placeAt(index));
      }
      this.sweptAt = 0;
    }
  }

  steer(): void {
    const sure = this.sure;
    const open = this.open;
    const grown = sure != this.steeredAt;
    if (grown) this.jitter = f64(nextRandom()) / 4294967296;
    this.steeredAt = sure;
    this.steerBelow = open - 1 - (open >> 10);
    const reached = f64(sure - this.sureAtStart) + this.jitter;
    const done = 1 - f64(this.openMass) / max<f64>(1, f64(this.massAtStart));
    const up = sure < this.least ? this.up.factor(reached, done) : 1;
    const down = this.most < this.sureAtStart + this.openAtStart ? this.down.factor(reached, done) : 1;
    this.leaning.factor = sure < this.most ? up / down : 0;
    // A part that is drawn may belong to a module beyond the box, so parts are held back but never asked for.
    this.leaning.trait = this.leaning.factor < 1 ? this.bringers : this.trait;

    if (grown || sure >= this.least || this.up.lag <= HOPELESS_LAG) {
      if (planter == this) planter = null;
    } else if (open >= this.plantBelow) return;
    else makePlanter(this);
    this.plantBelow = open - min(PLACES_BEFORE_PLANTING, open / max(1, 2 * (this.least - sure)));
  }

  /** For tiles that a draw seldom offers, because they need surroundings of their own. */
  plant(): bool {
    if (this.sure >= this.least) return false;
    let index = 0;
    let tries = 0;
    do {
      if (tries++ < PLACES_BEFORE_PLANTING) index = below(nextRandom(), this.size);
      else if (++index == this.size) index = 0;
    } while (!this.isOpen(index) || (this.massAt(index) == 0 && this.openMass > 0));
    beginTentative();
    return settle(this.placeAt(index), this.trait, true);
  }
}


@inline
function chanceOf(odds: f64): f64 {
  return odds / (1 + odds);
}
