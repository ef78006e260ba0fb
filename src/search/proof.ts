import { boxOfSize, overlap, volume, type Box, type Point } from "../topology/geometry.js";
import { attempt, Session } from "./attempt.js";
import { exhaustive } from "./plans.js";
import type { Task } from "../task.js";
import { partOf, type Problem } from "./problem.js";

const RADII = [1, 2, 4, 8, 24];
const MOST_CELLS = 20_000;
const MOST_UNDOS = 2000;
const WORK = 50_000_000;

/** True only if a bounded search has shown that the problem has no solution. */
export function* refutes(problem: Problem): Task<boolean> {
  // One undo can cost a propagation over all patterns of all cells.
  const affordable = Math.floor(WORK / (volume(problem.size) * problem.model.weights.length));
  const undos = Math.max(10, Math.min(MOST_UNDOS, affordable));
  const { outcome } = yield* attempt(problem, { ...exhaustive(undos), bare: true }, new Session(0), () => {});
  return outcome === "impossible";
}

/** Looks for a small box around a place that cannot be filled even on its own. */
export function* impossibleBoxNear(problem: Problem, at: Required<Point>): Task<Box | undefined> {
  if (problem.graph) return undefined;
  const whole = boxOfSize(problem.size);
  for (const radius of RADII) {
    const side = 2 * radius + 2;
    // Hex rows alternate, so a part starts on an even one.
    const y = at.y - radius - ((at.y - radius) & 1);
    const around = { x: at.x - radius, y, z: at.z - radius, width: side, height: side, depth: side };
    const box = overlap(around, whole)!;
    if (volume(box) > MOST_CELLS) break;
    if (yield* refutes(partOf(problem, box))) return box;
    if (volume(box) === volume(whole)) break;
  }
  return undefined;
}
