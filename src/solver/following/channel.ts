import { MOST_TRAITS, NO, YES, type Changed, type Watch } from "../../constraints/board.js";
import type { Layout } from "../layout.js";

const ALL_NO = 0x2aaaaaaa;

/** The traits of several constraints, packed into one word for each place, so that a changed cell is read once. */
export class Channel {
  readonly states: Int32Array;
  /** For each tile, the state of a place that holds it. */
  readonly stateOfTile: Int32Array;
  private traitCount = 0;
  private readonly watchers: { readonly shift: number; readonly mask: number; readonly changed: Changed }[] = [];
  /** For each place in a window: for each byte of a set of patterns and each of its values, their joint state. */
  private readonly tables: Int32Array[] = [];

  constructor(
    private readonly layout: Layout,
    private readonly patternCount: number,
    placeCount: number,
    tileCount: number,
  ) {
    this.states = new Int32Array(placeCount);
    this.stateOfTile = new Int32Array(tileCount);
  }

  /** Undefined if there is no room. */
  watch(traits: ArrayLike<number>, count: number, changed: Changed): Watch | undefined {
    if (this.traitCount + count > MOST_TRAITS) return undefined;
    const shift = 2 * this.traitCount;
    this.traitCount += count;
    for (let tile = 0; tile < this.stateOfTile.length; tile++) {
      for (let trait = 0; trait < count; trait++) {
        this.stateOfTile[tile] |= ((traits[tile] >> trait) & 1 ? YES : NO) << (shift + 2 * trait);
      }
    }
    this.watchers.push({ shift, mask: (1 << (2 * count)) - 1, changed });
    return { states: this.states, shift };
  }

  private tableFor(offset: number): Int32Array {
    const table = new Int32Array(((this.patternCount + 31) >> 5) << 10);
    for (let pattern = 0; pattern < this.patternCount; pattern++) {
      const state = this.stateOfTile[this.layout.tileOf(pattern, offset)];
      const [first, bit] = [(pattern >> 3) << 8, 1 << (pattern & 7)];
      for (let lower = first; lower < first + bit; lower++) table[lower + bit] = table[lower] | state;
    }
    return (this.tables[offset] = table);
  }

  /** The state of a place whose patterns are the set at `start`. */
  read(sets: Uint32Array, start: number, offset: number): number {
    const table = this.tables[offset] ?? this.tableFor(offset);
    let state = 0;
    for (let at = 0; at < table.length; at += 1024) {
      const word = sets[start++] | 0;
      if (word === 0) continue;
      state |= table[at + (word & 255)] | table[at + 256 + ((word >> 8) & 255)];
      state |= table[at + 512 + ((word >> 16) & 255)] | table[at + 768 + (word >>> 24)];
    }
    return state || ALL_NO;
  }

  update(place: number, after: number): void {
    const before = this.states[place];
    if (before === after) return;
    this.states[place] = after;
    const { watchers } = this;
    for (let at = 0; at < watchers.length; at++) {
      const { shift, mask, changed } = watchers[at];
      if (((before ^ after) >> shift) & mask) changed(place, (before >> shift) & mask, (after >> shift) & mask);
    }
  }
}
