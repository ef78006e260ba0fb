import { badInput, checkKeys, show } from "../arguments.js";
import type { BoundConstraint, Kind, Scope } from "./constraint.js";
import KINDS, { type Constraint } from "./kinds.js";

/** Refuses a constraint on the whole map if the scope is a block of an endless one. */
export function bindConstraint(constraint: Constraint, index: number, scope: Scope): BoundConstraint {
  if (!Object.hasOwn(KINDS, constraint?.kind)) {
    badInput(`constraints[${index}] is ${show(constraint)}, not a constraint such as pin("door", { x, y })`);
  }
  const { bind, keys, whyGlobal } = KINDS[constraint.kind] as Kind<Constraint>;
  if (scope.origin && whyGlobal)
    badInput(`a World is endless, so it cannot take ${constraint.kind}, which ${whyGlobal}`);
  checkKeys(constraint, constraint.kind, ["kind", ...keys.split(" ")]);
  return bind(constraint, scope);
}
