// What a path can do next depends on how it has come: some rules want a straight between two bends, and a bridge does
// not turn. A heading is the set of patterns that the last place of a path may have. They are numbered as they are met,
// and each step between them is worked out once.

import { allowedBeside } from "../../model/rules.js";
import type { Model } from "../../model/model.js";
import { remember } from "../../remember.js";
import { boxOfSize, isInside, volume } from "../../topology/geometry.js";
import { moved, pointOfIndex, type Space } from "../../topology/space.js";
import type { Joins } from "./joins.js";
import type { Flags } from "./scheme.js";

/** A heading fits a byte. Any beyond those stands for all patterns. */
export const HEADINGS = 256;
const ANY = 1;
const UNKNOWN = -1;
/** A path comes in and goes on. */
const USUAL_SIDES = 2;

/** A path runs through the middle of a window, which so shows where it has come from. */
function tileOfPattern({ patterns, window }: Model, pattern: number): number {
  const { width, height, depth } = window;
  return patterns[pattern * volume(window) + (width >> 1) + width * ((height >> 1) + height * (depth >> 1))];
}

/** On how many sides a pattern leads on. In a window, that is where it shows the network beside its middle. */
function sidesOf(model: Model, joins: Joins, pattern: number): number {
  const { window, patterns, topology } = model;
  if (model.kind !== "overlapping") return joins.sidesOf(pattern);
  return topology.steps[0].filter(([dx, dy, dz]) => {
    const [x, y, z] = [(window.width >> 1) + dx, (window.height >> 1) + dy, (window.depth >> 1) + dz];
    const tile = patterns[pattern * volume(window) + x + window.width * (y + window.height * z)];
    return isInside(boxOfSize(window), x, y, z) && joins.members[tile];
  }).length;
}

export class Headings {
  private readonly sets: (readonly number[])[] = [[]];
  private readonly numbers = new Map([["", 0]]);
  private readonly tables = new Map<Flags, Int32Array>();
  /** For each pattern: its sides that lead on, beyond those of the simplest path. */
  private readonly branches: readonly number[];

  constructor(
    private readonly model: Model,
    private readonly joins: Joins,
  ) {
    this.of(joins.members);
    const sides = Array.from(model.weights, (_, at) =>
      joins.plain[tileOfPattern(model, at)] ? sidesOf(model, joins, at) : 0,
    );
    const fewest = sides.reduce((least, each) => (each < USUAL_SIDES ? least : Math.min(least, each)), Infinity);
    this.branches = sides.map((each) => Math.max(0, each - fewest));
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

  /** Whether one of its windows, around a place, shows what is needed at each place that it covers. */
  suits(heading: number, space: Space, place: number, neededAt: (place: number) => Flags | undefined): boolean {
    const { window, patterns } = this.model;
    const { width, height, depth, wrap } = space;
    const { x, y, z = 0 } = pointOfIndex(space, place);
    const needs: (Flags | undefined)[] = [];
    for (let offset = 0; offset < volume(window); offset++) {
      const line = Math.floor(offset / window.width);
      const toX = moved(x + (offset % window.width) - (window.width >> 1), width, wrap.x);
      const toY = moved(y + (line % window.height) - (window.height >> 1), height, wrap.y);
      const toZ = moved(z + Math.floor(line / window.height) - (window.depth >> 1), depth, wrap.z);
      needs.push((toX | toY | toZ) < 0 ? undefined : neededAt(toX + width * (toY + height * toZ)));
    }
    return this.sets[heading].some((pattern) =>
      needs.every((tiles, offset) => !tiles || tiles[patterns[pattern * needs.length + offset]]),
    );
  }

  private step(heading: number, side: number, tiles: Flags): number {
    const { model, joins } = this;
    let fewest = Infinity;
    let found = new Set<number>();
    for (const pattern of this.sets[heading]) {
      const tile = tileOfPattern(model, pattern);
      const branches = this.branches[pattern];
      for (const next of branches > fewest ? [] : allowedBeside(model.rules[side], pattern)) {
        if (!tiles[tileOfPattern(model, next)] || !joins.link(tile, side, tileOfPattern(model, next))) continue;
        if (branches < fewest) [fewest, found] = [branches, new Set()];
        found.add(next);
      }
    }
    return found.size && this.numberOf([...found].sort((a, b) => a - b)) + HEADINGS * fewest;
  }
}
