// What the constraints that give cells their tiles outright have in common.

import type { Cells } from "../model/map.js";
import { BoxIndex } from "../topology/box-index.js";
import { boxOfCell, boxOfSize, eachLine, isInside, overlap, type Size } from "../topology/geometry.js";
import { pointIn } from "../topology/space.js";
import { indexIn } from "./areas.js";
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

/** Writes a piece into the cells of a map. */
export function writePiece({ box, tiles, gaps }: Piece, size: Size, cells: Cells | Int32Array): void {
  const part = overlap(box, boxOfSize(size));
  if (!part) return;
  const { x, width } = part;
  const bottom = part.y + part.height;
  /** Rows that follow each other in both arrays are copied at once, up to the next that is known to have a gap. */
  const endOfRun = (y: number): number =>
    gaps && width === box.width && width === size.width
      ? Math.min(bottom, ...gaps.map((gap) => (box.y + gap.y + gap.height > y ? box.y + gap.y : bottom)))
      : y;
  for (let z = part.z; z < part.z + part.depth; z++) {
    for (let y = part.y, solid; y < bottom; y += solid || 1) {
      solid = Math.max(0, endOfRun(y) - y);
      const from = indexIn(box, { x: x - box.x, y: y - box.y, z: z - box.z });
      const to = indexIn(size, { x, y, z });
      const run = tiles.subarray(from, from + width * (solid || 1));
      if (solid || !run.includes(FREE)) cells.set(run, to);
      else for (let at = 0; at < width; at++) if (run[at] !== FREE) cells[to + at] = run[at];
    }
  }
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
