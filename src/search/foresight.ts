// A band sees only a little way ahead, but a pin can tie cells that lie much earlier, as on a road that cannot end.

import { wordsPerSet } from "../kernel/pattern-set.js";
import { boxOfSize } from "../topology/geometry.js";
import { attempt, propagated, Session, type Failed } from "./attempt.js";
import { exhaustive } from "./plans.js";
import { partOf, type Problem, type WaveCanvas } from "./problem.js";
import type { Task } from "../task.js";
import { rowsToSolve, type Wave } from "./wave.js";

/** No more than the rows at the end of a band that stay undecided, so that one of those always has limits. */
const SPACING = 8;
const MOST_BYTES = 256 << 20;
/** A run of cells is its x, z and length, and then the set of patterns that each has left. */
const [LENGTH, SET] = [2, 3];

function runsOf(wave: Wave, row: number, stride: number): Uint32Array {
  const { width, depth } = wave.problem.size;
  const runs: number[] = [];
  for (let z = 0; z < depth; z++) {
    for (let x = 0; x < width; x++) {
      const patterns = wave.kernel.patternsAt(wave.cellAt(x, row, z));
      const last = runs.length - stride;
      if (x > 0 && patterns.every((word, at) => word === runs[last + SET + at])) runs[last + LENGTH]++;
      else runs.push(x, z, 1, ...patterns);
    }
  }
  return Uint32Array.from(runs);
}

/**
 * Propagates a problem against the direction of its sweep, a few rows at a time, and limits the rows in which those parts
 * meet to what is left in them. A contradiction on the way is a proof. Undefined if it takes too much memory or is of no use.
 */
export function* withForesight(problem: Problem): Task<Problem | Failed | undefined> {
  const { model, size, wrap, northward } = problem;
  const all = { ...boxOfSize(size), ...rowsToSolve(problem) };
  const stride = SET + wordsPerSet(model.weights.length);
  const rows = new Map<number, Uint32Array>();
  function paint(canvas: WaveCanvas): void {
    problem.paint?.(canvas);
    for (let { y } = canvas.box; y < canvas.box.y + canvas.box.height; y++) {
      for (let runs = rows.get(y); runs?.length; runs = runs.subarray(stride)) {
        const [x, z, width] = runs;
        canvas.allow({ x, y, z, width, height: 1, depth: 1 }, runs.subarray(SET, stride));
      }
    }
  }
  const foreseen = { ...problem, paint };
  const parts = Math.ceil((all.height - 1) / SPACING);
  let bytes = 0;
  for (let part = 0; part < parts; part++) {
    const y = all.y + SPACING * (northward ? part : parts - 1 - part);
    const height = Math.min(SPACING + 1, all.y + all.height - y);
    const row = northward ? height - 1 : 0;
    const posed = partOf(foreseen, { ...all, y, height });
    const runs = yield* propagated(posed, {}, (wave) => runsOf(wave, row, stride));
    if (!runs) {
      const ending = yield* attempt(posed, exhaustive(0), new Session(0), () => {});
      return ending.outcome === "impossible" ? { ...ending, at: { ...ending.at, y: y + ending.at.y } } : undefined;
    }
    if ((bytes += runs.byteLength) > MOST_BYTES) return undefined;
    rows.set(y + row, runs);
    yield;
  }
  // With no limit but on whole lines, a map that wraps is stuck where its ends meet, and only after a whole sweep.
  return wrap.y && bytes === 4 * stride * size.depth * parts ? undefined : foreseen;
}
