// What the search needs to know about a set of patterns: its size, its place in the entropy queue, how to draw
// from it and what it allows on each side. The same few thousand sets recur all over a map, so summaries are
// kept in a direct-mapped cache. A summary depends on its set alone: the cache changes speed, never a map.
//
// Layout:  0 u16 count | 2 u8 bucket | 3 u8 has supports | 4 draw table (20 bytes) | 24 the set | supports
// Draw table of up to four patterns: three u32 limits, then four u16 patterns. Of more: the i64 total weight.

import {
  bytesOf,
  copySet,
  countSet,
  hashSet,
  isSeveral,
  lowestPattern,
  Pair,
  sameSet,
  setBytes,
  setToOnlyPattern,
  sizeOfSet,
  Wide,
} from "./bitset";
import { supportsOfTally, tallyOf, weightTermsOfTally } from "./counts";
import { allocate, allocateZeroed } from "./memory";
import { DECIDED } from "./queue";
import { exactWeightOf, patternCount, spareSet, supportBytes, weightOf } from "./rules";
import { listMembers, memberCount, members, mostUnited, supportRows, uniteMembers } from "./union";

export const enum Ranking {
  /** Entropy, which for large sleeping sets is estimated from their size. */
  Estimate,
  Entropy,
  Fewest,
  None,
}

const BUCKET: usize = 2;
const HAS_SUPPORTS: usize = 3;
const LIMITS: usize = 4;
const PATTERNS: usize = 16;
const TOTAL: usize = 8;
const SET: usize = 24;

/** Misses are cheap, so the cache is kept to what a processor holds close by. */
const CACHE_BYTES: usize = 1 << 20;
const WORD_CACHE_BYTES: usize = 1 << 17;
/** The sets of so few patterns all fit the cache. */
const MOST_ALL_WEIGHED = 16;
const MOST_IN_TABLE = 4;
/** Below this, the rounding of weights could show. */
const LEAST_TOTAL: i64 = 1 << 20;
/** Draws take 31 random bits, so that a limit of 1 fits in a u32. */
const DRAW_RANGE: f64 = 2147483648;

/** A sleeping set with more patterns than this is ranked by their number alone, and needs no summary. */
export let mostWeighed = 0;

let ranking = Ranking.Entropy;
let cache: usize = 0;
/** For each size of set: u8 bucket, if its patterns all weighed the same. */
let bucketsByCount: usize = 0;
let summaryBytes: usize = 0;
let hashShift: u64 = 0;

export function createSummaries(rankBy: Ranking): void {
  ranking = rankBy;
  mostWeighed = rankBy == Ranking.Entropy || patternCount <= MOST_ALL_WEIGHED ? patternCount : 4;
  summaryBytes = (SET + setBytes + supportBytes + 31) & ~31;
  const cacheBytes = setBytes == 8 ? WORD_CACHE_BYTES : CACHE_BYTES;
  const slots = max<u32>(2, min<u32>(patternCount << 10, cacheBytes / summaryBytes));
  const slotBits = 31 - clz(slots);
  hashShift = 64 - slotBits;
  bucketsByCount = allocate(patternCount + 1);
  for (let count = 0; count <= patternCount; count++) store<u8>(bucketsByCount + count, rank(count, 0, 0));
  cache = allocateZeroed(summaryBytes << slotBits);
  // Unused slots hold the empty set, which hashes to the first.
  store<u8>(cache, DECIDED, BUCKET);
}

/** Valid until the next call. Sets of up to `supportLimit` patterns come with their supports. */
@inline
export function summaryOf<Width>(set: usize, supportLimit: i32): usize {
  const summary = cache + usize(hashSet<Width>(set) >> hashShift) * summaryBytes;
  if (!sameSet<Width>(summary + SET, set)) summarise<Width>(summary, set, supportLimit);
  else if (isSeveral<Width>() && !load<bool>(summary, HAS_SUPPORTS) && countOf(summary) <= supportLimit) {
    summarise<Width>(summary, set, supportLimit);
  }
  return summary;
}


@inline
export function bucketOfCount(count: i32): u32 {
  return load<u8>(bucketsByCount + count);
}

/** For code off the hot path. */
function summaryOfSet(set: usize, supportLimit: i32): usize {
  if (setBytes == 8) return summaryOf<u64>(set, supportLimit);
  if (setBytes == 16) return summaryOf<v128>(set, supportLimit);
  return setBytes == 32 ? summaryOf<Pair>(set, supportLimit) : summaryOf<Wide>(set, supportLimit);
}


@inline
export function supportsOfPattern(pattern: i32): usize {
  if (supportRows) return supportRows + pattern * supportBytes;
  setToOnlyPattern(spareSet, pattern);
  return summaryOfSet(spareSet, patternCount) + SET + setBytes;
}

