// A side view under an open sky. In a taller map its relief keeps its size, and the sky and the ground grow in proportion.

import type { Space } from "../../topology/space.js";
import type { Model } from "../model.js";
import { fillsAlone } from "../rules.js";
import type { Horizon, Rims } from "./data.js";
import { commonestOf, type SampleFacts } from "./sample-facts.js";

/** So many columns at each end may be a wall, which is no relief. */
const END_WALL = 2;
/** A map that is less tall than so many times the example is stretched evenly. */
const LEAST_STRETCH = 1.4;

export function findHorizon({ model, grids, counts }: SampleFacts, { north, south }: Rims): Horizon | undefined {
  const sky = commonestOf(counts);
  const [{ cells, width, height, depth }] = grids;
  if (north?.commonest !== sky || !south || depth > 1 || grids.some((grid) => grid.height !== height)) return undefined;
  const rises: number[] = [];
  for (let x = END_WALL, rise = 0; x < width - END_WALL; x++, rise = 0) {
    while (rise < height && cells[x + width * (height - 1 - rise)] !== sky) rise++;
    rises.push(rise);
  }
  rises.sort((a, b) => a - b);
  const [groundRows, skyRows] = [rises[rises.length >> 2], height - rises.at(-1)!];
  if (!(groundRows > 0 && skyRows > 0)) return undefined;
  const skyTiles = new Set(grids.flatMap((grid) => [...new Set(grid.cells.subarray(0, skyRows * grid.width))]));
  // A ground that is only ever one row deep cannot grow.
  const deepens = south.tiles.some((tile) => tile !== sky && fillsAlone(model.rules, tile));
  const groundShare = !deepens ? 0 : rises.reduce((sum, rise) => sum + rise) / rises.length / height;
  return { height, sky, skyRows, skyTiles: [...skyTiles], groundRows, groundShare };
}

/** The rows that a map has more than the example, above its relief and below it. Undefined if it is not that tall. */
export function addedRows(horizon: Horizon | undefined, height: number): { above: number; below: number } | undefined {
  if (!horizon || height < LEAST_STRETCH * horizon.height) return undefined;
  const below = Math.round((height - horizon.height) * horizon.groundShare);
  return { above: height - horizon.height - below, below };
}

/** How far down the example a row of a map lies, from 0 to 1. */
export function depthOfRow(horizon: Horizon | undefined, row: number, height: number): number {
  const added = addedRows(horizon, height);
  if (!added) return (row + 0.5) / height;
  const { skyRows, groundRows } = horizon!;
  const fromBottom = height - row - 0.5;
  if (row < skyRows + added.above) return ((row + 0.5) * skyRows) / (skyRows + added.above) / horizon!.height;
  if (fromBottom > groundRows + added.below) return (row + 0.5 - added.above) / horizon!.height;
  return 1 - (fromBottom * groundRows) / (groundRows + added.below) / horizon!.height;
}

/** Such a map is mostly sky and plain ground, and so has other shares of tiles than its example. */
export const isTallSideView = ({ examples }: Model, { height, wrap }: Space): boolean =>
  !wrap.y && !!addedRows(examples?.lessons?.horizon, height);
