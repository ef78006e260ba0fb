// A bounded search for a periodic fill. Rules that can fill a torus can fill the plane, by repeating it.
// Worlds take their backgrounds from it, and `analyze` its proof that the plane can be filled.

import type { Model } from "../model/model.js";
import { volume, type Size } from "../topology/geometry.js";
import { attempt, Session, type Plan } from "./attempt.js";
import type { Task } from "./task.js";
import type { RowSink } from "./band.js";
import { firstPlan } from "./escalation.js";
import type { Problem } from "./problem.js";
import { exhaustive } from "./proof.js";
import type { Seed } from "./result.js";

/** The longest side of the periods that are all tried. */
export const LONGEST_PERIOD = 16;

const UNDOS = 200;
const PATIENCE_PER_CELL = 10;

export interface Period {
  readonly width: number;
  readonly height: number;
}

export interface PeriodicFill extends Period {
  /** x fastest, then z, then y. */
  readonly patterns: Uint16Array;
}

/** Gives the problem of filling one period, which wraps in x and y. */
export type Torus = (period: Period) => Problem;

/** Every period up to the bound, the smallest first. */
export function shortPeriods({ topology }: Model): Period[] {
  const periods: Period[] = [];
  const rowStep = topology.name === "hex" ? 2 : 1;
  for (let height = rowStep; height <= LONGEST_PERIOD; height += rowStep) {
    for (let width = 1; width <= LONGEST_PERIOD; width++) periods.push({ width, height });
  }
  return periods.sort((a, b) => a.width * a.height - b.width * b.height);
}

export function writeTo(patterns: Uint16Array, { width, depth }: Size): RowSink {
  return (y, rows) => patterns.set(rows, y * width * depth);
}

/** The patterns of one search, or undefined if it found none. */
export function* fillOnce(problem: Problem, plan: Plan, session: Session): Task<Uint16Array | undefined> {
  const patterns = new Uint16Array(volume(problem.size));
  const ending = yield* attempt(problem, plan, session, writeTo(patterns, problem.size));
  return ending.outcome === "finished" ? patterns : undefined;
}

/** A brief search on one torus. Finding nothing proves nothing. */
export function* fillPeriod(torus: Torus, period: Period, seed: Seed = 0): Task<PeriodicFill | undefined> {
  const problem = torus(period);
  // Most short periods are impossible, which backtracking shows at once and repair never does.
  const plan =
    Math.max(period.width, period.height) <= LONGEST_PERIOD
      ? exhaustive(UNDOS)
      : { ...firstPlan(problem, { order: "auto", eager: false }), patience: PATIENCE_PER_CELL * volume(problem.size) };
  const patterns = yield* fillOnce(problem, plan, new Session(seed));
  return patterns && { ...period, patterns };
}
