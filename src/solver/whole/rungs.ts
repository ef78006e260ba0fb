// The models on which the maps of a learned one are solved.

import { patternSet, type PatternSet } from "../../kernel/pattern-set.js";
import { windowsAlong } from "../../model/lessons/frame.js";
import { UNPAINTED } from "../../model/learned/palette.js";
import { FRAME_SIDES, type FrameSide, type OneOff } from "../../model/lessons/data.js";
import { flagsOf } from "../../model/lessons/sample-facts.js";
import { withWindows } from "../../model/lessons/strictness.js";
import type { Model } from "../../model/model.js";
import { remember } from "../../remember.js";
import { volume } from "../../topology/geometry.js";

/** No draw gives these tiles, since the examples have holes in their place. They can still be asked for. */
function withoutDrawing(model: Model, tiles: Uint8Array): Model {
  const size = volume(model.window);
  const weights = model.weights.map((weight, pattern) =>
    model.patterns.subarray(pattern * size, (pattern + 1) * size).some((tile) => tiles[tile]) ? 0 : weight,
  );
  if (!weights.some((weight) => weight > 0)) return model;
  const grids = model.examples!.grids.map((grid) => ({
    ...grid,
    cells: grid.cells.map((pattern) => (weights[pattern] === 0 && model.weights[pattern] > 0 ? UNPAINTED : pattern)),
  }));
  return { ...model, weights, examples: { ...model.examples!, grids } };
}

export interface Rung {
  readonly model: Model;
  /** For each side of the frame, the patterns that may lie along it. */
  readonly rims: readonly (readonly [FrameSide, PatternSet])[];
}

function makeRung(learned: Model, side: number, oneOffs: readonly number[]): Rung | undefined {
  const strict = side > 1 ? withWindows(learned, side) : learned;
  if (!strict) return undefined;
  const { frame } = learned.examples!.lessons!;
  const rims = FRAME_SIDES.filter((each) => frame[each]).map((each) => {
    const flags = side > 1 ? windowsAlong(strict, each) : flagsOf(frame[each]!.tiles, learned);
    return [each, patternSet(strict.weights.length, (pattern) => flags[pattern])] as const;
  });
  return { model: oneOffs.length > 0 ? withoutDrawing(strict, flagsOf(oneOffs, learned)) : strict, rims };
}

const known = new WeakMap<Model, Map<string, Rung | undefined>>();

/** Undefined if the examples have no whole window of that side. */
export function rungOf(learned: Model, side: number, oneOffs: readonly OneOff[]): Rung | undefined {
  const tiles = oneOffs.flatMap((each) => each.tiles);
  const rungs = remember(known, learned, () => new Map<string, Rung | undefined>());
  return remember(rungs, `${side} ${tiles.join()}`, () => makeRung(learned, side, tiles));
}
