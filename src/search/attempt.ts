import type { Outcome, Stats } from "../kernel/kernel.js";
import { borrowKernel, returnKernel } from "../kernel/pool.js";
import { volume, type Point } from "../topology/geometry.js";
import { drawNearer } from "./nearest.js";
import type { Problem } from "./problem.js";
import type { Plan } from "./plans.js";
import { refillPlain, runOn, type Refilled } from "./refill.js";
import { seedBits, type Seed } from "../seed.js";
import type { Task } from "./task.js";
import { Wave, type RowSink, type WaveOptions } from "./wave.js";

/** What a task shares with whoever drives it. */
export class Session {
  /** The search waits when this reaches 0. */
  decisionsLeft = Infinity;
  /** It has made every decision that it may, and propagation has come to rest. */
  waiting = false;
  /** The wave of the attempt under way. */
  live: Wave | undefined;
  readonly stats = { decisions: 0, contradictions: 0, repairs: 0, restarts: 0, supportCounts: 0 } satisfies Stats;

  /** Each attempt draws from its own stream of the seed. */
  private streams = 0;

  constructor(private readonly seed: Seed) {}

  nextSeedBits(): [number, number] {
    return seedBits(this.seed, this.streams++);
  }
}

export interface Found extends Refilled {
  readonly outcome: "finished";
  /** Some of it was first drawn with caution. */
  readonly cautious: boolean;
}

export interface Failed {
  /** "unmended" is a valid wave that the problem's `mend` gave up on. */
  readonly outcome: "impossible" | "stuck" | "unmended";
  readonly at: Required<Point>;
}

export type Ending = Found | Failed;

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
    const { paces, toBeat = -1 } = plan;
    const wave = new Wave(kernel, problem, plan);
    const [seedLow, seedHigh] = session.nextSeedBits();
    kernel.beginSearch(seedLow, seedHigh, plan);
    kernel.tune(paces[0]);
    yield* wave.start();
    session.live = wave;
    let outcome: Outcome | "unmended";
    let found: Found = { outcome: "finished", cautious: false, evenness: 1, kept: [] };
    for (let pace = 0; ;) {
      const before = session.decisionsLeft < Infinity ? kernel.decisions : 0;
      outcome = kernel.run(session.decisionsLeft);
      if (session.decisionsLeft < Infinity) session.decisionsLeft -= kernel.decisions - before;
      session.waiting = outcome === "waiting";
      if (outcome === "finished" && (troubled || pace > 0 || problem.leastEvenness) && !plan.exhaustive) {
        const { cautious = false } = paces[pace];
        // Each band of rows gets a chance without caution.
        if (cautious && pace > 0) pace--;
        const { evenness, kept } = yield* refillPlain(wave, cautious, paces[pace]);
        found = { outcome, evenness, cautious: found.cautious || cautious, kept: [...found.kept, ...kept] };
        if (evenness <= toBeat) break;
      }
      if (outcome === "finished" && problem.wishes?.exact && !plan.exhaustive) yield* drawNearer(wave, paces[pace]);
      if (outcome === "finished" && problem.mend && !(yield* problem.mend(wave))) outcome = "unmended";
      if (outcome === "stuck" && pace + 1 < paces.length) kernel.tune(paces[++pace]);
      else if (outcome === "stuck" || outcome === "impossible" || outcome === "unmended") break;
      if (outcome === "finished" && !wave.drain(sink)) break;
      yield;
      if (outcome === "finished") yield* wave.advance();
    }
    kernel.addStatsTo(session.stats);
    return outcome === "finished" ? found : { outcome, at: wave.placeOf(kernel.trouble) };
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
    const outcome = yield* runOn(kernel, 0);
    return outcome === "waiting" || outcome === "finished" ? read(wave) : undefined;
  } finally {
    returnKernel(kernel);
  }
}
