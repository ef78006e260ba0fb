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
import type { Solved } from "../result.js";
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
  solved(): Solved;
  isPoor(result: Solved): boolean;
}

/** Enough for a freed box to grow along the side of a large map. */
const MOST_FAILURES = 16;
const TRIES_WHEN_STUCK = 3;
const MOST_MAPS = 4;
const MAPS_WHEN_LATE = 2;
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

function* tryRung(
  run: Climber,
  problem: Problem,
  goals: LessonGoals,
  giveWay: (at: Point) => boolean,
): Task<Solved | undefined> {
  const { spec, session } = run;
  const plan = { ...firstPlan(problem, spec), effort: HASTY };
  const lastWork = session.work + workForRung(volume(spec.space));
  for (let failures = 0, maps = 0; failures < MOST_FAILURES; session.stats.restarts++) {
    const ending = yield* attempt(problem, plan, session, run.write);
    const isLate = session.work > lastWork;
    if (ending.outcome === "finished") {
      // A layout that cannot be mended spends all the work there is, and the next one is mostly sound.
      const isLast = ++maps >= (isLate ? MAPS_WHEN_LATE : MOST_MAPS);
      const result = run.solved();
      // A start or a whole floor matters more than strict windows, which may be what keeps it out.
      const isGoodEnough = !goals.wantsAnother || (isLast && volume(problem.model.window) === 1);
      if (!run.isPoor(result) && isGoodEnough) return result;
      if (isLast) break;
    } else if (ending.outcome === "unmet" || isLate) break;
    // A search that is stuck may only have been unlucky.
    else if ((++failures % TRIES_WHEN_STUCK === 0 || ending.outcome === "impossible") && !giveWay(ending.at)) break;
  }
  session.stats.restarts++;
  return undefined;
}

/** The one-offs of which no constraint asks for more. */
export const oneOffsIn = ({ model, space, constraints }: Spec): OneOff[] =>
  oneOffsFor(model, space).filter((each) => !constraints.some((constraint) => asksForMore(constraint, each)));

interface PosedRung {
  /** Of its windows. */
  readonly side: number;
  readonly translation: Translation;
  readonly scaffold: Scaffold;
  /** That of the translation, within the scaffold. Undefined if the rung is not worth a try. */
  readonly problem?: Problem;
}

/** The rungs from the top down. */
export function* posedRungs(
  { spec, added }: Pick<Climber, "spec" | "added">,
  lessons: Lessons,
  goals?: LessonGoals,
): Generator<PosedRung> {
  const given = new Given(spec.constraints, spec.space);
  for (let side = given.isEdit ? 0 : lessons.window; side > 0; side--) {
    const rung = rungOf(spec.model, side, oneOffsIn(spec));
    if (!rung || Math.min(spec.space.width, spec.space.height) < side || (side > 1 && !given.fits(rung.model)))
      continue;
    const translation = new Translation(spec.on(rung.model), added);
    translation.problem = { ...translation.problem, lessons: goals?.forAttempt };
    const scaffold = new Scaffold(translation, rung, given);
    const problem: Problem = {
      ...translation.problem,
      paint(wave) {
        scaffold.paint(wave);
        translation.problem.paint!(wave);
      },
    };
    const isVain = (side === 1 && scaffold.isEmpty) || !fitsInMemory(problem, 1);
    yield { side, translation, scaffold, problem: isVain ? undefined : problem };
  }
}

/** If it finds no map, it leaves the run with the translation that the full search is to take. */
export function* climbDown(run: Climber, lessons: Lessons): Task<Solved | undefined> {
  const goals = new LessonGoals(run.spec, oneOffsIn(run.spec));
  for (const { side, translation, scaffold, problem } of posedRungs(run, lessons, goals)) {
    run.translation = translation;
    if (!problem) continue;
    // Rooms that must be stretched may not allow these windows. Then the windows go, and not the frame.
    const givesWay = side === 1 || (run.spec.constraints.length > 0 && (yield* standsAlone(problem, scaffold)));
    yield* translation.calibrate();
    const result = yield* tryRung(run, problem, goals, (at) => givesWay && scaffold.giveWay(at));
    if (result) return result;
  }
  return undefined;
}
