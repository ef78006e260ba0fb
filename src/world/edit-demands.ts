// What the constraints of an edit ask of single cells.

import { FREE } from "../constraints/constraint.js";
import { range } from "../constraints/fields/places.js";
import { pin, type Constraint } from "../constraints/kinds.js";
import type { TileNames } from "../constraints/names.js";
import { tileIn } from "../constraints/pieces.js";
import { boxOfCell, eachLine, overlap, volume } from "../topology/geometry.js";
import type { EditedCell } from "./edits.js";
import type { Entry } from "./terms.js";

/** A larger sketch has room for the world to give way, so its wishes need no force. */
const MOST_PINNED = 1024;

/** Whether a constraint asks for another tile than a cell has. */
export function objectsTo(
  { constraint, bound, extent }: Entry,
  [x, y, z, tile]: EditedCell,
  names: TileNames,
): boolean {
  if (!overlap(extent!, boxOfCell({ x, y, z }))) return false;
  if (bound.piece) return ![FREE, tile].includes(tileIn(bound.piece, x, y, z));
  if ("names" in constraint) return names.flags(constraint.names, "edit")[tile] === +(constraint.kind === "ban");
  const tiles = bound.sketch!.words[bound.sketch!.wordsAt({ xs: [x], ys: [y], zs: [z] })[0]];
  return tiles?.length > 0 && !tiles.includes(tile);
}

/** A small sketch as pins, since the wishes of the cells around it would outvote it. Anything else stays as it is. */
export function asPins({ constraint, bound: { sketch } }: Entry, names: TileNames): Constraint[] {
  if (!sketch || volume(sketch.box) > MOST_PINNED) return [constraint];
  const pins: Constraint[] = [constraint];
  const xs = range(sketch.box.x, sketch.box.width);
  eachLine(sketch.box, (y, z) =>
    sketch.wordsAt({ xs, ys: [y], zs: [z] }).forEach((word, at) => {
      const tiles = sketch.words[word]?.map((tile) => names.tiles[tile].name);
      if (tiles?.length) pins.push(pin(tiles, { x: xs[at], y, z }));
    }),
  );
  return pins;
}
