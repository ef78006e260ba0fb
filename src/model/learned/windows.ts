import { badInput, tooLarge } from "../../arguments.js";
import type { Size } from "../../topology/geometry.js";
import { MAX_PATTERNS } from "../model.js";
import type { SequenceTable } from "../sequences.js";
import type { Wrap } from "./learning.js";
import type { SampleGrid } from "./sample.js";

/** The most cells that all the patterns of a model may hold together. */
const MAX_PATTERN_CELLS = 2 ** 26;

export const volume = ({ width, height, depth }: Size): number => width * height * depth;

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
function unwrapped(grid: SampleGrid, window: Size, wrap: Wrap): SampleGrid {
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
export function findWindows(grid: SampleGrid, window: Size, wrap: Wrap, table: SequenceTable): SampleGrid {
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
