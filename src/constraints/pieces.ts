// What the constraints that give cells their tiles outright have in common.

import type { Cells } from "../model/map.js";
import { BoxIndex } from "../topology/box-index.js";
import { boxOfCell, boxOfSize, eachLine, overlap, type Size } from "../topology/geometry.js";
import { pointIn } from "../topology/space.js";
import { indexIn, isInside } from "./areas.js";
import { FREE, type BoundConstraint, type Piece, type Scope } from "./constraint.js";

export function tileIn({ box, tiles }: Piece, x: number, y: number, z: number): number {
  return isInside(box, x, y, z) ? tiles[x - box.x + box.width * (y - box.y + box.height * (z - box.z))] : FREE;
}

export type Pieces = BoxIndex<Piece>;

export const piecesOf = (constraints: readonly BoundConstraint[]): Pieces =>
  new BoxIndex(constraints.flatMap(({ piece }) => piece ?? []));

/** The tile that some piece gives to a place, or FREE. */
export function givenAt(pieces: Pieces, x: number, y: number, z: number): number {
  if (pieces.items.length === 0) return FREE;
  const tiles = pieces.meeting(boxOfCell({ x, y, z })).map((piece) => tileIn(piece, x, y, z));
  return tiles.find((tile) => tile !== FREE) ?? FREE;
}

/** Whether a line of a piece has a FREE place. `y` and `z` count from its corner. */
export function hasGap({ box, tiles, gaps }: Piece, y: number, z: number): boolean {
  if (gaps?.every((gap) => !isInside(gap, gap.x, y, z))) return false;
  const from = indexIn(box, { x: 0, y, z });
  return tiles.subarray(from, from + box.width).includes(FREE);
}

/** Writes a piece into the cells of a map. */
export function writePiece(piece: Piece, size: Size, cells: Cells | Int32Array): void {
  const { box, tiles } = piece;
  const part = overlap(box, boxOfSize(size));
  if (!part) return;
  eachLine(part, (y, z) => {
    const from = indexIn(box, { x: part.x - box.x, y: y - box.y, z: z - box.z });
    const to = indexIn(size, { x: part.x, y, z });
    const line = tiles.subarray(from, from + part.width);
    if (!hasGap(piece, y - box.y, z - box.z)) cells.set(line, to);
    else for (let x = 0; x < line.length; x++) if (line[x] !== FREE) cells[to + x] = line[x];
  });
}

export function bindPiece(piece: Piece, { space }: Scope, description: string): BoundConstraint {
  return {
    describe: () => description,
    piece,
    check({ cells }, report): void {
      const part = overlap(piece.box, boxOfSize(space));
      if (!part) return;
      eachLine(part, (y, z) => {
        for (let x = part.x, line = indexIn(space, { x: 0, y, z }); x < part.x + part.width; x++) {
          const tile = tileIn(piece, x, y, z);
          if (tile !== FREE && tile !== cells[line + x]) report(pointIn(space, x, y, z));
        }
      });
    },
  };
}
