// Chooses the place in the examples from which to stamp: the cheapest of some dozens. Costs are in misfits at the
// centre of the disc.

import { hasPattern, lowestPattern, setBytes } from "../bitset";
import { SET } from "../cell";
import { allocateZeroed } from "../memory";
import { below, nextRandom } from "../random";
import { patternCount } from "../rules";
import { distanceTo, groupOf, wishAt } from "../search/wishes";
import { drawFromSet } from "../summary";
import { cellCount, indexOf, NO_PATTERN, wishes } from "../wave";
import { costOfPattern, extraIfWeighed, favours } from "./debts";
import {
  copyCost,
  corner,
  rowStep,
  lengthOf,
  levelAt,
  levelCount,
  patternAt,
  phaseCount,
  examplePlaces,
  placeIn,
  sky,
  stampCells,
} from "./example";
import { costOfQuotas, isWeighedSpot, placeOfLacking } from "./prices";
import { discounts, quotas, weighedUses } from "./quotas";
import { isForeign, triesPerPlace } from "./samples";
import { decided, level, narrowed, open, position, someLevel, Spot, SPOT } from "./surroundings";
import { misfitAt } from "./template";

// The likeness of the maps is about the same from half of each of these to twice it.
/** A misfit with an undecided cell, which shows what the rules need further on. */
const RULED_OUT: f32 = 4;
/** A cell that a stamp would leave empty, since it lies beyond the example. */
const BEYOND_EXAMPLE: f32 = 0.5;
/** Each step in height between the place and the cell. */
const HEIGHT: f32 = 1.2;
/** Another place within a room than the cell's. */
const PHASE: f32 = 20;
/** Each time that the place was stamped lately. It ends a wall that would run on by repeating its middle. */
const REUSE: f32 = 0.7;
/** In so few cells, what repeats cannot run on into a band. */
const MOST_WITHOUT_BANDS = 8192;
/** A whole stamp of patterns that each cost 1. */
const DEBTS: f32 = 16;
/** Most of a column is air, which leaves few cells to pay with. */
const DEBTS_OF_COLUMNS: f32 = 160;
/** A whole stamp of patterns that lie outside the groups that are wished for. It outweighs the debts. */
const UNWISHED: f32 = 120;
/** The distance from a group at which a pattern counts double. */
const FAR = 16;
/** A place in another sample than the one that is due. */
const FOREIGN: f32 = 24;
const NOISE: f32 = 3;
/** In stamps: what may be taken at one offset before it counts as copying. */
const FREE_COPYING: f32 = 0.5;
/** A place is dropped once it could not win even if each of its cells paid this much. */
const LIKELY_GAIN: f32 = 0.6;

/** Places that are tried: those that fit one of the nearest decided cells, and those that are picked freely. */
const FITTING_TRIES = 32;
const NEAR_SPOTS = 28;
const FREE_TRIES = 8;
const WISHED_TRIES = 8;
const LACKING_TRIES = 16;
/** A column must be at its own level, which few of the fitting places are. */
const COLUMN_TRIES = 200;

/** The example in its own place fits the edges of a map of its size best, and the rim of an area that is made anew. */
const STAMPS_IN_PLACE: f32 = 8;

const OFFSET_BITS = 10;
const OFFSET_BLUR_BITS = 2;
const OFFSET_BLUR = 1 << OFFSET_BLUR_BITS;

/** The offsets between map and examples that were used lately, by their hash: i32 offset, f32 stamps taken at it. */
let offsets: usize = 0;
/** For each place: u8 the low bits of the number of the last choice in which it was tried. */
let tried: usize = 0;
let choiceNumber: u8 = 0;
/** For each place: u8 times that it was stamped lately. All are halved whenever so many cells have been stamped. */
let plainUses: usize = 0;
/** Those, or the uses under quotas, so that a weighed area does not wear out its tiles for the rest of the map. */
let uses: usize = 0;
let untilHalving = 0;

let centre: usize = 0;
let best = 0;
let bestCost: f32 = 0;

