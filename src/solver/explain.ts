import { describeAll, MOST_DESCRIBED, type BoundConstraint } from "../constraints/constraint.js";
import { showNames } from "../constraints/names.js";
import { patternsIn } from "../kernel/pattern-set.js";
import { showPoint, volume, type Box, type Point } from "../topology/geometry.js";
import { pointIn } from "../topology/space.js";
import { propagated } from "../search/attempt.js";
import { partOf } from "../search/problem.js";
import { impossibleBoxNear, refutes } from "../search/proof.js";
import type { Spec } from "./options.js";
import { Layout } from "./translation/layout.js";
import { problemOf } from "./translation/terms.js";
import type { Task } from "../task.js";
import type { Wave } from "../search/wave.js";

const MOST_TRIALS = 100;
/** Past this many cells, searching the whole map again for each suspect would take too long. */
const MOST_RETRIED_CELLS = 100_000;

/** Drops constraints, many at a time and then fewer, for as long as what is left is still impossible. */
function* culprits(spec: Spec, box: Box | undefined): Task<readonly BoundConstraint[]> {
  let suspects: readonly BoundConstraint[] = spec.constraints;
  let trials = box || volume(spec.space) <= MOST_RETRIED_CELLS ? MOST_TRIALS : 0;
  for (let count = suspects.length; count > 0; count = count > 1 ? Math.ceil(count / 2) : 0) {
    for (let from = 0; from < suspects.length && trials-- > 0;) {
      const rest = [...suspects.slice(0, from), ...suspects.slice(from + count)];
      const problem = problemOf(spec, rest);
      if (yield* refutes(box ? partOf(problem, box) : problem)) suspects = rest;
      else from += count;
    }
  }
  return suspects;
}

/** The names that propagation leaves at a place under some constraints: none if it runs into a contradiction. */
function* namesLeft(
  spec: Spec,
  constraints: readonly BoundConstraint[],
  at: Required<Point>,
  box: Box | undefined,
): Task<string[]> {
  const whole = problemOf(spec, constraints);
  const problem = box ? partOf(whole, box) : whole;
  const [x, y, z] = [at.x - (box?.x ?? 0), at.y - (box?.y ?? 0), at.z - (box?.z ?? 0)];
  const read = (wave: Wave): number[] => patternsIn(wave.kernel.patternsAt(wave.cellAt(x, y, z)));
  const patterns = (yield* propagated(problem, { exhaustive: true }, read)) ?? [];
  const layout = new Layout(spec.model, spec.space);
  const { offset } = layout.sourceOf(at);
  return [...new Set(patterns.map((pattern) => spec.model.tiles[layout.tileOf(pattern, offset)].name))];
}

/** Says in the user's terms why a solve that was proved impossible is so. */
export function* explain(spec: Spec, at: Required<Point>, within: Box | undefined): Task<string> {
  const { space, model } = spec;
  const box = within ?? (yield* impossibleBoxNear(problemOf(spec, spec.constraints), at));
  const involved = yield* culprits(spec, box);
  const place = `no tile fits at ${showPoint(pointIn(space, at.x, at.y, at.z))}`;
  const rules = model.ground ? "the rules and the ground" : "the rules";
  if (involved.length === 0) {
    const periodic = space.wrap.x || space.wrap.y || space.wrap.z ? "periodic " : "";
    return `${place}: ${rules} cannot fill ${space.graph ? "this graph" : `a ${periodic}map of this size`}`;
  }
  const demands = [];
  if (involved.length > 1 && involved.length <= MOST_DESCRIBED && (box || volume(space) <= MOST_RETRIED_CELLS)) {
    const anyway = yield* namesLeft(spec, [], at, box);
    for (const constraint of involved) {
      const left = yield* namesLeft(spec, [constraint], at, box);
      if (left.length === 0 || left.length === anyway.length) continue;
      demands.push(`; ${constraint.describe()} leaves only ${showNames(left.length > 1 ? left : left[0])} there`);
    }
  }
  return `${place}: ${describeAll(involved)} cannot hold together with ${rules}${demands.join("")}`;
}
