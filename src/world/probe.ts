// A background can be a trap. Some admit little but themselves inside a pinned rim, and give a valid, blank world.
// So each is tried before use.

import { fillOnce, Session } from "../search/attempt.js";
import { finish } from "../search/task.js";
import { firstPlan } from "../search/plans.js";
import type { Box } from "../topology/geometry.js";
import { BlockSolver } from "./block.js";
import { marginOf } from "./layers.js";
import { USUAL_BLOCK_SIZE } from "./options.js";
import { repeated, type Tiling } from "../search/patterns.js";
import type { Terms } from "./terms.js";

/** Even distances from 0,0, so that seams meet different parts of a background. */
const OFFSETS = [0, 10, 20];
/** Above this, repairs take a third of the time or more. */
const MOST_REPAIRS_PER_DECISION = 0.01;

/** Solves some seams twice each. Returns the share of the cells along their middles on which the two differ. */
function variety(terms: Terms, blockSize: number, fill: (box: Box, seed: string) => Uint16Array | undefined): number {
  const { rim, waveDepth: depth } = terms;
  const margin = marginOf(blockSize);
  const [short, long] = [2 * margin + rim, blockSize - 2 * margin + rim];
  const boxes = OFFSETS.flatMap((offset) => [
    { x: offset, y: offset, z: 0, width: short, height: long, depth },
    { x: offset, y: offset, z: 0, width: long, height: short, depth },
  ]);
  let [differing, compared] = [0, 0];
  boxes.forEach((box, index) => {
    const [one, other] = [fill(box, `one ${index}`), fill(box, `other ${index}`)];
    if (!one || !other) return;
    for (let line = (margin - 1) * depth; line < (box.height - margin + 1) * depth; line++) {
      for (let cell = line * box.width + margin - 1; cell <= (line + 1) * box.width - margin; cell++, compared++) {
        if (one[cell] !== other[cell]) differing++;
      }
    }
  });
  return compared && differing / compared;
}

/** How varied the model is when nothing is pinned. */
export function freeVariety(terms: Terms, blockSize: number): number {
  return variety(terms, blockSize, (box, seed) => {
    const problem = terms.block(box);
    return finish(fillOnce(problem, firstPlan(problem, { order: "auto" }), new Session(seed)));
  });
}

/** How varied it is inside a rim that is pinned to a background. */
export function varietyOver(background: Tiling, terms: Terms, blockSize: number): number {
  const solver = new BlockSolver(terms);
  return variety(terms, blockSize, (box, seed) => solver.solve(repeated(background, box), new Session(seed)).patterns);
}

/** Meeting a pinned rim is hard for some rule sets, and gets steeply harder with a block's size. Those get small blocks. */
export function suitableSizes(background: Tiling, terms: Terms, sizes: readonly number[]): readonly number[] {
  if (sizes.length === 1 || sizes[0] >= USUAL_BLOCK_SIZE) return sizes;
  const session = new Session("sizes");
  const solver = new BlockSolver(terms);
  const side = USUAL_BLOCK_SIZE + terms.rim;
  for (const offset of OFFSETS) {
    solver.solve(
      repeated(background, { x: offset, y: offset, z: 0, width: side, height: side, depth: terms.waveDepth }),
      session,
    );
  }
  const { repairs, decisions } = session.stats;
  return repairs > MOST_REPAIRS_PER_DECISION * decisions ? sizes.slice(0, 1) : sizes.slice(1);
}
