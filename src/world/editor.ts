// Finds a small change that makes a world meet some constraints. A box around them is solved again inside its rim,
// with a wish for every cell as it is. The box grows until that succeeds.

import { badInput, tooLarge } from "../arguments.js";
import { indexIn, isInside, showSize } from "../constraints/areas.js";
import { describeAll, FREE } from "../constraints/constraint.js";
import { keep, prefer, type Constraint } from "../constraints/kinds.js";
import { BLANK, namesOf } from "../constraints/names.js";
import { tileIn } from "../constraints/pieces.js";
import { TilewaveError } from "../errors.js";
import { NO_PATTERN } from "../kernel/atlas.js";
import type { MapData } from "../model/map.js";
import { remember } from "../remember.js";
import { fillOnce, Session } from "../search/attempt.js";
import { firstPlan } from "../search/plans.js";
import { refutes } from "../search/proof.js";
import { finish } from "../search/task.js";
import { boxOfSize, eachLine, overlap, showPoint, volume, type Box } from "../topology/geometry.js";
import { asPins, objectsTo } from "./edit-demands.js";
import { EditedCells, keyOf, type EditedCell } from "./edits.js";
import { gridLine } from "./grid.js";
import { rimOf } from "./rim.js";
import type { Entry, Terms } from "./terms.js";

/** How far around the constraints cells may change, in each try. */
const MARGINS = [4, 10, 24, 60];
/** Constraints whose corners lie in one square of this side are met together. */
const BATCH_SIDE = 32;
/** How far around them the cells that earlier edits hold may change, in each try. */
const RELEASES = [0, 1, 2, 4, 8, 16, 60];
const FURTHEST = 2 ** 53 - 4096;
const MAX_EDIT_CELLS = 2 ** 22;

/** The world as it is. */
export interface Ground {
  tilesOf(box: Box): ArrayLike<number>;
  editsIn(box: Box): EditedCell[];
}

function boundsOf(boxes: readonly Box[]): Box {
  const least = (axis: "x" | "y"): number => boxes.reduce((most, box) => Math.min(most, box[axis]), Infinity);
  const [x, y] = [least("x"), least("y")];
  const width = boxes.reduce((most, box) => Math.max(most, box.x - x + box.width), 0);
  const height = boxes.reduce((most, box) => Math.max(most, box.y - y + box.height), 0);
  return { x, y, z: 0, width, height, depth: 1 };
}

/** One way to go about a batch. */
interface Try {
  readonly demands: readonly Constraint[];
  /** The cells that earlier edits hold, and that stay. */
  readonly held: readonly EditedCell[];
}

const grown = (box: Box, by: number): Box => ({
  ...box,
  x: box.x - by,
  y: box.y - by,
  width: box.width + 2 * by,
  height: box.height + 2 * by,
});

/** One call of `edit`. It changes nothing itself, so one that fails leaves no trace. */
export class Editor {
  /** What the edit changes or holds, so far. */
  private readonly cells = new EditedCells();
  /** The constraints that have been met, which later batches must not break. */
  private readonly met: Entry[] = [];

  constructor(
    private readonly terms: Terms,
    private readonly ground: Ground,
  ) {}

  edit(constraints: readonly Constraint[]): EditedCell[] {
    const batches = new Map<string, Entry[]>();
    for (const entry of this.terms.entriesOf(constraints)) {
      const { extent, constraint, bound } = entry;
      if (!extent || bound.share || constraint.kind === "weigh") {
        badInput(`an edit takes pin, keep, prefer, and only and ban with an area, but not ${bound.describe()}`);
      }
      if (volume(extent) > MAX_EDIT_CELLS)
        tooLarge(`an edit of ${showSize(extent)} is past the limit of ${MAX_EDIT_CELLS} cells`);
      if (Math.max(Math.abs(extent.x) + extent.width, Math.abs(extent.y) + extent.height) > FURTHEST)
        tooLarge(`an edit must lie within ${FURTHEST} of 0,0, to leave room for the cells around it`);
      remember(batches, keyOf(extent.x, extent.y, BATCH_SIDE), () => []).push(entry);
    }
    for (const batch of batches.values()) this.meet(batch);
    return this.cells.all();
  }

