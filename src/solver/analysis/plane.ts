import { patternSet } from "../../kernel/pattern-set.js";
import { boxOfSize, NO_WRAPPING, type Wrapping } from "../../topology/geometry.js";
import type { Period } from "../../search/patterns.js";
import { LONG_PERIODS, LONGEST_SHORT, nextTiling, shortPeriods } from "../../search/periodic.js";
import type { Problem } from "../../search/problem.js";
import { refutes } from "../../search/proof.js";
import { Budget } from "./budget.js";
import { INLAND, type Habitats } from "./habitats.js";

/** Whether the rules can fill maps of any width and height. "yes" and "no" are proved. */
export type Plane =
  /** `period` is the smallest map found that can repeat in x and y. */
  | { readonly fillable: "yes"; readonly period: Period; readonly message: string }
  | { readonly fillable: "no" | "unknown"; readonly period?: undefined; readonly message: string };

const AROUND = { x: true, y: true, z: false };
/** Periods up to each side are tried, and then a proof that a square of twice that side has no map. */
const SIDES = [2, 4, 8, LONGEST_SHORT];
const PAUSES = { periods: 400, proofs: 100, perProof: 30, long: 100 };

export function planeOf(habitats: Habitats): Plane {
  const { model, layers, depth } = habitats;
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

  const inland = habitats.of(INLAND);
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
  const [periods, proofs] = [new Budget(PAUSES.periods), new Budget(PAUSES.proofs)];
  const untried = shortPeriods(model);
  for (const side of SIDES) {
    const small = untried.splice(0, untried.findLastIndex(({ width, height }) => width * height <= side * side) + 1);
    const tiling = periods.run(nextTiling(problem, small));
    if (tiling) return yes(tiling);
    if (proofs.run(refutes(problem({ width: 2 * side, height: 2 * side }, NO_WRAPPING)), PAUSES.perProof))
      return no("in a large map some tiles always clash, so only small or narrow maps may exist");
  }
  // Repair finds maps that the brief backtracking of the short periods misses.
  const tiling = new Budget(PAUSES.long).run(nextTiling(problem, [...LONG_PERIODS]));
  if (tiling) return yes(tiling);
  return {
    fillable: "unknown",
    message: `it is unknown whether the rules can fill ${plane}: a brief search found no map that repeats, and no proof against one`,
  };
}
