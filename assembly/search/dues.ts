// How often each pattern is due where wishes and leanings change what the weights ask for.

import { copyWords } from "../bitset";
import { SET } from "../cell";
import { everything, patternCount, spareSet } from "../rules";
import { cellOf, depth, isAbsent, pitch } from "../wave";
import { addChances } from "./draw";
import { dues, scaleDues } from "./surplus";
import { wishesForOne } from "./wishes";

/** More would tell small areas apart, at the cost of a draw each. */
const SAMPLES = 256;
const GOLDEN_RATIO: f64 = 0.6180339887498949;
/** The share that stays with the weights, since the rules force patterns that no draw asks for. */
const FORCED: f64 = 0.1;

/** After `countUses`: takes for what is due the chances in a first draw, at cells all over the first rows. */
export function sampleDues(rows: i32): void {
  let total = f64.MIN_NORMAL_VALUE;
  for (let at = dues; at < dues + (patternCount << 3); at += 8) total += load<f64>(at);
  for (let at = dues; at < dues + (patternCount << 3); at += 8)
    store<f64>(at, (load<f64>(at) / total) * FORCED * SAMPLES);
  for (let sample = 0; sample < SAMPLES; sample++) {
    const across = sample * GOLDEN_RATIO;
    const cell = cellOf(i32((across - floor(across)) * pitch) + pitch * i32(((sample + 0.5) * rows * depth) / SAMPLES));
    if (isAbsent(cell) || wishesForOne(cell)) continue;
    copyWords(spareSet, cell + SET);
    copyWords(cell + SET, everything);
    addChances(cell, dues);
    copyWords(cell + SET, spareSet);
  }
  scaleDues();
}
