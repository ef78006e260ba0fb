// The kernel's interface. Numbers in, numbers out; src/kernel is the only caller.

import { createTallies, resetTallyUpdates } from "./counts";
import { markEndOfRules } from "./memory";
import { createObserver } from "./observer";
import { createQueue } from "./queue";
import { createRepairs } from "./repair";
import { createRoom } from "./room";
import { patternCount } from "./rules";
import { createSearch } from "./search";
import { createSummaries, Ranking } from "./summary";
import { createTrail } from "./trail";
import { createUnions } from "./union";
import { depth, pitch, rows } from "./wave";

export { forgetChoices } from "./backtrack";
export { beginRows, cut, openRows, pinRows, readRows, restrict, scroll } from "./band";
export * from "./constraints/index";
export { tallyUpdates } from "./counts";
export { linkGraph, linkGrid, STEPS } from "./links";
export { allocate } from "./memory";
export { seedRandom } from "./random";
export { beginRules, loadSide, loadWeights, spareSet } from "./rules";
export { contradictions, decisions, repairs, run, trouble } from "./search";
export { beginStrategy } from "./strategy";
export { sweepRows, sweptRows } from "./sweep";
export { createWave, firstCell, pitch } from "./wave";

export function endRules(ranking: Ranking): void {
  createUnions();
  if (patternCount > 128) createTallies();
  createSummaries(ranking);
  createRoom();
  markEndOfRules();
}

export function beginSearch(undos: i32, holeLevel: i32, observe: bool, hostWeighs: bool): void {
  const cellCount = pitch * depth * rows;
  createQueue(cellCount);
  createTrail(cellCount, patternCount);
  createRepairs(cellCount);
  createSearch(cellCount, undos, holeLevel);
  createObserver(cellCount, observe, hostWeighs);
  resetTallyUpdates();
}
