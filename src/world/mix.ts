// Inside a small rim, lines have to end sooner than they would in a single solve, so a world of small blocks has another
// mix of tiles. Its weights are fitted to make up for that.

import type { Model } from "../model/model.js";
import { fillOnce, Session } from "../search/attempt.js";
import { firstPlan } from "../search/plans.js";
import { finish } from "../search/task.js";
import { boxOfSize, volume } from "../topology/geometry.js";
import type { Footing } from "./block.js";
import { Layers } from "./layers.js";
import type { Terms } from "./terms.js";

/** The cells of the single solve that is imitated, and of the piece of world on which each set of weights is tried. */
const SOLVE_CELLS = 256 * 256;
const TRIAL_CELLS = 96 * 96;
const ROUNDS = 7;
/** Pieces of this size differ by about so much by chance. */
const NEAR_ENOUGH = 0.05;
/** Added to both shares of a pattern, so that chance does not move the weight of a rare one. */
const RARE = 0.002;

function sharesOf(counts: ArrayLike<number>): Float64Array {
  const all = Float64Array.from(counts);
  const total = all.reduce((sum, count) => sum + count, 0);
  return all.map((count) => count / (total || 1));
}

/** From 0 to 1: how far apart the shares of the tiles are, given two counts of each pattern. */
export function driftBetween(
  { tiles, patterns, window }: Model,
  one: ArrayLike<number>,
  other: ArrayLike<number>,
): number {
  const gaps = new Float64Array(tiles.length);
  const others = sharesOf(other);
  sharesOf(one).forEach((share, pattern) => (gaps[patterns[pattern * volume(window)]] += share - others[pattern]));
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / 2;
}

function mixOf({ weights }: Model, grids: readonly Uint16Array[]): Float64Array {
  const counts = new Uint32Array(weights.length);
  for (const grid of grids) for (const pattern of grid) counts[pattern]++;
  return sharesOf(counts);
}

function mixOfWorld(footing: Footing, terms: Terms, seed: string): Float64Array {
  const { blockSize } = footing;
  const layers = new Layers(terms, footing, seed);
  const across = Math.ceil(Math.sqrt(TRIAL_CELLS / terms.waveDepth) / blockSize);
  const face = (_: unknown, index: number): Uint16Array =>
    layers.face((index % across) * blockSize, Math.floor(index / across) * blockSize).patterns;
  return mixOf(terms.model, Array.from({ length: across * across }, face));
}

/** For uniform terms. Each round scales every weight by how far its pattern fell short, and the best round is taken. */
export function withFittedWeights(footing: Footing, terms: Terms): Footing {
  const { model, waveDepth: depth } = terms;
  const side = Math.ceil(Math.sqrt(SOLVE_CELLS / depth));
  const problem = terms.block(boxOfSize({ width: side, height: side, depth }));
  const single = finish(fillOnce(problem, firstPlan(problem, { order: "auto" }), new Session("mix")));
  if (!single) return footing;
  const wanted = mixOf(model, [single.subarray(single.length >> 1)]);
  let best = { footing, drift: Infinity };
  for (let round = 0, tried = footing; round < ROUNDS && best.drift > NEAR_ENOUGH; round++) {
    const found = mixOfWorld(tried, terms, `mix ${round}`);
    const drift = driftBetween(model, wanted, found);
    if (drift < best.drift) best = { footing: tried, drift };
    const scaled = (weight: number, pattern: number): number =>
      (weight * (wanted[pattern] + RARE)) / (found[pattern] + RARE);
    tried = { ...footing, fitted: { ...model, weights: (tried.fitted ?? model).weights.map(scaled) } };
  }
  return best.footing;
}
