// How large a window of the examples a map can be held to, without being a copy of them.

import { volume, type Size } from "../../topology/geometry.js";
import { Components } from "../../topology/components.js";
import { GRIDS } from "../../topology/topology.js";
import { findPairs } from "../learned/adjacent.js";
import { countTiles } from "../learned/learning.js";
import { findWindows } from "../learned/windows.js";
import { sampleOf, type Model, type PatternGrid } from "../model.js";
import { Pairs, rulesOfPairs } from "../rules.js";
import { SequenceTable } from "../sequences.js";
import { commonestOf, flagsOf, MANY_TILES, spaceOfGrid, type SampleFacts } from "./sample-facts.js";

export const LARGEST_WINDOW = 3;
/** The share of the windows that may be the only one of their kind, leaving out the commonest. Each such one can only be copied. */
const MOST_UNIQUE = 0.25;
/** Among so few tiles pairs say too little, and a window of 2 is worth more copying. */
const FEW_TILES = 16;
const MOST_UNIQUE_AMONG_FEW = 0.6;
/** Of an example that is one building: the share that is not plain ground. */
const MOST_BUILT = 0.25;
/** More would make a solve slow. */
const MOST_WINDOWS = 1000;
/** A window brings its surroundings, so smaller stamps copy as much. */
const NOVELTY_PER_CELL = 0.4;
/** Larger examples are judged by their first rows. */
const MOST_CELLS = 1 << 18;

/** Windows need square cells, and cannot keep modules whole. */
export const canHaveWindows = ({ topology, tiles }: Model): boolean =>
  topology.name === "square" && !tiles.some(({ part }) => part);

const squareOf = (side: number): Size => ({ width: side, height: side, depth: 1 });

function windowsIn(grids: readonly PatternGrid[], window: Size, table: SequenceTable): PatternGrid[] {
  return grids
    .map((grid, index) => ({ ...grid, sample: sampleOf(grid, index) }))
    .filter(({ width, height }) => width >= window.width && height >= window.height)
    .map(({ periodic, sample, ...grid }) => ({
      ...findWindows(grid, window, { x: periodic, y: periodic, z: false }, table),
      periodic,
      sample,
    }));
}

/** Windows touch only as they do in the examples, which holds a map to windows that are one cell longer. */
function uniqueShare({ grids, counts: tileCounts }: SampleFacts, side: number): number {
  const table = new SequenceTable(tileCounts.length);
  const places: PatternGrid[] = [];
  let cells = 0;
  for (const grid of grids) {
    const height = Math.min(grid.height, Math.ceil((MOST_CELLS - cells) / grid.width));
    // A few rows at a time, so that a rich example is given up before the table is full.
    for (let y = 0, step = Math.ceil(MOST_WINDOWS / grid.width); y + side <= height; y += step) {
      const rows = Math.min(step + side - 1, height - y);
      const part = { ...grid, height: rows, cells: grid.cells.subarray(y * grid.width), periodic: false };
      places.push(
        ...windowsIn(
          [{ ...part, cells: part.cells.subarray(0, volume(part)) }],
          { ...squareOf(side), width: side + 1 },
          table,
        ),
      );
      if (table.count > MOST_WINDOWS) return 1;
    }
    cells += grid.width * height;
  }
  const counts = countTiles(places, table.count);
  const others = counts.reduce((sum, count) => sum + count, 0) - counts[commonestOf(counts)];
  return others > 0 ? counts.filter((count) => count === 1).length / others : 1;
}

/** One thing on plain ground shows nothing of how its parts could be put together otherwise. Pairs would scatter them. */
function isOneBuilding({ model, grids, counts }: SampleFacts): boolean {
  const [grid] = grids;
  const ground = commonestOf(counts);
  const built = volume(grid) - counts[ground];
  if (grids.length > 1 || built > MOST_BUILT * volume(grid) || built > MOST_WINDOWS) return false;
  const tiles = flagsOf(counts.keys(), model).fill(0, ground, ground + 1);
  const { sizes } = new Components({ ...spaceOfGrid(grid, model), topology: GRIDS.eight }, grid.cells, {
    tiles,
    gap: 0,
  }).label();
  const [north, south] = [grid.cells.subarray(0, grid.width), grid.cells.subarray(-grid.width)];
  const standsFree = [north, south].every((row) => 2 * row.filter((tile) => tile === ground).length > row.length);
  return standsFree && 2 * sizes[commonestOf(sizes)] >= built;
}

/** The things of a side view stand in one row, so larger windows would leave little but their order to chance. */
export function chooseWindow(facts: SampleFacts, isUpright: boolean): number {
  if (!canHaveWindows(facts.model)) return 1;
  if (!isUpright && isOneBuilding(facts)) return LARGEST_WINDOW;
  // Edges and corners hold things together by themselves.
  if (facts.counts.length > MANY_TILES) return 1;
  const unique = uniqueShare(facts, 2);
  if (unique <= MOST_UNIQUE) return !isUpright && uniqueShare(facts, 3) <= MOST_UNIQUE ? 3 : 2;
  return facts.counts.length <= FEW_TILES && unique <= MOST_UNIQUE_AMONG_FEW ? 2 : 1;
}

/** A model of the same tiles, whose patterns are the examples' windows. Each of its maps is a map of the other. */
export function withWindows(model: Model, side: number): Model | undefined {
  const { topology, tiles } = model;
  const examples = model.examples!;
  const window = squareOf(side);
  const table = new SequenceTable(tiles.length);
  const grids = windowsIn(examples.grids, window, table);
  if (table.count === 0) return undefined;
  const pairs = new Pairs(topology, table.count);
  topology.opposite.forEach((facing, side) => {
    const found = new Set<number>();
    for (const grid of facing < side ? [] : grids)
      findPairs(grid, topology, side, { x: grid.periodic, y: grid.periodic, z: false }, found);
    for (const pair of found) pairs.add(pair >>> 16, pair & 0xffff, side);
  });
  return {
    ...{ kind: "overlapping", topology, tiles, window },
    patterns: table.toRows().values,
    weights: countTiles(grids, table.count),
    rules: rulesOfPairs(pairs),
    examples: { ...examples, grids, novelty: Math.min(1, examples.novelty * (1 + NOVELTY_PER_CELL * (side - 1))) },
  };
}
