// Each cell has the one pattern that is wished for it. A search grants wishes as it meets them, so around a change it
// misses more than it must.

import { boxOfCell, volume } from "../topology/geometry.js";
import type { Goal, Site } from "./goal.js";

/** Small boxes shift a line by a cell, and larger ones find another way round. */
const LARGEST_RADIUS = 3;
const PATIENCE = 12;
/** It tries so many boxes, one more for so many cells, and another for each wish that is won back. */
const FREE_TRIES = 60;
const CELLS_PER_TRY = 250;

export function nearness(site: Site): Goal {
  const { kernel, rows } = site;
  /** Some may have been won back since. */
  const missed = site.cellsOf(rows).flatMap((cells) => kernel.missesIn(cells));
  const isMissed = (cell: number): boolean => kernel.missesIn({ first: cell, size: boxOfCell(rows) }).length > 0;
  let triesLeft = FREE_TRIES + volume(rows) / CELLS_PER_TRY;
  let changed: number[] = [];
  let gain = 0;
  const goal: Goal & { lack: number } = {
    lack: missed.length,
    propose(stalls) {
      while (missed.length > 0 && triesLeft > 0 && stalls < PATIENCE + goal.lack / 4) {
        const index = site.below(missed.length);
        if (isMissed(missed[index])) {
          triesLeft--;
          return { at: site.placeOf(missed[index]), radius: 1 + site.below(LARGEST_RADIUS) };
        }
        missed[index] = missed.at(-1)!;
        missed.pop();
      }
      return undefined;
    },
    lackWith(refilled) {
      changed = [];
      refilled.eachChange((cell) => changed.push(cell));
      return goal.lack - (gain = refilled.wishesGained());
    },
    keep() {
      for (const cell of changed) missed.push(cell);
      triesLeft += Math.max(0, gain);
      goal.lack -= gain;
    },
  };
  return goal;
}
