// Meeting a pinned rim is hard for some rule sets, and gets steeply harder with a block's size. A block is too short
// a search to learn that by itself, so a world finds out once how its blocks are best solved.

import { Session } from "../solver/attempt.js";
import type { PeriodicFill } from "../solver/periodic.js";
import { BlockSolver } from "./block.js";
import { repeated } from "./patch.js";
import type { Terms } from "./terms.js";

export interface Method {
  readonly blockSize: number;
  /** The search's window, if it is not the usual one. */
  readonly window?: number;
}

export const USUAL_BLOCK_SIZE = 64;

const ALTERNATIVES: readonly Method[] = [
  { blockSize: USUAL_BLOCK_SIZE, window: 16 },
  { blockSize: USUAL_BLOCK_SIZE / 2 },
  { blockSize: USUAL_BLOCK_SIZE / 2, window: 1 },
];
const DECISIONS_PER_REPAIR = 50;
/** The share of the effort that may go into repairs before alternatives are tried. */
const CALM = 0.15;
/** The usual method keeps the model's look best, so another must take less than this share of its effort. */
const WORTHWHILE = 0.85;
const TRIAL_BLOCKS = 5;

/** In decisions, to solve the area of so many usual blocks. */
function effort(
  background: PeriodicFill,
  terms: Terms,
  method: Method,
  blocks: number,
): { all: number; repairs: number } {
  const session = new Session("effort");
  const solver = new BlockSolver(terms, method.window);
  const side = method.blockSize + terms.rim;
  const across = USUAL_BLOCK_SIZE / method.blockSize;
  for (let block = 0; block < blocks * across * across; block++) {
    const box = { x: 6 * block, y: 10 * block, z: 0, width: side, height: side, depth: terms.waveDepth };
    solver.search(repeated(background, box), session);
  }
  const repairs = session.stats.repairs * DECISIONS_PER_REPAIR;
  return { all: session.stats.decisions + repairs, repairs };
}

/** The methods with these block sizes that are worth a try, in that order. */
export function rankMethods(background: PeriodicFill, terms: Terms, sizes: readonly number[]): Method[] {
  if (!sizes.includes(USUAL_BLOCK_SIZE)) return sizes.map((blockSize) => ({ blockSize }));
  const usual = { blockSize: USUAL_BLOCK_SIZE };
  const plain = sizes.filter((size) => size >= USUAL_BLOCK_SIZE).map((blockSize) => ({ blockSize }));
  const glance = effort(background, terms, usual, 2);
  if (glance.repairs <= CALM * glance.all) return plain;
  const limit = WORTHWHILE * effort(background, terms, usual, TRIAL_BLOCKS).all;
  const cheaper = ALTERNATIVES.filter(({ blockSize }) => sizes.includes(blockSize))
    .map((method) => ({ method, cost: effort(background, terms, method, TRIAL_BLOCKS).all }))
    .filter(({ cost }) => cost < limit)
    .sort((a, b) => a.cost - b.cost);
  return [...cheaper.map(({ method }) => method), usual];
}
