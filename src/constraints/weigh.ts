import { badInput, checkInteger, checkKeys, checkNumber } from "../arguments.js";
import { countSamples } from "../model/model.js";
import type { Area } from "../topology/geometry.js";
import { inArea, readArea, readExtent } from "./areas.js";
import type { Bias, BoundConstraint, Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { readField } from "./fields/field.js";
import { showNames, type Names } from "./names.js";
import type { Field } from "./fields/data.js";

/** One number, a field, or a function of the place. */
export type Factor = number | Field | ((x: number, y: number, z: number) => number);

/** Some tiles, or one of the samples of a learned model, counted from 0. */
type Weighed<Name extends string = string> = Names<Name> | { readonly sample: number };

export interface WeighConstraint<Name extends string = string> {
  readonly kind: "weigh";
  readonly names: Weighed<Name>;
  readonly factor: Factor;
  readonly area?: Area;
}

export const WEIGH: Kind<WeighConstraint> = { name: "weigh", bind: bindWeigh, keys: "names factor area" };

/** Multiplies the weight of these tiles, or of this sample, in the area, or on the whole map. */
export const weigh = /* @__PURE__ */ withKind(
  WEIGH,
  <const Name extends string>(names: Weighed<Name>, factor: Factor, area?: Area): WeighConstraint<Name> => ({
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

const isSample = (names: Weighed): names is { readonly sample: number } => Object.hasOwn(Object(names), "sample");

function readSample(given: { readonly sample: number }, { model }: Scope): number {
  checkKeys(given, "the sample of weigh", ["sample"]);
  if (!model.examples) badInput("only a model from learn has samples to weigh");
  // The windows of a learned model are a model of their own, which lacks the samples that are too small for one.
  const last = model.examples.lessons && model.kind !== "learned" ? Infinity : countSamples(model.examples) - 1;
  return checkInteger(given.sample, "the sample of weigh", 0, last);
}

function bindWeigh({ names, factor, area }: WeighConstraint, scope: Scope): BoundConstraint {
  const bias = {
    box: readArea(area, scope, "weigh"),
    tiles: scope.names.flags(isSample(names) ? [] : names, "weigh"),
    sample: isSample(names) ? readSample(names, scope) : undefined,
    factor: readFactor(factor, area, scope),
  };
  return {
    describe: () => `weigh(${isSample(names) ? `sample ${names.sample}` : showNames(names)}${inArea(area)})`,
    bias: factor === 1 ? undefined : bias,
    check(): void {},
  };
}
