import type { Failure, Goal, LiveView, Site } from "../goals/goal.js";
import type { Cuboid, Group } from "../kernel/guides.js";
import type { Kernel, Ranking } from "../kernel/kernel.js";
import type { PatternSet } from "../kernel/pattern-set.js";
import type { Model } from "../model/model.js";
import type { Task } from "../task.js";
import {
  boxOfSize,
  copiesOf,
  modulo,
  moveBox,
  overlap,
  type Box,
  type Point,
  type Size,
  type Wrapping,
} from "../topology/geometry.js";
import type { Adjacency } from "../topology/graph.js";
import type { Tiling } from "./patterns.js";

/** Takes limits on single cells of a wave. */
export interface WaveCanvas {
  /** The cells that are wanted. Anything outside is ignored. */
  readonly box: Box;
  allow(box: Box, patterns: PatternSet): void;
  /** Makes holes: cells that hold nothing and fit any neighbour. */
  cut(box: Box): void;
}

export interface Paint {
  (canvas: WaveCanvas): void;
  /** For one model, it stands for the shape of the wave and all that would be painted on it now. Undefined if nothing does. */
  limits?(): string | undefined;
}

/** Finished rows of a wave. */
export interface Rows extends Pick<Band, "cellAt" | "placeOf"> {
  /** A view that is valid until the next call. */
  patternsOfRow(y: number): Uint16Array;
}

/** Keeps the promises of a wave that is too large to hold, once all its rows have passed. */
export interface Sequel {
  /** Takes the rows, as a sink does. */
  readonly take: (y: number, patterns: Uint16Array) => void;
  /** Gives a sink the rows that it has changed. Returns why the wave is no solution, if it is none. */
  improve(kernel: Kernel, random: number, sink: Sequel["take"]): Task<Failure | undefined>;
}

/** The rows of a wave that a kernel holds, or a box of them. */
export interface Band {
  readonly kernel: Kernel;
  /** Where y wraps, it may run past the first or the last row. Those beyond stand for the rows at the other end. */
  readonly span: Box;
  cellAt(x: number, y: number, z: number): number;
  placeOf(cell: number): Required<Point>;
  /** The kernel's cells for a box, which may wrap. */
  cellsOf(box: Box): Cuboid[];
}

/** What is tried first at each cell. */
export interface Wishes {
  /** For each cell of a box, laid out as a wave is: a pattern, the pattern count plus the index of a group, or NO_PATTERN. */
  over(box: Box): Uint16Array;
  /** It grows as boxes are asked for. */
  readonly groups: readonly Group[];
  /** Some wishes are for single patterns or firm groups. */
  readonly exact: boolean;
  /** In order of priority. */
  goals(site: Site): Goal[];
}

/** A solve in the kernel's terms: patterns on the cells of a wave. */
export interface Problem {
  readonly model: Model;
  readonly ranking: Ranking;
  readonly size: Size;
  readonly wrap: Wrapping;
  readonly graph?: Adjacency;
  /** The sweep starts from the last row. */
  readonly northward?: boolean;
  readonly paint?: Paint;
  /** Hands the kernel what follows the search or leans on its draws. It is called again whenever the band moves. */
  attach?(band: Band, cutsHoles: boolean): void;
  /** The goals that a solution must meet. Without a sequel, they need the whole wave in memory. */
  readonly promises?: readonly ((site: Site, isEdit: boolean) => Goal | Goal[])[];
  /** For each attempt, makes the goals that a learned model has of its own. They come after the user's. */
  lessons?(): (site: Site) => Goal[];
  readonly sequel?: (problem: Problem) => Sequel;
  /** What to change if a promise is unmet. */
  readonly otherwise?: () => Partial<Problem>;
  /** Shows goals the tiles of some finished rows. */
  viewOf?(band: Rows, rows: Box): LiveView;
  /** How many rows apart constraints tie cells together: 1 by default. Infinity keeps the whole wave in memory. */
  readonly reach?: number;
  /** Outside these rows, every cell is a hole. They are left out of the wave, unless all of it must be in memory. */
  readonly open?: { readonly y: number; readonly height: number };
  /** A map that is more uneven than this is improved, even where it met no trouble. */
  readonly mostUnevenness?: number;
  /** The user has changed weights. */
  readonly leans?: boolean;
  readonly wishes?: Wishes;
  /** Patterns that obey the rules, for a search that is stuck to fall back on. */
  readonly background?: Tiling;
  /** The patterns that cells must have, with NO_PATTERN for those that are free. */
  readonly pinned?: Tiling;
}

/** Paints a canvas whose first cell lies at a place of a problem. */
export function paintPart({ paint }: Problem, { x, y, z = 0 }: Point, canvas: WaveCanvas): void {
  const within = (box: Box): Box | undefined => overlap(moveBox(box, -x, -y, -z), canvas.box);
  paint?.({
    box: moveBox(canvas.box, x, y, z),
    allow(box, patterns) {
      const part = within(box);
      if (part) canvas.allow(part, patterns);
    },
    cut(box) {
      const part = within(box);
      if (part) canvas.cut(part);
    },
  });
}

/** The problem of filling one box of another, whatever lies around it. If this is impossible, so is the other. */
export function partOf(problem: Problem, part: Box): Problem {
  const { model, ranking, size, wrap } = problem;
  const whole = (axis: keyof Size): boolean => part[axis] === size[axis];
  return {
    model,
    ranking,
    size: part,
    wrap: { x: wrap.x && whole("width"), y: wrap.y && whole("height"), z: wrap.z && whole("depth") },
    paint: (canvas) => paintPart(problem, part, canvas),
  };
}

/**
 * As `partOf`, with all that follows the search or leans on its draws. The box runs through every layer, and may reach
 * past an edge that wraps.
 */
export function guidedPartOf(problem: Problem, part: Box): Problem {
  const { size, wrap, northward, reach, leans } = problem;
  const placed = (band: Band): Band => ({
    kernel: band.kernel,
    span: moveBox(band.span, part.x, part.y, 0),
    cellAt: (x, y, z) => band.cellAt(x - part.x, y - part.y, z),
    placeOf(cell) {
      const { x, y, z } = band.placeOf(cell);
      return { x: modulo(x + part.x, size.width), y: modulo(y + part.y, size.height), z };
    },
    cellsOf: (box) => copiesOf(box, size, wrap).flatMap((copy) => band.cellsOf(moveBox(copy, -part.x, -part.y, 0))),
  });
  return {
    ...partOf(problem, part),
    ...{ northward, reach, leans },
    paint(canvas) {
      for (const copy of copiesOf(part, size, wrap)) {
        const box = overlap(canvas.box, moveBox(boxOfSize(size), -copy.x, -copy.y, 0));
        if (box) paintPart(problem, copy, { ...canvas, box });
      }
    },
    attach: (band, cutsHoles) => problem.attach?.(placed(band), cutsHoles),
  };
}
