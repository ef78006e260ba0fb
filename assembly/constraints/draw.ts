// The weighted draw, with the weights changed by the host and steered by counts.

import { lowestPattern, setBytes } from "../bitset";
import { SET } from "../cell";
import { allocate } from "../memory";
import { roomOf } from "../room";
import { patternCount, weightOf } from "../rules";
import { roomSteps } from "../strategy";
import { cellOf } from "../wave";
import { Counter, firstCounter } from "./counter";
import { firstPlaceOf, hitsOf } from "./places";

/** Changes the first `count` shares in place. */
@external("host", "weigh")
declare function hostWeigh(cell: i32, count: i32): void;

/** What a pattern of weight 0 weighs once a count insists on it. The heaviest weighs 2^40. */
const FEATHER: f64 = 1e6;

/** The cell's patterns as u16, and an f64 for each. */
export let options: usize = 0;
export let shares: usize = 0;
let hostWeighs = false;

export function createDraws(weighs: bool): void {
  options = allocate(patternCount << 1);
  shares = allocate(patternCount << 3);
  hostWeighs = weighs;
}


@inline
function optionAt(index: i32): i32 {
  return load<u16>(options + (index << 1));
}


@inline
function shareAt(index: i32): f64 {
  return load<f64>(shares + (index << 3));
}

function listOptions(cellIndex: i32): i32 {
  const set = cellOf(cellIndex) + SET;
  let count = 0;
  for (let at: usize = 0; at < setBytes; at += 8) {
    for (let word = load<u64>(set + at); word; word &= word - 1, count++) {
      const pattern = lowestPattern(at, word);
      store<u16>(options + (count << 1), pattern);
      store<f64>(shares + (count << 3), roomSteps ? roomOf(pattern) : f64(weightOf(pattern)));
    }
  }
  if (hostWeighs) hostWeigh(cellIndex, count);
  return count;
}

/** The factor counts once for each tile in a window. Other options are scaled down, so that nothing overflows. */
function steer(counter: Counter, count: i32): void {
  const raises = counter.factor > 1;
  const sign = raises ? 1 : -1;
  const step = raises ? 1 / counter.factor : counter.factor;
  let best = i32.MIN_VALUE >> 1;
  for (let index = 0; index < count; index++) {
    const hits = hitsOf(counter.trait, optionAt(index));
    if (raises && hits > 0 && weightOf(optionAt(index)) == 0) store<f64>(shares + (index << 3), FEATHER);
    if (shareAt(index) > 0) best = max(best, sign * hits);
  }
  for (let index = 0; index < count; index++) {
    let left = best - sign * hitsOf(counter.trait, optionAt(index));
    let share = shareAt(index) * select<f64>(step, 1, left > 0);
    while (--left > 0) share *= step;
    store<f64>(shares + (index << 3), share);
  }
}

/** Draws from 31 random bits, or returns -1 to leave that to the model's weights. */
export function steeredDraw(cellIndex: i32, random: u32): i32 {
  let count = hostWeighs ? listOptions(cellIndex) : 0;
  for (let counter = firstCounter; counter; counter = counter!.next) {
    if (counter.factor == 1 || !counter.isNear(firstPlaceOf(cellIndex))) continue;
    if (count == 0) count = listOptions(cellIndex);
    steer(counter, count);
  }
  let left: f64 = 0;
  for (let index = 0; index < count; index++) left += shareAt(index);
  left *= f64(random) / 2147483648;
  for (let index = 0; index < count; index++) if ((left -= shareAt(index)) < 0) return optionAt(index);
  return -1;
}
