// What `share` and `prefer` bring to a solve or a world. Only those two import it, so other programs do not bundle it.

import type { Goal, Site } from "../../goals/goal.js";
import { nearness } from "../../goals/nearness.js";
import type { Account } from "../../goals/ledger.js";
import { Shares } from "../../goals/shares.js";
import type { BoundConstraint, MapWishes, Scope, Share } from "../constraint.js";
import { allBut } from "../names.js";
import { calibrate } from "./calibrate.js";
import { WaveWishes } from "./wave-wishes.js";
import type { Zones } from "./zones.js";

function accountOf(zones: Zones, share: Share, index: number): Account {
  const box = share.box!;
  const { height } = zones.scope.space;
  let profile: number[] | undefined;
  return {
    ...share,
    box,
    others: allBut(share.tiles),
    surplusOfRows: new Float64Array(height),
    fractionOfRow: (y) => (profile ??= zones.profileOf(index))[Math.floor(((y - box.y) * profile.length) / box.height)],
    levelAt: (at) => zones.claimOn(index, at),
  };
}

export function joinWishes(scope: Scope, constraints: readonly BoundConstraint[]): MapWishes {
  const wishes = new WaveWishes(scope, constraints);
  const { zones } = wishes;
  // A block of a world cannot know what the rest holds.
  const accounts = scope.origin ? [] : zones.shares.map((share, index) => accountOf(zones, share, index));
  const goals = (site: Site): Goal[] => [
    ...(wishes.exact ? [nearness(site)] : []),
    ...zones.sketches.flatMap(({ goal }) => goal?.(site) ?? []),
    ...(accounts.length > 0 ? [new Shares(site, accounts, zones)] : []),
  ];
  return {
    on: (problem, at = { x: 0, y: 0 }) => ({ ...problem, wishes: wishes.from(at, goals) }),
    calibrate: (pose) => calibrate(zones, pose),
  };
}
