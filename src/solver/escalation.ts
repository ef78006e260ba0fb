import { volume, type Box, type Point } from "../topology/geometry.js";
import { attempt, type Plan, type Session } from "./attempt.js";
import type { Task } from "./task.js";
import { fitsInMemory, type RowSink } from "./band.js";
import type { Order } from "./options.js";
import type { Problem } from "./problem.js";
import { exhaustive, impossibleBoxNear } from "./proof.js";

/** Up to this many cells, a search that never repairs has a fair chance to try everything. */
const MOST_EXHAUSTIBLE = 400;
/** Cells that the repairs of the first attempt may clear. Small maps get less. */
const PATIENCE = 20_000;

/** No one way suits every hard rule set, so restarts take these in turn, with more patience in each round. */
const CHANGES = [
  { window: 16, byRoom: true, eager: false },
  { window: 64, byRoom: true, eager: false },
  { window: 1, byRoom: true, eager: false },
  { window: 16, byRoom: false, eager: true },
];
const ROUNDS = 3;

export interface Style {
  readonly order: Order;
  readonly eager: boolean;
}

export type Verdict =
  | { readonly outcome: "finished" }
  /** `within` is a box that is impossible even on its own, if one is known. */
  | { readonly outcome: "impossible" | "stuck"; readonly at: Required<Point>; readonly within?: Box };

export function firstPlan({ size }: Problem, { order, eager }: Style): Plan {
  const window = order === "scanline" ? 1 : order === "auto" && volume(size) > 96 * 96 ? 64 : 128;
  return { window, adapt: order === "auto", eager, patience: Math.min(PATIENCE, 50 * volume(size)), reach: 1 };
}

/** What to try, in turn, once the first plan is stuck. */
function* restarts(problem: Problem, first: Plan): Generator<Plan> {
  const small = volume(problem.size) <= MOST_EXHAUSTIBLE;
  if (small) yield { ...exhaustive(10_000), window: first.window };
  let { reach, patience } = first;
  for (let round = 0; round < ROUNDS; round++, patience *= 2) {
    for (const change of CHANGES) {
      if (fitsInMemory(problem, reach * 2)) reach *= 2;
      const window = first.adapt ? change.window : first.window;
      yield { ...first, ...change, window, adapt: false, eager: first.eager || change.eager, reach, patience };
    }
  }
  if (small) yield { ...exhaustive(1_000_000), window: first.window };
}

/** Searches with ever more care until there is a map, a proof that there is none, or nothing left to try. */
export function* escalate(problem: Problem, style: Style, session: Session, sink: RowSink): Task<Verdict> {
  const first = firstPlan(problem, style);
  let ending = yield* attempt(problem, first, session, sink);
  if (ending.outcome !== "stuck") return ending;
  for (const plan of restarts(problem, first)) {
    const within = yield* impossibleBoxNear(problem, ending.at);
    if (within) return { outcome: "impossible", at: ending.at, within };
    session.stats.restarts++;
    ending = yield* attempt(problem, plan, session, sink);
    if (ending.outcome !== "stuck") break;
  }
  return ending;
}
