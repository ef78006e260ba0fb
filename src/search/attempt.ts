import { Evenness, PLAIN } from "../goals/evenness.js";
import type { Failure, Goal, Site } from "../goals/goal.js";
import { redrawn } from "../goals/redrawn.js";
import type { Outcome, Stats } from "../kernel/kernel.js";
import { borrowKernel, returnKernel } from "../kernel/pool.js";
import { seedBits, type Seed } from "../seed.js";
import type { Task } from "../task.js";
import { volume, type Box, type Point } from "../topology/geometry.js";
import { Improver } from "./improve.js";
import type { Plan } from "./plans.js";
import type { Problem } from "./problem.js";
import { isBanded, Wave, type RowSink, type WaveOptions } from "./wave.js";

/** What a task shares with whoever drives it. */
export class Session {
  /** The search waits when this reaches 0. */
  decisionsLeft = Infinity;
  /** It has made every decision that it may, and propagation has come to rest. */
  waiting = false;
  /** The wave of the attempt under way. */
  live: Wave | undefined;
  readonly stats = {
    decisions: 0,
    steps: 0,
    contradictions: 0,
    repairs: 0,
    restarts: 0,
    supportCounts: 0,
  } satisfies Stats;

  /** Of the attempts that have ended. */
  work = 0;

  /** Each attempt draws from its own stream of the seed. */
  private streams = 0;

  constructor(private readonly seed: Seed) {}

  nextSeedBits(): [number, number] {
    return seedBits(this.seed, this.streams++);
  }
}

export interface Found {
  readonly outcome: "finished";
  /** Some of it was first drawn with caution. */
  cautious: boolean;
  /** The index of the last pace that it came to. */
  pace: number;
  /** The boxes of those that could not be solved again. */
  readonly kept: Box[];
}

export interface Failed {
  readonly outcome: "impossible" | "stuck";
  readonly at: Required<Point>;
}

/** The wave obeyed the rules, but could not be brought to keep a promise. */
export interface Unmet {
  readonly outcome: "unmet";
  readonly at: Point;
  readonly failure: Failure;
}

export type Ending = Found | Failed | Unmet;

/** Improves the finished rows of a wave. `redraw` is given if they were drawn with caution. */
function* improve(
  site: Improver,
  { promises, wishes, leans, mostUnevenness = PLAIN }: Problem,
  lessons: ((site: Site) => Goal[]) | undefined,
  redraw: Goal | undefined,
): Task<Failure | undefined> {
  const wished = wishes?.goals(site) ?? [];
  const evenness = new Evenness(site, mostUnevenness, leans || !!wishes);
  // Lessons and promises leave later refills little room, so the goals that redraw all of a map have a first turn.
  yield* site.improve([...(redraw ? [redraw] : []), ...wished, evenness]);
  const soft: Goal[] = [...wished, ...(lessons?.(site) ?? []), evenness];
  if (lessons) yield* site.improve(soft);
  const promised = promises?.flatMap((make) => make(site, !!wishes?.exact));
  return promised && (yield* site.improve([...promised, ...soft.filter(({ yields }) => !yields)]));
}

/** One search from a blank wave to its end. `troubled` says that an earlier one has failed. */
export function* attempt(
  problem: Problem,
  plan: Plan,
  session: Session,
  sink: RowSink,
  troubled = false,
): Task<Ending> {
  const kernel = borrowKernel(problem.model, problem.ranking);
  try {
    const { paces } = plan;
    const wave = new Wave(kernel, problem, plan);
    const [seedLow, seedHigh] = session.nextSeedBits();
    kernel.beginSearch(seedLow, seedHigh, plan);
    kernel.tune(paces[0]);
    yield* wave.start();
    session.live = wave;
    const found: Found = { outcome: "finished", cautious: false, pace: 0, kept: [] };
    const lessons = problem.lessons?.();
    const sequel = isBanded(problem) && !plan.bare ? problem.sequel?.(problem) : undefined;
    const pour: RowSink = (y, rows) => {
      sequel?.take(y, rows);
      sink(y, rows);
    };
    const inBand = sequel ? { ...problem, promises: undefined } : problem;
    const hasGoals = troubled || lessons || inBand.promises || problem.wishes || problem.mostUnevenness;
    let outcome: Outcome;
    let failure: Failure | undefined;
    for (let pace = 0; ;) {
      const before = kernel.decisions;
      outcome = kernel.run(session.decisionsLeft);
      const steps = kernel.decisions - before;
      session.decisionsLeft -= steps;
      session.stats.steps += steps;
      // Even a map that comes too late is dropped, so that it does not matter where the search has paused.
      if (plan.mostWork && kernel.work > plan.mostWork) outcome = "stuck";
      session.waiting = outcome === "waiting";
      if (outcome === "finished" && (hasGoals || pace > 0) && !plan.bare) {
        const { cautious = false } = paces[pace];
        found.cautious ||= cautious;
        // Each band of rows gets a chance without caution.
        if (cautious && pace > 0) pace--;
        const site = new Improver(wave, session.nextSeedBits()[0], plan.effort);
        const redraw = cautious ? redrawn(wave.fresh, found.kept) : undefined;
        if ((failure = yield* improve(site, inBand, lessons, redraw))) break;
        if (site.hasRefilled) kernel.tune(paces[pace]);
      }
      if (outcome === "stuck" && pace + 1 < paces.length) kernel.tune(paces[(found.pace = ++pace)]);
      else if (outcome === "stuck" || outcome === "impossible") break;
      if (outcome === "finished" && !wave.drain(pour)) break;
      yield;
      if (outcome === "finished") yield* wave.advance();
    }
    kernel.addStatsTo(session.stats);
    session.work += kernel.work;
    if (sequel && outcome === "finished") {
      session.live = undefined;
      failure = yield* sequel.improve(kernel, session.nextSeedBits()[0], sink);
    }
    if (failure) return { outcome: "unmet", at: failure.at, failure };
    return outcome === "stuck" || outcome === "impossible" ? { outcome, at: wave.placeOf(kernel.trouble) } : found;
  } finally {
    session.live = undefined;
    session.waiting = false;
    returnKernel(kernel);
  }
}

export function writeTo(patterns: Uint16Array, { size }: Problem): RowSink {
  return (y, rows) => patterns.set(rows, y * size.width * size.depth);
}

/** The patterns of one attempt, or undefined if it found none. */
export function* fillOnce(problem: Problem, plan: Plan, session: Session): Task<Uint16Array | undefined> {
  const patterns = new Uint16Array(volume(problem.size));
  const ending = yield* attempt(problem, plan, session, writeTo(patterns, problem));
  return ending.outcome === "finished" ? patterns : undefined;
}

/** Propagates a whole wave in full without deciding anything, and reads it. Undefined after a contradiction. */
export function* propagated<Value>(
  problem: Problem,
  options: WaveOptions,
  read: (wave: Wave) => Value,
): Task<Value | undefined> {
  const kernel = borrowKernel(problem.model, problem.ranking);
  try {
    const wave = new Wave(kernel, { ...problem, reach: Infinity }, options);
    kernel.beginSearch(0, 0, options);
    kernel.tune({ sector: 1, eager: true, patience: Infinity });
    yield* wave.start();
    const outcome = yield* kernel.runOn(0);
    return outcome === "waiting" || outcome === "finished" ? read(wave) : undefined;
  } finally {
    returnKernel(kernel);
  }
}
