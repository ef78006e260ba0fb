// A background can be a trap. Some admit nothing but themselves inside a pinned rim, and give a valid, blank world.
// Others admit only a part of the model, such as no road where roads cannot end. So each is tried before use.

import { Session } from "../solver/attempt.js";
import { finish } from "../solver/task.js";
import { fillOnce, type PeriodicFill } from "../solver/periodic.js";
import type { Box } from "../topology/geometry.js";
import { BlockSolver, planFor } from "./block.js";
import { marginOf } from "./layers.js";
import type { Method } from "./methods.js";
import { repeated } from "./patch.js";
import type { Terms } from "./terms.js";

/** Even distances from 0,0, so that seams meet different parts of a background. */
const OFFSETS = [0, 10, 20];
/** A pattern that is rarer than this in free trials may be missing from others by chance. */
const LEAST_COUNT = 6;

/** What came of solving some seams twice each. */
export interface Trials {
  /** The share of the cells along their middles on which the two differed. */
  readonly variety: number;
  /** How often each pattern was used. */
  readonly counts: Uint32Array;
}

function trials(terms: Terms, blockSize: number, fill: (box: Box, seed: string) => Uint16Array | undefined): Trials {
  const { rim, waveDepth: depth, model } = terms;
  const margin = marginOf(blockSize);
  const [short, long] = [2 * margin + rim, blockSize - 2 * margin + rim];
  const boxes = OFFSETS.flatMap((offset) => [
    { x: offset, y: offset, z: 0, width: short, height: long, depth },
    { x: offset, y: offset, z: 0, width: long, height: short, depth },
  ]);
  const counts = new Uint32Array(model.weights.length);
  let [differing, compared] = [0, 0];
  boxes.forEach((box, index) => {
    const [one, other] = [fill(box, `one ${index}`), fill(box, `other ${index}`)];
    if (!one || !other) return;
    for (let cell = 0; cell < one.length; cell++) {
      counts[one[cell]]++;
      counts[other[cell]]++;
    }
    for (let line = (margin - 1) * depth; line < (box.height - margin + 1) * depth; line++) {
      for (let cell = line * box.width + margin - 1; cell <= (line + 1) * box.width - margin; cell++, compared++) {
        if (one[cell] !== other[cell]) differing++;
      }
    }
  });
  return { variety: compared && differing / compared, counts };
}

/** How the model behaves when nothing is pinned. */
export function freeTrials(terms: Terms, blockSize: number): Trials {
  return trials(terms, blockSize, (box, seed) => {
    const problem = terms.block(box);
    return finish(fillOnce(problem, planFor(problem), new Session(seed)));
  });
}

/** The share of free trials that is made of patterns that occur in other ones. */
function coverage(free: Trials, counts: Uint32Array): number {
  let [covered, all] = [0, 0];
  free.counts.forEach((count, pattern) => {
    if (count < LEAST_COUNT) return;
    all += count;
    if (counts[pattern] > 0) covered += count;
  });
  return all > 0 ? covered / all : 1;
}

/** From 0 to 1: how well a world over this background keeps the model's look. Missing patterns weigh the most. */
export function faithfulness(
  background: PeriodicFill,
  terms: Terms,
  { blockSize, window }: Method,
  free: Trials,
): number {
  const solver = new BlockSolver(terms, window);
  const { variety, counts } = trials(
    terms,
    blockSize,
    (box, seed) => solver.solve(repeated(background, box), seed).patterns,
  );
  const covered = coverage(free, counts);
  return covered * covered * Math.sqrt(variety > 0 ? Math.min(1, variety / free.variety) : 0);
}

/** Changes for each 100 cells along the dullest row or column. A line with none runs on for ever, and would show in the world. */
export function liveliness({ width, height, patterns }: PeriodicFill): number {
  const inRow = new Uint32Array(height);
  const inColumn = new Uint32Array(width);
  const rowCells = patterns.length / height;
  patterns.forEach((pattern, cell) => {
    const x = cell % width;
    if (pattern !== patterns[cell - x + ((x + 1) % width)]) inRow[Math.floor(cell / rowCells)]++;
    if (pattern !== patterns[(cell + rowCells) % patterns.length]) inColumn[x]++;
  });
  return Math.min(
    ...inRow.map((changes) => (100 * changes) / width),
    ...inColumn.map((changes) => (100 * changes) / height),
  );
}
