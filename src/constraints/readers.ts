const END = -1;
/** Only the newest of a long list are checked for a repeat, so that adding takes constant time. */
const MOST_CHECKED = 64;

/** For each place, the places whose rule has looked at it. */
export class Readers {
  private readonly first: Int32Array;
  /** Two numbers for each entry: the reader, and the next entry of the same place. */
  private entries = new Int32Array(1024);
  private size = 0;

  constructor(placeCount: number) {
    this.first = new Int32Array(placeCount).fill(END);
  }

  add(place: number, reader: number): void {
    for (let at = this.first[place], left = MOST_CHECKED; at !== END && left-- > 0; at = this.entries[at + 1]) {
      if (this.entries[at] === reader) return;
    }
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
    for (let at = this.first[place]; at !== END; at = this.entries[at + 1]) visit(this.entries[at]);
  }
}
