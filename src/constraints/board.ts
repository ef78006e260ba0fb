// How a constraint takes part in a search. Places are numbered as in a map's `cells`.

import type { TileFlags } from "./names.js";

/** What is known of a trait at a place. The low bit says that it may hold, and the high one that it may not. */
export const YES = 1;
export const NO = 2;
export const OPEN = 3;
export const MOST_TRAITS = 15;

/** Trait t of a place is `(states[place] >> (shift + 2 * t)) & 3`. The other bits belong to other constraints. */
export interface Watch {
  readonly states: Int32Array;
  readonly shift: number;
}

/** Gets a place's states, already shifted. They change in both directions, because of undo and repair. */
export type Changed = (place: number, before: number, after: number) => void;

/** The map as the search has it. */
export interface Board {
  /** The search is trying to prove that there is no map, so nothing may be done on a hunch. */
  readonly proving: boolean;
  readonly decisions: number;
  readonly repairs: number;
  /** `traits` holds `count` bits for each tile. The states are there from the follower's `start` on. */
  watch(traits: ArrayLike<number>, count: number, changed: Changed): Watch;
  /** Reports every place whose tiles may have changed. */
  listen(changed: (place: number) => void): void;
  /** -1 while it is undecided. */
  tileAt(place: number): number;
  may(place: number, tiles: TileFlags): boolean;
  /** Takes the other tiles out, until an undo or a repair. False, with nothing done, if none would be left. */
  allow(place: number, tiles: TileFlags): boolean;
  /** Gives a place back the tiles that it started with. False if its tile is given. */
  reopen(place: number): boolean;
  /** Call before a limit or a failure that does not follow from the constraint, so that no proof rests on it. */
  guess(): void;
  /** Counts visited places against the search's budget. */
  charge(steps: number): void;
  /** In [0, 1), from the seed. */
  random(): number;
}

/** Multiplies the weight of some tiles when a place is drawn. */
export interface Bias {
  readonly tiles: TileFlags;
  /** A factor above 1 lets even tiles of weight 0 be drawn. */
  readonly insists?: boolean;
  factorAt(x: number, y: number, z: number): number;
}

/** One constraint in one search. */
export interface Follower {
  start(): void;
  /**
   * Called whenever propagation is at rest. Returns a place where the constraint fails, or -1. It must go on
   * returning one until the fault is gone, and must not count on its own limits, which a repair may lift.
   */
  review(): number;
  readonly bias?: Bias;
}

/** A stack of places that holds each once. */
export class Worklist {
  size = 0;
  readonly places: Int32Array;
  private readonly listed: Uint8Array;

  constructor(placeCount: number) {
    this.places = new Int32Array(placeCount);
    this.listed = new Uint8Array(placeCount);
  }

  add(place: number): void {
    if (this.listed[place]) return;
    this.listed[place] = 1;
    this.places[this.size++] = place;
  }

  addAll(): void {
    for (let place = 0; place < this.listed.length; place++) this.add(place);
  }

  pop(): number {
    const place = this.places[--this.size];
    this.listed[place] = 0;
    return place;
  }

  /** Returns the first place that fails, which stays on the list, or -1. */
  drain(holds: (place: number) => boolean): number {
    while (this.size > 0) {
      const place = this.pop();
      if (holds(place)) continue;
      this.add(place);
      return place;
    }
    return -1;
  }
}
