import type { Kernel, Observer, Ranking, Tactics } from "../kernel/kernel.js";
import type { PatternSet } from "../kernel/pattern-set.js";
import type { Model } from "../model/model.js";
import { type Box, type Size, type Wrapping } from "../topology/geometry.js";
import type { Adjacency } from "../topology/graph.js";
import type { Band } from "./band.js";

/** Takes limits on single cells of a wave. */
export interface WaveCanvas {
  /** The cells that are wanted. Anything outside is ignored. */
  readonly box: Box;
  allow(box: Box, patterns: PatternSet): void;
  /** Makes holes: cells that hold nothing and fit any neighbour. */
  cut(box: Box): void;
}

/** What an observer may know of the search that it follows. */
export interface Search {
  readonly band: Band;
  readonly tactics: Tactics;
}

/** A solve in the kernel's terms: patterns on the cells of a wave. */
export interface Problem {
  readonly model: Model;
  readonly ranking: Ranking;
  readonly size: Size;
  readonly wrap: Wrapping;
  readonly graph?: Adjacency;
  /** The sweep starts from the last row. Observers and `pins` take the kernel's rows for the wave's, so it suits neither. */
  readonly northward?: boolean;
  paint?(canvas: WaveCanvas): void;
  /** A pattern for each cell, or HOLE where it is free: x fastest, then z, then y. Only where y does not wrap. */
  readonly pins?: Uint16Array;
  /** Follows one search. A problem that has this is held in memory whole, unless it `drawsOnly`. */
  observe?(kernel: Kernel, search: Search): Observer;
  readonly drawsOnly?: boolean;
}

/** The problem of filling one box of another, whatever lies around it. If this is impossible, so is the other. */
export function partOf({ model, ranking, size, wrap, paint }: Problem, part: Box): Problem {
  const shifted = (box: Box, by: number): Box => ({
    ...box,
    x: box.x + by * part.x,
    y: box.y + by * part.y,
    z: box.z + by * part.z,
  });
  const whole = (axis: keyof Size): boolean => part[axis] === size[axis];
  return {
    model,
    ranking,
    size: part,
    wrap: { x: wrap.x && whole("width"), y: wrap.y && whole("height"), z: wrap.z && whole("depth") },
    paint: (canvas) =>
      paint?.({
        box: shifted(canvas.box, 1),
        allow: (box, patterns) => canvas.allow(shifted(box, -1), patterns),
        cut: (box) => canvas.cut(shifted(box, -1)),
      }),
  };
}
