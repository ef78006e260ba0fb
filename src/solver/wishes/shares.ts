import type { Scope, Share } from "../../constraints/constraint.js";
import { tileMap, type MapData } from "../../model/map.js";
import type { Session } from "../../search/attempt.js";
import type { Task } from "../../search/task.js";
import { eachLine, volume } from "../../topology/geometry.js";
import type { Result, ShareReached } from "../result.js";
import { calibrate } from "./calibrate.js";
import { corrected, toleranceOf, type Try } from "./correction.js";
import type { MapWishes } from "./wishes.js";

const MOST_RETRIES = 5;
/** A solve that leaves more than this part of the miss has made no progress. The second of those is the last. */
const PROGRESS = 0.8;

/** Masked cells are no part of the map. */
function measure({ width, height, cells }: MapData, { given, tiles, box }: Share, { names }: Scope): ShareReached {
  const counts = new Int32Array(names.blank + 1);
  eachLine(box!, (y, z) => {
    for (let at = box!.x + width * (y + height * z), end = at + box!.width; at < end; at++) counts[cells[at]]++;
  });
  const reached =
    counts.reduce((sum, count, tile) => sum + count * tiles[tile], 0) / (volume(box!) - counts[names.blank] || 1);
  return { names: given.names, wanted: given.fraction, reached, missedBy: reached - given.fraction };
}

/** Solves, and again with corrected shares for as long as that brings them nearer. */
export function* reachShares(wishes: MapWishes, session: Session, solveOnce: () => Task<Result>): Task<Result> {
  const { plan, scope } = wishes;
  const wanted = plan.shares.map(({ fraction }) => fraction);
  const excess = ({ missedBy }: ShareReached, index: number): number =>
    Math.max(0, Math.abs(missedBy) - toleranceOf(wanted[index], volume(plan.shares[index].box!)));
  yield* calibrate(wishes);
  let best: { result: Result; miss: number } | undefined;
  const tries: Try[] = [];
  for (let idle = 0; ; session.stats.restarts++) {
    const result = yield* solveOnce();
    if (!("map" in result) || (result.status === "patched" && best)) return best?.result ?? result;
    const shares = plan.shares.map((share) => measure(result.map, share, scope));
    const miss = shares.reduce((sum, share, index) => sum + excess(share, index), 0);
    if (best && miss > PROGRESS * best.miss) idle++;
    const last = { asked: plan.asked, reached: shares.map(({ reached }) => reached) };
    tries.push(last);
    const next = corrected(wanted, tries);
    const ends = miss === 0 || idle > 1 || tries.length > MOST_RETRIES || next.join() === last.asked.join();
    if (!best || miss < best.miss) {
      // The next solve writes over the cells.
      const map = ends ? result.map : tileMap({ ...result.map, cells: result.map.cells.slice() });
      best = { result: { ...result, map, shares }, miss };
    }
    if (ends) return best.result;
    // A map is in hand, and a cell that the user set now would not be in it.
    session.decisionsLeft = Infinity;
    plan.ask(next);
  }
}
