// A learned model's lessons are no rules, so they give way to the user's constraints: first near a clash, then by
// smaller windows, and last altogether. Every map on the way obeys the model's own rules.

import type { BoundConstraint } from "../../constraints/constraint.js";
import type { Lessons, OneOff } from "../../model/lessons/data.js";
import { oneOffsFor } from "../../model/lessons/lessons.js";
import { attempt, propagated, type Session } from "../../search/attempt.js";
import { firstPlan } from "../../search/plans.js";
import type { Problem, WaveCanvas } from "../../search/problem.js";
import { fitsInMemory, isBanded, type RowSink } from "../../search/wave.js";
import type { Task } from "../../task.js";
import { volume, type Point } from "../../topology/geometry.js";
import type { Spec } from "../options.js";
import { Translation } from "../translation/translation.js";
import { Given } from "./given.js";
import { LessonGoals } from "./goals.js";
import { rungOf } from "./rungs.js";
import { Scaffold } from "./scaffold.js";

/** What a run lends the ladder. */
export interface Climber {
  readonly spec: Spec;
  readonly session: Session;
  readonly added: readonly BoundConstraint[];
  translation: Translation;
  readonly write: RowSink;
  /** Of the map that was written last: it is blank, or misses a share. */
  isPoor(): boolean;
}

/** Enough for a freed box to grow along the side of a large map. */
const MOST_FAILURES = 16;
const TRIES_WHEN_STUCK = 3;
const MOST_MAPS = 4;
/** In units of about a microsecond: what one rung may spend on attempts that fail. */
const workForRung = (cells: number): number => 3e5 + 2 * cells;
/** A rung that has another below it gives up a promise sooner. */
const HASTY = 0.3;

function asksForMore({ atLeast, bias, share }: BoundConstraint, { tiles }: OneOff): boolean {
  const asked = atLeast && atLeast.count > 1 ? atLeast.tiles : (bias ?? share)?.tiles;
  return !!asked && asked.every((flag, tile) => !flag || tiles.includes(tile));
}

/** Whether a scaffold can be met without the user's constraints, as far as propagation tells. */
function* standsAlone({ model, ranking, size, wrap }: Problem, scaffold: Scaffold): Task<boolean> {
  const alone = { model, ranking, size, wrap, paint: (wave: WaveCanvas) => scaffold.paint(wave) };
  return isBanded(alone) || !!(yield* propagated(alone, {}, () => true));
}

function* tryRung(run: Climber, problem: Problem, goals: LessonGoals, giveWay: (at: Point) => boolean): Task<boolean> {
  const { spec, session } = run;
  const plan = { ...firstPlan(problem, spec), effort: HASTY };
  const lastWork = session.work + workForRung(volume(spec.space));
  for (let failures = 0, maps = 0; failures < MOST_FAILURES; session.stats.restarts++) {
    const ending = yield* attempt(problem, plan, session, run.write);
    const isLate = session.work > lastWork;
    if (ending.outcome === "finished") {
      const isLast = ++maps === MOST_MAPS || isLate;
      if (!run.isPoor() && (isLast || !goals.wantsAnother)) return true;
      if (isLast) break;
    } else if (ending.outcome === "unmet" || isLate) break;
    // A search that is stuck may only have been unlucky.
    else if ((++failures % TRIES_WHEN_STUCK === 0 || ending.outcome === "impossible") && !giveWay(ending.at)) break;
  }
  session.stats.restarts++;
  return false;
}

/** True once it has written a map. Otherwise it leaves the run with the translation that the full search is to take. */
export function* climbDown(run: Climber, lessons: Lessons): Task<boolean> {
  const { spec } = run;
  const { constraints } = spec;
  const given = new Given(constraints);
  const oneOffs = oneOffsFor(spec.model, spec.space).filter(
    (each) => !constraints.some((constraint) => asksForMore(constraint, each)),
  );
  const goals = new LessonGoals(spec, oneOffs);

  for (let side = lessons.window; side > 0; side--) {
    const rung = rungOf(spec.model, side, oneOffs);
    if (!rung || Math.min(spec.space.width, spec.space.height) < side || (side > 1 && !given.fits(rung.model)))
      continue;
    const translation = (run.translation = new Translation(spec.on(rung.model), run.added));
    translation.problem = { ...translation.problem, lessons: goals.forAttempt };
    const scaffold = new Scaffold(translation, rung, given);
    if ((side === 1 && scaffold.isEmpty) || !fitsInMemory(translation.problem, 1)) continue;
    const problem: Problem = {
      ...translation.problem,
      paint(wave) {
        scaffold.paint(wave);
        translation.problem.paint!(wave);
      },
    };
    // Rooms that must be stretched may not allow these windows. Then the windows go, and not the frame.
    const givesWay = side === 1 || (constraints.length > 0 && (yield* standsAlone(problem, scaffold)));
    yield* translation.calibrate();
    if (yield* tryRung(run, problem, goals, (at) => givesWay && scaffold.giveWay(at))) return true;
  }
  return false;
}
