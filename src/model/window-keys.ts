// The small windows of a model's examples, for measures that follow a map as single cells change.

import { remember } from "../remember.js";
import type { Size } from "../topology/geometry.js";
import type { Model } from "./model.js";

export interface TileGrid extends Size {
  readonly cells: ArrayLike<number>;
  readonly hex: boolean;
}

/** A hash of the flat window whose first cell is a place. 0 if it has a hole, or leaves the grid. */
export function windowKeyAt({ width, height, cells, hex }: TileGrid, place: number, side: number): number {
  const y = Math.floor(place / width) % height;
  if ((place % width) + side > width || y + side > height) return 0;
  let key = hex ? y & 1 : 0;
  for (let row = place; row < place + side * width; row += width) {
    for (let at = row; at < row + side; at++) {
      if (cells[at] < 0) return 0;
      key = Math.imul(key + cells[at] + 1, 0x9e3779b1);
      key ^= key >>> 15;
    }
  }
  return (key >>> 2) | 1;
}

/** A window that the examples have more often is plain, and tells nothing of where it came from. */
export const MOST_TELLING = 2;

/** For each window of the examples, the pairs of a grid and a place that have it. Empty for a plain one. */
export type KnownWindows = ReadonlyMap<number, readonly number[]>;

export function findKnownWindows(grids: readonly TileGrid[], side: number): KnownWindows {
  const known = new Map<number, number[]>();
  const PLAIN: number[] = [];
  grids.forEach((grid, index) => {
    for (let place = 0; place < grid.cells.length; place++) {
      const key = windowKeyAt(grid, place, side);
      const places = key ? remember(known, key, () => []) : PLAIN;
      if (places !== PLAIN && places.push(index, place) > 2 * MOST_TELLING) known.set(key, PLAIN);
    }
  });
  return known;
}

const ofModels = new WeakMap<Model, KnownWindows[]>();

export const knownWindowsOf = (model: Model, side: number): KnownWindows =>
  (remember(ofModels, model, () => [])[side] ??= findKnownWindows(
    model.examples!.grids.map((grid) => ({ ...grid, hex: model.topology.name === "hex" })),
    side,
  ));
