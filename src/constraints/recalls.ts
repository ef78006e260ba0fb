// Decides when a custom rule is called again, from the places that it looked at the last time.

import { Worklist } from "./worklist.js";

/** A call that looks at more places than this is repeated only when its own place changes, or the map is full. */
const MOST_READ = 64;
/** A call that finds more undecided places than this waits for one of them, and not for each. */
const MOST_AWAITED = 4;
const [NONE, EACH] = [-1, -2];

/** For each place, the places whose call has ever looked at it. */
class Readers {
  private readonly first: Int32Array;
  /** Two numbers for each entry: the reader, and the next entry of the same place. */
  private entries = new Int32Array(1024);
  private size = 0;

  constructor(placeCount: number) {
    this.first = new Int32Array(placeCount).fill(NONE);
  }

  /** Only the newest of a long list are looked through, so that it takes constant time. */
  has(place: number, reader: number): boolean {
    for (let at = this.first[place], left = MOST_READ; at !== NONE && left-- > 0; at = this.entries[at + 1]) {
      if (this.entries[at] === reader) return true;
    }
    return false;
  }

  add(place: number, reader: number): void {
    if (this.size === this.entries.length) {
      const full = this.entries;
      (this.entries = new Int32Array(2 * this.size)).set(full);
    }
    this.entries[this.size] = reader;
    this.entries[this.size + 1] = this.first[place];
    this.first[place] = this.size;
    this.size += 2;
  }

  each(place: number, visit: (reader: number) => void): void {
    for (let at = this.first[place]; at !== NONE; at = this.entries[at + 1]) visit(this.entries[at]);
  }
}

export class Recalls {
  private readonly readers: Readers;
  private readonly pending: Worklist;
  private readonly farSighted: Worklist;
  /** For each place: its tile or -1, as of its last change; and what its call waits for. */
  private readonly tiles: Int32Array;
  private readonly awaited: Int32Array;
  /** For each place: the last call that looked at it, and the first call that was its own. */
  private readonly seenIn: Int32Array;
  private readonly firstCall: Int32Array;
  private readonly seen: number[] = [];
  private calls = 0;
  private undecided: number;
  private changedSinceFull = false;

  constructor(
    placeCount: number,
    private readonly tileAt: (place: number) => number,
  ) {
    this.readers = new Readers(placeCount);
    this.pending = new Worklist(placeCount);
    this.farSighted = new Worklist(placeCount);
    this.tiles = new Int32Array(placeCount).fill(-1);
    this.awaited = new Int32Array(placeCount);
    this.seenIn = new Int32Array(placeCount);
    this.firstCall = new Int32Array(placeCount);
    this.undecided = placeCount;
  }

  /** For the call under way. */
  see(place: number): void {
    if (this.seenIn[place] !== this.calls) this.seen.push(place);
    this.seenIn[place] = this.calls;
  }

  changed(place: number): void {
    const { pending, awaited } = this;
    const [before, tile] = [this.tiles[place], this.tileAt(place)];
    const takenBack = before >= 0 && tile !== before;
    this.tiles[place] = tile;
    this.undecided += +(tile < 0) - +(before < 0);
    this.changedSinceFull = true;
    pending.add(place);
    this.readers.each(place, (reader) => {
      if (takenBack || awaited[reader] === EACH || awaited[reader] === place) pending.add(reader);
    });
  }

  /** Makes the calls that are due. Returns the first place whose call fails, or -1. */
  review(test: (place: number) => boolean): number {
    const { pending, farSighted } = this;
    if (this.undecided === 0 && this.changedSinceFull) while (farSighted.size > 0) pending.add(farSighted.pop());
    this.changedSinceFull = false;
    return pending.drain((place) => {
      this.seen.length = 0;
      this.seenIn[place] = ++this.calls;
      const holds = test(place);
      if (this.seen.length > MOST_READ) farSighted.add(place);
      else this.listen(place);
      return holds;
    });
  }

  private listen(reader: number): void {
    const { readers, seen, tiles } = this;
    const isFirst = (this.firstCall[reader] ||= this.calls) === this.calls;
    let [open, last] = [0, NONE];
    for (const place of seen) {
      if (isFirst || !readers.has(place, reader)) readers.add(place, reader);
      if (tiles[place] >= 0) continue;
      open++;
      last = place;
    }
    this.awaited[reader] = open > MOST_AWAITED ? last : EACH;
  }
}
