import type { BoundConstraint } from "../constraints/constraint.js";
import { patternSet } from "../kernel/pattern-set.js";
import { createCells, tileMap, type Cells, type TileMap } from "../model/map.js";
import type { Tile } from "../model/model.js";
import { showPoint, volume } from "../topology/geometry.js";
import { pointIn, pointOfIndex } from "../topology/space.js";
import { attempt, Session, type Task } from "./attempt.js";
import { checkMemory } from "./band.js";
import { escalate, firstPlan } from "./escalation.js";
import { explain } from "./explain.js";
import { Layout } from "./layout.js";
import type { Job } from "./options.js";
import type { Problem, WaveCanvas } from "./problem.js";
import type { Result, Unsolved } from "./result.js";

/** Repairs that a place gets before the fallback tile takes it. */
const REPAIRS_BEFORE_PATCH = 8;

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
  private holes: number[] = [];

  constructor(readonly job: Job) {
    this.layout = new Layout(job.model, job.space);
    this.session = new Session(job.seed);
    this.constraints = [...job.constraints];
    this.problem = this.problemWith(this.constraints);
    checkMemory(this.problem);
    this.tiles = job.model.tiles;
    this.cells = createCells(this.tiles.length, volume(job.space));
  }

  /** Adds a limit on cells while the search is waiting. */
  add(constraint: BoundConstraint): void {
    this.constraints.push(constraint);
    this.session.live!.band.paintNow((wave) => constraint.paint(this.layout.canvasOver(wave)));
  }

  problemWith(constraints: readonly BoundConstraint[]): Problem {
    const { layout } = this;
    const { model, space, order } = this.job;
    function paint(wave: WaveCanvas): void {
      for (const { box, allowed } of layout.groundLimits()) {
        wave.allow(
          box,
          patternSet(allowed.length, (pattern) => allowed[pattern]),
        );
      }
      if (constraints.length === 0) return;
      const canvas = layout.canvasOver(wave);
      for (const constraint of constraints) constraint.paint(canvas);
    }
    const ranking = order === "fewest" ? order : order === "random" ? "none" : "entropy";
    return { model, ranking, size: layout.size, wrap: space.wrap, graph: space.graph, paint };
  }

  private readonly write = (top: number, rows: Uint16Array): void => {
    this.layout.decode(top, rows, this.cells, (index) => (this.holes.push(index), this.job.fallback!));
  };

  private map(): TileMap {
    const { width, height, depth, topology } = this.job.space;
    return tileMap({ width, height, depth, cells: this.cells, tiles: this.tiles, topology: topology.name });
  }

  *task(): Task<Result> {
    const { job, problem, session } = this;
    const { seed, space } = job;
    const { stats } = session;
    const verdict = yield* escalate(problem, job, session, this.write);
    if (verdict.outcome === "finished") return { status: "solved", map: this.map(), seed, stats };

    const at = pointIn(space, verdict.at.x, verdict.at.y, verdict.at.z);
    const status = verdict.outcome === "stuck" ? "gave-up" : "impossible";
    const reason =
      status === "impossible"
        ? yield* explain(this, verdict.at, verdict.within)
        : `no valid map was found in ${stats.restarts + 1} attempts; the last was stuck near ${showPoint(at)}`;
    const unsolved: Unsolved = { status, reason, at, seed, stats };
    return job.fallback === undefined ? unsolved : yield* this.patch(unsolved);
  }

  private *patch(unsolved: Unsolved): Task<Result> {
    const { job, problem, session } = this;
    const { seed, stats, reason } = unsolved;
    const plan = { ...firstPlan(problem, job), holeAfter: REPAIRS_BEFORE_PATCH };
    this.holes = [];
    const { outcome } = yield* attempt(problem, plan, session, this.write);
    if (outcome !== "finished") return unsolved;
    if (this.holes.length === 0) return { status: "solved", map: this.map(), seed, stats };
    const patched = this.holes.map((index) => pointOfIndex(job.space, index));
    return { status: "patched", map: this.map(), patched, reason, seed, stats };
  }
}
