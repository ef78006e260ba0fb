import { volume, type Box, type Point } from "../topology/geometry.js";
import { attempt, Session, type Plan } from "./attempt.js";
import type { Task } from "./task.js";
import { fitsInMemory, type RowSink } from "./band.js";
import type { Order } from "./options.js";
import type { Problem } from "./problem.js";
import { exhaustive, impossibleBoxNear } from "./proof.js";
import { canRework, rework } from "./rework.js";

/** Up to this many cells, a search that never repairs has a fair chance to try everything. */
const MOST_EXHAUSTIBLE = 400;
/** Cells that the repairs of the first attempt may clear. Small maps get less. */
const PATIENCE = 20_000;

/** The first restarts keep the model's own weights. `stamina` multiplies the patience. */
const TRUE_TO_WEIGHTS = [
  { window: 16, stamina: 1, westward: true },
  { window: 16, stamina: 1 },
];
const BRIEF = { window: 64, stamina: 0.5, roomSteps: 2 };
/** No one way suits every hard rule set, and luck counts for much, so later restarts are many, varied and short. */
const BY_ROOM = [
  BRIEF,
  { window: 1, stamina: 1, roomSteps: 3 },
  BRIEF,
  { window: 16, stamina: 3, roomSteps: 3 },
  BRIEF,
  BRIEF,
  BRIEF,
];
const ROUNDS = 10;
/** A larger map gets one round, since each restart may sweep all of it. */
const MOST_CELLS_FOR_ROUNDS = 1 << 19;

/** Each restart doubles the height of the band, up to this much solver state. About a third of it gets used. */
const MOST_BYTES_FOR_REACH = 512 << 20;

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
  let { reach } = first;
  const rounds = volume(problem.size) <= MOST_CELLS_FOR_ROUNDS ? ROUNDS : 1;
  const changes = [...TRUE_TO_WEIGHTS, ...Array.from({ length: rounds }, () => BY_ROOM).flat()];
  for (const { window, stamina, ...change } of changes) {
    if (fitsInMemory(problem, reach * 2, MOST_BYTES_FOR_REACH)) reach *= 2;
    const order = first.adapt ? { window, adapt: false } : { westward: false };
    yield { ...first, ...change, ...order, reach, patience: first.patience * stamina };
  }
  if (small) yield { ...exhaustive(1_000_000), window: first.window };
}

/** Searches with ever more care until there is a map, a proof that there is none, or nothing left to try. */
export function* escalate(problem: Problem, style: Style, session: Session, sink: RowSink): Task<Verdict> {
  const first = firstPlan(problem, style);
  let ending = yield* attempt(problem, first, session, sink);
  if (ending.outcome !== "stuck") return ending;
  let within = yield* impossibleBoxNear(problem, ending.at);
  if (!within && canRework(problem)) {
    session.stats.restarts++;
    // Its searches are not the user's to step through, so they get a session of their own.
    const inner = new Session(session.nextSeedBits().join());
    if (yield* rework(problem, { ...first, patience: PATIENCE / 2 }, inner, sink)) return { outcome: "finished" };
  }
  for (const plan of within ? [] : restarts(problem, first)) {
    session.stats.restarts++;
    ending = yield* attempt(problem, plan, session, sink);
    if (ending.outcome !== "stuck") return ending;
  }
  within ??= yield* impossibleBoxNear(problem, ending.at);
  return within ? { outcome: "impossible", at: ending.at, within } : ending;
}
