import { describeAll, MOST_DESCRIBED, type BoundConstraint } from "../constraints/constraint.js";
import { showNames } from "../constraints/names.js";
import { HOLE } from "../kernel/kernel.js";
import { patternsIn } from "../kernel/pattern-set.js";
import { showPoint, volume, type Box, type Point } from "../topology/geometry.js";
import { pointIn } from "../topology/space.js";
import { attempt, Session } from "./attempt.js";
import { partOf } from "./problem.js";
import { exhaustive, impossibleBoxNear, refutes } from "./proof.js";
import type { Run } from "./run.js";
import { cancel, type Task } from "./task.js";

const MOST_TRIALS = 100;
/** Past this many cells, searching the whole map again for each suspect would take too long. */
const MOST_RETRIED_CELLS = 100_000;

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

/** The names that propagation leaves at a place under some constraints: none if it runs into a contradiction. */
function* namesLeft(
  run: Run,
  constraints: readonly BoundConstraint[],
  at: Required<Point>,
  box: Box | undefined,
): Task<string[]> {
  const whole = run.problemWith(constraints);
  const problem = box ? partOf(whole, box) : whole;
  const session = new Session(0);
  session.decisionsLeft = 0;
  let patterns: number[] = [];
  const task = attempt(
    { ...problem, drawsOnly: false, observe: problem.observe ?? (() => ({})) },
    exhaustive(1),
    session,
    (_, rows) => {
      const { width, depth } = problem.size;
      patterns = [rows[x + width * (z + depth * y)]].filter((pattern) => pattern !== HOLE);
    },
  );
  const [x, y, z] = [at.x - (box?.x ?? 0), at.y - (box?.y ?? 0), at.z - (box?.z ?? 0)];
  try {
    while (!task.next().done && !session.waiting) yield;
    if (session.live) patterns = patternsIn(session.live.kernel.patternsAt(session.live.band.cellAt(x, y, z)));
  } finally {
    cancel(task);
  }
  const { offset } = run.layout.sourceOf(at);
  return [...new Set(patterns.map((pattern) => run.tiles[run.layout.tileOf(pattern, offset)].name))];
}

/** Says in the user's terms why a run that was proved impossible is so. */
export function* explain(run: Run, at: Required<Point>, within: Box | undefined): Task<string> {
  const { space, model } = run.job;
  const box = within ?? (yield* impossibleBoxNear(run.problem, at));
  const involved = yield* culprits(run, box);
  const place = `no tile fits at ${showPoint(pointIn(space, at.x, at.y, at.z))}`;
  const rules = model.ground ? "the rules and the ground" : "the rules";
  if (involved.length === 0) {
    const periodic = space.wrap.x || space.wrap.y || space.wrap.z ? "periodic " : "";
    return `${place}: ${rules} cannot fill ${space.graph ? "this graph" : `a ${periodic}map of this size`}`;
  }
  const demands = [];
  if (involved.length > 1 && involved.length <= MOST_DESCRIBED && (box || volume(space) <= MOST_RETRIED_CELLS)) {
    const anyway = yield* namesLeft(run, [], at, box);
    for (const constraint of involved) {
      const left = yield* namesLeft(run, [constraint], at, box);
      if (left.length === 0 || left.length === anyway.length) continue;
      demands.push(`; ${constraint.describe()} leaves only ${showNames(left.length > 1 ? left : left[0])} there`);
    }
  }
  return `${place}: ${describeAll(involved)} cannot hold together with ${rules}${demands.join("")}`;
}
