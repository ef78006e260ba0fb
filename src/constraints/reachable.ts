import { badInput } from "../arguments.js";
import { levelGoals } from "../goals/level/goals.js";
import { faultOf } from "../route/faults.js";
import { isThing } from "../route/journey.js";
import { placeAt } from "../route/player.js";
import { Survey } from "../route/survey.js";
import { boxOfCell, boxOfSize } from "../topology/geometry.js";
import { pointOfIndex } from "../topology/space.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { bindEndlessWay } from "./endless-way.js";
import { JOURNEY_KEYS, readJourney, type ReachableOptions } from "./journey.js";

export type { ReachableOptions };

export interface ReachableConstraint<Name extends string = string> extends ReachableOptions<Name> {
  readonly kind: "reachable";
}

export const REACHABLE: Kind<ReachableConstraint> = {
  name: "reachable",
  bind: bindReachable,
  keys: JOURNEY_KEYS,
};

/** A player can get from one place to another, and the level on the way is fair. */
export const reachable = /* @__PURE__ */ withKind(
  REACHABLE,
  <const Name extends string>(options: ReachableOptions<Name>): ReachableConstraint<Name> => ({
    kind: "reachable",
    ...options,
  }),
);

function bindReachable(options: ReachableConstraint, scope: Scope): BoundConstraint {
  if (scope.origin) return bindEndlessWay(options, scope);
  const { space, names } = scope;
  const journey = readJourney(options, scope);
  const { name, from, to, free, body, singles } = journey;
  if (!isThing(from) && placeAt(space, from, body.at(-1)!) < 0)
    badInput(`${name} starts with the player's head off the map; from is the place of the feet`);
  const onlyGoal = isThing(to) || to.indexOf(1) !== to.lastIndexOf(1) ? [] : [to.indexOf(1)];
  const entered = [...(isThing(from) ? [] : [from]), ...onlyGoal]
    .flatMap((end) => body.map((part) => placeAt(space, end, part)))
    .filter((place) => place >= 0);
  return {
    promise: (site, isEdit) => levelGoals(site, journey, (tile) => names.single(tile), isEdit),
    describe: () => name,
    paint(canvas): void {
      for (const place of entered) canvas.allow(boxOfCell(pointOfIndex(space, place)), free);
    },
    ...(singles.length > 0 && {
      follow(board): void {
        for (const { origins } of singles) board.count(origins, names.withParts(origins), 1, 1, boxOfSize(space));
      },
    }),
    check({ cells }, report): void {
      const fault = faultOf(new Survey(journey, cells));
      if (fault) report(fault.at, fault.text);
    },
  };
}
