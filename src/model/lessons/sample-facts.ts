// What several lessons need to know of the examples.

import { remember } from "../../remember.js";
import { boxOfSize, eachLine, NO_WRAPPING } from "../../topology/geometry.js";
import type { Space } from "../../topology/space.js";
import { countTiles } from "../learned/learning.js";
import { UNPAINTED } from "../learned/palette.js";
import type { Model, PatternGrid, Tile } from "../model.js";
import { keyOf } from "../modules.js";
import type { Ingredient } from "./data.js";

/** A tile lies in a ground if that is this share of its neighbours, and this many times as common. */
const SURROUNDED = 0.6;
const GROUND_OVER_THING = 4;

/** So many kinds of tile are art with edges and corners, and not a plan with a sign for each thing. */
export const MANY_TILES = 48;

export interface SampleFacts {
  readonly model: Model;
  readonly grids: readonly PatternGrid[];
  readonly counts: Float64Array;
  /** For each tile, the ground that it lies in as a coin lies on a floor, or else itself. */
  readonly groundOf: Uint16Array;
}

export const spaceOfGrid = ({ width, height, depth }: PatternGrid, { topology }: Model): Space => ({
  ...{ width, height, depth },
  topology,
  wrap: NO_WRAPPING,
});

export const commonestOf = (counts: ArrayLike<number>): number =>
  Array.from(counts).reduce((most, count, tile) => (count > counts[most] ? tile : most), 0);

/** Visits each pair of painted cells that lie a step apart. */
export function eachPair(
  grid: PatternGrid,
  [dx, dy, dz]: readonly number[],
  visit: (tile: number, other: number) => void,
): void {
  const { width, height, depth, cells } = grid;
  const step = dx + width * (dy + height * dz);
  eachLine(boxOfSize(grid), (y, z) => {
    if (y + dy < 0 || y + dy >= height || z + dz < 0 || z + dz >= depth) return;
    const line = width * (y + height * z);
    for (let at = line + Math.max(0, -dx), end = line + width - Math.max(0, dx); at < end; at++)
      if (cells[at] !== UNPAINTED && cells[at + step] !== UNPAINTED) visit(cells[at], cells[at + step]);
  });
}

function groundsOf(grids: readonly PatternGrid[], counts: Float64Array): Uint16Array {
  const neighbours = new Float64Array(counts.length);
  const besideGround = new Map<number, number>();
  function note(tile: number, other: number): void {
    neighbours[tile]++;
    const pair = tile * counts.length + other;
    if (counts[other] >= GROUND_OVER_THING * counts[tile]) besideGround.set(pair, (besideGround.get(pair) ?? 0) + 1);
  }
  for (const grid of grids) {
    for (const axis of [0, 1, 2])
      eachPair(grid, [+(axis === 0), +(axis === 1), +(axis === 2)], (a, b) => (note(a, b), note(b, a)));
  }
  const groundOf = Uint16Array.from(counts.keys());
  for (const [pair, times] of besideGround) {
    const tile = Math.floor(pair / counts.length);
    if (times >= SURROUNDED * neighbours[tile]) groundOf[tile] = pair % counts.length;
  }
  return groundOf;
}

export function factsOf(model: Model): SampleFacts {
  const { grids } = model.examples!;
  const counts = countTiles(grids, model.tiles.length);
  return { model, grids, counts, groundOf: groundsOf(grids, counts) };
}

/** A cell of a layered map is a stack, whose name joins those of its layers. Any other tile is one layer. */
const layersOf = ({ name, data }: Tile): string[] => (data ? name.split("+") : [name]);

/** Unless `byForm`, the turned and flipped forms of a tile are one ingredient. */
export function ingredientsOf({ tiles }: Model, byForm: boolean): Ingredient[] {
  const ingredients = new Map<string, { name: string; tiles: number[] }>();
  tiles.forEach((tile, index) => {
    for (const name of new Set(layersOf(tile).map((layer) => (byForm || !tile.data ? layer : layer.split("@")[0]))))
      remember(ingredients, byForm ? keyOf({ ...tile, name }) : name, () => ({ name, tiles: [] })).tiles.push(index);
  });
  return [...ingredients.values()];
}

export const sumOver = (tiles: readonly number[], counts: ArrayLike<number>): number =>
  tiles.reduce((sum, tile) => sum + counts[tile], 0);

/** 1 for each of these tiles, and 0 for the others and the blank one. */
export function flagsOf(some: Iterable<number>, { tiles }: Model): Uint8Array {
  const flags = new Uint8Array(tiles.length + 1);
  for (const tile of some) flags[tile] = 1;
  return flags;
}
