// Solves a block again inside its pinned rim. What the block held before is its background, so a search can only be
// unlucky, and a failure loses variety but never validity. The exception is a block on which constraints make
// demands, such as a pin: the layer below may not meet them.

import { describeAll } from "../constraints/constraint.js";
import { TilewaveError } from "../errors.js";
import type { Model } from "../model/model.js";
import { attempt, fillOnce, Session, writeTo } from "../search/attempt.js";
import type { PatternBox, Tiling } from "../search/patterns.js";
import { firstPlan, NARROW, paceFor } from "../search/plans.js";
import type { Problem } from "../search/problem.js";
import { search, type Verdict } from "../search/schedule.js";
import { finish } from "../task.js";
import { boxOfCell, moveBox, showPoint, volume, type Box, type Point } from "../topology/geometry.js";
import { withMargin } from "./grid.js";
import { rimOf, STRAIGHT, type RimShape } from "./rim.js";
import type { Terms } from "./terms.js";

/** Of a block in which no way is found. More make it keep the layer below less often, and take longer when it does. */
const MOST_DRAWS = 12;
/** A rim that is hard to meet from the north is often easy from the south, so narrow sweeps first take turns. */
const HASTY = { sector: NARROW, patience: 400 };
const HASTY_SWEEPS = 8;

/** What a world is built on. */
export interface Footing {
  readonly background: Tiling;
  readonly blockSize: number;
  /** Its rims are hard to meet, so blocks are swept a few rows at a time. */
  readonly narrow?: boolean;
  /** The model with the weights by which blocks are drawn, if those are not its own. */
  readonly fitted?: Model;
}

export interface Patterns extends PatternBox {
  /** The boxes that could not be solved again, in this layer or an earlier one, and keep what lay below. */
  readonly kept: readonly Box[];
}

export interface Block extends Patterns {
  /** Of its rim. */
  readonly bevel: number;
  /** Within one of its foci, if it had any. */
  readonly meetsDemands: boolean;
}

/** The patterns of one attempt, or undefined if it found none. */
export const fill = (problem: Problem, seed: string, patience?: number): Uint16Array | undefined =>
  finish(fillOnce(problem, firstPlan(problem, { order: "auto" }, patience), new Session(seed)));

export function fillWithRestarts(problem: Problem, seed: string): Uint16Array | undefined {
  const patterns = new Uint16Array(volume(problem.size));
  const { outcome } = finish(search(problem, { order: "auto" }, new Session(seed), writeTo(patterns, problem)));
  return outcome === "finished" ? patterns : undefined;
}

export class BlockSolver {
  readonly counts = { blocks: 0, split: 0, kept: 0 };
  /** Of all its searches. */
  work = 0;

  constructor(
    private readonly terms: Terms,
    private readonly footing: Footing,
  ) {}

  /** Meets the demands within the first of `foci` that it can, or else none. */
  solve(below: Patterns, session: Session, foci: readonly Box[] = [], shape = STRAIGHT): Block {
    this.counts.blocks++;
    const { box } = below;
    const { bevel } = shape;
    for (const focus of [...foci, { ...box, width: 0 }]) {
      const before = session.work;
      const found = this.search(below, session, shape, focus);
      this.work += session.work - before;
      const meetsDemands = foci.length === 0 || focus.width > 0;
      if ("patterns" in found) return { box, patterns: found.patterns, kept: found.kept, bevel, meetsDemands };
    }
    this.counts.kept++;
    return { box, patterns: below.patterns, kept: [...below.kept, box], bevel, meetsDemands: foci.length === 0 };
  }

  /** Meets every demand, on the rim too, or throws. */
  solveStrictly(below: Patterns, session: Session): Patterns {
    this.counts.blocks++;
    const found = this.search(below, session, STRAIGHT);
    if ("patterns" in found) return found;
    throw this.unmet(below.box, found);
  }

  /** The patterns, or where it was stuck. A hole in the rim is left free: its piece will cut it again. */
  private search(
    { box, patterns: below, kept }: Patterns,
    session: Session,
    shape: RimShape,
    focus?: Box,
  ): Patterns | Point {
    const background = { width: box.width, height: box.height, patterns: below };
    const { model } = this.terms;
    const { narrow, fitted = model } = this.footing;
    const [luck, moreLuck] = session.nextSeedBits();
    const pinned = rimOf({ box, patterns: below }, this.terms, shape, luck);
    const free = this.terms.block(box, focus);
    // The last rows of a narrow sweep differ from the rest, so they must not always be in the south.
    const turns = narrow && !free.northward && model.topology.name === "square";
    const problem = { ...free, model: fitted, background, pinned, northward: turns ? moreLuck < 0 : free.northward };
    const style = { order: "auto", widest: narrow ? NARROW : undefined } as const;
    const patterns = new Uint16Array(below.length);
    const write = writeTo(patterns, problem);
    for (let sweeps = 0; turns && sweeps < HASTY_SWEEPS; sweeps++, problem.northward = !problem.northward) {
      const plan = { paces: [paceFor(problem, style, HASTY)] };
      if (finish(attempt(problem, plan, session, write)).outcome === "finished") return { box, patterns, kept };
    }
    const draw = (): Verdict => finish(search(problem, style, session, write, !!focus));
    let verdict = draw();
    for (let draws = 1; verdict.outcome === "unmet" && draws < MOST_DRAWS; draws++) verdict = draw();
    if (verdict.outcome !== "finished") return { x: box.x + verdict.at.x, y: box.y + verdict.at.y };
    if (verdict.cautious) this.counts.split++;
    if (verdict.kept.length > 0) this.counts.kept++;
    return { box, patterns, kept: [...kept, ...verdict.kept.map((part) => moveBox(part, box.x, box.y, 0))] };
  }

  private unmet(box: Box, at: Point): TilewaveError {
    const around = [0, 2, 8].map((margin) => withMargin(boxOfCell(at), margin));
    const nearest = new Set([...around, box].flatMap((part) => this.terms.demandsOn(part)));
    return new TilewaveError(
      "no-map",
      `no tile fits at ${showPoint(at)}: the block at ${showPoint({ x: box.x, y: box.y })} could not meet ` +
        `${describeAll([...nearest])} together with the rules${this.terms.hasWay ? " and the way" : ""}. If that is possible, it needs more room: try a larger blockSize`,
    );
  }
}
