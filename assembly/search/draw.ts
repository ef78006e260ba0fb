// The draw, wherever something guides it. A pattern that is wished for comes first: by the user, by a stamp or, in a
// cautious search, by the background. Failing that, a wished group does, or what lies nearest to it. The others have the
// model's weights or, in a cautious search, the room that they leave. All are scaled by each leaning that covers the
// cell and, in a refill, by how rare they have become.

import { hasPattern, lowestPattern, meets, setBytes } from "../bitset";
import { SET } from "../cell";
import { Layer } from "../cover";
import { allocate } from "../memory";
import { exactWeightOf, patternCount } from "../rules";
import { examplePlaces } from "../stamps/example";
import { stampedPattern } from "../stamps/stamp";
import { ANYWHERE, hitsOf, setOfTrait } from "../traits";
import { background, indexOf, NO_PATTERN, wishes } from "../wave";
import { refilling } from "./incumbent";
import { cover, Leaning, leaningsAt, weighed } from "./leanings";
import { roomOf } from "./room";
import { isMostHeld, lackOf } from "./surplus";
import { distanceTo, groupOf, isHeard, isSolid, wishAt } from "./wishes";

/** What a pattern of weight 0 weighs once a count insists on it. The heaviest weighs 2^40. */
const FEATHER: f64 = 1e6;
/** Only a factor of 0 or a count that is far behind outweighs a wish. */
const WISHED: f64 = 1e24;
const IN_GROUP: f64 = 1e6;
/** Each step of distance from a wished group costs a pattern so many bits of its weight. With fewer, lines run on into it. */
const BITS_PER_STEP = 4;
const MOST_STEPS = 100;

let cautious = false;
/** Draws follow the model's examples. */
export let stamping = false;
/** Draws follow the user's wishes. */
export let wishing = false;
let onlyLeaning = false;

/** The patterns of the cell as u16, and an f64 for each. */
let options: usize = 0;
let shares: usize = 0;
let optionCount = 0;
let wish = -1;
let group: usize = 0;

export function createDraws(): void {
  options = allocate(patternCount << 1);
  shares = allocate(patternCount << 3);
}

export function setCaution(on: bool): void {
  cautious = on;
  stamping = !on && examplePlaces > 0;
}

/** Otherwise every draw is by the model's weights alone. */
export function isGuided(): bool {
  wishing = wishes != 0 && !cautious;
  onlyLeaning = !(cautious || stamping || wishing || refilling);
  return !onlyLeaning || cover != null;
}


@inline
function optionAt(index: i32): i32 {
  return load<u16>(options + (index << 1));
}


@inline
function shareAt(index: i32): f64 {
  return load<f64>(shares + (index << 3));
}


@inline
function setShare(index: i32, share: f64): void {
  store<f64>(shares + (index << 3), share);
}

function shareByGroup(pattern: i32): f64 {
  const distance = distanceTo(group, pattern);
  if (distance == 0) return (exactWeightOf(pattern) || FEATHER) * IN_GROUP;
  // What ends a line is often rare, so weights count for less here.
  return sqrt(exactWeightOf(pattern)) * reinterpret<f64>(u64(1023 - BITS_PER_STEP * min(distance, MOST_STEPS)) << 52);
}

function listOptions(cell: usize): void {
  // Under a leaning or a wish, the weights no longer say how common a pattern should be.
  const balances = refilling && !weighed && !wishing && isMostHeld();
  let count = 0;
  for (let at: usize = 0; at < setBytes; at += 8) {
    for (let word = load<u64>(cell + at, SET); word; word &= word - 1, count++) {
      const pattern = lowestPattern(at, word);
      store<u16>(options + (count << 1), pattern);
      if (pattern == wish) setShare(count, WISHED);
      else if (cautious) setShare(count, roomOf(pattern));
      else if (group) setShare(count, shareByGroup(pattern));
      else setShare(count, exactWeightOf(pattern) * (balances ? lackOf(pattern) : 1));
    }
  }
  optionCount = count;
}

function admitWeightless(trait: usize): void {
  for (let index = 0; index < optionCount; index++) {
    if (exactWeightOf(optionAt(index)) == 0 && hitsOf(trait, optionAt(index)) > 0) setShare(index, FEATHER);
  }
}

/** The options that lose are scaled down, so that nothing overflows and one is always left. */
function scale(trait: usize, factor: f64): void {
  const sign = factor > 1 ? 1 : -1;
  const step = factor > 1 ? 1 / factor : factor;
  let best = i32.MIN_VALUE >> 1;
  for (let index = 0; index < optionCount; index++) {
    if (shareAt(index) > 0) best = max(best, sign * hitsOf(trait, optionAt(index)));
  }
  for (let index = 0; index < optionCount; index++) {
    let left = best - sign * hitsOf(trait, optionAt(index));
    let share = shareAt(index) * select<f64>(step, 1, left > 0);
    while (--left > 0) share *= step;
    setShare(index, share);
  }
}

