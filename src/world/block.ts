// Solves a block again inside its pinned rim. What the block held before is one solution, so a search can only be
// unlucky, and a failure loses variety but never validity. The exception is a block on which constraints make
// demands, such as a pin: the layer below may not meet them.

import { describeAll } from "../constraints/constraint.js";
import { TilewaveError } from "../errors.js";
import { HOLE } from "../kernel/kernel.js";
import { Session, type Plan } from "../solver/attempt.js";
import { escalate, firstPlan } from "../solver/escalation.js";
import { fillOnce, writeTo } from "../solver/periodic.js";
import type { Problem } from "../solver/problem.js";
import { finish } from "../solver/task.js";
import { showPoint, volume, type Box, type Point } from "../topology/geometry.js";
import { blankPatch, paste, type Patch } from "./patch.js";
import type { Terms } from "./terms.js";

const STYLE = { order: "auto", eager: false } as const;
/** How many times over repairs may clear a block before a search gives up. */
const PATIENCE_PER_CELL = 5;
/** The side of the pieces in which a block is solved when it fails as a whole. They overlap by half. */
const PIECE = 16;

export interface Block extends Patch {
  /** The boxes that could not be solved again, and keep the layer below. */
  readonly kept: readonly Box[];
}

export const planFor = (problem: Problem): Plan => ({
  ...firstPlan(problem, STYLE),
  patience: PATIENCE_PER_CELL * volume(problem.size),
});

export class BlockSolver {
  readonly counts = { blocks: 0, split: 0, kept: 0 };
  private pins = new Uint16Array(0);

  constructor(
    private readonly terms: Terms,
    private readonly window?: number,
  ) {}

  /** Meets the demands within the first of `foci` that it can, or else none. May write to `below`. */
  solve(below: Patch, seed: string, foci: readonly Box[] = []): Block {
    this.counts.blocks++;
    const session = new Session(seed);
    for (const focus of [...foci, nowhereIn(below.box)]) {
      const patterns = this.search(below, session, focus);
      if (patterns) return { box: below.box, patterns, kept: [] };
    }
    const kept = this.solveInPieces(below, PIECE * Math.ceil(this.terms.rim / 4), session, 1);
    this.counts.split++;
    if (kept.length > 0) this.counts.kept++;
    return { ...below, kept };
  }

  /** A piece that fails is itself solved in smaller ones, `halvings` times over. Returns those that are left. */
  private solveInPieces(patch: Patch, side: number, session: Session, halvings: number): Box[] {
    return piecesOf(patch.box, side, this.terms.rim).flatMap((box) => {
      const piece = blankPatch(box);
      paste(patch, piece);
      const patterns = this.search(piece, session, nowhereIn(box));
      const kept = patterns ? [] : halvings > 0 ? this.solveInPieces(piece, side / 2, session, halvings - 1) : [box];
      paste(patterns ? { box, patterns } : piece, patch);
      return kept;
    });
  }

  /** Meets every demand, on the rim too, or throws. */
  solveStrictly(below: Patch, seed: string): Block {
    this.counts.blocks++;
    const { box, patterns } = blankPatch(below.box);
    const problem = this.pinned(below);
    const verdict = finish(escalate(problem, STYLE, new Session(seed), writeTo(patterns, box)));
    if (verdict.outcome === "finished") return { box, patterns, kept: [] };
    throw this.unmet(box, { x: box.x + verdict.at.x, y: box.y + verdict.at.y });
  }

  private unmet(box: Box, at: Point): TilewaveError {
    const around = (radius: number): Box => ({
      ...box,
      x: at.x - radius,
      y: at.y - radius,
      width: 2 * radius + 1,
      height: 2 * radius + 1,
    });
    const nearest = new Set([...[0, 2, 8].map(around), box].flatMap((part) => this.terms.demandsOn(part)));
    return new TilewaveError(
      "no-map",
      `no tile fits at ${showPoint(at)}: the block at ${showPoint({ x: box.x, y: box.y })} could not meet ` +
        `${describeAll([...nearest])} together with the rules. If that is possible, it needs more room: try a larger blockSize`,
    );
  }

  /** Two tries at the block as a whole. */
  search(below: Patch, session: Session, focus?: Box): Uint16Array | undefined {
    const problem = this.pinned(below, focus);
    const usual = planFor(problem);
    const first = { ...usual, window: this.window ?? usual.window };
    return (
      finish(fillOnce(problem, first, session)) ??
      finish(fillOnce(problem, { ...first, window: first.window === 1 ? usual.window : 1, eager: true }, session))
    );
  }

  /** The problem is valid until the next call. A hole in the rim is left free: its piece will cut it again. */
  private pinned({ box, patterns }: Patch, focus?: Box): Problem {
    const { rim } = this.terms;
    const { width, height, depth } = box;
    if (this.pins.length < patterns.length) this.pins = new Uint16Array(patterns.length);
    const { pins } = this;
    pins.set(patterns);
    for (let line = rim * depth; line < (height - rim) * depth; line++) {
      pins.fill(HOLE, line * width + rim, (line + 1) * width - rim);
    }
    return { ...this.terms.block(box, focus), pins };
  }
}

const nowhereIn = (box: Box): Box => ({ ...box, width: 0 });

function piecesOf(box: Box, side: number, rim: number): Box[] {
  const pieces: Box[] = [];
  const step = side / 2;
  for (let y = 0; y === 0 || y + step + rim < box.height; y += step) {
    for (let x = 0; x === 0 || x + step + rim < box.width; x += step) {
      const width = Math.min(side + rim, box.width - x);
      const height = Math.min(side + rim, box.height - y);
      pieces.push({ ...box, x: box.x + x, y: box.y + y, width, height });
    }
  }
  return pieces;
}
