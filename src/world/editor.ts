// Turns the constraints of an edit into patches, in which the cells that earlier edits hold give way only if they must.

import { badInput, tooLarge } from "../arguments.js";
import { describeAll, FREE } from "../constraints/constraint.js";
import { pin, type Constraint } from "../constraints/kinds.js";
import { namesOf, type TileNames } from "../constraints/names.js";
import { tileIn } from "../constraints/pieces.js";
import { TilewaveError } from "../errors.js";
import { boundsOf, isInside, overlap, showPoint, showSize, volume, type Box } from "../topology/geometry.js";
import { EditedCells, FURTHEST_EDIT, type EditedCell } from "./edits.js";
import { batchesOf, eachCell, indexAt, withMargin } from "./grid.js";
import { MARGINS, patch, type Demands } from "./patch.js";
import type { Squares } from "./squares.js";
import type { Term } from "./terms.js";

/** How far around the constraints the cells that earlier edits hold may change, once they cannot all stay. */
const RELEASES = [1, 2, 4, 8, 16, 60];
/** A larger sketch has room for the world to give way, so its wishes need no force. */
const MOST_PINNED = 1024;
const MAX_EDIT_CELLS = 2 ** 22;

type Placed = Required<Term>;

function checkPlaced({ constraint, bound, extent }: Term): Placed {
  if (!extent || bound.share || constraint.kind === "weigh")
    badInput(`an edit takes pin, keep, prefer, and only and ban with an area, but not ${bound.describe()}`);
  if (volume(extent) > MAX_EDIT_CELLS)
    tooLarge(`an edit of ${showSize(extent)} is past the limit of ${MAX_EDIT_CELLS} cells`);
  if (Math.max(Math.abs(extent.x) + extent.width, Math.abs(extent.y) + extent.height) > FURTHEST_EDIT)
    tooLarge(`an edit must lie within ${FURTHEST_EDIT} of 0,0, to leave room for the cells around it`);
  return { constraint, bound, extent };
}

/** The tiles that a sketch asks for at a place. With none, any will do. */
const sketchedAt = ({ bound: { sketch } }: Placed, x: number, y: number, z: number): readonly number[] =>
  sketch!.words[sketch!.wordsAt({ xs: [x], ys: [y], zs: [z] })[0]] ?? [];

/** Whether a constraint asks for another tile than a cell has. */
function objectsTo(term: Placed, [x, y, z, tile]: EditedCell, names: TileNames): boolean {
  const { constraint, bound, extent } = term;
  if (!isInside(extent, x, y, z)) return false;
  if (bound.piece) return ![FREE, tile].includes(tileIn(bound.piece, x, y, z));
  if ("names" in constraint && constraint.kind !== "weigh")
    return names.flags(constraint.names, "edit")[tile] === +(constraint.kind === "ban");
  const tiles = sketchedAt(term, x, y, z);
  return tiles.length > 0 && !tiles.includes(tile);
}

/** Pins for a small sketch, since the wishes of the cells around it would outvote it. */
function pinsFor(term: Placed, names: TileNames): Constraint[] {
  const pins: Constraint[] = [];
  if (!term.bound.sketch || volume(term.extent) > MOST_PINNED) return pins;
  eachCell(term.extent, (x, y, z) => {
    const tiles = sketchedAt(term, x, y, z).map((tile) => names.tiles[tile].name);
    if (tiles.length > 0) pins.push(pin(tiles, { x, y, z }));
  });
  return pins;
}

/** The cells that an edit changes or holds. It writes none, so one that fails leaves no trace. */
export function cellsOfEdit(constraints: readonly Constraint[], squares: Squares): EditedCell[] {
  const { terms } = squares;
  const names = namesOf(terms.model);
  const cells = new EditedCells();
  /** Later batches must not break these. */
  const met: Placed[] = [];

  /** First small sketches become mere wishes. Then the cells that earlier edits hold give way, the nearest first. */
  function* choicesFor(batch: readonly Placed[], bounds: Box): Generator<Demands> {
    const heldIn = (box: Box): EditedCell[] =>
      new EditedCells()
        .add([...squares.edited.within(box), ...cells.within(box)])
        .all()
        .filter((cell) => cell[4] && !batch.some((term) => objectsTo(term, cell, names)));
    const choice = (forced: readonly Constraint[], release = 0): Demands => ({
      // The rim must not cut a room that is released, since it would be pinned to tiles that break the rules.
      margins: MARGINS.filter((margin) => margin >= release),
      pending: cells,
      on: (box) => ({
        constraints: [...met, ...batch]
          .flatMap((term) => (overlap(box, term.extent) ? term.constraint : []))
          .concat(forced),
        cells: heldIn(box).filter(([x, y, z]) => !release || !isInside(withMargin(bounds, release), x, y, z)),
      }),
    });
    const pins = batch.flatMap((term) => pinsFor(term, names));
    if (pins.length > 0) yield choice(pins);
    yield choice([]);
    const counts = RELEASES.map((release) => heldIn(withMargin(bounds, release)).length);
    for (const [at, release] of RELEASES.entries()) if (counts[at] > (counts[at - 1] ?? 0)) yield choice([], release);
  }

  for (const batch of batchesOf(terms.read(constraints).map(checkPlaced), ({ extent }) => extent)) {
    const bounds = boundsOf(batch.map(({ extent }) => extent));
    cells.add(patch(squares, bounds, choicesFor(batch, bounds)) ?? refuse(batch, bounds));
    const { box, cells: tiles } = squares.read({ ...bounds, z: 0, depth: terms.depth }, cells);
    for (const { constraint, bound, extent } of batch) {
      if (constraint.kind !== "pin" && !bound.piece) continue;
      eachCell(extent, (x, y, z) => {
        if (!bound.piece || tileIn(bound.piece, x, y, z) !== FREE)
          cells.add([[x, y, z, tiles[indexAt(box, x, y, z)], 1]]);
      });
    }
    met.push(...batch.filter(({ bound }) => !bound.sketch));
  }
  return cells.all();
}

function refuse(batch: readonly Term[], { x, y }: Box): never {
  throw new TilewaveError(
    "no-map",
    `the edit is refused: ${describeAll(batch.map(({ bound }) => bound))} cannot be fitted to the rules and the ` +
      `world's constraints by changing cells within ${MARGINS.at(-1)} of ${showPoint({ x, y })}`,
  );
}
