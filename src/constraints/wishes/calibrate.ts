// A band or a world sees only a part of its map. So what to ask for is found beforehand, by trials in small boxes of an
// endless map. That does not depend on the seed, so it is done once.

import { corrected, scaled, toleranceOf, type Trial } from "../../goals/correction.js";
import type { Model } from "../../model/model.js";
import { Cache, remember } from "../../remember.js";
import { fillOnce, Session } from "../../search/attempt.js";
import { firstPlan } from "../../search/plans.js";
import type { Problem } from "../../search/problem.js";
import type { Task } from "../../task.js";
import { moveBox, NO_WRAPPING, volume, type Box } from "../../topology/geometry.js";
import type { Scope, Share } from "../constraint.js";
import { WaveWishes } from "./wave-wishes.js";
import { spread, type Zones } from "./zones.js";

/** The problem of a scope with no constraints. */
type Pose = (scope: Scope) => Problem;

/** Boxes along each axis. */
const ACROSS = 4;
/** A round of trials has about as many cells as the map, within these bounds. Small boxes say little of a large map. */
const SIDES = [24, 32, 48, 64];
const MOST_CELLS = 2 ** 16;
const ROUNDS = 4;
const REMEMBERED = 64;

/** For each share, the fraction that its wishes come to. */
function* tryOut(wishes: WaveWishes, bare: Problem, boxes: readonly Box[]): Task<number[]> {
  const { zones, middle, middleOffset } = wishes;
  const { model } = bare;
  const session = new Session("shares");
  const groups = new Map<number, number>();
  const tiles = new Float64Array(model.tiles.length);
  let cells = 0;
  for (const box of boxes) {
    const problem = { ...bare, wishes: wishes.from(box, () => []) };
    const patterns = yield* fillOnce(problem, firstPlan(problem, { order: "auto" }, volume(box)), session);
    if (!patterns) continue;
    cells += patterns.length;
    for (const pattern of patterns) tiles[model.patterns[pattern * volume(model.window) + middleOffset]]++;
    for (const group of zones.groupsAt(wishes.placesOf(moveBox(box, middle.x, middle.y, middle.z))))
      groups.set(group, (groups.get(group) ?? 0) + 1);
  }
  return zones.shares.map((share, index) => {
    const wished = [...groups].reduce((sum, [group, count]) => sum + (zones.isAllOf(index, group) ? count : 0), 0);
    const got = tiles.reduce((sum, count, tile) => sum + count * share.tiles[tile], 0);
    // By chance, the boxes wish for more or less than the whole map does. What they got for it is what counts.
    return wished % cells ? scaled(zones.asked[index], got / cells, wished / cells) : share.fraction;
  });
}

function* fractionsToAsk(
  shares: readonly Share[],
  { model, names, space, isStrip }: Scope,
  side: number,
  pose: Pose,
): Task<readonly number[]> {
  const { window } = model;
  const size = { width: side + window.width - 1, height: isStrip ? space.height : side + window.height - 1 };
  const scope = {
    model,
    names,
    seed: 0,
    origin: { x: 0, y: 0 },
    isStrip,
    space: { ...space, ...size, wrap: NO_WRAPPING },
  };
  const endless = shares.map((share) => share.everywhere(scope));
  const wishes = new WaveWishes(scope, endless);
  const { zones } = wishes;
  const { x, width } = zones.areaOf(
    zones.shares.reduce((widest, share) => (share.size > widest.size ? share : widest)),
  );
  // Hex rows alternate, so a box starts on an even one.
  const corners = spread(x, width, isStrip ? ACROSS * ACROSS : ACROSS).map((at) => at - (at & 1));
  const depth = Math.max(1, space.depth - window.depth + 1);
  const height = size.height - window.height + 1;
  const boxes = (isStrip ? [0] : corners).flatMap((y) =>
    corners.map((x) => ({ x, y, z: 0, width: side, height, depth })),
  );

  const wanted = shares.map(({ fraction }) => fraction);
  let asked = wanted;
  for (const tries: Trial[] = []; tries.length < ROUNDS;) {
    zones.ask(asked);
    const last = { asked, reached: yield* tryOut(wishes, pose(scope), boxes) };
    tries.push(last);
    asked = corrected(wanted, tries);
    if (wanted.every((fraction, at) => Math.abs(last.reached[at] - fraction) <= toleranceOf(fraction) / 2)) break;
  }
  return asked;
}

const calibrations = new WeakMap<Model, Cache<{ fractions?: readonly number[] }>>();

/** Has the shares ask for what should come out right. Those of one area are tried together, unless a field is stretched. */
export function* calibrate(zones: Zones, pose: Pose): Task<void> {
  const { scope } = zones;
  const { model, space } = scope;
  const byArea = new Map<string, Share[]>();
  for (const share of zones.shares) remember(byArea, JSON.stringify(share.box ?? null), () => []).push(share);
  const asked = new Map<Share, number>();
  const isUpright = !scope.isStrip && (model.ground ?? model.examples?.upright);
  // A box of a graph means nothing, and one of a side view would be all ground and sky, unless it has all the rows.
  for (const shares of space.graph || (isUpright && space.depth === 1) ? [] : byArea.values()) {
    if (shares.some(({ given: { field } }) => field && !("noise" in field))) continue;
    const { width, height } = shares[0].box ?? { width: Infinity, height: Infinity };
    const side =
      SIDES.findLast((each) => (ACROSS * each) ** 2 <= Math.min(width * height, MOST_CELLS / space.depth)) ?? SIDES[0];
    const key = JSON.stringify([
      side,
      scope.isStrip && space.height,
      space.depth,
      shares.map(({ given }) => ({ ...given, area: undefined })),
    ]);
    const known = remember(calibrations, model, () => new Cache(REMEMBERED)).get(key, () => ({}));
    known.fractions ??= yield* fractionsToAsk(shares, scope, side, pose);
    shares.forEach((share, index) => asked.set(share, known.fractions![index]));
  }
  zones.ask(zones.shares.map((share) => asked.get(share) ?? share.fraction));
}
