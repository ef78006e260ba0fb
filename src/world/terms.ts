import { badInput, checkList } from "../arguments.js";
import { readWholeArea } from "../constraints/areas.js";
import { bindConstraint } from "../constraints/bind.js";
import { FREE, wishesOf } from "../constraints/constraint.js";
import type { BoundConstraint, Canvas, MapWishes, Scope } from "../constraints/constraint.js";
import { range } from "../constraints/fields/places.js";
import type { Constraint } from "../constraints/kinds.js";
import { namesOf } from "../constraints/names.js";
import { JOINT_SPACING } from "../route/stretch.js";
import { writePiece } from "../constraints/pieces.js";
import { createCells, type MapData } from "../model/map.js";
import type { Model } from "../model/model.js";
import { repeated, type PatternBox, type Period, type Tiling } from "../search/patterns.js";
import type { Problem } from "../search/problem.js";
import type { Seed } from "../seed.js";
import { finish } from "../task.js";
import { Layout } from "../solver/translation/layout.js";
import { problemOf } from "../solver/translation/terms.js";
import { boxOfCell, NO_WRAPPING, overlap, volume, type Box, type Size } from "../topology/geometry.js";
import { copyTiles } from "./grid.js";
import { outerRows } from "./outer-rows.js";

const ONE_CELL = boxOfCell({ x: 0, y: 0 });

/** A constraint on a world. */
export interface Term {
  readonly constraint: Constraint;
  readonly bound: BoundConstraint;
  /** Undefined if it applies everywhere. */
  readonly extent?: Box;
}

/** The rows and layers of a world. With a height of Infinity it is a plane, and otherwise a strip. */
export type Section = Pick<Size, "height" | "depth">;

/** What holds in a world, as problems for the solver. */
export class Terms {
  /** How far a rule or a constraint reaches, and so how thick a pinned rim must be. */
  readonly rim: number;
  /** Layers of patterns. An overlapping model has fewer than the world has. */
  readonly waveDepth: number;
  /** Rows of patterns, in a strip. */
  private readonly waveHeight: number;
  readonly height: number;
  readonly depth: number;
  readonly isStrip: boolean;
  readonly shares: readonly BoundConstraint[];
  readonly wishes: MapWishes | undefined;
  /** All but the wishes, which are bound once for the whole world. */
  private readonly list: readonly Term[];

  /** The `inherited` terms come first. */
  constructor(
    readonly model: Model,
    { height, depth }: Section,
    readonly seed: Seed,
    constraints: readonly Constraint[] = [],
    inherited: readonly Term[] = [],
  ) {
    [this.height, this.depth, this.isStrip] = [height, depth, height < Infinity];
    const scope = this.scopeOf(ONE_CELL);
    ({ height: this.waveHeight, depth: this.waveDepth } = new Layout(model, scope.space).size);
    const own = this.read(constraints);
    this.wishes = wishesOf(
      scope,
      own.map(({ bound }) => bound),
    );
    if (this.wishes) finish(this.wishes.calibrate((trial) => problemOf(trial, [])));
    this.shares = own.flatMap(({ bound }) => (bound.share ? bound : []));
    this.list = [...inherited, ...own.filter(({ bound }) => !bound.share && !bound.sketch)];
    this.rim = this.list.reduce((rim, { bound }) => Math.max(rim, bound.reach ?? 1), 1);
  }

  read(constraints: readonly Constraint[]): Term[] {
    const scope = this.scopeOf(ONE_CELL);
    return checkList(constraints, "constraints").map((constraint, index) => {
      const bound = bindConstraint(constraint, index, scope);
      const area =
        constraint.kind === "pin" ? boxOfCell(constraint.at) : "area" in constraint ? constraint.area : undefined;
      const extent = (bound.piece ?? bound.sketch)?.box ?? (area && readWholeArea(area, scope, constraint.kind));
      return { constraint, bound, extent: extent && this.withinRows(extent, bound) };
    });
  }

  /** An area may reach past the rows of a strip, but a piece may not. */
  private withinRows(extent: Box, bound: BoundConstraint): Box {
    if (!this.isStrip) return extent;
    const inside = overlap(extent, { ...extent, y: 0, height: this.height });
    if (inside && (!bound.piece || inside.height === extent.height)) return inside;
    return badInput(`${bound.describe()} reaches outside the world, whose rows are 0 to ${this.height - 1}`);
  }

  /** A box of patterns as it is solved: in a strip, it has all the rows. */
  whole(box: Box): Box {
    return this.isStrip ? { ...box, y: 0, height: this.waveHeight } : box;
  }

  /** Whether a player must be able to run through the world. */
  get hasWay(): boolean {
    return this.list.some(({ bound }) => bound.promise);
  }

  /** A trial or a period has no joints for a way to lead between. */
  withoutWay(): Terms {
    const list = this.list.filter(({ bound }) => !bound.promise);
    return this.hasWay ? new Terms(this.model, this, this.seed, [], list) : this;
  }

  /** These terms and more constraints, whose wishes take the place of its own. */
  with(constraints: readonly Constraint[]): Terms {
    return new Terms(this.model, this, this.seed, constraints, this.list);
  }

  /** The terms that are the same at every place, which the background must meet too. */
  uniform(): Terms {
    const isUniform = ({ constraint, extent }: Term): boolean =>
      !extent && (constraint.kind !== "weigh" || typeof constraint.factor === "number");
    return new Terms(this.model, this, this.seed, [], this.list.filter(isUniform));
  }

