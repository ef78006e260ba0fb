// Finds a small change that makes a world meet some demands. A box around them is solved again inside its rim, with a
// wish for every cell as it is. The box grows until that succeeds.

import { FREE, type BoundConstraint } from "../constraints/constraint.js";
import { prefer, type Constraint } from "../constraints/kinds.js";
import { bindPiece } from "../constraints/pieces.js";
import { NO_PATTERN } from "../kernel/atlas.js";
import { JOINT_SPACING } from "../route/stretch.js";
import type { Problem } from "../search/problem.js";
import { refutes } from "../search/proof.js";
import { finish } from "../task.js";
import { boxOfSize, moveBox, volume, type Box } from "../topology/geometry.js";
import { fill, fillWithRestarts } from "./block.js";
import { boundsOfEdited, boxOfEdited, type EditedCell, type EditedCells } from "./edits.js";
import { eachCell, gridLine, indexAt } from "./grid.js";
import { rimOf } from "./rim.js";
import type { Squares } from "./squares.js";
import type { Terms } from "./terms.js";

/** How far around the demands cells may change, in each try. */
export const MARGINS = [4, 10, 24, 60];
/** A proof spares the wider boxes. Past this margin it seldom succeeds, and takes longer than they do. */
const MOST_PROVED = 10;
/** The cells that may be solved, in units of all the boxes. It trades the time of a refusal against held cells that move. */
const BUDGET = 1.8;

export interface Demands {
  readonly margins: readonly number[];
  /** The search restarts as a solve does, which may take seconds. */
  readonly persistent?: boolean;
  /** Changes that are not yet written to the world. */
  readonly pending?: EditedCells;
  /** What is asked of a box: constraints, and cells that must have their tiles. */
  on(box: Box): { constraints?: readonly Constraint[]; cells: readonly EditedCell[] };
}

/** Held cells may be of a kept room, so the rules do not hold among them. */
function bindCells(cells: readonly EditedCell[], terms: Terms, block: Box): BoundConstraint {
  const scope = terms.scopeOf(block);
  const local = (box: Box): Box => moveBox(box, -block.x, -block.y, 0);
  const box = boundsOfEdited(cells);
  const tiles = new Int32Array(volume(box)).fill(FREE);
  for (const [x, y, z, tile, held] of cells) if (held) tiles[indexAt(box, x, y, z)] = tile;
  return {
    ...bindPiece({ box: local(box), tiles }, scope, "the edited cells"),
    paint: (canvas) => cells.forEach((cell) => canvas.allow(local(boxOfEdited(cell)), scope.names.single(cell[3]))),
  };
}

/** A box of patterns, whose rim shows nothing of the cells within a margin of the bounds. Its corner is even. */
function boxToSolve({ x, y, width, height }: Box, margin: number, terms: Terms): Box {
  const { rim, waveDepth: depth, model, hasWay } = terms;
  const after = margin + rim;
  const before = after + Math.max(model.window.width, model.window.height) - 1;
  const [left, top] = [gridLine(x - before, hasWay ? JOINT_SPACING : 2), gridLine(y - before, 2)];
  // A way is judged from joint to joint.
  const step = hasWay ? JOINT_SPACING : 1;
  const across = Math.ceil((x - left + width + margin) / step) * step + rim;
  return terms.whole({ x: left, y: top, z: 0, width: across, height: y - top + height + after, depth });
}

/** The cells that change, or else the problem without its rim. If that is impossible, so is every larger box. */
function solveBox(squares: Squares, box: Box, margin: number, demands: Demands): EditedCell[] | Problem {
  const { terms } = squares;
  const { tiles, topology, weights } = terms.model;
  const shown = terms.shownBy(box);
  const { constraints = [], cells } = demands.on(shown);
  const now = { ...shown, cells: squares.read(shown, demands.pending).cells, tiles, topology: topology.name };
  const edited = terms.with([prefer(now, { x: box.x, y: box.y }), ...constraints]);
  const free = edited.block(box, undefined, cells.length > 0 ? [bindCells(cells, terms, box)] : []);
  const patterns = free.wishes!.over(boxOfSize(box)).map((wish) => (wish < weights.length ? wish : NO_PATTERN));
  const problem = { ...free, pinned: rimOf({ box, patterns }, terms) };
  // With a way, several margins give one box, and each is another try at it.
  const seed = `edit ${box.x} ${terms.hasWay ? margin : box.y} ${terms.seed}`;
  const found = demands.persistent ? fillWithRestarts(problem, seed) : fill(problem, seed, volume(box));
  if (!found) return { ...free, wishes: undefined };
  const after = edited.mapOf({ box, patterns: found }).cells;
  for (const [x, y, z, tile] of cells) after[indexAt(shown, x, y, z)] = tile;
  const changed: EditedCell[] = [];
  eachCell(shown, (x, y, z, at) => after[at] === now.cells[at] || changed.push([x, y, z, after[at], 0]));
  return changed;
}

/** The cells that change for the first choice that can be met. The last must be the easiest. */
export function patch(squares: Squares, at: Box, choices: Iterable<Demands>): EditedCell[] | undefined {
  const { terms } = squares;
  let cellsLeft = BUDGET * MARGINS.reduce((sum, margin) => sum + volume(boxToSolve(at, margin, terms)), 0);
  let skipped: (() => EditedCell[] | Problem) | undefined;
  for (const demands of choices) {
    for (const margin of demands.margins) {
      const box = boxToSolve(at, margin, terms);
      skipped = volume(box) > cellsLeft ? () => solveBox(squares, box, margin, demands) : undefined;
      if (skipped) continue;
      cellsLeft -= volume(box);
      const outcome = solveBox(squares, box, margin, demands);
      if (Array.isArray(outcome)) return outcome;
      if (margin <= MOST_PROVED && finish(refutes(outcome))) break;
    }
  }
  // No edit is refused before its best chance.
  const outcome = skipped?.();
  return Array.isArray(outcome) ? outcome : undefined;
}
