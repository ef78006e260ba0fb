import { FREE, type BoundConstraint, type Piece } from "../constraints/constraint.js";
import { BLANK } from "../constraints/names.js";
import { givenAt, piecesOf, stamp } from "../constraints/pieces.js";
import { createCells, tileMap, type Cells, type TileMap } from "../model/map.js";
import type { Tile } from "../model/model.js";
import { showPoint, volume, type Point } from "../topology/geometry.js";
import { pointIn, pointOfIndex } from "../topology/space.js";
import { attempt, Session } from "./attempt.js";
import { checkMemory, type RowSink } from "./band.js";
import { proofStands } from "./cut-windows.js";
import { escalate, firstPlan } from "./escalation.js";
import { explain } from "./explain.js";
import type { Job } from "./options.js";
import type { Problem } from "./problem.js";
import type { Result, Unsolved } from "./result.js";
import type { Task } from "./task.js";
import { Layout } from "./translation/layout.js";
import { termsOf } from "./translation/terms.js";

/** The fallback tile takes a place once the repairs there have grown to this level. */
const PATCH_LEVEL = 3;

const RANKING_OF_ORDER = {
  auto: "estimate",
  scanline: "estimate",
  entropy: "entropy",
  fewest: "fewest",
  random: "none",
} as const;

/** One job from start to result. `solve`, `solveAsync` and `Solver` differ only in how they drive its task. */
export class Run {
  readonly layout: Layout;
  readonly session: Session;
  /** The job's, and any that are added on the way. */
  readonly constraints: BoundConstraint[];
  readonly problem: Problem;
  readonly cells: Cells;
  /** What `cells` indexes. */
  readonly tiles: readonly Tile[];
  readonly pieces: readonly Piece[];

  constructor(readonly job: Job) {
    this.layout = new Layout(job.model, job.space);
    this.session = new Session(job.seed);
    this.constraints = [...job.constraints];
    this.problem = this.problemWith(this.constraints);
    checkMemory(this.problem);
    this.pieces = piecesOf(job.constraints);
    const masked = job.constraints.some((constraint) => constraint.masks);
    this.tiles = masked ? [...job.model.tiles, BLANK] : job.model.tiles;
    this.cells = createCells(this.tiles.length, volume(job.space));
  }

  /** Adds a limit on cells while the search is waiting. */
  add(constraint: BoundConstraint): void {
    this.constraints.push(constraint);
    this.session.live!.band.paintNow((wave) => constraint.paint!(this.layout.canvasOver(wave)));
  }

  problemWith(constraints: readonly BoundConstraint[]): Problem {
    const { layout } = this;
    const { model, space, order } = this.job;
    const { paint, observe, drawsOnly } = termsOf(this.job, layout, constraints);
    const { wrap, graph } = space;
    // What stands on the ground must grow from it. Begun in the sky, a tall map becomes all wall or all soil.
    const northward = model.ground && model.topology.name === "square" && order !== "scanline" && !observe;
    const ranking = RANKING_OF_ORDER[order];
    return { model, ranking, size: layout.size, wrap, graph, northward, paint, observe, drawsOnly };
  }

  /** The holes that pieces leave are filled when the map is made. */
  private readonly write = (top: number, rows: Uint16Array): void => this.layout.decode(top, rows, this.cells, () => 0);

  private map(): TileMap {
    const { width, height, depth, topology } = this.job.space;
    for (const piece of this.pieces) stamp(piece, this.job.space, this.cells);
    return tileMap({ width, height, depth, cells: this.cells, tiles: this.tiles, topology: topology.name });
  }

  *task(): Task<Result> {
    const { job, problem, session } = this;
    const { seed, space } = job;
    const { stats } = session;
    const verdict = yield* escalate(problem, job, session, this.write);
    if (verdict.outcome === "finished") return { status: "solved", map: this.map(), seed, stats };

    const at = pointIn(space, verdict.at.x, verdict.at.y, verdict.at.z);
    let status: Unsolved["status"] = "gave-up";
    let reason = `no valid map was found in ${stats.restarts + 1} attempts; the last was stuck near ${showPoint(at)}`;
    if (verdict.outcome === "impossible") {
      reason = yield* explain(this, verdict.at, verdict.within);
      if (yield* proofStands(this, verdict.at)) status = "impossible";
      else reason += "; a map may still exist, since the solver also fits the hidden parts of windows to each other";
    }
    const unsolved: Unsolved = { status, reason, at, seed, stats };
    return job.fallback === undefined ? unsolved : yield* this.patch(unsolved);
  }

  private *patch(unsolved: Unsolved): Task<Result> {
    const { job, problem, session } = this;
    const { seed, stats, reason } = unsolved;
    const plan = { ...firstPlan(problem, job), holeLevel: PATCH_LEVEL };
    const holes = new Map<number, Point>();
    const fill = (index: number): number => {
      const at = pointOfIndex(job.space, index);
      if (givenAt(this.pieces, at.x, at.y, at.z ?? 0) === FREE) holes.set(index, at);
      return job.fallback!;
    };
    const write: RowSink = (top, rows) => this.layout.decode(top, rows, this.cells, fill);
    const { outcome } = yield* attempt(problem, plan, session, write);
    if (outcome !== "finished") return unsolved;
    const patched = [...holes.values()];
    const map = this.map();
    // The fallback tile stands in for what the rules cannot fill. It mends nothing else.
    let broken = false;
    for (const constraint of this.constraints) {
      if (patched.length === 0 || constraint.piece || constraint.follow) constraint.check(map, () => (broken = true));
    }
    // A cell that was cut out at the rim of a piece may show only given tiles, and so is not among `patched`.
    const doubtful = unsolved.status === "impossible" || this.pieces.length > 0;
    if (broken || (patched.length === 0 && doubtful)) return unsolved;
    if (patched.length === 0) return { status: "solved", map, seed, stats };
    return { status: "patched", map, patched, reason, seed, stats };
  }
}
