import { checkNumber } from "../arguments.js";
import type { Area } from "../topology/geometry.js";
import { inArea, readArea, readExtent } from "./areas.js";
import type { Bias, BoundConstraint, Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { readField } from "./fields/field.js";
import { showNames, type Names } from "./names.js";
import type { Field } from "./fields/data.js";

/** One number, a field, or a function of the place. */
export type Factor = number | Field | ((x: number, y: number, z: number) => number);

export interface WeighConstraint<Name extends string = string> {
  readonly kind: "weigh";
  readonly names: Names<Name>;
  readonly factor: Factor;
  readonly area?: Area;
}

export const WEIGH: Kind<WeighConstraint> = { name: "weigh", bind: bindWeigh, keys: "names factor area" };

/** Multiplies the weight of these tiles in the area, or on the whole map. */
export const weigh = /* @__PURE__ */ withKind(
  WEIGH,
  <const Name extends string>(names: Names<Name>, factor: Factor, area?: Area): WeighConstraint<Name> => ({
    kind: "weigh",
    names,
    factor,
    area,
  }),
);

const checkFactor = (value: unknown): number => checkNumber(value, "a factor of weigh", 0);

function readFactor(factor: Factor, area: Area | undefined, scope: Scope): Bias["factor"] {
  const { origin = { x: 0, y: 0 } } = scope;
  if (typeof factor === "function") return (x, y, z) => checkFactor(factor(x + origin.x, y + origin.y, z));
  if (typeof factor !== "object") return checkFactor(factor);
  const field = readField(factor, readExtent(area, scope, "weigh"), scope, "weigh", 0);
  return (x, y, z) => field.at(x + origin.x, y + origin.y, z);
}

function bindWeigh({ names, factor, area }: WeighConstraint, scope: Scope): BoundConstraint {
  const box = readArea(area, scope, "weigh");
  const bias = { tiles: scope.names.flags(names, "weigh"), box, factor: readFactor(factor, area, scope) };
  return {
    describe: () => `weigh(${showNames(names)}${inArea(area)})`,
    bias: factor === 1 ? undefined : bias,
    check(): void {},
  };
}
