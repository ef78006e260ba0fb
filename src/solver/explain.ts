import type { BoundConstraint } from "../constraints/constraint.js";
import { showPoint, volume, type Box, type Point } from "../topology/geometry.js";
import { pointIn } from "../topology/space.js";
import type { Task } from "./task.js";
import { partOf } from "./problem.js";
import { impossibleBoxNear, refutes } from "./proof.js";
import type { Run } from "./run.js";

const MOST_TRIALS = 100;
/** Past this many cells, searching the whole map again for each suspect would take too long. */
const MOST_RETRIED_CELLS = 100_000;
const MOST_NAMED = 6;

/** Drops constraints, many at a time and then fewer, for as long as what is left is still impossible. */
function* culprits(run: Run, box: Box | undefined): Task<readonly BoundConstraint[]> {
  let suspects: readonly BoundConstraint[] = run.constraints;
  let trials = box || volume(run.problem.size) <= MOST_RETRIED_CELLS ? MOST_TRIALS : 0;
  for (let count = suspects.length; count > 0; count = count > 1 ? Math.ceil(count / 2) : 0) {
    for (let from = 0; from < suspects.length && trials-- > 0;) {
      const rest = [...suspects.slice(0, from), ...suspects.slice(from + count)];
      const problem = run.problemWith(rest);
      if (yield* refutes(box ? partOf(problem, box) : problem)) suspects = rest;
      else from += count;
    }
  }
  return suspects;
}

/** Says in the user's terms why a run that was proved impossible is so. */
export function* explain(run: Run, at: Required<Point>, within: Box | undefined): Task<string> {
  const { space, model } = run.job;
  const involved = yield* culprits(run, within ?? (yield* impossibleBoxNear(run.problem, at)));
  const place = `no tile fits at ${showPoint(pointIn(space, at.x, at.y, at.z))}`;
  const rules = model.ground ? "the rules and the ground" : "the rules";
  if (involved.length === 0) {
    const periodic = space.wrap.x || space.wrap.y || space.wrap.z ? "periodic " : "";
    return `${place}: ${rules} cannot fill ${space.graph ? "this graph" : `a ${periodic}map of this size`}`;
  }
  const named = involved.slice(0, MOST_NAMED).map((constraint) => constraint.describe());
  if (involved.length > MOST_NAMED) named.push(`${involved.length - MOST_NAMED} more constraints`);
  return `${place}: ${named.join(" and ")} cannot hold together with ${rules}`;
}
