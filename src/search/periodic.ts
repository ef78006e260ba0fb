// The search for patterns that repeat. Rules that can fill a torus can fill the plane. Worlds and stuck searches take
// their backgrounds from it, and `analyze` its proof that the plane can be filled.

import type { Model } from "../model/model.js";
import { volume } from "../topology/geometry.js";
import { fillOnce, Session } from "./attempt.js";
import type { Period, Tiling } from "./patterns.js";
import { exhaustive, firstPlan } from "./plans.js";
import type { Problem } from "./problem.js";
import type { Task } from "../task.js";

/** The longest side of the periods that are all tried. */
export const LONGEST_SHORT = 16;
/** These have many divisors, for rules with a rhythm, and none divides the side of a world's blocks. */
export const LONG_PERIODS: readonly Period[] = [30, 24, 28].map((side) => ({ width: side, height: side }));
const LONGEST_DIVISOR = 64;
const DIVISORS_TRIED = 4;
const UNDOS = 200;

/** Gives the problem of filling one period, which wraps in x and y. */
export type Torus = (period: Period) => Problem;

/** Hex rows alternate. */
const rowStepOf = ({ topology }: Model): number => (topology.name === "hex" ? 2 : 1);

/** Every period up to the bound, the smallest first. */
export function shortPeriods(model: Model): Period[] {
  const periods: Period[] = [];
  for (let height = rowStepOf(model); height <= LONGEST_SHORT; height += rowStepOf(model)) {
    for (let width = 1; width <= LONGEST_SHORT; width++) periods.push({ width, height });
  }
  return periods.sort((a, b) => a.width * a.height - b.width * b.height);
}

/** A few periods that divide the sides on which a problem wraps, the longest first. */
export function dividingPeriods({ model, size, wrap }: Problem): Period[] {
  function divisors(length: number, wraps: boolean, step: number): number[] {
    const all = Array.from({ length: LONGEST_DIVISOR / step }, (_, index) => LONGEST_DIVISOR - index * step);
    return all.filter((period) => !wraps || length % period === 0);
  }
  const [widths, heights] = [divisors(size.width, wrap.x, 1), divisors(size.height, wrap.y, rowStepOf(model))];
  return Array.from({ length: DIVISORS_TRIED }, (_, index) => ({
    width: widths[index] ?? widths.at(-1),
    height: heights[index] ?? heights.at(-1),
  }));
}

/**
 * The tiling of the first period for which a brief search finds one. It takes the periods that it tries off the list,
 * so it can be called again for the next.
 */
export function* nextTiling(torus: Torus, periods: Period[]): Task<Tiling | undefined> {
  for (let period; (period = periods.shift());) {
    const problem = torus(period);
    const session = new Session(`${period.width} ${period.height}`);
    // Most short periods are impossible, which backtracking shows at once and repair never does.
    const short = Math.max(period.width, period.height) <= LONGEST_SHORT;
    const plan = short ? exhaustive(UNDOS) : firstPlan(problem, { order: "auto" }, 10 * volume(problem.size));
    const patterns = yield* fillOnce(problem, plan, session);
    if (patterns) return { ...period, patterns };
  }
  return undefined;
}
