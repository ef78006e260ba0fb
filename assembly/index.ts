// The kernel's interface. Numbers in, numbers out; src/kernel is the only caller.

import { dropBoard } from "./constraints/board";
import { createTallies, resetTallyUpdates } from "./counts";
import { markEndOfRules, markEndOfSearch, rewindToSearch } from "./memory";
import { createQueue } from "./queue";
import { patternCount } from "./rules";
import { createChoices } from "./search/choices";
import { createDraws } from "./search/draw";
import { forgetLeanings } from "./search/leanings";
import { createIncumbent } from "./search/incumbent";
import { resetLoop } from "./search/loop";
import { createRepairs } from "./search/repair";
import { createRoom } from "./search/room";
import { resetStats } from "./search/stats";
import { createSurplus } from "./search/surplus";
import { forgetTrouble } from "./search/trouble";
import { resetTuning } from "./search/tuning";
import { examplePlaces } from "./stamps/example";
export { weighSamples } from "./stamps/samples";
import { resetRuns } from "./stamps/runs";
import { createStamps } from "./stamps/stamp";
import { createSummaries, Ranking } from "./summary";
import { beginSweep } from "./sweep";
import { createTrail } from "./trail";
import { createUnions } from "./union";
import { cellCount } from "./wave";

export {
  beginRows,
  cut,
  openRows,
  loadPlane,
  pinRows,
  readRows,
  reopenRows,
  restrict,
  scroll,
  startsPrimed,
} from "./band";
export * from "./constraints/index";
export { tallyUpdates } from "./counts";
export { linkGraph, linkGrid, STEPS } from "./links";
export { allocate } from "./memory";
export { seedRandom } from "./random";
export { beginRules, loadSide, loadWeights, spareSet } from "./rules";
export { forgetChoices } from "./search/choices";
export { setCaution } from "./search/draw";
export { sampleDues } from "./search/dues";
export { released, releasedEnd } from "./search/incumbent";
export { createLeaning, leanOn } from "./search/leanings";
export { run } from "./search/loop";
export { beginRefill, endRefill, noteRefilled, releaseBox, restore, suggest } from "./search/refill";
export { contradictions, decisions, repairs, trouble, workDone } from "./search/stats";
export { countUses, exchangeUses, unevenness } from "./search/surplus";
export { tune } from "./search/tuning";
export { listMisses, useGroups, wishesGained } from "./search/wishes";
export { loadDisc, loadExamples } from "./stamps/example";
export { setColumnLevel, setEdges, setLevel, setTop } from "./stamps/surroundings";
export { sweepRows, sweptRows } from "./sweep";
export { createTrait, useWindows } from "./traits";
export { createWave, firstCell, pitch } from "./wave";

export function endRules(ranking: Ranking): void {
  createUnions();
  if (patternCount > 128) createTallies();
  createSummaries(ranking);
  createRoom();
  createSurplus();
  markEndOfRules();
}

export function beginSearch(exhaustive: bool, holeLevel: i32): void {
  createQueue(cellCount);
  createTrail(cellCount, patternCount);
  createChoices(exhaustive);
  createRepairs();
  createIncumbent();
  createDraws();
  resetRuns();
  if (examplePlaces) createStamps();
  markEndOfSearch();
  dropConstraints();
  beginSweep();
  resetLoop(holeLevel);
  resetTuning();
  resetStats();
  resetTallyUpdates();
  forgetTrouble();
}

export function dropConstraints(): void {
  rewindToSearch();
  dropBoard();
  forgetLeanings();
}
