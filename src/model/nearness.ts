// How the patterns of a model lie to each other by its rules.

import { volume } from "../topology/geometry.js";
import type { Model } from "./model.js";
import { allowedBeside } from "./rules.js";

/** The distance of a pattern from which no way leads to the others. */
export const FAR = 255;

/**
 * For each pattern, 0 if it is among `members`, and otherwise how far it is from them. Each cell that must lie between
 * counts for as many steps as there are sides, and each side on which it cannot meet a nearer pattern for one.
 */
export function distancesTo({ weights, rules }: Model, members: readonly number[]): Uint8Array {
  const distances = new Uint8Array(weights.length).fill(FAR);
  const sidesMet = new Uint8Array(weights.length);
  const lastMet = new Int32Array(weights.length).fill(-1);
  const spread = rules.map(({ starts }) => new Uint8Array(starts.length));
  for (const pattern of members) distances[pattern] = 0;
  for (let ring = members, base = rules.length + 1; ring.length > 0 && base < FAR; base += rules.length) {
    const next: number[] = [];
    rules.forEach((rule, side) => {
      for (const pattern of ring) {
        if (spread[side][rule.classOf[pattern]]) continue;
        spread[side][rule.classOf[pattern]] = 1;
        for (const other of allowedBeside(rule, pattern)) {
          if (distances[other] < FAR || lastMet[other] === side) continue;
          lastMet[other] = side;
          if (sidesMet[other]++ === 0) next.push(other);
        }
      }
    });
    for (const pattern of next) distances[pattern] = base - sidesMet[pattern];
    ring = next;
  }
  return distances;
}

/** As `distancesTo`, but between tiles. The blank one, which follows the model's, is FAR. */
export function tileDistancesTo(model: Model, tiles: Uint8Array): Uint8Array {
  const tileOf = (pattern: number): number => model.patterns[pattern * volume(model.window)];
  const members = [...model.weights.keys()].filter((pattern) => tiles[tileOf(pattern)]);
  const distances = new Uint8Array(tiles.length).fill(FAR);
  distancesTo(model, members).forEach((each, at) => (distances[tileOf(at)] = Math.min(distances[tileOf(at)], each)));
  return distances;
}

/** By the weights: the part of a map that has these tiles. */
export function usualShareOf({ weights, patterns, window }: Model, tiles: Uint8Array): number {
  const some = weights.reduce((sum, weight, pattern) => sum + weight * tiles[patterns[pattern * volume(window)]], 0);
  return some / weights.reduce((sum, weight) => sum + weight);
}

/** Those of some patterns that have others of them to go on with, on every side and without end. */
export function coreOf({ weights, rules }: Model, patterns: readonly number[]): readonly number[] {
  for (let core = patterns; ;) {
    const has = new Uint8Array(weights.length);
    for (const pattern of core) has[pattern] = 1;
    const goesOn = rules.map((): boolean[] => []);
    const left = core.filter((pattern) =>
      rules.every(
        (rule, side) =>
          (goesOn[side][rule.classOf[pattern]] ??= allowedBeside(rule, pattern).some((other) => has[other])),
      ),
    );
    if (left.length === core.length) return core;
    core = left;
  }
}

/** The patterns that have the same rules as this one. */
export const twinsOf = ({ weights, rules }: Model, pattern: number): number[] =>
  [...weights.keys()].filter((other) => rules.every(({ classOf }) => classOf[other] === classOf[pattern]));
