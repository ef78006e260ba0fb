// A background can be a trap: some admit nothing but themselves inside a pinned rim, and give a valid, blank world.
// So each is tried before use.

import { finish, Session } from "../solver/attempt.js";
import { fillOnce, type PeriodicFill } from "../solver/periodic.js";
import { boxOfSize, type Box } from "../topology/geometry.js";
import { BlockSolver, planFor } from "./block.js";
import { marginOf } from "./layers.js";
import { repeated } from "./patch.js";
import type { Terms } from "./terms.js";

const TRIALS = 3;

/** Solves seams a few times over, and gives the share of the cells along their middles on which two trials differ. */
function variety(terms: Terms, blockSize: number, fill: (box: Box, seed: string) => Uint16Array | undefined): number {
  const { rim, waveDepth: depth } = terms;
  const margin = marginOf(blockSize);
  const [short, long] = [2 * margin + rim, blockSize - 2 * margin + rim];
  let [differing, compared] = [0, 0];
  for (const [width, height] of [
    [short, long],
    [long, short],
  ]) {
    const box = boxOfSize({ width, height, depth });
    const trials = Array.from({ length: TRIALS }, (_, trial) => fill(box, `probe ${trial}`));
    trials.forEach((one, trial) => {
      const other = trials[(trial + 1) % TRIALS];
      for (let line = (margin - 1) * depth; line < (height - margin + 1) * depth; line++) {
        for (let cell = line * width + margin - 1; cell <= (line + 1) * width - margin; cell++, compared++) {
          if (one && other && one[cell] !== other[cell]) differing++;
        }
      }
    });
  }
  return differing / compared;
}

/** How much the model varies when nothing is pinned. */
export function freeVariety(terms: Terms, blockSize: number): number {
  return variety(terms, blockSize, (box, seed) => {
    const problem = terms.block(box);
    return finish(fillOnce(problem, planFor(problem), new Session(seed)));
  });
}

/** How much the rims of faces will vary over a background. */
export function varietyOver(background: PeriodicFill, terms: Terms, blockSize: number): number {
  const solver = new BlockSolver(terms);
  return variety(terms, blockSize, (box, seed) => solver.solve(repeated(background, box), seed).patterns);
}
