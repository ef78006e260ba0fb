// Arithmetic on boxes that may lie anywhere among the safe integers.

import type { Cells } from "../model/map.js";
import { modulo, overlap, type Box } from "../topology/geometry.js";

/** The multiple of `side`, a power of two, at or before a position. */
export const gridLine = (position: number, side: number): number => position - modulo(position, side);

/** Cuts a box along a grid. The parts come in rows of up to `inARow`, and so down one band of columns after another. */
export function* partsOf(box: Box, side: number, inARow = Infinity): Generator<Box> {
  const [left, top] = [gridLine(box.x, side), gridLine(box.y, side)];
  const columns = Math.ceil((box.x - left + box.width) / side);
  const rows = Math.ceil((box.y - top + box.height) / side);
  for (let first = 0; first < columns; first += inARow) {
    for (let row = 0; row < rows; row++) {
      for (let column = first; column < Math.min(columns, first + inARow); column++) {
        yield overlap(box, { ...box, x: left + column * side, y: top + row * side, width: side, height: side })!;
      }
    }
  }
}

/** The tiles of a box, laid out as in a map. */
export interface Tiles {
  readonly box: Box;
  readonly cells: Cells;
}

/** Copies a part that lies within both. */
export function copyTiles(part: Box, source: Tiles, target: Tiles): void {
  const indexIn = ({ x, y, z, width, height }: Box, row: number, layer: number): number =>
    part.x - x + width * (part.y - y + row + height * (part.z - z + layer));
  for (let layer = 0; layer < part.depth; layer++) {
    for (let row = 0; row < part.height; row++) {
      const from = indexIn(source.box, row, layer);
      target.cells.set(source.cells.subarray(from, from + part.width), indexIn(target.box, row, layer));
    }
  }
}

/** Cuts a box in two along a grid, across the way in which it spans more squares. Undefined if it lies in one. */
export function halve(box: Box, side: number): [Box, Box] | undefined {
  const [left, top] = [modulo(box.x, side), modulo(box.y, side)];
  const [columns, rows] = [Math.ceil((left + box.width) / side), Math.ceil((top + box.height) / side)];
  if (columns > rows) {
    const width = (columns >> 1) * side - left;
    return [
      { ...box, width },
      { ...box, x: box.x + width, width: box.width - width },
    ];
  }
  if (rows === 1) return undefined;
  const height = (rows >> 1) * side - top;
  return [
    { ...box, height },
    { ...box, y: box.y + height, height: box.height - height },
  ];
}
