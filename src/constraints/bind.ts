// Constraints are plain data, so their meaning is looked up by their `kind`. A kind is known once the function that
// makes it is, which lets a bundler leave out those that a program does not import.

import { badInput, checkKeys, show } from "../arguments.js";
import type { BoundConstraint, Scope } from "./constraint.js";

type OfAKind = { readonly kind: string };

export interface Kind<Data extends OfAKind> {
  readonly name: Data["kind"];
  /** Checks the data against a model and a map's size. */
  bind(constraint: Data, scope: Scope): BoundConstraint;
  /** Those of the data, with spaces between. */
  readonly keys: string;
  /** Why a World cannot take it, if it cannot. */
  readonly whyGlobal?: string;
}

const known = /* @__PURE__ */ new Map<unknown, Kind<OfAKind>>();

export const useKind = (kind: Kind<OfAKind>): void => void known.set(kind.name, kind);

/** Mark each call as pure, so that it goes from a bundle together with the function that it returns. */
export function withKind<Make>(kind: Kind<OfAKind>, make: Make): Make {
  useKind(kind);
  return make;
}

/** Refuses a constraint on the whole map if the scope is a block of an endless one. */
export function bindConstraint(constraint: OfAKind, index: number, scope: Scope): BoundConstraint {
  const kind = known.get(constraint?.kind);
  if (!kind) {
    const hint =
      typeof constraint?.kind === "string" ? "; in a bundle, call useEveryConstraint() to take data of any kind" : "";
    badInput(`constraints[${index}] is ${show(constraint)}, not a constraint such as pin("door", { x, y })${hint}`);
  }
  const { name, bind, keys, whyGlobal } = kind;
  if (scope.origin && whyGlobal) badInput(`a World is endless, so it cannot take ${name}, which ${whyGlobal}`);
  checkKeys(constraint, name, ["kind", ...keys.split(" ")]);
  return bind(constraint, scope);
}
