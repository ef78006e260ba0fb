// Opens the edits of an earlier generator. Their cells are patched into the new world a batch at a time, so the world
// is valid after each, and they end as edits of this generator.

import { TilewaveError } from "../errors.js";
import { shortPeriods } from "../search/periodic.js";
import { showPoint, type Point } from "../topology/geometry.js";
import { boundsOfEdited, boxOfEdited, EditedCells, type EditedCell, type WorldEdits } from "./edits.js";
import { batchesOf, withMargin } from "./grid.js";
import { MARGINS, patch, type Demands } from "./patch.js";
import type { Squares } from "./squares.js";

/** Each shift of the background begins again, so this trades the time of a refusal against luck. */
const MOST_SHIFTS = 3;

/** The inside of a kept room fits nothing, so a room must be written whole. This adds those near some cells. */
function withRooms(cells: readonly EditedCell[], stored: EditedCells): EditedCell[] {
  const heldNear = (some: readonly EditedCell[], margin: number): EditedCell[] =>
    stored.within(withMargin(boundsOfEdited(some), margin)).filter((cell) => cell[4]);
  const all = new Set([...cells, ...heldNear(cells, MARGINS[1])]);
  for (const cell of all) for (const other of heldNear([cell], 1)) all.add(other);
  return [...all];
}

/** Writes the stored cells into a world. If a batch cannot be fitted, it gives that. */
function writeAll(stored: EditedCells, squares: Squares): EditedCell[] | undefined {
  const written = new Set<EditedCell>();
  function write(cells: readonly EditedCell[], persistent: boolean): boolean {
    const own = new Set(cells);
    const on: Demands["on"] = (box) => ({ cells: stored.within(box).filter((at) => own.has(at) || written.has(at)) });
    const margins = persistent ? MARGINS : MARGINS.slice(0, -1);
    const changed = patch(squares, boundsOfEdited(cells), [{ margins, persistent, on }]);
    if (!changed) return false;
    for (const cell of [...changed, ...cells]) squares.write(cell);
    for (const cell of cells) written.add(cell);
    return true;
  }
  /** Where lines cannot end, the search fails to join many loose ones at once. Fewer cells leave fewer. */
  function writeInHalves(all: readonly EditedCell[]): boolean {
    const cells = all.filter((cell) => !written.has(cell));
    if (cells.length === 0 || write(cells, false)) return true;
    if (cells.length === 1) return write(withRooms(cells, stored), true);
    return writeInHalves(cells.slice(0, cells.length >> 1)) && writeInHalves(cells);
  }
  const misfit = batchesOf(stored.all(), boxOfEdited).find((batch) => !writeInHalves(batch));
  return misfit && withRooms(misfit, stored);
}

/** Rules with a rhythm keep the background's beat all over a world, so that may have to move to the beat of the edits. */
export function carryOver(edits: WorldEdits, unedited: (shift?: Point) => Squares): Squares {
  let squares = unedited();
  const { earlierOrder } = squares.terms.model;
  const renumbered = ([x, y, z, tile, held]: EditedCell): EditedCell => [x, y, z, earlierOrder?.[tile] ?? tile, held];
  const stored = new EditedCells().add(edits.squares.flatMap(({ cells }) => cells.map(renumbered)));
  let misfit = writeAll(stored, squares);
  const unshifted = unedited();
  let shifts = 0;
  for (const { width: x, height: y } of shortPeriods(squares.terms.model)) {
    // The background of a strip has been tested where it lies.
    if (!misfit || shifts === MOST_SHIFTS || squares.terms.isStrip) break;
    // Moving the cells in place of the background tests a shift without making another world.
    const cells = misfit.map(([left, top, ...rest]): EditedCell => [left + x, top + y, ...rest]);
    if (!patch(unshifted, boundsOfEdited(cells), [{ margins: [MARGINS[2]], on: () => ({ cells }) }])) continue;
    shifts++;
    misfit = writeAll(stored, (squares = unedited({ x, y })));
  }
  if (!misfit) return squares;
  const [x, y] = misfit[0];
  throw new TilewaveError(
    "no-map",
    `the edited cells near ${showPoint({ x, y })} cannot be fitted to the rules and the world's constraints. Give it ` +
      "the model and the options that it had, or a background that the cells can be joined to",
  );
}