export function createOffsets(): void {
  offsets = allocateZeroed(8 << OFFSET_BITS);
  tried = allocateZeroed(examplePlaces);
  plainUses = allocateZeroed(examplePlaces);
  untilHalving = examplePlaces;
  store<f32>(slotOf(0), STAMPS_IN_PLACE, 4);
  choiceNumber = 0;
}

/** Offsets that differ by a cell or two give the same copy to the eye, so they share a key. That of the example in place is 0. */
@inline
function offsetOf(place: i32): i32 {
  const steps = place - corner - position + OFFSET_BLUR / 2;
  const row = i32(floor(f64(steps) / rowStep + 0.5));
  return ((steps - row * rowStep) >> OFFSET_BLUR_BITS) + (((row + OFFSET_BLUR / 2) >> OFFSET_BLUR_BITS) << 12);
}


@inline
function slotOf(offset: i32): usize {
  return offsets + (((u32(offset) * 0x9e3779b1) >> (32 - OFFSET_BITS)) << 3);
}


@inline
function stampsAt(offset: i32): f32 {
  return load<i32>(slotOf(offset)) == offset ? load<f32>(slotOf(offset), 4) : 0;
}

/** How many cells of a stamp would miss their groups. Those that lie far from them count for more. */
function unwishedAt(place: i32): f32 {
  let missed: f32 = 0;
  for (let at = open.first, end = open.end; at < end; at += SPOT) {
    const spot = changetype<Spot>(at);
    const group = groupOf(wishAt(indexOf(spot.content)));
    const there = patternAt(place + spot.step);
    const distance = group && there != NO_PATTERN ? distanceTo(group, there) : 0;
    if (distance) missed += 1 + f32(min(distance, FAR)) / f32(FAR);
  }
  return missed;
}

/** What weighing adds to the cost of a stamp. Columns pay more for it, as they do for debts. */
function weighedAt(place: i32, perCell: f32): f32 {
  let cost = costOfQuotas(place) * (sky < 0 ? 1 : DEBTS_OF_COLUMNS / DEBTS);
  for (let at = open.first, number = 0; at < open.end; at += SPOT, number++) {
    const there = patternAt(place + changetype<Spot>(at).step);
    if (there != NO_PATTERN && isWeighedSpot(number)) cost += perCell * extraIfWeighed(there);
  }
  return cost;
}


@inline
function costOfLevel(other: i32): f32 {
  if (phaseCount == 1) return f32(abs(other - level)) * HEIGHT;
  const steps = other / phaseCount - level / phaseCount;
  return f32(abs(steps)) * HEIGHT + select<f32>(0, PHASE, other - level == steps * phaseCount);
}

/** Some answer for NO_PATTERN, whose bit would lie outside the set. */
@inline
function has(cell: usize, pattern: i32): u32 {
  return u32(hasPattern(cell + SET, min(pattern, patternCount - 1)));
}

/** It also has to fit the centre. Most places fail in one way or another, so there is one branch for all. */
@inline
function isUntried(place: i32): bool {
  const pattern = patternAt(place);
  return (u32(pattern != NO_PATTERN) & has(centre, pattern) & u32(load<u8>(tried + place) != choiceNumber)) != 0;
}

function consider(place: i32): void {
  if (sky >= 0 && levelAt(place) != level) return;
  store<u8>(tried + place, choiceNumber);
  let cost =
    f32(nextRandom() >> 16) * (NOISE / 65536) + max<f32>(0, stampsAt(offsetOf(place)) - FREE_COPYING) * copyCost;
  const used = f32(load<u8>(uses + place));
  cost += used * REUSE;
  const repeats = cellCount > MOST_WITHOUT_BANDS ? max<f32>(0, used - 1) : f32(0);
  if (isForeign(place)) cost += FOREIGN;
  if (level < levelCount) cost += costOfLevel(levelAt(place));
  const perCell = (sky < 0 ? DEBTS : DEBTS_OF_COLUMNS) / f32(stampCells);
  const limit = favours || discounts ? f32(Infinity) : bestCost + LIKELY_GAIN * perCell * f32(open.count);
  cost += misfitAt(place, limit - cost);
  for (let at = narrowed.first, end = narrowed.end; at < end && cost <= limit; at += SPOT) {
    const spot = changetype<Spot>(at);
    const there = patternAt(place + spot.step);
    const isRuledOut = u32(there != NO_PATTERN) & ~has(spot.content, there);
    cost += spot.cost * RULED_OUT * f32(isRuledOut);
  }
  if (cost > limit) return;
  for (let at = open.first, end = open.end; at < end; at += SPOT) {
    const other = place + changetype<Spot>(at).step;
    const there = patternAt(other);
    cost += perCell * (there == NO_PATTERN ? BEYOND_EXAMPLE + f32(levelAt(other)) * repeats : costOfPattern(there));
  }
  if (quotas) cost += weighedAt(place, perCell);
  if (wishes && cost < bestCost) cost += (UNWISHED / f32(stampCells)) * unwishedAt(place);
  if (cost >= bestCost) return;
  bestCost = cost;
  best = place;
}

