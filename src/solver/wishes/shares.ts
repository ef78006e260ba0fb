// The rules add to a share or take from it: a mountain needs a slope, and a road cannot fill a patch. So what is asked
// for is corrected by what came of it, in small trials or on the map itself.

import { eachPlace } from "../../constraints/areas.js";
import type { Scope, Share } from "../../constraints/constraint.js";
import { tileMap, type MapData } from "../../model/map.js";
import { fillOnce, Session } from "../../search/attempt.js";
import { firstPlan } from "../../search/plans.js";
import type { Task } from "../../search/task.js";
import { moveBox, NO_WRAPPING, volume, type Box } from "../../topology/geometry.js";
import type { Result, ShareReached } from "../result.js";
import { problemOf } from "../translation/terms.js";
import { spread } from "./plan.js";
import type { MapWishes } from "./wishes.js";

const TRIAL_SIDE = 32;
const MOST_TRIALS_ACROSS = 6;
/** Fewer trials than this to a side say more about chance than about the rules. */
const LEAST_TRIALS_ACROSS = 3;
/** One round of trials takes at most one in so many of the rows, and of the columns. */
const SPARSENESS = 3;
const ROUNDS = 3;
const MOST_RETRIES = 5;
/** A share that comes no nearer than this part of its miss is as near as it will get. */
const PROGRESS = 0.8;
/** The most by which one correction multiplies or divides what is asked for. */
const MOST_CORRECTION = 4;

/** A share may be missed by 2% of the map, and a small one by a quarter of itself, but 0.3% is always near enough. */
const toleranceOf = (fraction: number): number =>
  Math.max(0.003, Math.min(0.02, Math.min(fraction, 1 - fraction) / 4));

/** How far the shares are missed beyond their tolerances, or beyond a part of those. */
const totalMiss = (shares: readonly Share[], reached: readonly number[], part = 1): number =>
  shares.reduce((sum, { fraction }, at) => sum + Math.max(0, Math.abs(reached[at] - fraction) - part * toleranceOf(fraction)), 0);

/** Scales a fraction by the ratio of two others. Above one half, it scales what they leave over. */
function scaled(fraction: number, to: number, from: number): number {
  if (fraction > 0.5) return 1 - scaled(1 - fraction, 1 - to, 1 - from);
  return Math.min(1, fraction * Math.max(1 / MOST_CORRECTION, Math.min(MOST_CORRECTION, to === from ? 1 : to / from)));
}

/** What to ask for next. */
const corrected = (shares: readonly Share[], asked: readonly number[], reached: readonly number[]): number[] =>
  shares.map(({ fraction }, index) => scaled(asked[index], fraction, reached[index]));

/** Masked cells are no part of the map. */
function sharesOf(map: MapData, shares: readonly Share[], { names }: Scope): ShareReached[] {
  return shares.map((share) => {
    const counts = new Float64Array(names.blank + 1);
    eachPlace(share.box!, map, (place) => counts[map.cells[place]]++);
    const cells = volume(share.box!) - counts[names.blank];
    const reached = counts.reduce((sum, count, tile) => sum + count * share.tiles[tile], 0) / (cells || 1);
    return { names: share.names, wanted: share.fraction, reached, missedBy: reached - share.fraction };
  });
}

/** Boxes spread over an area, or none if it is too small to be worth it. */
function trialBoxes({ x, y, width, height }: Box, { model, space }: Scope): Box[] {
  const depth = Math.max(1, space.depth - model.window.depth + 1);
  const most = Math.max(LEAST_TRIALS_ACROSS, Math.floor(MOST_TRIALS_ACROSS / Math.sqrt(depth)));
  const across = Math.min(most, Math.floor(Math.min(width, height) / (SPARSENESS * TRIAL_SIDE)));
  if (across < LEAST_TRIALS_ACROSS || (model.ground && space.depth === 1)) return [];
  const corners = (start: number, length: number): number[] => spread(start, length - TRIAL_SIDE, across);
  // Hex rows alternate, so a box starts on an even one.
  return corners(y, height).flatMap((top) =>
    corners(x, width).map((left) => ({ x: left, y: top - (top & 1), z: 0, width: TRIAL_SIDE, height: TRIAL_SIDE, depth })),
  );
}

