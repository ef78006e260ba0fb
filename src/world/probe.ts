// A background can be a trap. Some admit little but themselves inside a pinned rim, and give a valid, blank world.
// Others admit only a part of the model, such as no road where roads cannot end, or are hard to meet.
// So each is tried before use.

import { fillOnce, Session } from "../search/attempt.js";
import { finish } from "../search/task.js";
import { firstPlan } from "../search/plans.js";
import type { Box } from "../topology/geometry.js";
import { BlockSolver, type Footing } from "./block.js";
import { driftBetween } from "./mix.js";
import { repeated } from "../search/patterns.js";
import type { Terms } from "./terms.js";

/** Even distances from 0,0, so that trials meet different parts of a background. */
const OFFSETS = [0, 10, 20];
/** A pattern that is rarer than this in free trials may be missing from others by chance. */
const LEAST_COUNT = 6;

/** Rules whose first block takes so few repairs for each decision are easy, and need no more blocks. */
const NO_STRAIN = 0.002;

/** What came of solving some narrow boxes twice each. They show more of what a rim does than a block would. */
export interface Trials {
  /** The share of the cells along their middles on which the two differed. */
  readonly variety: number;
  /** How often each pattern was used. */
  readonly counts: Uint32Array;
}

function trials(terms: Terms, blockSize: number, fill: (box: Box, seed: string) => Uint16Array | undefined): Trials {
  const { rim, waveDepth: depth } = terms;
  const margin = blockSize / 8;
  const [short, long] = [2 * margin + rim, blockSize - 2 * margin + rim];
  const boxes = OFFSETS.flatMap((offset) => [
    { x: offset, y: offset, z: 0, width: short, height: long, depth },
    { x: offset, y: offset, z: 0, width: long, height: short, depth },
  ]);
  const counts = new Uint32Array(terms.model.weights.length);
  let [differing, compared] = [0, 0];
  boxes.forEach((box, index) => {
    const [one, other] = [fill(box, `one ${index}`), fill(box, `other ${index}`)];
    if (!one || !other) return;
    for (const patterns of [one, other]) for (const pattern of patterns) counts[pattern]++;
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
    return finish(fillOnce(problem, firstPlan(problem, { order: "auto" }), new Session(seed)));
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

export interface Probe {
  /** From 0 to 1: how well the model keeps its look inside a pinned rim. Missing patterns weigh the most. */
  readonly look: number;
  /** From 0 to 1: how far the rim moves the shares of the tiles. */
  readonly drift: number;
}

export function probe(footing: Footing, terms: Terms, free: Trials): Probe {
  const solver = new BlockSolver(terms, footing);
  const { variety, counts } = trials(
    terms,
    footing.blockSize,
    (box, seed) => solver.solve(repeated(footing.background, box), new Session(seed)).patterns,
  );
  const covered = coverage(free, counts);
  return {
    look: covered * covered * Math.sqrt(variety > 0 ? Math.min(1, variety / free.variety) : 0),
    drift: driftBetween(terms.model, counts, free.counts),
  };
}

/** The repairs for each decision that it takes to meet a pinned rim, in so many blocks at various offsets. */
export function strainOver(footing: Footing, terms: Terms, blocks: number): number {
  const { background, blockSize } = footing;
  const session = new Session("sizes");
  const solver = new BlockSolver(terms, footing);
  const side = blockSize + terms.rim;
  for (let block = 0; block < blocks; block++) {
    const [x, y] = [10 * block, 10 * block + 2 * Math.floor(block / 3)];
    const box = { x, y, z: 0, width: side, height: side, depth: terms.waveDepth };
    solver.solve(repeated(background, box), session);
    if (block === 0 && session.stats.repairs < NO_STRAIN * session.stats.decisions) break;
  }
  return session.stats.repairs / Math.max(1, session.stats.decisions);
}