  get isEmpty(): boolean {
    return this.list.length === 0;
  }

  /** The constraints that demand something of a box of patterns, which the background may not meet. */
  demandsOn(box: Box): BoundConstraint[] {
    return this.near(box).flatMap((term) => (term.extent && term.constraint.kind !== "weigh" ? term.bound : []));
  }

  /** For uniform terms. In a strip, it is a ring with all the rows. */
  torus({ width, height }: Period, limit?: (canvas: Canvas) => void): Problem {
    const { model, space, names, seed } = this.scopeOf(ONE_CELL);
    const { isStrip } = this;
    const wrap = { x: true, y: !isStrip, z: false };
    const scope = {
      model,
      names,
      seed,
      isStrip,
      space: { ...space, width, height: isStrip ? this.height : height, wrap },
    };
    const constraints = this.withoutWay().list.map(({ constraint }, index) => bindConstraint(constraint, index, scope));
    const given = { describe: () => "the background", paint: limit, check: () => {} };
    return problemOf(scope, [...constraints, ...outerRows(scope), given]);
  }

  /** The problem of filling a box of patterns, with a free rim. Demands count only within `focus`, if it is given. */
  block(box: Box, focus?: Box, more: readonly BoundConstraint[] = []): Problem {
    const scope = this.scopeOf(box);
    const rows = this.isStrip ? { y: 0, height: this.height } : { y: (focus?.y ?? 0) - box.y };
    const local = focus && { ...focus, ...rows, x: focus.x - box.x, depth: this.depth };
    const constraints = this.near(box).map(({ constraint, extent }, index) => {
      const bound = bindConstraint(constraint, index, scope);
      return local && extent ? focused(bound, local, scope.names.blank) : bound;
    });
    const problem = problemOf(scope, [...constraints, ...outerRows(scope), ...more]);
    return this.wishes?.on(problem, box) ?? problem;
  }

  /** The tiles that some patterns show, its kept pieces included. For an overlapping model, the map is the larger. */
  mapOf({ box, patterns }: PatternBox): MapData {
    const { tiles, topology } = this.model;
    const scope = this.scopeOf(box);
    const { width, height, depth } = scope.space;
    const cells = createCells(tiles.length, volume(scope.space));
    new Layout(this.model, scope.space).decode(0, patterns, cells, () => 0);
    for (const { piece } of this.boundTo(box, ({ bound }) => bound.piece)) writePiece(piece!, scope.space, cells);
    return { width, height, depth, cells, tiles, topology: topology.name };
  }

  /** On a torus a cell is not kept apart from itself, but in the plane it must be from its copies. */
  holdWhenRepeated(tiling: Tiling): boolean {
    const { rim, waveDepth: depth, hasWay } = this;
    const half = JOINT_SPACING / 2;
    const holdFrom = (x: number, width: number, terms: Terms): boolean => {
      const box = this.whole({ x: half, y: 0, z: 0, width: width + rim, height: tiling.height + rim, depth });
      const map = this.mapOf({ box, patterns: repeated(tiling, { ...box, x }).patterns });
      let holds = true;
      for (const bound of terms.boundTo(box, () => true)) bound.check(map, () => (holds = false));
      return holds;
    };
    // A way must lead through each stretch of a knot, wherever that falls on the period.
    const starts = range(0, hasWay ? tiling.width : 0).map((at) => at * half);
    return holdFrom(0, tiling.width, this.withoutWay()) && starts.every((x) => holdFrom(x, half, this));
  }

  private boundTo(box: Box, wanted: (term: Term) => unknown): BoundConstraint[] {
    const terms = this.near(box).filter(wanted);
    return terms.map(({ constraint }, index) => bindConstraint(constraint, index, this.scopeOf(box)));
  }

  private near(box: Box): Term[] {
    const shown = this.shownBy(box);
    return this.list.filter(({ extent }) => !extent || overlap(shown, extent));
  }

  /** The places that the windows of a box of patterns cover. */
  shownBy({ x, y, width, height }: Box): Box {
    const { window } = this.model;
    const [top, rows] = this.isStrip ? [0, this.height] : [y, height + window.height - 1];
    return { x, y: top, z: 0, width: width + window.width - 1, height: rows, depth: this.depth };
  }

  scopeOf(box: Box): Scope {
    const { model } = this;
    const { x, y, width, height, depth } = this.shownBy(box);
    const space = { width, height, depth, topology: model.topology, wrap: NO_WRAPPING };
    return { model, space, names: namesOf(model), seed: this.seed, origin: { x, y }, isStrip: this.isStrip };
  }
}

/** Outside the box, it limits nothing, and its piece is blank: still a hole, but one that fits any neighbour. */
function focused(bound: BoundConstraint, focus: Box, blank: number): BoundConstraint {
  const paint = (canvas: Canvas): void =>
    bound.paint?.({
      box: canvas.box,
      allow(box, tiles): void {
        const part = overlap(box, focus);
        if (part) canvas.allow(part, tiles);
      },
    });
  if (!bound.piece) return { ...bound, paint };
  const { box, tiles: all } = bound.piece;
  const tiles = all.map((tile) => (tile === FREE ? FREE : blank));
  const seen = overlap(focus, box);
  if (seen) copyTiles(seen, { box, cells: all }, { box, cells: tiles });
  return { ...bound, paint, piece: { box, tiles } };
}
