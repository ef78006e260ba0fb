import { badInput, show, tooLarge } from "../arguments.js";
import type { Topology } from "../topology/topology.js";
import type { SideRules } from "./model.js";
import { groupByKey, rowOf, SequenceTable, type Rows } from "./sequences.js";

/** The most entries that the neighbour lists of one side may hold, counting equal lists once. */
const MAX_RULES = 2 ** 26;

/** The patterns that may lie on one side of a pattern, in rising order. */
export const allowedBeside = ({ classOf, starts, allowed }: SideRules, pattern: number): Uint16Array =>
  allowed.subarray(starts[classOf[pattern]], starts[classOf[pattern] + 1]);

export function allows({ classOf, starts, allowed }: SideRules, pattern: number, neighbour: number): boolean {
  let low = starts[classOf[pattern]];
  let high = starts[classOf[pattern] + 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (allowed[middle] === neighbour) return true;
    if (allowed[middle] < neighbour) low = middle + 1;
    else high = middle;
  }
  return false;
}

/** Whether a pattern may lie beside itself on every side, and so can cover an area alone. */
export const fillsAlone = (rules: readonly SideRules[], pattern: number): boolean =>
  rules.every((side) => allows(side, pattern, pattern));

/** Pairs of neighbouring tiles, in any order and with any repeats. */
export class Pairs {
  private readonly from: number[][];
  private readonly to: number[][];

  constructor(
    readonly topology: Topology,
    readonly tileCount: number,
  ) {
    this.from = topology.sides.map(() => []);
    this.to = topology.sides.map(() => []);
  }

  /** Notes b on that side of a, and so a on the opposite side of b. */
  add(a: number, b: number, side: number): void {
    const facing = this.topology.opposite[side];
    this.from[side].push(a);
    this.to[side].push(b);
    this.from[facing].push(b);
    this.to[facing].push(a);
  }

  /** For each tile, its neighbours on a side: each once, in rising order. */
  rows(side: number): Rows {
    const { tileCount } = this;
    const rows = groupByKey(tileCount, this.from[side], this.to[side]);
    const byNeighbour = groupByKey(tileCount, this.to[side], this.from[side]);
    const { starts, values } = rows;
    // Dealing the neighbours out in rising order sorts every row, and brings repeats together.
    const ends = starts.slice();
    for (let b = 0; b < tileCount; b++) {
      for (let i = byNeighbour.starts[b]; i < byNeighbour.starts[b + 1]; i++) {
        const a = byNeighbour.values[i];
        if (ends[a] === starts[a] || values[ends[a] - 1] !== b) values[ends[a]++] = b;
      }
    }
    let size = 0;
    for (let a = 0; a < tileCount; a++) {
      values.copyWithin(size, starts[a], ends[a]);
      const length = ends[a] - starts[a];
      starts[a] = size;
      size += length;
    }
    starts[tileCount] = size;
    return rows;
  }
}

/**
 * Sorts tiles into classes by their neighbours on one side, which `neighboursOf` gives in rising order.
 * Tiles for which it returns the very same array cost nothing after the first.
 */
export function classify(tileCount: number, neighboursOf: (tile: number) => Uint16Array): SideRules {
  const classOf = new Uint16Array(tileCount);
  const lists = new SequenceTable(tileCount);
  const inOrder = new Int32Array(tileCount).map((_, i) => i);
  const seen = new WeakMap<Uint16Array, number>();
  for (let tile = 0; tile < tileCount; tile++) {
    const neighbours = neighboursOf(tile);
    classOf[tile] = seen.get(neighbours) ?? lists.gather(neighbours, 0, inOrder, neighbours.length);
    seen.set(neighbours, classOf[tile]);
    if (lists.size > MAX_RULES)
      tooLarge(`the tiles have more than ${MAX_RULES} distinct rules on one side; use fewer tiles`);
  }
  const { starts, values } = lists.toRows();
  return { classOf, starts, allowed: values };
}

export const rulesOfPairs = (pairs: Pairs): SideRules[] =>
  pairs.topology.sides.map((_, side) => {
    const rows = pairs.rows(side);
    return classify(pairs.tileCount, (tile) => rowOf(rows, tile));
  });

/** The fields of a model in which pattern p is tile p. */
export function singleTilePatterns(tileCount: number): {
  window: { width: 1; height: 1; depth: 1 };
  patterns: Uint16Array;
} {
  return { window: { width: 1, height: 1, depth: 1 }, patterns: new Uint16Array(tileCount).map((_, tile) => tile) };
}

export function checkWeight(value: unknown, tileName: string): number {
  if (Number.isFinite(value) && (value as number) >= 0) return value as number;
  return badInput(`the weight of tile "${tileName}" must be a finite number of at least 0, not ${show(value)}`);
}
