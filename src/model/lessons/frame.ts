// What may lie along each side of a map.

import { boxOfSize, eachLine, volume, type Box, type Size } from "../../topology/geometry.js";
import { UNPAINTED } from "../learned/palette.js";
import type { Model } from "../model.js";
import { allowedBeside } from "../rules.js";
import { FRAME_SIDES, type Rims, type FrameSide, type Rim } from "./data.js";
import { commonestOf, eachPair, type SampleFacts } from "./sample-facts.js";

/** The share of a side's cells whose tile it has only once. With more than these, it cuts through whatever lies there. */
const MOST_LONE = { closed: 0.1, open: 0.25 };
/** In a shorter side, one kind of tile may be chance. */
const LEAST_LENGTH = 5;

export const OUTWARD = { north: [0, -1, 0], south: [0, 1, 0], west: [-1, 0, 0], east: [1, 0, 0] };

/** The axis at whose end a side lies. */
export const axisOf = (side: FrameSide): "x" | "y" => (OUTWARD[side][0] ? "x" : "y");

export function boxOfSide(size: Size, side: FrameSide): Box {
  const all = boxOfSize(size);
  return axisOf(side) === "y"
    ? { ...all, y: side === "north" ? 0 : size.height - 1, height: 1 }
    : { ...all, x: side === "west" ? 0 : size.width - 1, width: 1 };
}

export function eachAlong(
  grid: Size & { readonly cells: ArrayLike<number> },
  side: FrameSide,
  visit: (cell: number) => void,
): void {
  const box = boxOfSide(grid, side);
  eachLine(box, (y, z) => {
    const first = box.x + grid.width * (y + grid.height * z);
    for (let at = first; at < first + box.width; at++) if (grid.cells[at] !== UNPAINTED) visit(grid.cells[at]);
  });
}

function rimOf(facts: SampleFacts, side: FrameSide, mustClose: boolean): Rim | undefined {
  const along = new Uint32Array(facts.counts.length);
  for (const grid of facts.grids) eachAlong(grid, side, (tile) => along[tile]++);
  const length = along.reduce((sum, count) => sum + count, 0);
  // A side that is mostly holes only touches a ragged level here and there.
  const half = facts.grids.reduce((sum, grid) => sum + volume(boxOfSide(grid, side)), 0) / 2;
  if (length < (mustClose ? 1 : Math.max(LEAST_LENGTH, half))) return undefined;
  const tiles = new Set([...along.keys()].filter((tile) => along[tile] > 0));
  const lone = along.filter((count) => count === 1).length;
  if (!mustClose && lone > MOST_LONE.open * length) return undefined;
  const closed = mustClose || (lone <= Math.max(1, MOST_LONE.closed * length) && 3 * tiles.size <= length);
  // What may lie just inside the examples' side is whole without it.
  if (!closed) for (const grid of facts.grids) eachPair(grid, OUTWARD[side], (a, b) => along[b] && tiles.add(a));
  return { closed, tiles: [...tiles].sort((a, b) => a - b), commonest: commonestOf(along) };
}

/** For a model of windows: 1 for each that a sample has on that side, or has with the side's commonest tile beyond it. */
export function windowsAlong(
  { examples, topology, rules, patterns, window, weights }: Model,
  side: FrameSide,
): Uint8Array {
  const flags = new Uint8Array(weights.length);
  for (const grid of examples!.grids) eachAlong(grid, side, (pattern) => (flags[pattern] = 1));
  const { commonest, tiles } = examples!.lessons!.frame[side]!;
  const hasOnly = (pattern: number, some: readonly number[]): boolean => {
    let holds = true;
    const cells = patterns.subarray(pattern * volume(window));
    eachAlong({ ...window, cells }, side, (tile) => (holds &&= some.includes(tile)));
    return holds;
  };
  const inward = rules[topology.opposite[topology.sides.indexOf(side)]];
  weights.forEach((_, pattern) => {
    if (hasOnly(pattern, [commonest]))
      for (const other of allowedBeside(inward, pattern)) flags[other] ||= +hasOnly(other, tiles);
  });
  return flags;
}

/** With a list of sides, those are closed and the others are free. */
export function findFrame(facts: SampleFacts, closed?: readonly FrameSide[]): Rims {
  const rims = (closed ?? FRAME_SIDES).map((side) => [side, rimOf(facts, side, !!closed)] as const);
  return Object.fromEntries(rims.filter(([, rim]) => rim));
}
