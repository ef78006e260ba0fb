import { FREE, type BoundConstraint, type Scope } from "../../constraints/constraint.js";
import { piecesOf, writePiece } from "../../constraints/pieces.js";
import type { Change, LiveView } from "../../goals/goal.js";
import { createCells } from "../../model/map.js";
import type { Rows } from "../../search/problem.js";
import { moveBox, overlap, volume, type Box } from "../../topology/geometry.js";
import { pointOfIndex } from "../../topology/space.js";
import type { Layout } from "./layout.js";

/** Some finished rows of a band as tiles. A hole that no piece fills has the tile `fallback`. */
export function mapViewOf(
  band: Rows,
  rows: Box,
  { space, names, fallback = 0 }: Scope & { readonly fallback?: number },
  layout: Layout,
  constraints: readonly BoundConstraint[],
): LiveView {
  const box = layout.boxOnMap(overlap(rows, { ...rows, y: 0, height: layout.size.height })!);
  const pieces = piecesOf(constraints).meeting(box);
  const given = new Int32Array(pieces.length && volume(box)).fill(FREE);
  for (const piece of pieces) writePiece({ box: moveBox(piece.box, 0, -box.y, 0), tiles: piece.tiles }, box, given);
  const isGiven = (place: number): boolean => pieces.length > 0 && given[place] !== FREE;
  const cells = createCells(names.blank + 1, volume(box));
  for (let y = box.y; y < Math.min(box.y + box.height, layout.size.height); y++) {
    layout.decode(y, band.patternsOfRow(y), cells, () => fallback, box);
  }
  given.forEach((tile, place) => tile !== FREE && (cells[place] = tile));

  const changes: Change[] = [];
  function noteChange(cell: number, from: number, to: number): void {
    const at = band.placeOf(cell);
    if (at.y < box.y || at.y >= box.y + box.height) return;
    layout.eachPlaceOf(at, (x, y, z, offset) => {
      const place = x + box.width * (y - box.y + box.height * z);
      const [before, after] = [layout.tileOf(from, offset), layout.tileOf(to, offset)];
      if (before !== after && !isGiven(place)) changes.push({ place, before, after });
    });
  }
  function show(state: "before" | "after"): void {
    for (const change of changes) cells[change.place] = change[state];
  }
  return {
    ...{ space, box, isGiven, cells, changes },
    judge(refilled, accept) {
      refilled.eachChange(noteChange);
      show("after");
      const accepted = accept();
      if (!accepted) show("before");
      changes.length = 0;
      return accepted;
    },
    before(measure) {
      show("before");
      const value = measure();
      show("after");
      return value;
    },
    limitOf([place, tiles]) {
      const at = pointOfIndex({ ...space, height: box.height }, place);
      const { cell, offset } = layout.sourceOf({ ...at, y: at.y + box.y });
      return { cell: band.cellAt(cell.x, cell.y, cell.z), patterns: layout.patternsWith(tiles, offset) };
    },
  };
}
