// Between the cells of a flat map and the pixels of its canvas, whether they are squares, hexagons or diamonds.
import type { Area, Point } from "../../index.js";
import type { Shown } from "./playback.js";

/** In its space a cell is a unit square, and `matrix` leads from there to the canvas. */
export class Projection {
  readonly matrix: DOMMatrix;
  private readonly shift: number;

  /** `scale` leads from the frame's picture to the canvas. */
  constructor({ matrix, made }: Shown, scale: number) {
    this.matrix = new DOMMatrix().scale(scale).multiply(new DOMMatrix([...matrix!]));
    this.shift = made.opened.model.topology.name === "hex" ? 0.5 : 0;
  }

  /** Where a cell's square starts along its row. */
  westOf({ x, y }: Point): number {
    return x + (y & 1) * this.shift;
  }

  cellAt(pixel: Point): Point {
    const { x, y } = this.matrix.inverse().transformPoint(pixel);
    const row = Math.floor(y);
    return { x: Math.floor(x - this.westOf({ x: 0, y: row })), y: row };
  }

  middleOf(cell: Point): Point {
    return this.matrix.transformPoint({ x: this.westOf(cell) + 0.5, y: cell.y + 0.5 });
  }

  /** The largest upright box in a cell. */
  boxOf(cell: Point): Area {
    const [{ x, y }, { a, b, c, d }] = [this.middleOf(cell), this.matrix];
    const [width, height] = [Math.max(a, Math.abs(c)), Math.max(b, d)];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }
}
