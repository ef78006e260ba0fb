// A finished wave, seen as the tiles of its map, of which boxes can be made anew.

import type { Cells } from "../../model/map.js";
import type { Need } from "../../route/search.js";
import type { Band } from "../../search/problem.js";
import { refill, runOn, volumeOf } from "../../search/refill.js";
import type { Task } from "../../search/task.js";
import { writePiece } from "../../constraints/pieces.js";
import { boxOfCell, modulo, type Box } from "../../topology/geometry.js";
import { eachNeighbour, pointOfIndex, type Space } from "../../topology/space.js";
import type { Spec } from "../options.js";
import type { Layout } from "../translation/layout.js";

/** About the widest box, so that each is solved in entropy order. */
const SECTOR = 32;

/**
 * Refills a box around a place, asking for the tiles that are needed in it. The result stays if `accept`, which sees it
 * in the map's cells, agrees. Returns how many cells were cleared.
 */
export type Remake = (place: number, side: () => number, needs: readonly Need[], accept: () => boolean) => Task<number>;

/** About so many places around one, which comes first. */
export function nearest(space: Space, place: number, count: number): number[] {
  const places = new Set([place]);
  for (const each of places) {
    const { x, y, z = 0 } = pointOfIndex(space, each);
    if (places.size < count) eachNeighbour(space, x, y, z, (next) => places.add(next));
  }
  return [...places];
}

/** Writes the map into `cells`, and keeps them up to date. */
export function workpiece(
  band: Band,
  { space, constraints, fallback = 0 }: Spec,
  layout: Layout,
  cells: Cells,
): Remake {
  const { kernel, span } = band;

  function read(box: Box): void {
    for (let line = box.y; line < box.y + box.height; line++) {
      const y = modulo(line, span.height);
      const row = kernel.placeOf(band.cellAt(0, y, 0)).y;
      layout.decode(y, kernel.readRows(row, row + 1), cells, () => fallback);
    }
    for (const { piece } of constraints) if (piece) writePiece(piece, space, cells);
  }

  /** On a graph, the nearest nodes stand in for a box. */
  function boxesAround(place: number, side: () => number): Box[] {
    if (space.graph) return nearest(space, place, side() * side()).map((x) => boxOfCell({ x, y: 0 }));
    const { x, y, z = 0 } = pointOfIndex(space, place);
    const [width, height, depth] = [space.width, space.height, space.depth].map((most) => Math.min(most, side()));
    return [
      layout.cellsShowing({ x: x - (width >> 1), y: y - (height >> 1), z: z - (depth >> 1), width, height, depth }),
    ];
  }

  /** One at a time, so that a need which the rules refuse does not take the others with it. */
  function* ask(needs: readonly Need[]): Task<void> {
    yield* runOn(kernel, 0);
    for (const [place, tiles] of needs) {
      const { cell, offset } = layout.sourceOf(pointOfIndex(space, place));
      const patterns = layout.patternsWith(tiles, offset);
      if (kernel.suggest(band.cellAt(cell.x, cell.y, cell.z), patterns)) yield* runOn(kernel, 0);
    }
  }

  kernel.countUses(span.height);
  read(span);
  return function* (place, side, needs, accept) {
    const boxes = boxesAround(place, side);
    const cleared = boxes.flatMap((box) => band.cellsOf(box));
    // A constraint that follows the search may reopen cells anywhere.
    const changed = constraints.some(({ follow }) => follow) ? span : boxes[0];
    const judge = (): boolean => (read(changed), accept());
    yield* refill(kernel, cleared, SECTOR, judge, ask(needs));
    read(changed);
    return volumeOf(cleared);
  };
}
