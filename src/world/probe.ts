// A background can be a trap. Some admit little but themselves inside a pinned rim, and give a valid, blank world.
// Others admit only a part of the model, such as no road where roads cannot end, or are hard to meet.
// So each is tried before use.

import type { Model } from "../model/model.js";
import { Session } from "../search/attempt.js";
import { repeated, type Tiling } from "../search/patterns.js";
import { volume, type Box } from "../topology/geometry.js";
import { BlockSolver, fill, type Footing } from "./block.js";
import { USUAL_BLOCK_SIZE } from "./options.js";
import type { Terms } from "./terms.js";

/** Even distances from 0,0, so that trials meet different parts of a background. */
const OFFSETS = [0, 10, 20];
/** A pattern with a smaller share than this of the free trials, about six cells, may be missing from others by chance. */
const LEAST_SHARE = 0.00055;
/** Rules that take so few repairs for each decision are easy, and need no more blocks. */
const NO_STRAIN = 0.002;

/** The share that each pattern has of some grids. */
export function mixOf({ weights }: Model, grids: readonly Uint16Array[]): Float64Array {
  const counts = new Float64Array(weights.length);
  for (const grid of grids) for (const pattern of grid) counts[pattern]++;
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.map((count) => count / (total || 1));
}

/** What came of solving some narrow boxes twice each. They show more of what a rim does than a block would. */
export interface Trials {
  /** The share of the cells along their middles on which the two differed. */
  readonly variety: number;
  readonly mix: Float64Array;
}

function trials(terms: Terms, blockSize: number, solve: (box: Box, seed: string) => Uint16Array | undefined): Trials {
  const { rim, waveDepth: depth } = terms;
  const margin = blockSize / 8;
  const [short, long] = [2 * margin + rim, blockSize - 2 * margin + rim];
  const boxes = OFFSETS.flatMap((offset) => [
    terms.whole({ x: offset, y: offset, z: 0, width: short, height: long, depth }),
    terms.whole({ x: offset, y: offset, z: 0, width: long, height: short, depth }),
  ]);
  const skippedRows = terms.isStrip ? 0 : margin - 1;
  let [differing, compared] = [0, 0];
  const grids = boxes.flatMap((box, index) => {
    const [one, other] = [solve(box, `one ${index}`), solve(box, `other ${index}`)];
    if (!one || !other) return [];
    for (let line = skippedRows * depth; line < (box.height - skippedRows) * depth; line++) {
      for (let cell = line * box.width + margin - 1; cell <= (line + 1) * box.width - margin; cell++, compared++) {
        if (one[cell] !== other[cell]) differing++;
      }
    }
    return [one, other];
  });
  return { variety: compared && differing / compared, mix: mixOf(terms.model, grids) };
}

/** How the model behaves when nothing is pinned. */
export const freeTrials = (terms: Terms): Trials =>
  trials(terms, USUAL_BLOCK_SIZE * Math.ceil(terms.rim / 4), (box, seed) => fill(terms.block(box), seed));

/**
 * Both from 0 to 1: how well the model keeps its `look` inside a pinned rim, in which missing patterns weigh the most,
 * and the `drift` that the rim gives to the shares of the tiles.
 */
export function probe(footing: Footing, terms: Terms, free: Trials): { look: number; drift: number } {
  const { tiles, patterns, window } = terms.model;
  const solver = new BlockSolver(terms, footing);
  const inRim = (box: Box, seed: string): Uint16Array =>
    solver.solve({ ...repeated(footing.background, box), kept: [] }, new Session(seed)).patterns;
  const { variety, mix } = trials(terms, footing.blockSize, inRim);
  const missing = free.mix.reduce((sum, share, at) => sum + (share >= LEAST_SHARE && !mix[at] ? share : 0), 0);
  const gaps = new Float64Array(tiles.length);
  mix.forEach((share, pattern) => (gaps[patterns[pattern * volume(window)]] += share - free.mix[pattern]));
  return {
    look: (1 - missing) * (1 - missing) * Math.sqrt(variety > 0 ? Math.min(1, variety / free.variety) : 0),
    drift: gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / 2,
  };
}

/** The repairs for each decision that it takes to meet the pinned rim of a usual block. */
export function strainOver(background: Tiling, terms: Terms): number {
  const session = new Session("sizes");
  const solver = new BlockSolver(terms, { background, blockSize: USUAL_BLOCK_SIZE });
  const side = USUAL_BLOCK_SIZE + terms.rim;
  for (const offset of OFFSETS) {
    const box = { x: offset, y: offset, z: 0, width: side, height: side, depth: terms.waveDepth };
    solver.solve({ ...repeated(background, box), kept: [] }, session);
    if (session.stats.repairs < NO_STRAIN * session.stats.decisions) break;
  }
  return session.stats.repairs / Math.max(1, session.stats.decisions);
}
