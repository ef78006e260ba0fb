// What the search needs to know about a set of patterns: its size, its place in the entropy queue, how to draw
// from it and what it allows on each side. The same few thousand sets recur all over a map, so summaries are
// kept in a direct-mapped cache. A summary depends on its set alone: the cache changes speed, never a map.
//
// Layout:  0 u16 count | 2 u8 bucket | 3 u8 has supports | 4 draw table (20 bytes) | 24 the set | supports
// Draw table of up to four patterns: three u32 limits, then four u16 patterns. Of more: the i64 total weight.

import { bytesOf, copySet, countPatterns, hashSet, isWide, lowestPattern, sameSet, setBytes, Wide } from "./bitset";
import { supportsOfTally, tallyOf, weightTermsOfTally } from "./counts";
import { allocateZeroed } from "./memory";
import { DECIDED } from "./queue";
import { patternCount, sumWeightTerms, supportBytes, uniteSupports, weightOf } from "./rules";

export const enum Ranking {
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

const CACHE_BYTES: usize = 4 << 20;
const MOST_IN_TABLE = 4;
/** Up to this many patterns, uniting their supports is cheaper than counting them. */
const MOST_UNCOUNTED = 16;
/** Draws take 31 random bits, so that a limit of 1 fits in a u32. */
const DRAW_RANGE: f64 = 2147483648;

let ranking = Ranking.Entropy;
let cache: usize = 0;
let summaryBytes: usize = 0;
let hashShift: u64 = 0;

export function createSummaries(rankBy: Ranking): void {
  ranking = rankBy;
  summaryBytes = (SET + setBytes + supportBytes + 31) & ~31;
  const slots = max<u32>(2, min<u32>(patternCount << 8, CACHE_BYTES / summaryBytes));
  const slotBits = 31 - clz(slots);
  hashShift = 64 - slotBits;
  cache = allocateZeroed(summaryBytes << slotBits);
  // Unused slots hold the empty set, which hashes to the first.
  store<u8>(cache, DECIDED, BUCKET);
}

/** Valid until the next call. Sets of up to `supportLimit` patterns come with their supports. */
@inline
export function summaryOf<Width>(set: usize, supportLimit: i32): usize {
  const summary = cache + usize(hashSet<Width>(set) >> hashShift) * summaryBytes;
  if (!sameSet<Width>(summary + SET, set)) summarise<Width>(summary, set, supportLimit);
  else if (isWide<Width>() && !load<bool>(summary, HAS_SUPPORTS) && countOf(summary) <= supportLimit) {
    summarise<Width>(summary, set, supportLimit);
  }
  return summary;
}

/** For code off the hot path. */
export function bucketOfSet(set: usize): u32 {
  return bucketOf(
    setBytes == 8 ? summaryOf<u64>(set, 0) : setBytes == 16 ? summaryOf<v128>(set, 0) : summaryOf<Wide>(set, 0),
  );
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
  const count = countPatterns(set);
  const withSupports = !isWide<Width>() || count <= supportLimit;
  let weightTerms: v128;
  if (isWide<Width>() && withSupports && count > MOST_UNCOUNTED) {
    const tally = tallyOf(set, count);
    memory.copy(supportsOf<Width>(summary), supportsOfTally(tally), supportBytes);
    weightTerms = weightTermsOfTally(tally);
  } else {
    if (withSupports) uniteSupports(supportsOf<Width>(summary), set);
    weightTerms = sumWeightTerms(set);
  }
  const total = i64x2.extract_lane(weightTerms, 0);
  copySet<Width>(summary + SET, set);
  store<u16>(summary, count);
  store<u8>(summary, rank(count, total, i64x2.extract_lane(weightTerms, 1)), BUCKET);
  store<bool>(summary, withSupports, HAS_SUPPORTS);
  if (count > MOST_IN_TABLE) store<i64>(summary, total, TOTAL);
  else fillDrawTable(summary, set, count, total);
}

/** Buckets are finest at the low end, where the choice of a cell is made. */
function rank(count: i32, total: i64, weightLogWeight: i64): u32 {
  if (count <= 1) return DECIDED;
  if (ranking == Ranking.None) return 0;
  if (ranking == Ranking.Fewest) return count <= 50 ? count - 2 : min<u32>(DECIDED - 1, 69 - clz(u32(count) * count));
  const entropy = total > 0 ? Math.log(f64(total)) - f64(weightLogWeight) / f64(total) : Math.log(count);
  return u32(min<f64>(DECIDED - 1, max<f64>(0, entropy < 2.5 ? entropy * 16 : 27.5 + entropy * 5)));
}

/** Where every pattern left has weight 0, they are equally likely. */
@inline
function shareOf(pattern: i32, total: i64): i64 {
  return total > 0 ? weightOf(pattern) : 1;
}

function fillDrawTable(summary: usize, set: usize, count: i32, total: i64): void {
  for (let index = 0; index < MOST_IN_TABLE - 1; index++) store<u32>(summary + (index << 2), u32.MAX_VALUE, LIMITS);
  let index = 0;
  let sum: i64 = 0;
  for (let at: usize = 0; at < setBytes; at += 8) {
    for (let word = load<u64>(set + at); word; word &= word - 1) {
      const pattern = lowestPattern(at, word);
      store<u16>(summary + (index << 1), pattern, PATTERNS);
      if (index == count - 1) return;
      sum += shareOf(pattern, total);
      store<u32>(summary + (index++ << 2), u32((f64(sum) / f64(total > 0 ? total : count)) * DRAW_RANGE), LIMITS);
    }
  }
}

/** Draws a pattern by weight, from 31 random bits. */
@inline
export function draw(summary: usize, random: u32): i32 {
  if (countOf(summary) > MOST_IN_TABLE) return drawFromMany(summary, random);
  const index =
    u32(random >= load<u32>(summary, LIMITS)) +
    u32(random >= load<u32>(summary, LIMITS + 4)) +
    u32(random >= load<u32>(summary, LIMITS + 8));
  return load<u16>(summary + (index << 1), PATTERNS);
}

function drawFromMany(summary: usize, random: u32): i32 {
  const total = load<i64>(summary, TOTAL);
  let left = i64(f64(random) * (1 / DRAW_RANGE) * f64(total > 0 ? total : countOf(summary)));
  for (let at: usize = 0; at < setBytes; at += 8) {
    for (let word = load<u64>(summary + at, SET); word; word &= word - 1) {
      const pattern = lowestPattern(at, word);
      left -= shareOf(pattern, total);
      if (left < 0) return pattern;
    }
  }
  return unreachable();
}
