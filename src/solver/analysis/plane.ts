import { patternSet } from "../../kernel/pattern-set.js";
import { boxOfSize, NO_WRAPPING, type Wrapping } from "../../topology/geometry.js";
import { fillPeriod, LONGEST_PERIOD, shortPeriods, type Period } from "../periodic.js";
import type { Problem } from "../problem.js";
import { refutes } from "../proof.js";
import { Budget } from "./budget.js";
import { INLAND, type Survey } from "./survey.js";

/** Whether the rules can fill maps of any width and height. "yes" and "no" are proved. */
export type Plane =
  /** `period` is the smallest map found that can repeat in x and y. */
  | { readonly fillable: "yes"; readonly period: Period; readonly message: string }
  | { readonly fillable: "no" | "unknown"; readonly period?: undefined; readonly message: string };

const AROUND = { x: true, y: true, z: false };
/** Periods up to each side are tried, and then a proof that a square of twice that side has no map. */
const SIDES = [2, 4, 8, LONGEST_PERIOD];
/** Repair finds maps that the brief backtracking of the short periods misses. These sides have many divisors. */
const LONG_PERIODS = [24, 30].map((side) => ({ width: side, height: side }));
const PAUSES = { periods: 400, perPeriod: 5, proofs: 100, perProof: 30, long: 100, perLong: 50 };

export function planeOf(survey: Survey): Plane {
  const { model, layers, depth } = survey;
  const { name } = model.topology;
  if (name === "graph") return { fillable: "unknown", message: "what the rules can fill depends on the graph" };
  const above = name === "cube" ? undefined : model.ground?.above;
  const plane = `an endless plane${name === "cube" ? ` of depth ${depth}` : above ? " above the ground" : ""}`;
  const yes = ({ width, height }: Period): Plane => ({
    fillable: "yes",
    period: { width, height },
    message: `the rules can fill ${plane}: a ${width}×${height} map repeats`,
  });
  const no = (why: string): Plane => ({ fillable: "no", message: `the rules cannot fill ${plane}: ${why}` });

  const inland = survey.of(INLAND);
  const sets = Array.from({ length: layers }, (_, layer) =>
    patternSet(model.weights.length, (pattern) => inland.stands(pattern, layer) && (!above || above[pattern])),
  );
  if (sets.some((set) => set.every((word) => word === 0)))
    return no("no tile can lie far from the edges, so only small or narrow maps may exist");

  function problem({ width, height }: Period, wrap: Wrapping = AROUND): Problem {
    const size = { width, height, depth: layers };
    const paint: Problem["paint"] = (wave) =>
      sets.forEach((set, z) => wave.allow({ ...boxOfSize(size), z, depth: 1 }, set));
    return { model, ranking: "estimate", size, wrap, paint };
  }
  const [periods, proofs, long] = [new Budget(PAUSES.periods), new Budget(PAUSES.proofs), new Budget(PAUSES.long)];
  const untried = shortPeriods(model);
  for (const side of SIDES) {
    while (untried.length && untried[0].width * untried[0].height <= side * side) {
      const fill = periods.run(fillPeriod(problem, untried.shift()!), PAUSES.perPeriod);
      if (fill) return yes(fill);
    }
    if (proofs.run(refutes(problem({ width: 2 * side, height: 2 * side }, NO_WRAPPING)), PAUSES.perProof))
      return no("in a large map some tiles always clash, so only small or narrow maps may exist");
  }
  for (const period of LONG_PERIODS) if (long.run(fillPeriod(problem, period), PAUSES.perLong)) return yes(period);
  return {
    fillable: "unknown",
    message: `it is unknown whether the rules can fill ${plane}: a brief search found no map that repeats, and no proof against one`,
  };
}
