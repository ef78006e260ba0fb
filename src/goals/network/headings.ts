// What a path can do next depends on how it has come: some rules want a straight between two bends, and a bridge does
// not turn. A heading is the set of patterns that the last place of a path may have. They are numbered as they are met,
// and each step between them is worked out once.

import { allowedBeside } from "../../model/rules.js";
import type { Model } from "../../model/model.js";
import { remember } from "../../remember.js";
import { tileOfPattern, type Joins } from "./joins.js";
import type { Flags } from "./scheme.js";

/** A heading fits a byte. Any beyond those stands for all patterns. */
export const HEADINGS = 256;
const ANY = 1;
const UNKNOWN = -1;
/** A path comes in and goes on. */
const USUAL_SIDES = 2;

export class Headings {
  private readonly sets: (readonly number[])[] = [[]];
  private readonly numbers = new Map([["", 0]]);
  private readonly tables = new Map<Flags, Int32Array>();
  private readonly fewestSides: number;

  constructor(
    private readonly model: Model,
    private readonly joins: Joins,
  ) {
    this.of(joins.members);
    const sides = [...joins.plain.keys()].filter((tile) => joins.plain[tile]).map((tile) => joins.sidesOf(tile));
    this.fewestSides = sides.reduce((least, each) => (each < USUAL_SIDES ? least : Math.min(least, each)), Infinity);
  }

  private numberOf(patterns: readonly number[]): number {
    const { sets } = this;
    return remember(this.numbers, patterns.join(), () => (sets.length < HEADINGS ? sets.push(patterns) - 1 : ANY));
  }

  /** At the start of a path. */
  of(tiles: Flags): number {
    return this.numberOf([...this.model.weights.keys()].filter((at) => tiles[tileOfPattern(this.model, at)]));
  }

  /** Gives the heading after a step onto one of these tiles, or 0. HEADINGS is added for each branch that it leaves over. */
  stepper(tiles: Flags): (heading: number, side: number) => number {
    const table = remember(this.tables, tiles, () => new Int32Array(HEADINGS * this.model.rules.length).fill(UNKNOWN));
    return (heading, side) => {
      const at = heading + HEADINGS * side;
      return table[at] === UNKNOWN ? (table[at] = this.step(heading, side, tiles)) : table[at];
    };
  }

  private step(heading: number, side: number, tiles: Flags): number {
    const { model, joins } = this;
    let fewest = Infinity;
    let found = new Set<number>();
    for (const pattern of this.sets[heading]) {
      const tile = tileOfPattern(model, pattern);
      const branches = joins.plain[tile] ? Math.max(0, joins.sidesOf(tile) - this.fewestSides) : 0;
      for (const next of branches > fewest ? [] : allowedBeside(model.rules[side], pattern)) {
        if (!tiles[tileOfPattern(model, next)] || !joins.link(tile, side, tileOfPattern(model, next))) continue;
        if (branches < fewest) [fewest, found] = [branches, new Set()];
        found.add(next);
      }
    }
    return found.size && this.numberOf([...found].sort((a, b) => a - b)) + HEADINGS * fewest;
  }
}
