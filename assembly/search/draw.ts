// The draw, wherever something leans on it. It starts from the model's weights or, in a cautious search, from the room
// that each pattern leaves. Those are scaled by the wish for the cell, by each leaning that covers it and, in a refill,
// by how rare each pattern has become.

import { hasPattern, lowestPattern, setBytes } from "../bitset";
import { SET } from "../cell";
import { Cover, Layer } from "../cover";
import { allocate, allocateZeroed } from "../memory";
import { exactWeightOf, patternCount } from "../rules";
import { hitsOf, setOfTrait } from "../traits";
import { cellCount, indexOf, lineOfBox, wishes } from "../wave";
import { refilling } from "./incumbent";
import { roomOf } from "./room";
import { lackOf } from "./surplus";

/** The factor of a leaning that varies from cell to cell. */
@external("host", "factorAt")
declare function hostFactor(leaning: i32, cell: i32): f64;

/** Changes the first `count` shares in place. */
@external("host", "weigh")
declare function hostWeigh(cell: i32, count: i32): void;

/** What a pattern of weight 0 weighs once a count insists on it. The heaviest weighs 2^40. */
const FEATHER: f64 = 1e6;
/** Only a factor of 0 or a count that is far behind outweighs a wish. */
const WISHED: f64 = 1e24;

/** Multiplies the weight of a pattern, once for each tile of a trait in its window. */
@unmanaged
export class Leaning {
  factor: f64;
  trait: usize;
  /** The host's number for it if the factor varies, or else -1. */
  number: i32;
  /** It is a count's, and so may bring in patterns of weight 0. */
  insists: bool;
}

/** Unless this is set or a refill is under way, every draw is by the model's weights alone. */
export let guided = false;
let cautious = false;
/** Some leaning is not a count's. */
export let weighed = false;
let cover: Cover | null = null;
let hostWeighs = false;

/** The patterns of the cell as u16, and an f64 for each. */
export let options: usize = 0;
export let shares: usize = 0;
let optionCount = 0;

export function createDraws(): void {
  options = allocate(patternCount << 1);
  shares = allocate(patternCount << 3);
}

export function forgetLeanings(): void {
  cover = null;
  weighed = hostWeighs = false;
  guided = cautious;
}

export function setCaution(on: bool): void {
  cautious = on;
  guided = on || cover != null || hostWeighs;
}

export function weighInHost(): void {
  guided = hostWeighs = true;
}

export function createLeaning(trait: usize, factor: f64, number: i32, insists: bool): Leaning {
  const leaning = changetype<Leaning>(allocateZeroed(offsetof<Leaning>()));
  leaning.trait = trait;
  leaning.factor = factor;
  leaning.number = number;
  leaning.insists = insists;
  if (!cover) cover = Cover.create(cellCount);
  if (!insists) weighed = true;
  guided = true;
  return leaning;
}

export function leanOn(leaning: usize, first: i32, width: i32, height: i32, layers: i32): void {
  for (let line = 0; line < height * layers; line++) cover!.add(leaning, 0, lineOfBox(first, line, layers), width);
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

function listOptions(cell: usize): void {
  const wish: i32 = cautious && wishes ? load<u16>(wishes + (indexOf(cell) << 1)) : -1;
  // Under a leaning, the weights no longer say how common a pattern should be.
  const balances = refilling && !weighed;
  let count = 0;
  for (let at: usize = 0; at < setBytes; at += 8) {
    for (let word = load<u64>(cell + at, SET); word; word &= word - 1, count++) {
      const pattern = lowestPattern(at, word);
      store<u16>(options + (count << 1), pattern);
      if (cautious) setShare(count, pattern == wish ? WISHED : roomOf(pattern));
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
    if (leaning.insists != ofCounts) continue;
    const factor = leaning.number < 0 ? leaning.factor : hostFactor(leaning.number, indexOf(cell));
    if (factor == 1) continue;
    if (!optionCount) listOptions(cell);
    scale(leaning.trait, factor);
  }
}

/** From 31 random bits. Returns -1 if nothing leans on the cell. */
export function guidedDraw(cell: usize, random: u32): i32 {
  const index = indexOf(cell);
  const first = cover ? cover!.at(index) : null;
  optionCount = 0;
  for (let layer = first; layer; layer = layer!.below) {
    const leaning = changetype<Leaning>(layer.owner);
    if (!leaning.insists || leaning.factor <= 1) continue;
    if (!optionCount) listOptions(cell);
    admitWeightless(leaning.trait);
  }
  if (!optionCount && (cautious || refilling || hostWeighs)) listOptions(cell);
  if (hostWeighs) hostWeigh(index, optionCount);
  if (weighed) lean(cell, first, false);
  lean(cell, first, true);
  return optionCount ? drawListed(random) : -1;
}

/** By the model's weights, however far apart they are. */
export function exactDraw(cell: usize, random: u32): i32 {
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
  listOptions(cell);
  admitWeightless(trait);
  lean(cell, cover!.at(indexOf(cell)), false);
  let having: f64 = 0;
  let lacking: f64 = 0;
  for (let index = 0; index < optionCount; index++) {
    if (hasPattern(setOfTrait(trait, offset), optionAt(index))) having += shareAt(index);
    else lacking += shareAt(index);
  }
  return having / max(lacking, having * 1e-12 + f64.MIN_NORMAL_VALUE);
}
