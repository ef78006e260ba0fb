import { FREE, type BoundConstraint, type Scope } from "../../constraints/constraint.js";
import { piecesOf, writePiece } from "../../constraints/pieces.js";
import type { MapView } from "../../goals/goal.js";
import { createCells } from "../../model/map.js";
import type { Band } from "../../search/problem.js";
import { eachLine, moveBox, overlap, volume, type Box } from "../../topology/geometry.js";
import { pointOfIndex } from "../../topology/space.js";
import type { Layout } from "./layout.js";

/** Some finished rows of a band as tiles. A hole that no piece fills has the tile `fallback`. */
export function mapViewOf(
  band: Band,
  rows: Box,
  { space, names, fallback = 0 }: Scope & { readonly fallback?: number },
  layout: Layout,
  constraints: readonly BoundConstraint[],
): MapView {
  const { kernel } = band;
  const box = layout.boxOnMap(overlap(rows, { ...rows, y: 0, height: layout.size.height })!);
  const pieces = piecesOf(constraints).meeting(box);
  const given = new Int32Array(pieces.length && volume(box)).fill(FREE);
  for (const piece of pieces) writePiece({ box: moveBox(piece.box, 0, -box.y, 0), tiles: piece.tiles }, box, given);
  const isGiven = (place: number): boolean => pieces.length > 0 && given[place] !== FREE;
  return {
    space,
    box,
    isGiven,
    read() {
      const cells = createCells(names.blank + 1, volume(box));
      for (let y = box.y; y < Math.min(box.y + box.height, layout.size.height); y++) {
        const row = kernel.placeOf(band.cellAt(0, y, 0)).y;
        layout.decode(y, kernel.readRows(row, row + 1), cells, () => fallback, box);
      }
      given.forEach((tile, place) => tile !== FREE && (cells[place] = tile));
      return cells;
    },
    eachChange: (refilled, visit) =>
      refilled.eachChange((cell, before, after) => {
        const at = band.placeOf(cell);
        if (at.y < box.y || at.y >= box.y + box.height) return;
        const shown = layout.boxOnMap({ x: at.x, y: at.y, z: at.z, width: 1, height: 1, depth: 1 });
        eachLine(shown, (y, z) => {
          for (let x = shown.x; x < shown.x + shown.width; x++) {
            const place = x + box.width * (y - box.y + box.height * z);
            const { offset } = layout.sourceOf({ x, y, z });
            if (!isGiven(place)) visit(place, layout.tileOf(before, offset), layout.tileOf(after, offset));
          }
        });
      }),
    limitOf([place, tiles]) {
      const at = pointOfIndex({ ...space, height: box.height }, place);
      const { cell, offset } = layout.sourceOf({ ...at, y: at.y + box.y });
      return { cell: band.cellAt(cell.x, cell.y, cell.z), patterns: layout.patternsWith(tiles, offset) };
    },
  };
}