/** For each share, the part of some boxes that wished for it and the part that got it. */
function* tryOut(wishes: MapWishes, boxes: readonly Box[]): Task<{ wished: number; got: number }[]> {
  const { scope, plan, middle, middleOffset } = wishes;
  const { model } = scope;
  const { window } = model;
  const size = { width: TRIAL_SIDE + window.width - 1, height: TRIAL_SIDE + window.height - 1 };
  const bare = problemOf({ ...scope, space: { ...scope.space, ...size, wrap: NO_WRAPPING }, origin: boxes[0] }, []);
  const session = new Session("shares");
  const [groups, tiles] = [new Map<number, number>(), new Float64Array(model.tiles.length)];
  let cells = 0;
  for (const box of boxes) {
    const problem = wishes.on(bare, box);
    const patterns = yield* fillOnce(problem, firstPlan(problem, { order: "auto" }, volume(box)), session);
    if (!patterns) continue;
    cells += patterns.length;
    for (const pattern of patterns) tiles[model.patterns[pattern * volume(window) + middleOffset]]++;
    for (const group of plan.groupsAt(wishes.placesOf(moveBox(box, middle.x, middle.y, middle.z))))
      groups.set(group, (groups.get(group) ?? 0) + 1);
  }
  return plan.shares.map((share, index) => ({
    wished: [...groups].reduce((sum, [group, count]) => sum + (plan.isAllOf(index, group) ? count : 0), 0) / (cells || 1),
    got: tiles.reduce((sum, count, tile) => sum + count * share.tiles[tile], 0) / (cells || 1),
  }));
}

/** Corrects the shares of large areas by trials. Returns the fractions that it has asked for. */
export function* calibrate(wishes: MapWishes): Task<number[]> {
  const { plan, scope } = wishes;
  const { shares } = plan;
  let asked = shares.map(({ fraction }) => fraction);
  for (let round = 0; round < ROUNDS; round++) {
    const outcomes = new Map<string, { wished: number; got: number }[]>();
    const reached: number[] = [];
    for (const [index, share] of shares.entries()) {
      const boxes = trialBoxes(plan.areaOf(share), scope);
      const key = JSON.stringify(share.box ?? null);
      if (boxes.length > 0 && !outcomes.has(key)) outcomes.set(key, yield* tryOut(wishes, boxes));
      const { wished, got } = outcomes.get(key)?.[index] ?? { wished: 0, got: 0 };
      // The boxes have more or less of a share than the whole area, by chance. Its ratio to their wishes is what counts.
      reached.push(wished % 1 ? scaled(asked[index], got, wished) : share.fraction);
    }
    if (totalMiss(shares, reached, 1 / 4) > 0) plan.ask((asked = corrected(shares, asked, reached)));
    if (totalMiss(shares, reached) === 0) break;
  }
  return asked;
}

/** Solves, and again with corrected shares for as long as that brings them nearer. */
export function* reachShares(wishes: MapWishes, session: Session, solveOnce: () => Task<Result>): Task<Result> {
  const { plan, scope } = wishes;
  let asked = yield* calibrate(wishes);
  let best: { result: Result; miss: number } | undefined;
  for (let retries = 0, idle = 0; ; retries++, session.stats.restarts++) {
    const result = yield* solveOnce();
    if (!("map" in result) || (result.status === "patched" && best)) return best?.result ?? result;
    const shares = sharesOf(result.map, plan.shares, scope);
    const reached = shares.map((share) => share.reached);
    const miss = totalMiss(plan.shares, reached);
    if (best && miss > PROGRESS * best.miss) idle++;
    const next = corrected(plan.shares, asked, reached);
    const last = miss === 0 || idle > 1 || retries === MOST_RETRIES || next.join() === asked.join();
    if (!best || miss < best.miss) {
      // The next solve writes over the cells.
      const map = last ? result.map : tileMap({ ...result.map, cells: result.map.cells.slice() });
      best = { result: { ...result, map, shares }, miss };
    }
    if (last) return best.result;
    // A map is in hand, and a cell that the user set now would not be in it.
    session.decisionsLeft = Infinity;
    plan.ask((asked = next));
  }
}
