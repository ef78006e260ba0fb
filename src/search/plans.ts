// The ways in which a search can go about a problem, as tables. Patience is the one unit of budget: cells that repairs
// may clear, beyond their share of those that the search has swept.

import type { Pace } from "../kernel/kernel.js";
import { volume } from "../topology/geometry.js";
import type { Problem } from "./problem.js";
import { MOST_UNBANDED, type WaveOptions } from "./wave.js";

export const ORDERS = ["auto", "entropy", "fewest", "scanline", "random"] as const;
export type Order = (typeof ORDERS)[number];

/** What the user has chosen. */
export interface Style {
  readonly order: Order;
  readonly eager?: boolean;
  /** The largest sector that "auto" may use. */
  readonly widest?: number;
}

export interface Plan extends WaveOptions {
  /** When one is stuck, the next takes over the same wave. */
  readonly paces: readonly Pace[];
  /** Beyond this it is stuck. An undo costs ten times as much under some constraints as under none. */
  readonly mostWork?: number;
  /** Multiplies the budget of each goal. */
  readonly effort?: number;
  /** Its wave is taken as it is found, whatever the goals. */
  readonly bare?: boolean;
}

export interface Restart extends Pace {
  /** It wishes for a background of such a period. */
  readonly wish?: "long" | "short";
  /** It sweeps from the first row, even where the problem asks for the last. */
  readonly southward?: boolean;
}

const WHOLE = 128;
/** Above this many cells, the queue of a whole map no longer fits the processor's cache. */
const MOST_RANKED_WHOLE = 96 * 96;
/** A small map is not worth more patience than this. */
const PATIENCE_PER_CELL = 50;

/** It meets hardly more contradictions than scanline order does, and draws lines out into far fewer streaks. */
export const NARROW = 3;

/** Large sectors give the classic look. Small ones meet fewer contradictions. */
const FIRST: readonly Pace[] = [
  { sector: 64, patience: 500 },
  { sector: 16, patience: 3000 },
  { sector: NARROW, patience: 3000 },
  { sector: 1, patience: 20_000 },
  { sector: 1, patience: 10_000, cautious: true },
];

/** A wrapping map may have to be cleared a few times before its ends meet, which the first pace does at the least cost. */
const FIRST_TO_WRAP: readonly Pace[] = [{ sector: 64, patience: 10_000 }, ...FIRST.slice(1)];

/** Some rules conserve a quantity, and no local repair can make the two ends of a large periodic map agree on it. */
export const FROM_BACKGROUND: Restart = { sector: 1, patience: 20_000, cautious: true, wish: "long" };

/** It seldom finishes where the first plan was stuck, but its map is as the weights ask. */
export const WITHOUT_CAUTION: Restart = { sector: 16, patience: 10_000 };

/** No one way suits every hard rule set, and luck counts for much, so restarts are many, varied and short. */
export const ROUND: readonly Restart[] = [
  { sector: 1, patience: 10_000, cautious: true },
  { sector: 64, patience: 10_000, cautious: true, wish: "short" },
  { sector: 64, patience: 30_000, cautious: true },
];

/** What cannot grow from the ground may still be hung from the sky. */
export const FROM_THE_SKY: Restart = { sector: 1, patience: 20_000, southward: true };

/** Any order but "auto" is binding. */
export function paceFor({ size }: Problem, style: Style, pace: Pace, most = Infinity): Pace {
  const { order, eager, widest = WHOLE } = style;
  const small = volume(size) <= MOST_RANKED_WHOLE;
  const free = Math.min(widest, pace.sector === 64 && small ? WHOLE : pace.sector);
  const sector = order === "auto" ? free : order === "scanline" ? 1 : WHOLE;
  const patience = Math.min(pace.patience, PATIENCE_PER_CELL * volume(size), most);
  return { sector, patience, eager, cautious: pace.cautious };
}

export function firstPlan(problem: Problem, style: Style, mostPatience?: number): Plan {
  const { size, wrap } = problem;
  const all = (wrap.x || wrap.y) && volume(size) <= MOST_UNBANDED ? FIRST_TO_WRAP : FIRST;
  const paces = all.filter(({ sector }) => sector <= (style.widest ?? WHOLE));
  return { paces: paces.map((pace) => paceFor(problem, style, pace, mostPatience)) };
}

/** Plain backtracking, which can prove that there is no map. */
export const exhaustive = (patience: number, sector = WHOLE): Plan => ({
  exhaustive: true,
  paces: [{ sector, patience, eager: true }],
});