/** Applies the leanings of counts, or all the others. It lists the options once one has an effect. */
function lean(cell: usize, first: Layer | null, ofCounts: bool): void {
  for (let layer = first; layer; layer = layer!.below) {
    const leaning = changetype<Leaning>(layer.owner);
    if (leaning.insists != ofCounts || !meets(cell + SET, setOfTrait(leaning.trait, ANYWHERE))) continue;
    const factor = leaning.factorAt(indexOf(cell));
    // A stamp has weighed the leanings already, but for those that rule its pattern out.
    const weighedAlready = stamping && wish >= 0 && !ofCounts && (factor > 0 || hitsOf(leaning.trait, wish) == 0);
    if (factor == 1 || (weighedAlready && !optionCount)) continue;
    if (!optionCount) listOptions(cell);
    scale(leaning.trait, factor);
  }
}

/** Sets `wish` or `group`. A stamp has weighed the groups already, but its example may have no patch as large as one. */
function listen(cell: usize, index: i32): void {
  const asked = wishing && isHeard(cell) ? wishAt(index) : NO_PATTERN;
  group = 0;
  wish = asked;
  if (asked < patternCount && hasPattern(cell + SET, asked)) return;
  wish = stamping ? stampedPattern(cell) : cautious && background ? load<u16>(background + (index << 1)) : -1;
  group = groupOf(asked);
  const fits = u32(wish) < u32(patternCount) && hasPattern(cell + SET, wish) && !(stamping && exactWeightOf(wish) == 0);
  if (fits && !(group && isSolid(group) && distanceTo(group, wish) > 0)) group = 0;
  else wish = -1;
}

/** False where the model's weights alone decide, as they do at most cells under a leaning that is idle or on rare tiles. */
@inline
export function isGuidedAt(cell: usize, index: i32): bool {
  if (!onlyLeaning) return true;
  let found = false;
  for (let layer = leaningsAt(index); layer; layer = layer!.below) {
    const leaning = changetype<Leaning>(layer.owner);
    found |= ((leaning.factor != 1) | (leaning.number >= 0)) & meets(cell + SET, setOfTrait(leaning.trait, ANYWHERE));
  }
  return found;
}

/** Nothing but a wish can have a say in a draw. */
@inline
export function isOnlyWished(): bool {
  return wishing && !stamping && cover == null;
}

/** From 31 random bits. Returns -1 if nothing leans on the cell. */
export function guidedDraw(cell: usize, index: i32, random: u32): i32 {
  const first = leaningsAt(index);
  optionCount = 0;
  listen(cell, index);
  if (group) listOptions(cell);
  for (let layer = first; layer; layer = layer!.below) {
    const leaning = changetype<Leaning>(layer.owner);
    if (!leaning.insists || leaning.factor <= 1) continue;
    if (!optionCount) listOptions(cell);
    admitWeightless(leaning.trait);
  }
  if (!optionCount && (cautious || (refilling && wish < 0))) listOptions(cell);
  if (weighed) lean(cell, first, false);
  lean(cell, first, true);
  return optionCount ? drawListed(random) : wish;
}

/** By the model's weights, however far apart they are. */
export function exactDraw(cell: usize, random: u32): i32 {
  wish = -1;
  group = 0;
  listOptions(cell);
  return drawListed(random);
}

/** Where every share is 0, the options are equally likely. */
function drawListed(random: u32): i32 {
  const fraction = f64(random) / 2147483648;
  let left: f64 = 0;
  for (let index = 0; index < optionCount; index++) left += shareAt(index);
  left *= fraction;
  for (let index = 0; index < optionCount; index++) if ((left -= shareAt(index)) < 0) return optionAt(index);
  return optionAt(i32(fraction * optionCount));
}

/** The odds that a draw at a cell puts a trait at an offset of its window, if no count steers it. */
export function oddsOf(cell: usize, trait: usize, offset: i32): f64 {
  wish = -1;
  group = 0;
  listOptions(cell);
  admitWeightless(trait);
  lean(cell, leaningsAt(indexOf(cell)), false);
  let having: f64 = 0;
  let lacking: f64 = 0;
  for (let index = 0; index < optionCount; index++) {
    if (hasPattern(setOfTrait(trait, offset), optionAt(index))) having += shareAt(index);
    else lacking += shareAt(index);
  }
  return having / max(lacking, having * 1e-12 + f64.MIN_NORMAL_VALUE);
}

/** Adds to an f64 for each pattern its chance in a draw at a cell, if no count steers it. */
export function addChances(cell: usize, target: usize): void {
  wish = -1;
  group = wishes ? groupOf(wishAt(indexOf(cell))) : 0;
  listOptions(cell);
  lean(cell, leaningsAt(indexOf(cell)), false);
  let total = f64.MIN_NORMAL_VALUE;
  for (let index = 0; index < optionCount; index++) total += shareAt(index);
  for (let index = 0; index < optionCount; index++) {
    const at = target + (optionAt(index) << 3);
    store<f64>(at, load<f64>(at) + shareAt(index) / total);
  }
}
