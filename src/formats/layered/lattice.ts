/** How an editor's cells lie, and how the solver's grid holds them. */
import type { Cells } from "../../model/map.js";

export type Point = readonly [x: number, y: number];

/** Every other row (axis "y") or column (axis "x") is shifted by half a cell, so that a cell has six neighbours. */
export interface Stagger {
  readonly axis: "x" | "y";
  readonly shifted: "odd" | "even";
  /** The length of a hexagon's two straight sides. It is 0 for a diamond, and the whole cell for a brick. */
  readonly side: number;
}

export interface Lattice {
  /** Of the box around a cell, in pixels. */
  readonly width: number;
  readonly height: number;
  readonly stagger?: Stagger;
  /** Without a stagger: x leads down to the right, and y down to the left. */
  readonly isIsometric?: boolean;
  /** Of plain rectangles: those that are drawn last, and so lie on top, are to the left or further up. */
  readonly drawn?: { readonly leftwards: boolean; readonly upwards: boolean };
}

/** The hex topology shifts rows, so a level that shifts columns is held with x and y exchanged. */
export const isTransposed = ({ stagger }: Lattice): boolean => stagger?.axis === "x";

/**
 * The hex topology shifts odd rows. If the first line of a level, at `x` and `y`, is a shifted one, the grid gets an
 * extra row before it.
 */
export const padding = ({ stagger }: Lattice, x = 0, y = 0): number =>
  stagger ? ((stagger.axis === "x" ? x : y) & 1) ^ Number(stagger.shifted === "even") : 0;

export function transpose<Grid extends Cells | Int32Array>(cells: Grid, width: number): Grid {
  const height = cells.length / width;
  const turned = cells.slice() as Grid;
  // Strips keep both arrays in the cache.
  for (let left = 0; left < width; left += 32) {
    const right = Math.min(width, left + 32);
    for (let y = 0; y < height; y++) for (let x = left; x < right; x++) turned[y + x * height] = cells[x + y * width];
  }
  return turned;
}
