// Caution makes a hard search finish, but leaves its map plain, and so do many repairs. A finished wave is a safe place
// to work from, so it is then solved again with the model's own weights, box by box.

import { badInput } from "../arguments.js";
import type { Cuboid } from "../kernel/guides.js";
import type { Kernel, Outcome, Pace } from "../kernel/kernel.js";
import { overlap, volume, type Box } from "../topology/geometry.js";
import type { Task } from "./task.js";
import type { Wave } from "./wave.js";

/** Larger boxes make room for larger structures, but fail more often. */
const SIDE = 32;
const SIDE_IN_3D = 16;
const LEAST_SIDE = 8;
/** How many times over repairs may clear a box. More patience gains little variety. */
const PATIENCE_PER_CELL = 2;

/** Below this evenness a map counts as plain. Maps that are found without trouble seldom lie lower. */
const PLAIN = 1 / 8;
/** Fewer cells than this are uneven by chance. */
const LEAST_JUDGED = 2000;

interface Pass {
  /** Of the grid of boxes, as a share of their side, so that no pass has the rims of another. */
  readonly shift: number;
  /** Scanline order closes structures that entropy does not, and the other way round. */
  readonly sector: number;
  /** It keeps only what brings the map nearer to the weights. */
  readonly choosy: boolean;
}

const PASSES: readonly Pass[] = [
  { shift: 0, sector: SIDE, choosy: false },
  // One pass would leave its grid to be seen, since nothing new crosses the rims.
  { shift: 1 / 2, sector: SIDE, choosy: false },
  { shift: 0, sector: SIDE, choosy: true },
  { shift: 1 / 4, sector: 1, choosy: true },
  { shift: 3 / 4, sector: 1, choosy: true },
];

export const volumeOf = (cells: readonly Cuboid[]): number => cells.reduce((sum, { size }) => sum + volume(size), 0);

/** Searches on until the wave is full or stuck or, with no decisions, at rest. */
export function* runOn(kernel: Kernel, decisions = Infinity): Task<Outcome> {
  let outcome: Outcome;
  while ((outcome = kernel.run(decisions)) === "paused") yield;
  return outcome;
}

/**
 * Solves some cells of a finished wave again inside their rim, at the cost of those cells. If that fails, or `accept`
 * refuses the result, the wave is as it was. `prepare` runs once they are cleared. Returns whether they were solved.
 */
export function* refill(
  kernel: Kernel,
  cells: readonly Cuboid[],
  sector: number,
  accept: () => boolean,
  prepare?: Task<void>,
): Task<boolean> {
  kernel.beginRefill({ sector, patience: PATIENCE_PER_CELL * volumeOf(cells) }, cells);
  if (prepare) yield* prepare;
  const solved = (yield* runOn(kernel)) === "finished";
  if (!solved || !accept()) {
    kernel.restore();
    if ((yield* runOn(kernel)) !== "finished")
      badInput("a custom rule refused a map that it had accepted; keep no state in it");
  }
  kernel.endRefill();
  yield;
  return solved;
}

/** Refills the squares of a grid over a box, and each that fails in quarters. Returns those that stay as they were. */
function* refillSquares(wave: Wave, box: Box, side: number, shift: number, pass: Pass): Task<Box[]> {
  const { kernel } = wave;
  const kept: Box[] = [];
  for (let y = box.y - shift; y < box.y + box.height; y += side) {
    for (let x = box.x - shift; x < box.x + box.width; x += side) {
      const square = overlap({ ...box, x, y, width: side, height: side }, box)!;
      if (yield* refill(kernel, wave.cellsOf(square, square), pass.sector, () => kernel.acceptRefill(pass.choosy)))
        continue;
      kept.push(...(side > LEAST_SIDE ? yield* refillSquares(wave, square, side / 2, 0, pass) : [square]));
    }
  }
  return kept;
}

export interface Refilled {
  /** From 0 to 1: how near the shares of the patterns are to their weights. */
  readonly evenness: number;
  /** The boxes that were drawn with caution, and could not be solved again. */
  readonly kept: readonly Box[];
}

/**
 * Refills the finished rows of a wave twice if they were drawn with caution, and then for as long as they are plain.
 * After a refill, the search goes on at the pace `next`.
 */
export function* refillPlain(wave: Wave, cautious: boolean, next: Pace): Task<Refilled> {
  const { kernel, finished } = wave;
  const side = finished.depth > 1 ? SIDE_IN_3D : SIDE;
  // A map that is wished to be mostly sea is not plain.
  const judge = (): number => (wave.problem.wishes ? 1 : kernel.countUses(finished.height));
  if (!cautious && volume(finished) < LEAST_JUDGED) return { evenness: 1, kept: [] };
  let evenness = judge();
  let kept: Box[] = [];
  for (const pass of PASSES) {
    if (pass.choosy ? evenness >= PLAIN : !cautious) continue;
    const failed = yield* refillSquares(wave, finished, side, side * pass.shift, pass);
    if (!pass.choosy) kept = failed;
    evenness = judge();
    kernel.tune(next);
  }
  return { evenness, kept };
}
