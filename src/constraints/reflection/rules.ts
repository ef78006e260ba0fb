// The rules between the tiles of a model, and what a mirror does to their sides.

import type { Model, SideRules } from "../../model/model.js";
import { allowedBeside, allows, Pairs, rulesOfPairs } from "../../model/rules.js";
import { remember } from "../../remember.js";
import { boxOfSize, eachLine, volume } from "../../topology/geometry.js";

export interface Reflection {
  readonly rules: readonly SideRules[];
  readonly opposite: readonly number[];
  /** Where the mirror puts each side. */
  readonly sideAfter: readonly number[];
}

/** The rules of an overlapping model are between windows. Its tiles may touch where they do within one. */
export function tileRulesOf({ kind, rules, topology, tiles, patterns, window }: Model): readonly SideRules[] {
  if (kind !== "overlapping") return rules;
  const pairs = new Pairs(topology, tiles.length);
  const { width, height, depth } = window;
  topology.steps[0].forEach(([dx, dy, dz], side) => {
    if (dx + dy + dz < 0) return;
    const step = dx + width * (dy + height * dz);
    eachLine(boxOfSize({ width, height: height - dy, depth: depth - dz }), (y, z) => {
      for (let line = width * (y + height * z); line < patterns.length; line += volume(window))
        for (let at = line; at < line + width - dx; at++) pairs.add(patterns[at], patterns[at + step], side);
    });
  });
  return rulesOfPairs(pairs);
}

/** Flags the tiles whose images have just the images of their neighbours. */
export function agreeing({ rules, sideAfter }: Reflection, images: readonly number[]): boolean[] {
  const verdicts = rules.map(() => new Map<number, boolean>());
  return images.map((image, tile) =>
    rules.every((side, at) => {
      const after = rules[sideAfter[at]];
      const classes = side.classOf[tile] * images.length + after.classOf[image];
      return remember(verdicts[at], classes, () => {
        const neighbours = allowedBeside(side, tile);
        return (
          neighbours.length === allowedBeside(after, image).length &&
          neighbours.every((other) => allows(after, image, images[other]))
        );
      });
    }),
  );
}

/** Whether a tile may lie beside itself on each side that the mirror moves, as open ground may. */
export const repeatsAcross = ({ rules, sideAfter }: Reflection, tile: number): boolean =>
  rules.every((side, at) => sideAfter[at] === at || allows(side, tile, tile));
