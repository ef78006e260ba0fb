// Finds a small change that makes a world meet some constraints. A box around them is solved again inside its rim,
// with a wish for every cell as it is. The box grows until that succeeds.

import { badInput, tooLarge } from "../arguments.js";
import { indexIn, showSize } from "../constraints/areas.js";
import { describeAll, FREE } from "../constraints/constraint.js";
import { keep, prefer, type Constraint } from "../constraints/kinds.js";
import { BLANK } from "../constraints/names.js";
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
import type { EditedCell } from "./edits.js";
import { gridLine } from "./grid.js";
import { rimOf } from "./rim.js";
import type { Entry, Terms } from "./terms.js";

/** How far around the constraints cells may change, in each try. */
const MARGINS = [4, 10, 24, 60];
/** Constraints whose corners lie in one square of this side are met together. */
const BATCH_SIDE = 32;
const MAX_EDIT_CELLS = 2 ** 22;

/** The world as it is. */
export interface Ground {
  tilesOf(box: Box): ArrayLike<number>;
  /** The edited cells in a box, and perhaps others. */
  editsNear(box: Box): EditedCell[];
}

function boundsOf(boxes: readonly Box[]): Box {
  const least = (axis: "x" | "y"): number => boxes.reduce((most, box) => Math.min(most, box[axis]), Infinity);
  const [x, y] = [least("x"), least("y")];
  const width = boxes.reduce((most, box) => Math.max(most, box.x - x + box.width), 0);
  const height = boxes.reduce((most, box) => Math.max(most, box.y - y + box.height), 0);
  return { x, y, z: 0, width, height, depth: 1 };
}

const contains = (box: Box, [x, y, z]: EditedCell): boolean =>
  !!overlap(box, { x, y, z, width: 1, height: 1, depth: 1 });

/** One call of `edit`. It changes nothing itself, so one that fails leaves no trace. */
export class Editor {
  /** What the edit changes or holds, so far. */
  private readonly cells = new Map<string, EditedCell>();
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
      remember(batches, `${gridLine(extent.x, BATCH_SIDE)} ${gridLine(extent.y, BATCH_SIDE)}`, () => []).push(entry);
    }
    for (const batch of batches.values()) this.meet(batch);
    return [...this.cells.values()];
  }

  /** The cells that earlier edits have pinned or kept stay, unless there is no other way. */
  private meet(batch: readonly Entry[]): void {
    const bounds = boundsOf(batch.map(({ extent }) => extent!));
    const boxes = MARGINS.map((margin) => this.around(bounds, margin));
    for (const sparesHeld of [true, false]) {
      for (const box of boxes) {
        const outcome = this.solve(box, batch, sparesHeld);
        if (outcome === "done") return void this.met.push(...batch.filter(({ bound }) => !bound.sketch));
        if (outcome === "impossible") break;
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

  private solve(box: Box, batch: readonly Entry[], sparesHeld: boolean): "done" | "stuck" | "impossible" {
    const { terms } = this;
    const shown = terms.shownBy(box);
    const { now, held } = this.read(shown, batch, sparesHeld ? undefined : this.inside(box));
    const corner = { x: box.x, y: box.y };
    const demands = [...this.met, ...batch]
      .filter(({ extent }) => overlap(shown, extent!))
      .map(({ constraint }) => constraint);
    const edited = terms.with([prefer(now, corner), ...(held ? [keep(held, corner)] : []), ...demands]);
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

  /** The places that no window of a box's rim shows. */
  private inside({ x, y, width, height }: Box): Box {
    const { rim, depth, model } = this.terms;
    const [west, north] = [rim + model.window.width - 1, rim + model.window.height - 1];
    return { x: x + west, y: y + north, z: 0, width: width - west - rim, height: height - north - rim, depth };
  }

  /** The tiles of a box, and those of them that are held, if any. Those that are asked for anew or `released` are not. */
  private read(box: Box, batch: readonly Entry[], released: Box | undefined): { now: MapData; held?: MapData } {
    const { tiles, topology } = this.terms.model;
    const cells = Uint16Array.from(this.ground.tilesOf(box));
    const now = { ...box, cells, tiles, topology: topology.name };
    let held: Uint16Array | undefined;
    for (const cell of [...this.ground.editsNear(box), ...this.cells.values()].filter((each) => contains(box, each))) {
      const [x, y, z, tile, isHeld] = cell;
      const index = indexIn(box, { x: x - box.x, y: y - box.y, z });
      cells[index] = tile;
      const stays = isHeld && !(released && contains(released, cell)) && !batch.some((entry) => asksFor(entry, cell));
      if (stays || held) (held ??= cells.slice().fill(tiles.length))[index] = stays ? tile : tiles.length;
    }
    return { now, held: held && { ...now, cells: held, tiles: [...tiles, BLANK] } };
  }

  private note(box: Box, before: MapData, after: MapData, batch: readonly Entry[]): void {
    const holding = batch.filter(({ constraint }) => constraint.kind === "pin" || constraint.kind === "keep");
    const set = (x: number, y: number, z: number, held: number): void => {
      const index = indexIn(box, { x: x - box.x, y: y - box.y, z });
      if (held || after.cells[index] !== before.cells[index])
        this.cells.set(`${x} ${y} ${z}`, [x, y, z, after.cells[index], held]);
    };
    eachLine(box, (y, z) => {
      for (let x = 0; x < box.width; x++) set(box.x + x, y, z, 0);
    });
    for (const entry of holding) {
      const { x: left, width } = entry.extent!;
      eachLine(entry.extent!, (y, z) => {
        for (let x = left; x - left < width; x++) if (asksFor(entry, [x, y, z, 0, 0])) set(x, y, z, 1);
      });
    }
  }
}

/** Whether a constraint says what a cell is to be. A piece may have holes. */
function asksFor({ extent, bound }: Entry, cell: EditedCell): boolean {
  const [x, y, z] = cell;
  return bound.piece ? tileIn(bound.piece, x, y, z) !== FREE : contains(extent!, cell);
}
