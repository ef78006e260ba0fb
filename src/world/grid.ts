// Arithmetic on boxes that may lie anywhere among the safe integers.

import type { PieceTiles } from "../constraints/constraint.js";
import type { Cells } from "../model/map.js";
import { remember } from "../remember.js";
import { eachLine, modulo, overlap, type Box, type Point } from "../topology/geometry.js";

/** The multiple of `side` at or before a position. */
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

/** Names the square of a grid in which a place lies. */
export const squareName = ({ x, y }: Point, side: number): string => `${gridLine(x, side)} ${gridLine(y, side)}`;

/** What is asked of the places in one square of this side is met by one solve. */
const BATCH_SIDE = 32;

export function batchesOf<Item>(items: readonly Item[], placeOf: (item: Item) => Point): Item[][] {
  const batches = new Map<string, Item[]>();
  for (const item of items) remember(batches, squareName(placeOf(item), BATCH_SIDE), () => []).push(item);
  return [...batches.values()];
}

/** It runs through all layers. */
export const withMargin = (box: Box, margin: number): Box => ({
  x: box.x - margin,
  y: box.y - margin,
  z: 0,
  width: box.width + 2 * margin,
  height: box.height + 2 * margin,
  depth: Infinity,
});

/** The index of a place among the cells of a box. */
export const indexAt = (box: Box, x: number, y: number, z: number): number =>
  x - box.x + box.width * (y - box.y + box.height * (z - box.z));

export function eachCell(box: Box, visit: (x: number, y: number, z: number, index: number) => void): void {
  eachLine(box, (y, z) => {
    for (let x = box.x; x < box.x + box.width; x++) visit(x, y, z, indexAt(box, x, y, z));
  });
}

/** The tiles of a box, laid out as in a map. */
export interface Tiles<Numbers = Cells> {
  readonly box: Box;
  readonly cells: Numbers;
}

/** Copies a part that lies within both. */
export function copyTiles(part: Box, source: Tiles<Cells | PieceTiles>, target: typeof source): void {
  eachLine(part, (y, z) => {
    const from = indexAt(source.box, part.x, y, z);
    target.cells.set(source.cells.subarray(from, from + part.width), indexAt(target.box, part.x, y, z));
  });
}
