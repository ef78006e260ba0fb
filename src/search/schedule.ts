// What to try next, until there is a map, a proof that there is none, or nothing left.

import { boxOfSize, volume, type Box, type Point } from "../topology/geometry.js";
import { attempt, type Ending, type Found, type Session } from "./attempt.js";
import type { Period } from "./patterns.js";
import { dividingPeriods, nextTiling, shortPeriods, type Torus } from "./periodic.js";
import {
  exhaustive,
  firstPlan,
  FROM_BACKGROUND,
  paceFor,
  ROUND,
  type Plan,
  type Restart,
  type Style,
} from "./plans.js";
import { partOf, type Problem } from "./problem.js";
import { impossibleBoxNear } from "./proof.js";
import type { Task } from "./task.js";
import { fitsInMemory, MOST_UNBANDED, type RowSink } from "./wave.js";

const ROUNDS = 10;
/** Up to this many cells, a search that never repairs has a fair chance to try everything. */
const MOST_EXHAUSTIBLE = 400;
/** A periodic map of up to this many cells is itself about as small as a background. */
const MOST_WITHOUT_BACKGROUND = 64 * 64;
/** Each restart doubles the height of the band, up to this much solver state. About a third of it gets used. */
const MOST_BYTES_FOR_STRETCH = 512 << 20;
/** A map that refills have left less even than this is taken only if no restart beats it. */
const BLANK = 1 / 16;

export type Verdict =
  | Found
  /** `within` is a box that is impossible even on its own, if one is known. */
  | { readonly outcome: "impossible" | "stuck"; readonly at: Required<Point>; readonly within?: Box };

/** The rules on a torus, with the limits that the middle of a problem has. */
const torusOf =
  (problem: Problem): Torus =>
  ({ width, height }) => {
    const { size, wrap } = problem;
    const middle = { ...boxOfSize(size), x: size.width >> 1, y: (size.height >> 2) << 1, width, height };
    return { ...partOf(problem, middle), wrap: { x: true, y: true, z: wrap.z } };
  };

function restartsOf({ size, wrap, background }: Problem, rounds: number): (Restart | { undos: number })[] {
  const cells = volume(size);
  const repeats = background || ((wrap.x || wrap.y) && size.width * size.height > MOST_WITHOUT_BACKGROUND);
  const backtracking = (undos: number): { undos: number }[] => (rounds && cells <= MOST_EXHAUSTIBLE ? [{ undos }] : []);
  // Each restart of a large map may sweep all of it.
  const length = cells > MOST_UNBANDED ? Math.min(1, rounds) : rounds;
  return [
    ...backtracking(10_000),
    ...(repeats ? [FROM_BACKGROUND] : []),
    ...Array.from({ length }, () => ROUND).flat(),
    ...backtracking(1_000_000),
  ];
}

/** With no `rounds`, it only falls back on the problem's background. */
export function* search(
  problem: Problem,
  style: Style,
  session: Session,
  sink: RowSink,
  rounds = ROUNDS,
): Task<Verdict> {
  const first = firstPlan(problem, style);
  let ending = yield* attempt(problem, first, session, sink);
  const isFinal = (): boolean =>
    ending.outcome === "impossible" ||
    (ending.outcome === "finished" && (ending.evenness >= BLANK || volume(problem.size) > MOST_UNBANDED));
  if (isFinal()) return ending;
  let within = rounds && ending.outcome === "stuck" ? yield* impossibleBoxNear(problem, ending.at) : undefined;

  const { model, size, wrap, graph } = problem;
  const divides = ({ width, height }: Period): boolean =>
    !(wrap.x && size.width % width) && !(wrap.y && size.height % height);
  const periods = { long: dividingPeriods(problem), short: graph ? [] : shortPeriods(model).filter(divides) };
  let stretch = 1;
  for (const restart of within ? [] : restartsOf(problem, rounds)) {
    let plan: Plan;
    if (ending.outcome === "finished") {
      if ("undos" in restart || restart.cautious) continue;
      // A map is in hand, and a cell that the user set now would not be in it.
      session.decisionsLeft = Infinity;
      plan = { paces: [paceFor(problem, style, restart)], toBeat: ending.evenness };
    } else if ("undos" in restart) plan = exhaustive(restart.undos, first.paces[0].sector);
    else {
      const wish = restart.wish && (problem.background ?? (yield* nextTiling(torusOf(problem), periods[restart.wish])));
      if (!wish && fitsInMemory(problem, stretch * 2, MOST_BYTES_FOR_STRETCH)) stretch *= 2;
      plan = { paces: [paceFor(problem, style, restart)], stretch, wish };
    }
    session.stats.restarts++;
    const next: Ending = yield* attempt(problem, plan, session, sink, true);
    if (next.outcome === "finished" || ending.outcome !== "finished") ending = next;
    if (isFinal()) return ending;
  }
  if (ending.outcome === "finished" || !rounds) return ending;
  within ??= yield* impossibleBoxNear(problem, ending.at);
  return within ? { outcome: "impossible", at: ending.at, within } : ending;
}
