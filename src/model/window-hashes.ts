// Hashes the windows of a grid, a block at a time and an axis at a time: a cell costs the sum of a window's sides.

import { volume, type Box, type Size } from "../topology/geometry.js";
import { UNPAINTED } from "./learned/palette.js";

export interface NumberedGrid extends Size {
  readonly cells: ArrayLike<number>;
  /** For what a cell holds, its tile in a numbering that all the grids share, or `UNPAINTED`. */
  readonly numbers: readonly number[];
  readonly hex: boolean;
}

/** The corners of so many windows are hashed together. Larger blocks waste less on margins, but sample less evenly. */
const BLOCK: Size = { width: 32, height: 32, depth: 8 };
/** The hash of whatever has a hole in it. All others are odd. */
const BROKEN = 0;
const GOLDEN_RATIO = 0.6180339887498949;

interface Hashes extends Size {
  readonly values: Int32Array;
}

function cut({ width, height, cells, numbers }: NumberedGrid, box: Box): Hashes {
  const values = new Int32Array(volume(box));
  for (let z = box.z, at = 0; z < box.z + box.depth; z++) {
    for (let y = box.y; y < box.y + box.height; y++) {
      for (let x = box.x; x < box.x + box.width; x++) {
        const tile = numbers[cells[x + width * (y + height * z)]] ?? UNPAINTED;
        values[at++] = tile === UNPAINTED ? BROKEN : 2 * tile + 1;
      }
    }
  }
  return { ...box, values };
}

/** Takes into each hash of a row the value that lies `offset` further on. */
function mix(hashes: Int32Array, at: number, end: number, values: Int32Array, offset: number): void {
  for (; at < end; at++) {
    const before = hashes[at];
    const value = values[at + offset];
    const hash = Math.imul(before + (value >> 1), 0x9e3779b1);
    hashes[at] = before & value & 1 ? (hash ^ (hash >>> 15)) | 1 : BROKEN;
  }
}

/** Joins runs of hashes, whose offsets are given for a start in an even row and in an odd one. */
function join({ width, height, values }: Hashes, size: Size, even: readonly number[], odd = even): Hashes {
  const joined = new Int32Array(volume(size)).fill(1);
  for (let z = 0, at = 0; z < size.depth; z++) {
    for (let y = 0; y < size.height; y++, at += size.width) {
      const start = width * (y + height * z) - at;
      for (const offset of y % 2 ? odd : even) mix(joined, at, at + size.width, values, start + offset);
    }
  }
  return { ...size, values: joined };
}

/** A window of hexagons that starts in an odd row has the same shape as others if its odd rows start one cell later. */
function hashBlock(grid: NumberedGrid, window: Size, corners: Box): Int32Array {
  const shift = Number(grid.hex);
  const run = (length: number, step: number): number[] => Array.from({ length }, (_, nth) => nth * step);
  const [width, height, depth] = [
    corners.width + shift,
    corners.height + window.height - 1,
    corners.depth + window.depth - 1,
  ];
  const cells = cut(grid, { ...corners, width: width + window.width - 1, height, depth });
  const rows = join(cells, { width, height, depth }, run(window.width, 1));
  const down = run(window.height, width);
  const shifted = down.map((offset, row) => offset + shift * (row % 2));
  const layers = join(rows, { ...corners, depth }, down, shifted);
  if (window.depth === 1) return layers.values;
  return join(layers, corners, run(window.depth, corners.width * corners.height)).values;
}

/** Visits the hash of each window without a hole. Where there are over `most`, an even sample of about so many. */
export function eachWindowHash(grid: NumberedGrid, window: Size, most: number, visit: (hash: number) => void): void {
  const width = grid.width - window.width + 1 - Number(grid.hex);
  const [height, depth] = [grid.height - window.height + 1, grid.depth - window.depth + 1];
  const share = most / (width * height * depth);
  let turn = 0;
  for (let z = 0; z < depth; z += BLOCK.depth) {
    for (let y = 0; y < height; y += BLOCK.height) {
      for (let x = 0; x < width; x += BLOCK.width) {
        if ((turn++ * GOLDEN_RATIO) % 1 >= share) continue;
        const corners = {
          ...{ x, y, z },
          width: Math.min(BLOCK.width, width - x),
          height: Math.min(BLOCK.height, height - y),
          depth: Math.min(BLOCK.depth, depth - z),
        };
        const hashes = hashBlock(grid, window, corners);
        for (let at = 0; at < hashes.length; at++) if (hashes[at] !== BROKEN) visit(hashes[at]);
      }
    }
  }
}
