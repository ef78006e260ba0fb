// A search grants wishes as it meets them, so around a change it misses more than it must. Small boxes there are solved
// again, and kept unless they miss more.

import type { Pace } from "../kernel/kernel.js";
import { patternsIn } from "../kernel/pattern-set.js";
import { eachLine, overlap, volume, type Box } from "../topology/geometry.js";
import { refill } from "./refill.js";
import { avalanche } from "../seed.js";
import type { Task } from "./task.js";
import type { Wave } from "./wave.js";

/** Taken in turn. Small boxes shift a line by a cell, and large ones find another way round. */
const RADII = [2, 3, 1, 4, 2, 6];
/** It ends after so many boxes in a row have gained nothing. */
const PATIENCE = 12;
/** The cells that may be solved again: so many, and this share of the rows. */
const FREE_CELLS = 4000;
const SHARE = 0.25;

/** Brings the finished rows of a wave nearer to the single patterns that are wished for them. The search then goes on at `next`. */
export function* drawNearer(wave: Wave, next: Pace): Task<void> {
  const { kernel, finished, problem } = wave;
  const { width, depth } = finished;
  const wishes = problem.wishes!.over(finished);
  const patterns = wave.readFinished();
  const patternCount = problem.model.weights.length;
  const misses = (cell: number, pattern = patterns[cell]): boolean =>
    wishes[cell] < patternCount && pattern < patternCount && pattern !== wishes[cell];
  const missed: number[] = [];
  for (let cell = 0; cell < wishes.length; cell++) if (misses(cell)) missed.push(cell);

  /** Keeps what a box now holds unless that misses more. Returns how many fewer it misses. */
  function gainOf(box: Box): number {
    const found: [cell: number, pattern: number][] = [];
    eachLine(box, (y, z) => {
      for (let x = box.x; x < box.x + box.width; x++) {
        const cell = x + width * (z + depth * (y - finished.y));
        const pattern = patternsIn(kernel.patternsAt(wave.cellAt(x, y, z)))[0] ?? -1;
        if (pattern >= 0 && pattern !== patterns[cell]) found.push([cell, pattern]);
      }
    });
    const gain = found.reduce((sum, [cell, pattern]) => sum + +misses(cell) - +misses(cell, pattern), 0);
    for (const [cell, pattern] of gain < 0 ? [] : found) {
      if (!misses(cell) && misses(cell, pattern)) missed.push(cell);
      patterns[cell] = pattern;
    }
    return gain;
  }

  let cellsLeft = FREE_CELLS + SHARE * volume(finished);
  for (let turn = 0, idle = 0; missed.length > 0 && cellsLeft > 0 && idle < PATIENCE + missed.length / 4; turn++) {
    const index = (avalanche(turn + 1) >>> 0) % missed.length;
    const cell = missed[index];
    if (!misses(cell)) {
      missed[index] = missed.at(-1)!;
      missed.pop();
      continue;
    }
    const line = Math.floor(cell / width);
    const radius = RADII[turn % RADII.length];
    const [x, y, z] = [cell % width, finished.y + Math.floor(line / depth), line % depth].map((at) => at - radius);
    const side = 2 * radius + 1;
    const box = overlap({ x, y, z, width: side, height: side, depth: side }, finished)!;
    cellsLeft -= volume(box);
    let gain = 0;
    yield* refill(kernel, wave.cellsOf(box, box), { sector: 64 }, () => (gain = gainOf(box)) >= 0);
    idle = gain > 0 ? 0 : idle + 1;
  }
  kernel.tune(next);
}
