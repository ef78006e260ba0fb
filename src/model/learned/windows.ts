import { badInput, tooLarge } from "../../arguments.js";
import { volume, type Size, type Wrapping } from "../../topology/geometry.js";
import { orientCells, type Orientations } from "../../topology/orientation.js";
import { MAX_PATTERNS } from "../model.js";
import type { SequenceTable } from "../sequences.js";
import type { SampleGrid } from "./sample.js";

/** The most cells that all the patterns of a model may hold together. */
const MAX_PATTERN_CELLS = 2 ** 26;

/** The most cells that the windows of one sample may cover, counting each time that one is covered. */
const MAX_CELLS_READ = 2 ** 31;

/** Where the cells of a box lie, from its first, in a larger box that is laid out x fastest. */
export function offsetsOf(box: Size, within: Size): Int32Array {
  const offsets = new Int32Array(volume(box));
  for (let z = 0, i = 0; z < box.depth; z++) {
    for (let y = 0; y < box.height; y++) {
      for (let x = 0; x < box.width; x++) offsets[i++] = x + within.width * (y + within.height * z);
    }
  }
  return offsets;
}

export const patternLimit = (window: Size): number =>
  Math.min(MAX_PATTERNS, Math.floor(MAX_PATTERN_CELLS / volume(window)));

export function tooManyPatterns(count: string, window: Size): never {
  tooLarge(
    `the sample has ${count}, and the limit is ${patternLimit(window)}; use fewer colours or tiles, a smaller n or a lower symmetry`,
  );
}

/** The sample with its first rows, columns and layers repeated after its last, on the axes that wrap. */
function unwrapped(grid: SampleGrid, window: Size, wrap: Wrapping): SampleGrid {
  const width = grid.width + (wrap.x ? window.width - 1 : 0);
  const height = grid.height + (wrap.y ? window.height - 1 : 0);
  const depth = grid.depth + (wrap.z ? window.depth - 1 : 0);
  if (width * height * depth === grid.cells.length) return grid;
  const cells = new Int32Array(width * height * depth);
  for (let z = 0, to = 0; z < depth; z++) {
    for (let y = 0; y < height; y++, to += width) {
      const from = grid.width * ((y % grid.height) + grid.height * (z % grid.depth));
      cells.set(grid.cells.subarray(from, from + grid.width), to);
      for (let x = grid.width; x < width; x++) cells[to + x] = cells[to + x - grid.width];
    }
  }
  return { width, height, depth, cells };
}

/** Numbers the windows of a sample in `table`. Returns the number at each place; a window with a hole is a hole. */
export function findWindows(grid: SampleGrid, window: Size, wrap: Wrapping, table: SequenceTable): SampleGrid {
  if (volume(grid) * volume(window) > MAX_CELLS_READ) {
    tooLarge(
      `a sample of ${volume(grid)} cells times a window of ${volume(window)} is past the limit of ${MAX_CELLS_READ}; use a smaller n`,
    );
  }
  const source = unwrapped(grid, window, wrap);
  const width = source.width - window.width + 1;
  const height = source.height - window.height + 1;
  const depth = source.depth - window.depth + 1;
  if (Math.min(width, height, depth) < 1) {
    const text = (size: Size): string => `${size.width}×${size.height}${window.depth > 1 ? `×${size.depth}` : ""}`;
    badInput(
      `a sample of ${text(grid)} is smaller than the window of ${text(window)}; use a smaller n, or periodicInput`,
    );
  }
  const offsets = offsetsOf(window, source);
  const limit = patternLimit(window);
  const cells = new Int32Array(width * height * depth);
  for (let z = 0, place = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      const row = source.width * (y + source.height * z);
      for (let x = 0; x < width; x++) {
        cells[place++] = table.gather(source.cells, row + x, offsets);
        if (table.count > limit)
          tooManyPatterns(`${table.count} patterns in the first ${place} of its ${cells.length} windows alone`, window);
      }
    }
  }
  return { width, height, depth, cells };
}

/**
 * Adds to `table` its windows in each chosen orientation, where `turnedTiles[k]` is what the tiles become.
 * Returns `becomes[k][window]`: the number of that window in the orientation `chosen[k]`.
 */
export function addTurnedWindows(
  table: SequenceTable,
  window: Size,
  orientations: Orientations,
  chosen: readonly number[],
  turnedTiles: readonly Int32Array[],
): Int32Array[] {
  const { count } = table;
  const upright = offsetsOf(window, window);
  const { values } = table.toRows();
  const cells = turnedTiles.map((turned) =>
    turned.every((to, tile) => to === tile) ? values : values.map((tile) => turned[tile]),
  );
  const offsets = chosen.map(
    (orientation) =>
      orientCells(
        upright,
        window.width,
        window.height,
        orientations.turn(orientation),
        orientations.flipped(orientation),
      ).cells,
  );
  const becomes = chosen.map(() => new Int32Array(count).fill(-1));
  // With every orientation chosen, a window that is a turned copy of another has the same copies, in another order.
  const composed =
    chosen.length < orientations.count
      ? undefined
      : chosen.map((first) => chosen.map((then) => chosen.indexOf(orientations.compose(first, then))));
  for (let found = 0; found < count; found++) {
    if (becomes[0][found] >= 0) continue;
    if (table.size > MAX_PATTERN_CELLS) tooManyPatterns(`at least ${table.count} patterns`, window);
    becomes[0][found] = found;
    for (let k = 1; k < chosen.length; k++)
      becomes[k][found] = table.gather(cells[k], found * upright.length, offsets[k]);
    for (let k = 1; composed && k < chosen.length; k++) {
      const copy = becomes[k][found];
      if (copy <= found || copy >= count) continue;
      for (let then = 0; then < chosen.length; then++) becomes[then][copy] = becomes[composed[k][then]][found];
    }
  }
  return becomes;
}
