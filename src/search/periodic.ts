// The search for patterns that repeat. Rules that can fill a torus can fill the plane. Worlds and stuck searches take
// their backgrounds from it, and `analyze` its proof that the plane can be filled.

import type { Model } from "../model/model.js";
import { volume } from "../topology/geometry.js";
import { fillOnce, Session } from "./attempt.js";
import type { Period, Tiling } from "./patterns.js";
import { exhaustive, firstPlan } from "./plans.js";
import type { Problem } from "./problem.js";
import type { Task } from "./task.js";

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

/** Changes for each cell along the dullest row or column. A line with none would run on for ever. */
function liveliness({ width, height, patterns }: Tiling): number {
  const inRow = new Uint32Array(height);
  const inColumn = new Uint32Array(width);
  const rowCells = patterns.length / height;
  patterns.forEach((pattern, cell) => {
    const x = cell % width;
    if (pattern !== patterns[cell - x + ((x + 1) % width)]) inRow[Math.floor(cell / rowCells)]++;
    if (pattern !== patterns[(cell + rowCells) % patterns.length]) inColumn[x]++;
  });
  return Math.min(Math.min(...inRow) / width, Math.min(...inColumn) / height);
}

/**
 * The tiling of the first period for which a brief search finds one. It takes the periods that it tries off the list,
 * so it can be called again for the next. Of `draws` tilings of a long period, the liveliest is taken.
 */
export function* nextTiling(torus: Torus, periods: Period[], draws = 1): Task<Tiling | undefined> {
  for (let period; (period = periods.shift());) {
    const problem = torus(period);
    const session = new Session(`${period.width} ${period.height}`);
    // Most short periods are impossible, which backtracking shows at once and repair never does.
    const short = Math.max(period.width, period.height) <= LONGEST_SHORT;
    const plan = short ? exhaustive(UNDOS) : firstPlan(problem, { order: "auto" }, 10 * volume(problem.size));
    const found: Tiling[] = [];
    // A second failure ends it, since the period may be impossible and each failure is slow.
    for (let tries = 0; tries < Math.min(short ? 1 : draws, found.length + 2); tries++) {
      const patterns = yield* fillOnce(problem, plan, session);
      if (patterns) found.push({ ...period, patterns });
    }
    if (found.length > 0) return found.reduce((best, each) => (liveliness(each) > liveliness(best) ? each : best));
  }
  return undefined;
}
