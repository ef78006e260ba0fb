// What a side of the examples cuts off never ends in them, so the rules cannot end it either: a road that leaves to the
// north must run to the north side of every map. Such tiles are kept about as near to that side as the examples have them.

import { remember } from "../../remember.js";
import { UNPAINTED } from "../learned/palette.js";
import type { Model } from "../model.js";
import { allowedBeside } from "../rules.js";
import { FRAME_SIDES, type CutOff, type FrameSide } from "./data.js";
import { OUTWARD } from "./frame.js";
import { commonestOf, type SampleFacts } from "./sample-facts.js";

/** A greater depth is rounded up to a power of two. */
const EXACT_DEPTH = 32;

/** The tiles from which steps one way can lead to the commonest one. */
function endingTowards({ topology, rules, weights }: Model, [dx, dy]: readonly number[]): Set<number> {
  const [even, odd] = topology.steps;
  const backwards = [...even.keys()].filter((side) => {
    const [x, y] = [even[side][0] + odd[side][0], even[side][1] + odd[side][1]];
    return dx ? x === -2 * dx && !y : y === -2 * dy && Math.abs(x) < 2;
  });
  const found = new Set([commonestOf(weights)]);
  for (const tile of found)
    for (const side of backwards) for (const other of allowedBeside(rules[side], tile)) found.add(other);
  return found;
}

function depthOf({ grids, counts }: SampleFacts, side: FrameSide): Uint32Array {
  const depths = new Uint32Array(counts.length);
  for (const { cells, width, height } of grids) {
    cells.forEach((tile, place) => {
      const [x, y] = [place % width, Math.floor(place / width) % height];
      const depth = side === "north" ? y + 1 : side === "south" ? height - y : side === "west" ? x + 1 : width - x;
      if (tile !== UNPAINTED && depth > depths[tile]) depths[tile] = depth;
    });
  }
  return depths;
}

export function findCutOffs(facts: SampleFacts): CutOff[] {
  const ending = FRAME_SIDES.map((side) => endingTowards(facts.model, OUTWARD[side]));
  return FRAME_SIDES.flatMap((side, at) => {
    // What ends neither way is a layer or a river, which crosses every map that has it.
    const cut = [...ending[at ^ 1]].filter((tile) => !ending[at].has(tile));
    const depths = cut.length > 0 ? depthOf(facts, side) : [];
    const byDepth = new Map<number, number[]>();
    // Each group costs every stamp some time.
    const rounded = (depth: number): number => (depth > EXACT_DEPTH ? 1 << (32 - Math.clz32(depth - 1)) : depth);
    for (const tile of cut) remember(byDepth, rounded(depths[tile]), () => []).push(tile);
    return Array.from(byDepth, ([depth, tiles]) => ({ side, depth, tiles }));
  });
}
