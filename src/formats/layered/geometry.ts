/** Where each cell is drawn. Cells are drawn line by line, and the boxes of a line's cells share their top edge. */
import type { CellMatrix } from "../../model/render/image.js";
import type { Lattice } from "./lattice.js";

export interface Geometry {
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** For the solver's cells, which a stagger may have transposed and padded. */
  readonly matrix: CellMatrix;
  readonly lines: number;
  line(index: number): Line;
}

/** `count` cells, `cellStep` apart in the grid and `step` pixels apart in the picture. */
export interface Line {
  readonly top: number;
  readonly left: number;
  readonly step: number;
  readonly cell: number;
  readonly cellStep: number;
  readonly count: number;
}

function orthogonal({ width, height, drawn }: Lattice, columns: number, rows: number): Geometry {
  const [x, cellStep] = drawn?.leftwards ? [columns - 1, -1] : [0, 1];
  return {
    width: columns * width,
    height: rows * height,
    matrix: [width, 0, 0, height, 0, 0],
    lines: rows,
    line(index) {
      const y = drawn?.upwards ? rows - 1 - index : index;
      const step = cellStep * width;
      return { top: y * height, left: x * width, step, cell: x + y * columns, cellStep, count: columns };
    },
  };
}

/** A line is a diagonal of the grid. */
function isometric({ width, height }: Lattice, columns: number, rows: number): Geometry {
  return {
    width: Math.floor(((columns + rows) * width) / 2),
    height: Math.floor(((columns + rows) * height) / 2),
    matrix: [width / 2, height / 2, -width / 2, height / 2, (rows * width) / 2, 0],
    lines: columns + rows - 1,
    line(index) {
      const x = Math.max(0, index - rows + 1);
      const y = index - x;
      return {
        top: Math.floor((index * height) / 2),
        left: Math.floor(((x - y + rows - 1) * width) / 2),
        step: width,
        cell: x + y * columns,
        cellStep: 1 - columns,
        count: Math.min(columns - x, y + 1),
      };
    },
  };
}

/** For a staggered lattice. `slope` is how far its lines overlap. */
export function hexMetrics(lattice: Lattice): { width: number; height: number; side: number; slope: number } {
  const { axis, side } = lattice.stagger!;
  // As in Tiled, the cell is rounded down to even sides, so that half of it is whole pixels.
  const [width, height] = [lattice.width & ~1, lattice.height & ~1];
  return { width, height, side, slope: Math.trunc(((axis === "y" ? height : width) - side) / 2) };
}

/** `parity` is 1 if line 0 is a shifted one. */
function staggered(lattice: Lattice, columns: number, rows: number, parity: number): Geometry {
  const { width, height, side, slope } = hexMetrics(lattice);
  const firstLine = slope / 2 - parity * (slope + side);
  if (lattice.stagger!.axis === "y") {
    return {
      width: columns * width + (rows > 1 ? width / 2 : 0),
      height: rows * (slope + side) + slope,
      matrix: [width, 0, 0, slope + side, 0, firstLine],
      lines: rows,
      line: (y) => ({
        top: y * (slope + side) + height - lattice.height,
        left: (((y + parity) & 1) * width) / 2,
        step: width,
        cell: y * columns,
        cellStep: 1,
        count: columns,
      }),
    };
  }
  return {
    width: columns * (slope + side) + slope,
    height: rows * height + (columns > 1 ? height / 2 : 0),
    matrix: [0, height, slope + side, 0, firstLine, 0],
    lines: 2 * rows,
    line(index) {
      const x = (index + parity) & 1;
      return {
        top: (index * height) / 2 + height - lattice.height,
        left: x * (slope + side),
        step: 2 * (slope + side),
        cell: x + (index >> 1) * columns,
        cellStep: 2,
        count: (columns - x + 1) >> 1,
      };
    },
  };
}

export const geometryOf = (lattice: Lattice, columns: number, rows: number, parity: number): Geometry =>
  (lattice.stagger ? staggered : lattice.isIsometric ? isometric : orthogonal)(lattice, columns, rows, parity);
