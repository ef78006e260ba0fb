import { FREE, type BoundConstraint, type Scope } from "../../constraints/constraint.js";
import { piecesOf, writePiece } from "../../constraints/pieces.js";
import { Board } from "../../kernel/board.js";
import type { Band } from "../../search/problem.js";
import { copiesOf, moveBox, volume } from "../../topology/geometry.js";
import type { Space } from "../../topology/space.js";
import { Layout } from "./layout.js";

/** The part of a map that a band shows, as a map of its own. */
function spaceOfBand({ span }: Band, { model, space }: Scope, layout: Layout): Space {
  if (volume(span) === volume(layout.size)) return space;
  const wrap = { ...space.wrap, x: space.wrap.x && span.width === space.width, y: false };
  const width = span.width === layout.size.width ? space.width : span.width + model.window.width - 1;
  return { ...space, width, height: span.height + model.window.height - 1, wrap };
}

/** Lays a board over a band, and lets constraints follow its search. */
export function follow(
  band: Band,
  scope: Scope,
  whole: Layout,
  constraints: readonly BoundConstraint[],
  cutsHoles: boolean,
): void {
  const { model } = scope;
  const { kernel, span } = band;
  const space = spaceOfBand(band, scope, whole);
  const layout = space === scope.space ? whole : new Layout(model, space);
  const pieces = piecesOf(constraints).items;
  const given = pieces.length > 0 ? new Int32Array(volume(space)).fill(FREE) : undefined;
  for (const { box, tiles } of pieces) {
    for (const copy of copiesOf(box, scope.space, scope.space.wrap))
      writePiece({ box: moveBox(copy, -span.x, -span.y, 0), tiles }, space, given!);
  }
  const board = new Board(kernel.guides, space, {
    given,
    cutsHoles,
    northward: band.cellAt(span.x, span.y, 0) > 0,
    cellsShowing: (box) => band.cellsOf(layout.cellsShowing(box)),
  });
  for (let line = space.height * space.depth - 1; line >= 0; line--) {
    const { cell, offset } = layout.sourceOf({ x: 0, y: line % space.height, z: Math.floor(line / space.height) });
    board.lay(line, band.cellAt(span.x, span.y + cell.y, cell.z), offset);
  }

  const followers = constraints.flatMap((constraint) => constraint.follow?.(board) ?? []);
  let started = false;
  function review(list: Uint32Array, from: number, to: number): number {
    // New flags may grow the kernel's memory, which detaches the list. Followers show theirs in the first call.
    const places = started ? list : list.slice(from, to);
    if (!started) [from, to] = [0, to - from];
    started = true;
    for (const { changed } of followers) for (let at = from; at < to; at++) changed(places[at] | 0);
    let failed = -1;
    for (let at = 0; at < followers.length && failed < 0; at++) failed = followers[at].review();
    return failed;
  }
  const watched = followers.every(({ watches }) => watches) ? followers.flatMap(({ watches }) => watches!) : [];
  if (followers.length > 0) board.listen(review, watched);
}
