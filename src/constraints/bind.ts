import { badInput, show } from "../arguments.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { bindPlacement, type Placement } from "./placement.js";

/** Plain data, made by `only`, `ban`, `pin` and their kin. */
export type Constraint<Name extends string = string> = Placement<Name>;

export function bindConstraint(constraint: Constraint, index: number, scope: Scope): BoundConstraint {
  switch (constraint?.kind) {
    case "only":
    case "ban":
    case "pin":
    case "border":
      return bindPlacement(constraint, scope);
    default:
      return badInput(`constraints[${index}] is ${show(constraint)}, not a constraint such as pin("door", { x, y })`);
  }
}
