// What to try next, until there is a map, a proof that there is none, or nothing left.

import { boxOfSize, volume, type Box } from "../topology/geometry.js";
import { attempt, type Failed, type Found, type Session, type Unmet } from "./attempt.js";
import { withForesight } from "./foresight.js";
import type { Period } from "./patterns.js";
import { dividingPeriods, nextTiling, shortPeriods, type Torus } from "./periodic.js";
import {
  exhaustive,
  firstPlan,
  FROM_BACKGROUND,
  FROM_THE_SKY,
  paceFor,
  ROUND,
  WITHOUT_CAUTION,
  type Plan,
  type Restart,
  type Style,
} from "./plans.js";
import { partOf, type Problem } from "./problem.js";
import { impossibleBoxNear } from "./proof.js";
import type { Task } from "../task.js";
import { fitsInMemory, isBanded, MOST_UNBANDED, type RowSink } from "./wave.js";

const ROUNDS = 36;
/** Each restart of a large map may sweep all of it. */
const ROUNDS_IN_A_BAND = 2;
/** Up to this many cells, a search that never repairs has a fair chance to try everything. */
const MOST_EXHAUSTIBLE = 400;
/** A periodic map of up to this many cells is itself about as small as a background. */
const MOST_WITHOUT_BACKGROUND = 64 * 64;
/** Each restart doubles the height of the band, up to this much solver state. About a third of it gets used. */
const MOST_BYTES_FOR_STRETCH = 512 << 20;

/** In units of about a microsecond. They end a hopeless search of a small map within seconds. */
const MOST_BACKTRACKING = 3.5e6;
const workForRestarts = (cells: number): number => 4e6 + 1000 * cells;

export type Verdict =
  | Found
  | Unmet
  /** `within` is a box that is impossible even on its own, if one is known. */
  | (Failed & { readonly within?: Box });

/** The rules on a torus, with the limits that the middle of a problem has. */
const torusOf =
  (problem: Problem): Torus =>
  ({ width, height }) => {
    const { size, wrap } = problem;
    const middle = { ...boxOfSize(size), x: size.width >> 1, y: (size.height >> 2) << 1, width, height };
    return { ...partOf(problem, middle), wrap: { x: true, y: true, z: wrap.z } };
  };

function periodsOf(problem: Problem): Record<"long" | "short", Period[]> {
  const { model, size, wrap, graph } = problem;
  const divides = ({ width, height }: Period): boolean =>
    !(wrap.x && size.width % width) && !(wrap.y && size.height % height);
  return { long: dividingPeriods(problem), short: graph ? [] : shortPeriods(model).filter(divides) };
}

function restartsOf({ size, wrap, background, northward }: Problem): (Restart | { undos: number })[] {
  const cells = volume(size);
  const repeats = background || ((wrap.x || wrap.y) && size.width * size.height > MOST_WITHOUT_BACKGROUND);
  const rounds = cells > MOST_UNBANDED ? ROUNDS_IN_A_BAND : ROUNDS;
  const backtracking = (undos: number): { undos: number }[] => (cells <= MOST_EXHAUSTIBLE ? [{ undos }] : []);
  return [
    ...backtracking(10_000),
    ...(repeats ? [FROM_BACKGROUND] : []),
    WITHOUT_CAUTION,
    ...Array.from({ length: rounds }, () => ROUND).flat(),
    ...Array<Restart>(northward ? rounds >> 1 : 0).fill(FROM_THE_SKY),
    ...backtracking(1_000_000),
  ];
}

/** A `brief` search only falls back on the problem's background. */
export function* search(problem: Problem, style: Style, session: Session, sink: RowSink, brief = false): Task<Verdict> {
  const first = firstPlan(problem, style);
  let ending = yield* attempt(problem, first, session, sink);
  let within = !brief && ending.outcome === "stuck" ? yield* impossibleBoxNear(problem, ending.at) : undefined;

  const foreseen = ending.outcome === "stuck" && !within && isBanded(problem) && (yield* withForesight(problem));
  if (foreseen && "outcome" in foreseen) return foreseen;
  if (foreseen) {
    session.stats.restarts++;
    ending = yield* attempt(foreseen, first, session, sink);
  }

  if (ending.outcome === "stuck" && !within) {
    const periods = periodsOf(problem);
    const lastWork = session.work + workForRestarts(volume(problem.size));
    let stretch = 1;
    for (const restart of brief ? [FROM_BACKGROUND] : restartsOf(problem)) {
      let plan: Plan;
      if ("undos" in restart)
        plan = { ...exhaustive(restart.undos, first.paces[0].sector), mostWork: MOST_BACKTRACKING };
      else if (session.work > lastWork) continue;
      else {
        const wish =
          restart.wish && (problem.background ?? (yield* nextTiling(torusOf(problem), periods[restart.wish])));
        if (!wish && fitsInMemory(problem, stretch * 2, MOST_BYTES_FOR_STRETCH)) stretch *= 2;
        plan = { paces: [paceFor(problem, style, restart)], stretch, wish };
      }
      session.stats.restarts++;
      const swept = "southward" in restart ? { ...problem, northward: false } : foreseen || problem;
      ending = yield* attempt(swept, plan, session, sink, true);
      if (ending.outcome !== "stuck") break;
    }
    if (ending.outcome === "stuck" && !brief) within = yield* impossibleBoxNear(problem, ending.at);
  }
  if (ending.outcome === "unmet" && ending.failure.status === "gave-up" && problem.otherwise) {
    const other = { ...problem, otherwise: undefined, ...problem.otherwise() };
    if (fitsInMemory(other, 1, MOST_BYTES_FOR_STRETCH)) return yield* search(other, style, session, sink, brief);
  }
  return within && ending.outcome === "stuck" ? { outcome: "impossible", at: ending.at, within } : ending;
}
