import { badInput, show } from "../arguments.js";
import { boxOfSize, type Area, type Box } from "../topology/geometry.js";
import { inArea, readArea, readWholeArea } from "./areas.js";
import type { Bias, BoundConstraint, Scope } from "./constraint.js";
import type { Factor, Of } from "./kinds.js";
import { showNames } from "./names.js";

const checkFactor = (value: unknown): number =>
  Number.isFinite(value) && (value as number) >= 0
    ? (value as number)
    : badInput(`a factor of weigh must be a finite number of at least 0, not ${show(value)}`);

/** Rows of factors, with their corners on the corners of the box and even slopes between. */
function stretched(rows: readonly (readonly number[])[], box: Box): Bias["factor"] {
  if (!rows.length || !rows.every((row) => Array.isArray(row) && row.length > 0 && row.length === rows[0].length)) {
    badInput("the factors of weigh must be rows of numbers, all of one length");
  }
  const factors = rows.map((row) => Float64Array.from(row, checkFactor));
  const between = (a: number, b: number, at: number): number => (at % 1 ? a + (b - a) * (at % 1) : a);
  const along = (row: Float64Array, at: number): number => between(row[Math.floor(at)], row[Math.ceil(at)], at);
  return (x, y) => {
    const column = ((x - box.x) * (rows[0].length - 1)) / (box.width - 1 || 1);
    const row = ((y - box.y) * (rows.length - 1)) / (box.height - 1 || 1);
    return between(along(factors[Math.floor(row)], column), along(factors[Math.ceil(row)], column), row);
  };
}

function readFactor(factor: Factor, area: Area | undefined, scope: Scope): Bias["factor"] {
  const { origin = { x: 0, y: 0 }, space } = scope;
  if (typeof factor === "function") return (x, y, z) => checkFactor(factor(x + origin.x, y + origin.y, z));
  if (Array.isArray(factor)) return stretched(factor, area ? readWholeArea(area, scope, "weigh") : boxOfSize(space));
  return checkFactor(factor);
}

export function bindWeigh({ names, factor, area }: Of<"weigh">, scope: Scope): BoundConstraint {
  const box = readArea(area, scope, "weigh");
  if (!area && scope.origin && Array.isArray(factor))
    badInput("in a World, weigh needs an area to stretch its rows over");
  const bias = { tiles: scope.names.flags(names, "weigh"), box, factor: readFactor(factor, area, scope) };
  return {
    describe: () => `weigh(${showNames(names)}${inArea(area)})`,
    bias: factor === 1 ? undefined : bias,
    check(): void {},
  };
}
