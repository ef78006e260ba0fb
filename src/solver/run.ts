import { FREE, type BoundConstraint } from "../constraints/constraint.js";
import { cutPlaces } from "../constraints/edges.js";
import { BLANK } from "../constraints/names.js";
import { givenAt, piecesOf, writePiece, type Pieces } from "../constraints/pieces.js";
import { isFarOff, ShareMeter } from "../constraints/share-meter.js";
import { isTallSideView } from "../model/lessons/horizon.js";
import { compare } from "../model/likeness.js";
import { createCells, tileMap, type Cells, type TileMap } from "../model/map.js";
import type { Tile } from "../model/model.js";
import { boxOfSize, showPoint, volume, type Point } from "../topology/geometry.js";
import { pointIn, pointOfIndex } from "../topology/space.js";
import { attempt, Session } from "../search/attempt.js";
import { checkMemory, type RowSink } from "../search/wave.js";
import { proofStands } from "./cut-windows.js";
import { paceFor } from "../search/plans.js";
import { search } from "../search/schedule.js";
import { explain } from "./explain.js";
import type { Spec } from "./options.js";
import type { Result, Solved, Unsolved } from "./result.js";
import type { Task } from "../task.js";
import { Translation } from "./translation/translation.js";
import { climbDown, type Climber } from "./whole/ladder.js";

/** The fallback tile takes a place once the repairs there have grown to this level. */
const PATCH_LEVEL = 3;
/** As `likeness` measures it. */
const MOSTLY_BLANK = 0.6;
const MOST_BLANK_BY_CHANCE = 1 << 16;

/** One solve from start to result. `solve`, `solveAsync` and `Solver` differ only in how they drive its task. */
export class Run implements Climber {
  readonly session: Session;
  readonly added: BoundConstraint[] = [];
  translation: Translation;
  readonly cells: Cells;
  /** What `cells` indexes. */
  readonly tiles: readonly Tile[];
  readonly pieces: Pieces;

  constructor(readonly spec: Spec) {
    this.session = new Session(spec.seed);
    this.translation = new Translation(spec);
    checkMemory(this.translation.problem);
    this.pieces = piecesOf(spec.constraints);
    const masked = spec.constraints.some((constraint) => constraint.masks);
    this.tiles = masked ? [...spec.model.tiles, BLANK] : spec.model.tiles;
    this.cells = createCells(this.tiles.length, volume(spec.space));
  }

  /** Adds a limit on cells while the search is waiting. */
  add(constraint: BoundConstraint): void {
    this.added.push(constraint);
    this.translation.constraints.push(constraint);
    this.session.live!.paintNow((wave) => constraint.paint!(this.translation.layout.canvasOver(wave)));
  }

  /** The holes that pieces leave are filled when the map is made. */
  readonly write = (top: number, rows: Uint16Array): void =>
    this.translation.layout.decode(top, rows, this.cells, () => 0);

  /** Whether the map that was written last is blank, or misses a share. */
  isPoor({ map, shares }: Solved): boolean {
    const { model, space, constraints } = this.spec;
    if (constraints.length === 0 && map.cells.length > MOST_BLANK_BY_CHANCE) return false;
    if (isTallSideView(model, space)) return false;
    return shares?.some(isFarOff) || compare(model, map).blank > MOSTLY_BLANK;
  }

  private map(): TileMap {
    const { width, height, depth, topology } = this.spec.space;
    for (const piece of this.pieces.items) writePiece(piece, this.spec.space, this.cells);
    return tileMap({ width, height, depth, cells: this.cells, tiles: this.tiles, topology: topology.name });
  }

  private made(map: TileMap): Omit<Solved, "status"> {
    const { seed, constraints } = this.spec;
    return {
      map,
      seed,
      stats: this.session.stats,
      ...new ShareMeter(constraints).add(map.cells, boxOfSize(map)).report(),
    };
  }

  /** Once every cell is written. */
  solved(): Solved {
    return { status: "solved", ...this.made(this.map()) };
  }

  *task(): Task<Result> {
    const { spec, session } = this;
    const { seed, space } = spec;
    const { stats } = session;
    const lessons = spec.model.examples?.lessons;
    const learned = lessons && (yield* climbDown(this, lessons));
    if (learned) return learned;
    yield* this.translation.calibrate();
    const verdict = yield* search(this.translation.problem, spec, session, this.write);
    if (verdict.outcome === "finished") return this.solved();
    if (verdict.outcome === "unmet") return { ...verdict.failure, seed, stats };

    const at = pointIn(space, verdict.at.x, verdict.at.y, verdict.at.z);
    let status: Unsolved["status"] = "gave-up";
    let reason = `no valid map was found in ${stats.restarts + 1} attempts; the last was stuck near ${showPoint(at)}`;
    if (verdict.outcome === "impossible") {
      const posed = { ...spec, constraints: this.translation.constraints };
      reason = yield* explain(posed, verdict.at, verdict.within);
      if (yield* proofStands(posed, verdict.at)) status = "impossible";
      else reason += "; a map may still exist, since the solver also fits the hidden parts of windows to each other";
    }
    const unsolved: Unsolved = { status, reason, at, seed, stats };
    return spec.fallback === undefined ? unsolved : yield* this.patch(unsolved);
  }

  private *patch(unsolved: Unsolved): Task<Result> {
    const { spec, session } = this;
    const { problem, layout, constraints } = this.translation;
    // Scanline order meets the fewest dead ends, and so needs the fewest patches.
    const plan = { paces: [paceFor(problem, spec, { sector: 1, patience: 0 })], holeLevel: PATCH_LEVEL };
    const holes = new Map<number, Point>();
    const fill = (index: number): number => {
      const at = pointOfIndex(spec.space, index);
      if (givenAt(this.pieces, at.x, at.y, at.z ?? 0) === FREE) holes.set(index, at);
      return spec.fallback!;
    };
    const write: RowSink = (top, rows) => layout.decode(top, rows, this.cells, fill);
    const { outcome } = yield* attempt(problem, plan, session, write);
    if (outcome !== "finished") return unsolved;
    const map = this.map();
    // A module that has lost a cell goes altogether.
    for (let cut; (cut = cutPlaces(spec, this.cells)).size > 0;)
      for (const index of cut) this.cells[index] = fill(index);
    const patched = [...holes.values()];
    // The fallback tile stands in for what the rules cannot fill. It mends nothing else.
    let broken = false;
    for (const constraint of constraints) {
      if (patched.length === 0 || constraint.piece || constraint.follow) constraint.check(map, () => (broken = true));
    }
    // A cell that was cut out at the rim of a piece may show only given tiles, and so is not among `patched`.
    const doubtful = unsolved.status === "impossible" || this.pieces.items.length > 0;
    if (broken || (patched.length === 0 && doubtful)) return unsolved;
    if (patched.length === 0) return { status: "solved", ...this.made(map) };
    return { status: "patched", patched, reason: unsolved.reason, ...this.made(map) };
  }
}
