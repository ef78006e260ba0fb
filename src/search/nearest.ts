// A search grants wishes as it meets them, so around a change it misses more than it must. Small boxes there are solved
// again, and kept unless they miss more.

import type { Pace } from "../kernel/kernel.js";
import { overlap, volume, type Box } from "../topology/geometry.js";
import { refill } from "./refill.js";
import { avalanche } from "../seed.js";
import type { Task } from "./task.js";
import type { Wave } from "./wave.js";

/** Taken in turn. Small boxes shift a line by a cell, and large ones find another way round. */
const RADII = [2, 3, 1, 4, 2, 6];
/** Larger than any box, so its cells are taken by entropy. */
const SECTOR = 64;
/** It ends after so many boxes in a row have gained nothing. */
const PATIENCE = 12;
/** The cells that may be solved again: so many, and this share of the rows. */
const FREE_CELLS = 4000;
const SHARE = 0.25;
/** Each wish that is won back pays for so many more. */
const CELLS_PER_GAIN = 40;

/** Brings the finished rows of a wave nearer to the single patterns that are wished for them. The search then goes on at `next`. */
export function* drawNearer(wave: Wave, next: Pace): Task<void> {
  const { kernel, finished } = wave;
  const missesIn = (box: Box): number[] => kernel.missesIn(wave.cellsOf(box, box)[0]);
  const missed = missesIn(finished);
  if (missed.length === 0) return;
  let cellsLeft = FREE_CELLS + SHARE * volume(finished);
  for (let turn = 0, idle = 0; missed.length > 0 && cellsLeft > 0 && idle < PATIENCE + missed.length / 4; turn++) {
    const index = (avalanche(turn + 1) >>> 0) % missed.length;
    const { x, y, z } = wave.placeOf(missed[index]);
    const radius = RADII[turn % RADII.length];
    const side = 2 * radius + 1;
    const box = overlap(
      { x: x - radius, y: y - radius, z: z - radius, width: side, height: side, depth: side },
      finished,
    );
    const before = box ? missesIn(box) : [];
    if (!box || !before.includes(missed[index])) {
      missed[index] = missed.at(-1)!;
      missed.pop();
      continue;
    }
    let gain = 0;
    yield* refill(kernel, wave.cellsOf(box, box), SECTOR, () => {
      gain = kernel.wishesGained();
      if (gain >= 0) missed.push(...missesIn(box).filter((cell) => !before.includes(cell)));
      return gain >= 0;
    });
    cellsLeft -= volume(box) - CELLS_PER_GAIN * Math.max(0, gain);
    idle = gain > 0 ? 0 : idle + 1;
  }
  kernel.tune(next);
}