  /** The cells that earlier edits have pinned or kept give way only where they must, the nearest first. */
  private meet(batch: readonly Entry[]): void {
    const names = namesOf(this.terms.model);
    const bounds = { ...boundsOf(batch.map(({ extent }) => extent!)), depth: this.terms.depth };
    const wished = batch.map(({ constraint }) => constraint);
    const forced = batch.flatMap((entry) => asPins(entry, names));
    const isAllowed = (cell: EditedCell): boolean => !batch.some((entry) => objectsTo(entry, cell, names));
    const heldIn = (box: Box): EditedCell[] => this.editsIn(box).filter((cell) => cell[4] && isAllowed(cell));
    let releasedBefore = -1;
    for (const release of RELEASES) {
      const released = release ? grown(bounds, release) : { ...bounds, width: 0 };
      const count = release && heldIn(released).length;
      if (count === releasedBefore) continue;
      releasedBefore = count;
      for (const demands of forced.length > wished.length && !release ? [forced, wished] : [wished]) {
        for (const margin of MARGINS.filter((each) => each >= release)) {
          const box = this.around(bounds, margin);
          const held = heldIn(this.terms.shownBy(box)).filter(([x, y, z]) => !isInside(released, x, y, z));
          const outcome = this.solve(box, batch, { demands, held });
          if (outcome === "done") return void this.met.push(...batch.filter(({ bound }) => !bound.sketch));
          if (outcome === "impossible") break;
        }
      }
    }
    const asked = describeAll(batch.map(({ bound }) => bound));
    throw new TilewaveError(
      "no-map",
      `the edit is refused: ${asked} cannot be fitted to the rules and the world's constraints by changing cells ` +
        `within ${MARGINS.at(-1)} of ${showPoint({ x: bounds.x, y: bounds.y })}`,
    );
  }

  /** A box of patterns, whose rim shows nothing of the cells within a margin of the bounds. Its corner is even. */
  private around({ x, y, width, height }: Box, margin: number): Box {
    const { rim, waveDepth: depth, model } = this.terms;
    const reach = margin + rim + Math.max(model.window.width, model.window.height) - 1;
    const [left, top] = [gridLine(x - reach, 2), gridLine(y - reach, 2)];
    return {
      x: left,
      y: top,
      z: 0,
      width: x - left + width + margin + rim,
      height: y - top + height + margin + rim,
      depth,
    };
  }

  private editsIn(box: Box): EditedCell[] {
    const cells = [...this.ground.editsIn(box), ...this.cells.within(box)];
    return [...new Map(cells.map((cell) => [cell.slice(0, 3).join(), cell])).values()];
  }

  private solve(box: Box, batch: readonly Entry[], { demands, held }: Try): "done" | "stuck" | "impossible" {
    const { terms } = this;
    const shown = terms.shownBy(box);
    const now = this.mapOf(shown, Uint16Array.from(this.ground.tilesOf(shown)), this.cells.within(shown));
    const corner = { x: box.x, y: box.y };
    const blank = now.cells.slice().fill(terms.model.tiles.length);
    const kept = held.length > 0 ? [keep(this.mapOf(shown, blank, held), corner)] : [];
    const met = this.met.filter(({ extent }) => overlap(shown, extent!)).map(({ constraint }) => constraint);
    const edited = terms.with([prefer(now, corner), ...kept, ...met, ...demands]);
    const free = edited.block(box);
    const count = terms.model.weights.length;
    const patterns = free.wishes!.over(boxOfSize(box)).map((wish) => (wish < count ? wish : NO_PATTERN));
    const problem = { ...free, pinned: rimOf({ box, patterns }, terms.rim) };
    const session = new Session(`edit ${box.x} ${box.y} ${terms.seed}`);
    const found = finish(fillOnce(problem, firstPlan(problem, { order: "auto" }, volume(box)), session));
    if (!found) return finish(refutes({ ...free, wishes: undefined })) ? "impossible" : "stuck";
    this.note(shown, now, edited.mapOf({ box, patterns: found }), batch);
    return "done";
  }

  /** Writes edited cells into the cells of a box. */
  private mapOf(box: Box, cells: MapData["cells"], edited: readonly EditedCell[]): MapData {
    const { tiles, topology } = this.terms.model;
    for (const [x, y, z, tile] of edited) cells[indexIn(box, { x: x - box.x, y: y - box.y, z })] = tile;
    return { ...box, cells, tiles: [...tiles, BLANK], topology: topology.name };
  }

  private note(box: Box, before: MapData, after: MapData, batch: readonly Entry[]): void {
    const holding = batch.filter(({ constraint }) => constraint.kind === "pin" || constraint.kind === "keep");
    const set = (x: number, y: number, z: number, held: number): void => {
      const index = indexIn(box, { x: x - box.x, y: y - box.y, z });
      if (held || after.cells[index] !== before.cells[index]) this.cells.set([x, y, z, after.cells[index], held]);
    };
    eachLine(box, (y, z) => {
      for (let x = 0; x < box.width; x++) set(box.x + x, y, z, 0);
    });
    for (const entry of holding) {
      const { piece } = entry.bound;
      const { x: left, width } = entry.extent!;
      eachLine(entry.extent!, (y, z) => {
        for (let x = left; x - left < width; x++) if (!piece || tileIn(piece, x, y, z) !== FREE) set(x, y, z, 1);
      });
    }
  }
}
