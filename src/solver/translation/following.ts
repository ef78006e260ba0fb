import { FREE, type BoundConstraint, type Scope } from "../../constraints/constraint.js";
import { piecesOf, stamp } from "../../constraints/pieces.js";
import type { Kernel, Observer, Tactics } from "../../kernel/kernel.js";
import { volume } from "../../topology/geometry.js";
import type { Layout } from "./layout.js";

/** Lays a board over a kernel's wave, and lets constraints follow its search. */
export function follow(
  kernel: Kernel,
  { space }: Scope,
  layout: Layout,
  constraints: readonly BoundConstraint[],
  tactics: Tactics,
): Observer {
  const pieces = piecesOf(constraints);
  const given = pieces.length > 0 ? new Int32Array(volume(space)).fill(FREE) : undefined;
  for (const piece of pieces) stamp(piece, space, given!);
  const board = kernel.createBoard(space, given, tactics.holeLevel !== undefined);
  for (let line = space.height * space.depth - 1; line >= 0; line--) {
    const { cell, offset } = layout.sourceOf({ x: 0, y: line % space.height, z: Math.floor(line / space.height) });
    board.lay(line * space.width, kernel.cellAt(0, cell.y, cell.z), layout.size.width, offset);
  }

  const followers = constraints.flatMap((constraint) => constraint.follow?.(board) ?? []);
  if (followers.length > 0) board.listen();
  let started = false;
  function review(places: Uint32Array, from: number, to: number): number {
    // New flags may grow the kernel's memory, which detaches the list. Followers show theirs in the first call.
    for (const { changed } of followers) {
      if (started) for (let at = from; at < to; at++) changed(places[at] | 0);
      else for (let place = 0; place < volume(space); place++) changed(place);
    }
    started = true;
    let failed = -1;
    for (let at = 0; at < followers.length && failed < 0; at++) failed = followers[at].review();
    return failed;
  }
  return { board, review };
}