export function bucketOfSet(set: usize): u32 {
  const count = sizeOfSet(set);
  return count > mostWeighed ? bucketOfCount(count) : bucketOf(summaryOfSet(set, 0));
}


@inline
export function countOf(summary: usize): i32 {
  return load<u16>(summary);
}


@inline
export function bucketOf(summary: usize): u32 {
  return load<u8>(summary, BUCKET);
}


@inline
export function supportsOf<Width>(summary: usize): usize {
  return summary + SET + bytesOf<Width>();
}

function summarise<Width>(summary: usize, set: usize, supportLimit: i32): void {
  let count = isSeveral<Width>() ? countSet<Width>(set) : 0;
  const withSupports = count <= supportLimit;
  let weightTerms: v128;
  if (isSeveral<Width>() && withSupports && count > mostUnited()) {
    const tally = tallyOf(set, count);
    memory.copy(supportsOf<Width>(summary), supportsOfTally(tally), supportBytes);
    weightTerms = weightTermsOfTally(tally);
  } else {
    weightTerms = listMembers(set);
    count = memberCount();
    if (withSupports) uniteMembers<Width>(supportsOf<Width>(summary));
  }
  const total = i64x2.extract_lane(weightTerms, 0);
  copySet<Width>(summary + SET, set);
  store<u16>(summary, count);
  store<u8>(summary, rank(count, total, i64x2.extract_lane(weightTerms, 1)), BUCKET);
  store<bool>(summary, withSupports, HAS_SUPPORTS);
  if (count > MOST_IN_TABLE) store<i64>(summary, total, TOTAL);
  else fillDrawTable(summary, count);
}

/** Within 0.001 of the natural logarithm, which is plenty for a bucket. */
@inline
function roughLog(value: f64): f64 {
  const bits = reinterpret<i64>(value);
  const fraction = reinterpret<f64>((bits & 0xfffffffffffff) | (i64(1023) << 52)) - 1;
  return f64((bits >> 52) - 1023) * Math.LN2 + fraction * (0.9865 + fraction * (-0.4041 + fraction * 0.1107));
}

/** Buckets are finest at the low end, where the choice of a cell is made. */
@inline
function rank(count: i32, total: i64, weightLogWeight: i64): u32 {
  if (count <= 1) return DECIDED;
  if (ranking == Ranking.None) return 0;
  if (ranking == Ranking.Fewest) return count <= 50 ? count - 2 : min<u32>(DECIDED - 1, 69 - clz(u32(count) * count));
  const entropy = total > 0 ? roughLog(f64(total)) - f64(weightLogWeight) / f64(total) : roughLog(count);
  return u32(min<f64>(DECIDED - 1, max<f64>(0, entropy < 2.5 ? entropy * 16 : 27.5 + entropy * 5)));
}

/** For the set that was listed last. Where every pattern of it has weight 0, they are equally likely. */
@inline
function fillDrawTable(summary: usize, count: i32): void {
  let total: f64 = 0;
  for (let index = 0; index < count; index++) total += exactWeightOf(load<i32>(members + (index << 2)));
  store<v128>(summary, i32x4.splat(-1), LIMITS);
  let sum: f64 = 0;
  for (let index = 0; index < count; index++) {
    const pattern = load<i32>(members + (index << 2));
    store<u16>(summary + (index << 1), pattern, PATTERNS);
    sum += exactWeightOf(pattern);
    const share = total > 0 ? sum / total : f64(index + 1) / count;
    if (index < count - 1) store<u32>(summary + (index << 2), u32(ceil(share * DRAW_RANGE)), LIMITS);
  }
}

/** Draws a pattern by weight, from 31 random bits. Returns -1 for a large set that is too light for integer weights. */
@inline
export function draw(summary: usize, random: u32): i32 {
  if (countOf(summary) > MOST_IN_TABLE) return drawFromMany(summary, random);
  const index =
    u32(random >= load<u32>(summary, LIMITS)) +
    u32(random >= load<u32>(summary, LIMITS + 4)) +
    u32(random >= load<u32>(summary, LIMITS + 8));
  return u16(load<u64>(summary, PATTERNS) >> (index << 4));
}

/** As `draw`, for a set of any width. */
export function drawFromSet(set: usize, random: u32): i32 {
  return draw(summaryOfSet(set, 0), random);
}

function drawFromMany(summary: usize, random: u32): i32 {
  const total = load<i64>(summary, TOTAL);
  if (total < LEAST_TOTAL) return -1;
  let left = i64(f64(random) * (1 / DRAW_RANGE) * f64(total));
  for (let at: usize = 0; at < setBytes; at += 8) {
    for (let word = load<u64>(summary + at, SET); word; word &= word - 1) {
      const pattern = lowestPattern(at, word);
      left -= weightOf(pattern);
      if (left < 0) return pattern;
    }
  }
  return unreachable();
}