/** Considers a random place of a list, as the one that lies a step from the centre. */
@inline
function considerAny(list: i32, step: i32): void {
  if (!lengthOf(list)) return;
  const place = placeIn(list, below(nextRandom(), lengthOf(list))) - step;
  if (isUntried(place)) consider(place);
}


@inline
function someNearSpot(): Spot {
  return changetype<Spot>(decided.first + below(nextRandom(), min(decided.count, NEAR_SPOTS)) * SPOT);
}

/** For the cell whose surroundings were read last. 0 if the examples have none of its patterns. */
export function choosePlace(cell: usize): i32 {
  centre = cell;
  uses = quotas && isWeighedSpot(0) ? weighedUses : plainUses;
  best = 0;
  bestCost = Infinity;
  if (++choiceNumber == 0) {
    memory.fill(tried, 0, examplePlaces);
    choiceNumber++;
  }
  // Going on from where a neighbour came from fits best, and so sets a limit that ends most others early.
  for (let at = decided.first, end = decided.end; at < end; at += SPOT) {
    const spot = changetype<Spot>(at);
    const place = spot.memo.origin - spot.step;
    if (u32(patternAt(spot.memo.origin) == spot.content) & u32(isUntried(max(0, place)))) consider(place);
  }
  // The rarer a decided pattern is, the more likely its other places are to fit.
  for (let tries = decided.count ? FITTING_TRIES : 0; tries > 0; tries--) {
    const one = someNearSpot();
    const other = someNearSpot();
    const rarer = lengthOf(other.content) < lengthOf(one.content) ? other : one;
    considerAny(rarer.content, rarer.step);
  }
  for (let tries = 0; tries < (sky < 0 ? FREE_TRIES : COLUMN_TRIES) * triesPerPlace(); tries++)
    considerAny(patternCount + someLevel(level), 0);
  for (let tries = discounts ? LACKING_TRIES : 0; tries > 0; tries--) {
    const place = placeOfLacking();
    if (place && isUntried(place)) consider(place);
  }
  const group = wishes ? groupOf(wishAt(indexOf(cell))) : 0;
  for (let tries = group ? WISHED_TRIES : 0; tries > 0; tries--) {
    const pattern = drawFromSet(group, nextRandom() >> 1);
    if (pattern >= 0) considerAny(pattern, 0);
  }
  for (let at: usize = 0; at < setBytes && !best; at += 8) {
    for (let word = load<u64>(cell + at, SET); word && !best; word &= word - 1) considerAny(lowestPattern(at, word), 0);
  }
  if (!best) return 0;
  noteUse(best);
  return best;
}

function noteUse(place: i32): void {
  const offset = offsetOf(place);
  store<f32>(slotOf(offset), stampsAt(offset) + f32(open.count) / f32(stampCells), 4);
  store<i32>(slotOf(offset), offset);
  for (let at = open.first; at < open.end; at += SPOT) {
    const used = uses + place + changetype<Spot>(at).step;
    store<u8>(used, min(255, i32(load<u8>(used)) + 1));
  }
  if ((untilHalving -= open.count) > 0) return;
  untilHalving = examplePlaces;
  halve(plainUses);
  if (quotas) halve(weighedUses);
}

function halve(counts: usize): void {
  for (let at = counts; at < counts + examplePlaces; at++) store<u8>(at, load<u8>(at) >> 1);
}
