// Solves a block again inside its pinned rim. What the block held before is one solution, so a search can only be
// unlucky, and a failure loses variety but never validity.

import { onlyPattern, type PatternSet } from "../kernel/pattern-set.js";
import { finish, Session, type Plan } from "../solver/attempt.js";
import { firstPlan } from "../solver/escalation.js";
import { fillOnce } from "../solver/periodic.js";
import type { Problem, WaveCanvas } from "../solver/problem.js";
import { volume, type Box } from "../topology/geometry.js";
import { blankPatch, paste, type Patch } from "./patch.js";
import type { Terms } from "./terms.js";

/** Cell updates without progress, for each cell of a block, before a search gives up. */
const PATIENCE_PER_CELL = 100;
/** The side of the pieces in which a block is solved when it fails as a whole. They overlap by half. */
const PIECE = 16;

export interface Block extends Patch {
  /** The boxes that could not be solved again, and keep the layer below. */
  readonly kept: readonly Box[];
}

export const planFor = (problem: Problem): Plan => ({
  ...firstPlan(problem, { order: "auto", eager: false }),
  patience: PATIENCE_PER_CELL * volume(problem.size),
});

export class BlockSolver {
  readonly counts = { blocks: 0, split: 0, kept: 0 };
  private readonly singles: PatternSet[] = [];

  constructor(private readonly terms: Terms) {}

  /** May write to `below`. */
  solve(below: Patch, seed: string): Block {
    this.counts.blocks++;
    const session = new Session(seed);
    const patterns = this.search(below, session);
    if (patterns) return { box: below.box, patterns, kept: [] };

    const kept: Box[] = [];
    for (const box of piecesOf(below.box, this.terms.rim)) {
      const piece = blankPatch(box);
      paste(below, piece);
      const patterns = this.search(piece, session);
      if (patterns) paste({ box, patterns }, below);
      else kept.push(box);
    }
    this.counts.split++;
    if (kept.length > 0) this.counts.kept++;
    return { ...below, kept };
  }

  private search(below: Patch, session: Session): Uint16Array | undefined {
    const problem = this.pinned(below);
    const first = planFor(problem);
    return (
      finish(fillOnce(problem, first, session)) ??
      finish(fillOnce(problem, { ...first, window: 1, eager: true }, session))
    );
  }

  private pinned(below: Patch): Problem {
    const problem = this.terms.open(below.box);
    return {
      ...problem,
      paint: (canvas) => {
        problem.paint?.(canvas);
        this.pinRim(below, canvas);
      },
    };
  }

  private pinRim({ box, patterns }: Patch, canvas: WaveCanvas): void {
    const { rim, model } = this.terms;
    const { width, height, depth } = box;
    for (let y = 0; y < height; y++) {
      const across = y < rim || y >= height - rim;
      for (let z = 0; z < depth; z++) {
        for (let x = 0; x < width; x = across || x !== rim - 1 ? x + 1 : width - rim) {
          const pattern = patterns[x + width * (z + depth * y)];
          const only = (this.singles[pattern] ??= onlyPattern(model.weights.length, pattern));
          canvas.allow({ x, y, z, width: 1, height: 1, depth: 1 }, only);
        }
      }
    }
  }
}

function* piecesOf(box: Box, rim: number): Generator<Box> {
  const side = PIECE * Math.ceil(rim / 4);
  const step = side / 2;
  for (let y = 0; y === 0 || y + step + rim < box.height; y += step) {
    for (let x = 0; x === 0 || x + step + rim < box.width; x += step) {
      const width = Math.min(side + rim, box.width - x);
      const height = Math.min(side + rim, box.height - y);
      yield { ...box, x: box.x + x, y: box.y + y, width, height };
    }
  }
}
