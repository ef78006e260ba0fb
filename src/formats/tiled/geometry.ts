/** Where Tiled draws each cell. Cells are drawn line by line, and the boxes of a line's cells share their top edge. */
import { badInput } from "../../arguments.js";
import type { Node } from "./document.js";

export interface Geometry {
  /** In pixels. */
  readonly width: number;
  readonly height: number;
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

function orthogonal(
  { tilewidth = 1, tileheight = 1, renderorder = "" }: Node,
  columns: number,
  rows: number,
): Geometry {
  const [x, cellStep] = renderorder.startsWith("left") ? [columns - 1, -1] : [0, 1];
  return {
    width: columns * tilewidth,
    height: rows * tileheight,
    lines: rows,
    line(index) {
      const y = renderorder.endsWith("up") ? rows - 1 - index : index;
      const step = cellStep * tilewidth;
      return { top: y * tileheight, left: x * tilewidth, step, cell: x + y * columns, cellStep, count: columns };
    },
  };
}

/** A line is a diagonal of the grid. */
function isometric({ tilewidth = 1, tileheight = 1 }: Node, columns: number, rows: number): Geometry {
  return {
    width: Math.floor(((columns + rows) * tilewidth) / 2),
    height: Math.floor(((columns + rows) * tileheight) / 2),
    lines: columns + rows - 1,
    line(index) {
      const x = Math.max(0, index - rows + 1);
      const y = index - x;
      return {
        top: Math.floor((index * tileheight) / 2),
        left: Math.floor(((x - y + rows - 1) * tilewidth) / 2),
        step: tilewidth,
        cell: x + y * columns,
        cellStep: 1 - columns,
        count: Math.min(columns - x, y + 1),
      };
    },
  };
}

/** A staggered map is a hexagonal one whose straight sides have no length. `slope` is how far its lines overlap. */
export function hexMetrics(layout: Node): { width: number; height: number; side: number; slope: number } {
  const side = layout.orientation === "hexagonal" ? (layout.hexsidelength ?? 0) : 0;
  // Tiled rounds the cell down to even sides.
  const [width, height] = [layout.tilewidth! & ~1, layout.tileheight! & ~1];
  return { width, height, side, slope: Math.trunc(((layout.staggeraxis === "y" ? height : width) - side) / 2) };
}

/** `parity` is 1 if line 0 is a shifted one. */
function staggered(layout: Node, columns: number, rows: number, parity: number): Geometry {
  const { width, height, side, slope } = hexMetrics(layout);
  if (layout.staggeraxis === "y") {
    return {
      width: columns * width + (rows > 1 ? width / 2 : 0),
      height: rows * (slope + side) + slope,
      lines: rows,
      line: (y) => ({
        top: y * (slope + side) + height - layout.tileheight!,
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
    lines: 2 * rows,
    line(index) {
      const x = (index + parity) & 1;
      return {
        top: (index * height) / 2 + height - layout.tileheight!,
        left: x * (slope + side),
        step: 2 * (slope + side),
        cell: x + (index >> 1) * columns,
        cellStep: 2,
        count: (columns - x + 1) >> 1,
      };
    },
  };
}

export function geometryOf(layout: Node, columns: number, rows: number, parity: number): Geometry {
  if (layout.orientation === "oblique") badInput("an oblique Tiled map cannot be drawn; save it as .tmx or .tmj");
  if (layout.orientation === "orthogonal") return orthogonal(layout, columns, rows);
  return layout.orientation === "isometric"
    ? isometric(layout, columns, rows)
    : staggered(layout, columns, rows, parity);
}
