import { checkNumber } from "../arguments.js";
import type { Area } from "../topology/geometry.js";
import { inArea, readArea, readExtent } from "./areas.js";
import type { Bias, BoundConstraint, Scope } from "./constraint.js";
import { readField } from "./fields/field.js";
import type { Factor, Of } from "./kinds.js";
import { showNames } from "./names.js";

const checkFactor = (value: unknown): number => checkNumber(value, "a factor of weigh", 0);

function readFactor(factor: Factor, area: Area | undefined, scope: Scope): Bias["factor"] {
  const { origin = { x: 0, y: 0 } } = scope;
  if (typeof factor === "function") return (x, y, z) => checkFactor(factor(x + origin.x, y + origin.y, z));
  if (typeof factor !== "object") return checkFactor(factor);
  const field = readField(factor, readExtent(area, scope, "weigh"), scope, "weigh", 0);
  return (x, y, z) => field.at(x + origin.x, y + origin.y, z);
}

export function bindWeigh({ names, factor, area }: Of<"weigh">, scope: Scope): BoundConstraint {
  const box = readArea(area, scope, "weigh");
  const bias = { tiles: scope.names.flags(names, "weigh"), box, factor: readFactor(factor, area, scope) };
  return {
    describe: () => `weigh(${showNames(names)}${inArea(area)})`,
    bias: factor === 1 ? undefined : bias,
    check(): void {},
  };
}
