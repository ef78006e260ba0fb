// Context-sensitive weights, after Bateni, Karth and Smith, "Better Resemblance without Bigger Patterns" (2023).
// A pattern weighs as much as it occurs in the samples beside the neighbours that are already decided. Where no
// pattern occurs beside them all, the plain weights stand.
//
// Taking cells by entropy lets a rare pattern spread unchecked from where it first falls. So, beyond the paper, the
// draw also leans against patterns that have lately been more common among the neighbours than in the samples.

import type { Scope } from "../../constraints/constraint.js";
import { onlyPatternAt, wordsPerSet } from "../../kernel/pattern-set.js";
import type { Model } from "../../model/model.js";
import { remember } from "../../remember.js";
import { boxOfSize, eachLine, modulo, type Size } from "../../topology/geometry.js";
import { eachNeighbour } from "../../topology/space.js";
import type { Band } from "../../search/problem.js";

/** Counts of sightings start from this, so that a few do not sway the draw, and are halved when they total this. */
const PRIOR = 200;
const MEMORY = 16_384;

/** Keys are hashes. A rare collision shifts a weight, the same way every time. */
const mix = (hash: number, value: number): number => {
  const mixed = Math.imul(hash ^ (value + 1), 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
};
const keyOf = (context: number, pattern: number): number => mix(context, pattern) >> 1;

/** For each set of decided sides, the share of each pattern's occurrences that have each context. */
class Contexts {
  /** Each distinct neighbourhood of the samples: the pattern on each side or -1, then its own, then a count. */
  private readonly seen = new Map<number, number[]>();
  private readonly totals: Float64Array;
  private readonly tables: Map<number, number>[] = [];

  constructor({ contexts, topology, weights }: Model) {
    this.totals = new Float64Array(weights.length);
    const around = topology.sides.map(() => -1);
    for (const grid of contexts!) {
      const { cells, periodic, width, height } = grid;
      const space = { ...grid, topology, wrap: { x: periodic, y: periodic, z: periodic } };
      eachLine(boxOfSize(grid), (y, z) => {
        for (let x = 0; x < width; x++) {
          const pattern = cells[x + width * (y + height * z)];
          if (pattern < 0) continue;
          around.fill(-1);
          eachNeighbour(space, x, y, z, (place, side) => (around[side] = cells[place]));
          const key = keyOf(around.reduce(mix, 1), pattern);
          if (!this.seen.has(key)) this.seen.set(key, [...around, pattern, 0]);
          this.seen.get(key)![around.length + 1]++;
          this.totals[pattern]++;
        }
      });
    }
  }

  tableFor(decided: number): Map<number, number> {
    if (this.tables[decided]) return this.tables[decided];
    const table = new Map<number, number>();
    for (const entry of this.seen.values()) {
      const [pattern, count] = entry.slice(-2);
      const key = keyOf(entry.filter((_, side) => (decided >> side) & 1).reduce(mix, 1), pattern);
      table.set(key, (table.get(key) ?? 0) + count / this.totals[pattern]);
    }
    return (this.tables[decided] = table);
  }
}

const known = new WeakMap<Model, Contexts>();

/** Balancing would undo a bias. */
export function weighByContext(band: Band, { model, space }: Scope, size: Size, balances: boolean): void {
  const { kernel, span } = band;
  const { wrap } = space;
  const contexts = remember(known, model, () => new Contexts(model));
  const words = wordsPerSet(model.weights.length);
  const wrapsRows = wrap.y && span.height === size.height;
  const weighed = new Float64Array(model.weights.length);
  const totalWeight = model.weights.reduce((sum, weight) => sum + weight, 0) || 1;
  const seen = new Float64Array(model.weights.length);
  let seenTotal = 0;
  kernel.guides.weighWith((cell, options, shares, count) => {
    const { x, y, z } = band.placeOf(cell);
    const steps = model.topology.steps[y & 1];
    let decided = 0;
    let context = 1;
    for (let side = 0; side < steps.length; side++) {
      const step = steps[side];
      const toX = wrap.x ? modulo(x + step[0], size.width) : x + step[0];
      const toY = wrapsRows ? modulo(y + step[1], size.height) : y + step[1];
      const toZ = wrap.z ? modulo(z + step[2], size.depth) : z + step[2];
      // Past the last column lie cells without patterns.
      if ((toX | toZ) < 0 || toY < span.y || toY >= span.y + span.height || toZ >= size.depth) continue;
      const pattern = onlyPatternAt(kernel.sets(), band.cellAt(toX, toY, toZ) * kernel.setStride, words);
      if (pattern < 0) continue;
      seen[pattern]++;
      seenTotal++;
      decided |= 1 << side;
      context = mix(context, pattern);
    }
    const table = contexts.tableFor(decided);
    let total = 0;
    for (let at = 0; at < count; at++)
      total += weighed[at] = shares[at] * (table.get(keyOf(context, options[at])) ?? 0);
    if (total > 0) for (let at = 0; at < count; at++) shares[at] = weighed[at];
    for (let at = 0; at < count && balances; at++) {
      const lack = ((model.weights[options[at]] / totalWeight) * seenTotal + PRIOR) / (seen[options[at]] + PRIOR);
      shares[at] *= lack * lack * lack * lack;
    }
    if (seenTotal < MEMORY) return;
    seenTotal /= 2;
    for (let pattern = 0; pattern < seen.length; pattern++) seen[pattern] /= 2;
  });
}
