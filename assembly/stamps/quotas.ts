// Makes the share of weighed tiles follow their factor. A fixed price cannot: one that hardly thins a wood wipes out a
// lone tile. So each weighed cell is due its part of the tiles, and their price follows the surplus over what was due.
//
// A quota belongs to one trait. It has a surplus for each range of factors, so that one end of a field cannot make up
// for the other. Quotas live among the constraints, and are forgotten with them.

import { hasPattern } from "../bitset";
import { logOf } from "../math";
import { allocateZeroed } from "../memory";
import { patternCount } from "../rules";
import { setOfTrait, windowSize } from "../traits";
import { NO_PATTERN } from "../wave";
import {
  examplePlaces,
  lengthOf,
  levelAt,
  levelCount,
  patternAt,
  placeIn,
  SPOT_BYTES,
  spots,
  stampedCount,
} from "./example";

// Prices are in misfits for a whole clump. Higher ones meet the factor sooner, and spoil the fit between stamps.
/** For each nat of the factor, before there is any surplus. A small map has no time to build one up. */
const OPENING_PRICE: f32 = 4;
const PRICE_PER_SURPLUS: f32 = 4;
/** For each nat. It bounds the harm of a share that the examples cannot give. */
const MOST_PRICE: f32 = 100;
/** A terrain comes in patches of many stamps, so a surplus is kept beyond the highest price. More would be felt too long. */
const CLUMPS_KEPT: f32 = 8;
/** Narrower ranges follow a field more closely, but each has fewer cells in which to find its price. */
const RANGES_PER_NAT: f32 = 2;
const RANGES = 24;
const CLUMP_SAMPLES = 64;


@inline
export function floatAt(array: usize, index: i32): f32 {
  return load<f32>(array + (index << 2));
}


@inline
function addTo(array: usize, index: i32, amount: f32): void {
  store<f32>(array + (index << 2), floatAt(array, index) + amount);
}


@unmanaged
export class Quota {
  older: Quota | null;
  trait: usize;
  /** The u32 places of the examples that have the trait. */
  places: usize;
  placeCount: i32;
  /** Of the examples, and as an f32 of each of their levels. */
  share: f32;
  levelShares: usize;
  /** How many of the tiles come together in one stamp: 1 for a lone tile, and dozens for a terrain. */
  clump: f32;
  /** For each range of factors: f32 cells. */
  surpluses: usize;

  /** It has a say in the latest stamp, with an f32 price for each open spot. */
  priced: bool;
  nextPriced: Quota | null;
  prices: usize;
  lacking: bool;

  /** A window counts as its middle tile. */
  @inline
  has(pattern: i32): bool {
    return hasPattern(setOfTrait(this.trait, windowSize >> 1), pattern);
  }

  findPlaces(): void {
    let count = 0;
    let all = 0;
    for (let pattern = 0; pattern < patternCount; pattern++) {
      all += lengthOf(pattern);
      if (this.has(pattern)) count += lengthOf(pattern);
    }
    this.share = f32(count) / f32(all);
    this.places = allocateZeroed(count << 2);
    for (let pattern = 0; pattern < patternCount; pattern++) {
      for (let at = 0; this.has(pattern) && at < lengthOf(pattern); at++) {
        const place = placeIn(pattern, at);
        store<i32>(this.places + (this.placeCount++ << 2), place);
        addTo(this.levelShares, levelAt(place), f32(1) / f32(lengthOf(patternCount + levelAt(place))));
      }
    }
    // The level that stands for any.
    addTo(this.levelShares, levelCount, this.share);
  }

  /** Counts the tiles around some of them, beyond those that chance would put there. */
  measureClump(): void {
    let near: f32 = 0;
    for (let sample = 0; sample < CLUMP_SAMPLES && this.placeCount; sample++) {
      const centre = load<i32>(this.places + (i32((i64(this.placeCount) * sample) / CLUMP_SAMPLES) << 2));
      near += 1;
      for (let spot = 1; spot < stampedCount; spot++) {
        const place = centre + load<i32>(spots + spot * SPOT_BYTES);
        if (patternAt(place) == NO_PATTERN) continue;
        near += f32(this.has(patternAt(place))) - floatAt(this.levelShares, levelAt(place));
      }
    }
    this.clump = max<f32>(1, near / f32(CLUMP_SAMPLES) / max<f32>(0.05, 1 - this.share));
  }


  @inline
  surplusAt(nats: f32): usize {
    return this.surpluses + (max(0, min(RANGES - 1, i32(floor(nats * RANGES_PER_NAT)) + RANGES / 2)) << 2);
  }

  /** The factor multiplies the odds of the tiles, as it does in a draw by weights. */
  pay(level: i32, factor: f64, pattern: i32, cells: f32): void {
    const due = f32((factor * floatAt(this.levelShares, level)) / max(1e-9, 1 + (factor - 1) * this.share));
    const nats = f32(logOf(factor));
    const most = (MOST_PRICE / PRICE_PER_SURPLUS) * abs(nats) + CLUMPS_KEPT * this.clump;
    const surplus = load<f32>(this.surplusAt(nats)) + cells * (f32(this.has(pattern)) - due);
    store<f32>(this.surplusAt(nats), max(-most, min(most, surplus)));
  }

  price(number: i32, factor: f64): void {
    const nats = f32(logOf(factor));
    const surplus = load<f32>(this.surplusAt(nats));
    const most = MOST_PRICE * abs(nats);
    const price = (max(-most, min(most, surplus * PRICE_PER_SURPLUS)) - OPENING_PRICE * nats) / this.clump;
    addTo(this.prices, number, price);
    if (price >= 0) return;
    discounts = true;
    if (surplus < 0 && this.placeCount > 0) this.lacking = true;
  }
}

/** The newest, or null while nothing is weighed. */
export let quotas: Quota | null = null;
/** The first of those that have a say in the latest stamp. */
export let priced: Quota | null = null;
/** Some price in the latest stamp is below 0. */
export let discounts = false;
/** For each place of the examples: u8 times that it was stamped lately under a quota. */
export let weighedUses: usize = 0;
/** For each open spot of the latest stamp: bool, a quota covers it. */
export let weighedSpots: usize = 0;

export function forgetQuotas(): void {
  quotas = priced = null;
  discounts = false;
}

export function quotaOf(trait: usize): Quota {
  for (let known = quotas; known; known = known!.older) if (known.trait == trait) return known;
  if (!quotas) {
    weighedSpots = allocateZeroed(stampedCount);
    weighedUses = allocateZeroed(examplePlaces);
  }
  const quota = changetype<Quota>(allocateZeroed(offsetof<Quota>()));
  quota.trait = trait;
  quota.levelShares = allocateZeroed((levelCount + 1) << 2);
  quota.surpluses = allocateZeroed(RANGES << 2);
  quota.prices = allocateZeroed(stampedCount << 2);
  quota.findPlaces();
  quota.measureClump();
  quota.older = quotas;
  quotas = quota;
  return quota;
}

export function beginPricing(quota: Quota): void {
  quota.priced = true;
  quota.lacking = false;
  quota.nextPriced = priced;
  priced = quota;
  memory.fill(quota.prices, 0, stampedCount << 2);
}

export function clearPrices(): void {
  for (; priced; priced = priced!.nextPriced) priced!.priced = false;
  discounts = false;
  memory.fill(weighedSpots, 0, stampedCount);
}
