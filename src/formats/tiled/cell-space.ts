/** Relates the cells of the solver's grid, which may be transposed and padded, to the pixels that objects are placed in. */
import { hexMetrics } from "../layered/geometry.js";
import { isTransposed, padding, type Lattice, type Point } from "../layered/lattice.js";
import type { Node } from "./document.js";
import { latticeOf } from "./layout.js";

export type Bounds = readonly [left: number, top: number, right: number, bottom: number];

export class CellSpace {
  /** From one cell to the next, in the solver's axes. */
  private readonly step: Point;
  /** How far odd rows are shifted. */
  private readonly shift: number = 0;
  /** How far a row reaches into the next. */
  private readonly overlap: number = 0;
  /** Where the solver's first cell lies, in cells. */
  private readonly first: Point;
  private readonly pad: number;
  private readonly lattice: Lattice;

  /** `start` holds the first column and row, which are not 0 in an infinite map. */
  constructor(map: Node, { startx = 0, starty = 0 }: Node) {
    const lattice = (this.lattice = latticeOf(map));
    // An isometric map measures along both of its axes in tile heights.
    this.step = [lattice.isIsometric ? lattice.height : lattice.width, lattice.height];
    if (lattice.stagger) {
      const { width, height, side, slope } = hexMetrics(lattice);
      const along = isTransposed(lattice) ? height : width;
      this.step = [along || 1, slope + side || 1];
      this.shift = along / 2;
      this.overlap = slope;
    }
    this.pad = padding(lattice, startx, starty);
    const [x, y] = this.swapped(startx, starty);
    this.first = [x, y - this.pad];
  }

  /** The top left corner of the box around a cell. */
  cornerOf(x: number, y: number): Point {
    const { first, step } = this;
    return this.swapped((first[0] + x) * step[0] + (y & 1) * this.shift, (first[1] + y) * step[1]);
  }

  cellAt(point: Point): Point {
    const { first, step } = this;
    const [along, across] = this.swapped(...point);
    const y = Math.floor((across - this.overlap / 2) / step[1]) - first[1];
    return [Math.floor((along - (y & 1) * this.shift) / step[0]) - first[0], y];
  }

  /** The size of a cell, without what it shares with its neighbours. */
  get cellSize(): Point {
    return this.swapped(...this.step);
  }

  /** The pixels of a grid of this size. */
  boundsOf({ width, height }: { readonly width: number; readonly height: number }): Bounds {
    const { first, step } = this;
    return [
      ...this.swapped(first[0] * step[0], (first[1] + this.pad) * step[1]),
      ...this.swapped((first[0] + width) * step[0] + this.shift, (first[1] + height) * step[1] + this.overlap),
    ];
  }

  private swapped(x: number, y: number): Point {
    return isTransposed(this.lattice) ? [y, x] : [x, y];
  }
}
