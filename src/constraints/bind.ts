import { badInput, checkKeys, show } from "../arguments.js";
import { bindConnected } from "./connected.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { bindCount } from "./count.js";
import { bindCustom } from "./custom.js";
import type { Constraint, Kind, Of } from "./kinds.js";
import { bindMirror } from "./mirror.js";
import { bindInpaint, bindKeep, bindMask } from "./pieces.js";
import { bindPlacement } from "./placement.js";
import { bindPrefer } from "./prefer.js";
import { bindShare } from "./share.js";
import { bindReachable } from "./reachable.js";
import { bindMaxRun, bindMinDistance } from "./spacing.js";
import { bindWeigh } from "./weigh.js";

type Entry<Each extends Kind> = readonly [
  bind: (constraint: Of<Each>, scope: Scope) => BoundConstraint,
  keys: string,
  whyGlobal?: string,
];

const KINDS: { readonly [Each in Kind]: Entry<Each> } = {
  only: [bindPlacement, "names area"],
  ban: [bindPlacement, "names area"],
  pin: [bindPlacement, "names at"],
  border: [bindPlacement, "names", "needs a map with edges"],
  mask: [bindMask, "shape", "needs a map with edges"],
  keep: [bindKeep, "piece at"],
  inpaint: [bindInpaint, "map areas", "needs a map with edges"],
  count: [bindCount, "names min max area", "has to see all of its area at once"],
  connected: [bindConnected, "paths points loops deadEnds", "has to see the whole map"],
  reachable: [bindReachable, "from to solid moves minSteps gates", "has to see the whole map"],
  minDistance: [bindMinDistance, "names distance from"],
  maxRun: [bindMaxRun, "names length along"],
  mirror: [bindMirror, "axis pairs", "needs a map with a middle"],
  weigh: [bindWeigh, "names factor area"],
  share: [bindShare, "names fraction featureSize field area"],
  prefer: [bindPrefer, "piece at"],
  custom: [bindCustom, "name rule", "may look anywhere"],
};

function entryOf(constraint: Constraint, index: number): Entry<Kind> {
  if (!Object.hasOwn(KINDS, constraint?.kind)) {
    badInput(`constraints[${index}] is ${show(constraint)}, not a constraint such as pin("door", { x, y })`);
  }
  return KINDS[constraint.kind] as Entry<Kind>;
}

/** Refuses a constraint on the whole map if the scope is a block of an endless one. */
export function bindConstraint(constraint: Constraint, index: number, scope: Scope): BoundConstraint {
  const [bind, keys, whyGlobal] = entryOf(constraint, index);
  if (scope.origin && whyGlobal)
    badInput(`a World is endless, so it cannot take ${constraint.kind}, which ${whyGlobal}`);
  checkKeys(constraint, constraint.kind, ["kind", ...keys.split(" ")]);
  return bind(constraint, scope);
}
