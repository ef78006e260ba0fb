import type { Kernel, Outcome, Tactics } from "../kernel/kernel.js";
import { borrowKernel, returnKernel } from "../kernel/pool.js";
import type { Point } from "../topology/geometry.js";
import { Band, type RowSink } from "./band.js";
import type { Problem } from "./problem.js";
import type { Seed, Stats } from "./result.js";
import { seedBits } from "./seed.js";
import type { Task } from "./task.js";

export interface Plan extends Tactics {
  /** Multiplies the height of the band. */
  readonly reach: number;
}

/** What a task shares with whoever drives it. */
export class Session {
  /** The search waits when this reaches 0. */
  decisionsLeft = Infinity;
  /** It has made every decision that it may, and propagation has come to rest. */
  waiting = false;
  /** The attempt under way. */
  live: { readonly kernel: Kernel; readonly band: Band } | undefined;
  readonly stats: { -readonly [Key in keyof Stats]: number } = {
    decisions: 0,
    contradictions: 0,
    repairs: 0,
    restarts: 0,
    supportCounts: 0,
  };

  /** Each attempt draws from its own stream of the seed. */
  private streams = 0;

  constructor(private readonly seed: Seed) {}

  nextSeedBits(): [number, number] {
    return seedBits(this.seed, this.streams++);
  }
}

export type Ending =
  { readonly outcome: "finished" } | { readonly outcome: "impossible" | "stuck"; readonly at: Required<Point> };

/** One search from a blank wave to its end. */
export function* attempt(problem: Problem, plan: Plan, session: Session, sink: RowSink): Task<Ending> {
  const kernel = borrowKernel(problem.model, problem.ranking);
  try {
    const band = new Band(kernel, problem, plan.reach);
    const [seedLow, seedHigh] = session.nextSeedBits();
    kernel.beginSearch(seedLow, seedHigh, plan, problem.observe?.(kernel, { band, tactics: plan }));
    yield* band.start();
    session.live = { kernel, band };
    let outcome: Outcome;
    for (let decisions = 0; ;) {
      outcome = kernel.run(session.decisionsLeft);
      if (session.decisionsLeft < Infinity) session.decisionsLeft -= kernel.decisions - decisions;
      decisions = kernel.decisions;
      session.waiting = outcome === "waiting";
      if (outcome === "impossible" || outcome === "stuck" || (outcome === "finished" && !band.drain(sink))) break;
      yield;
      if (outcome === "finished") yield* band.advance();
    }
    const { stats } = session;
    stats.decisions += kernel.decisions;
    stats.contradictions += kernel.contradictions;
    stats.repairs += kernel.repairs;
    stats.supportCounts += kernel.supportCounts;
    return outcome === "finished" ? { outcome } : { outcome, at: band.placeOf(kernel.trouble) };
  } finally {
    session.live = undefined;
    session.waiting = false;
    returnKernel(kernel);
  }
}
