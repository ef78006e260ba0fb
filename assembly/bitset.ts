// Sets of patterns, one bit each, addressed by pointer. Every set of one rule set takes `setBytes` bytes.
//
// Hot code is generic over a width, so the compiler emits it once for each:
//   u64   up to 64 patterns, in one word
//   v128  up to 128, in one vector
//   Pair  up to 256, in two vectors
//   Wide  any more, in four vectors and a loop over the rest

export type Pair = u16;
export type Wide = u8;

export let setBytes: usize = 8;

export function sizeSetsFor(patternCount: i32): void {
  const vectors = (patternCount + 127) >> 7;
  setBytes = patternCount <= 64 ? 8 : (vectors == 3 ? 4 : vectors) << 4;
}


@inline
export function isWord<Width>(): bool {
  return sizeof<Width>() == 8;
}

/** Of more than one vector. */
@inline
export function isSeveral<Width>(): bool {
  return sizeof<Width>() < 8;
}


@inline
export function isWide<Width>(): bool {
  return sizeof<Width>() == sizeof<Wide>();
}


@inline
export function bytesOf<Width>(): usize {
  return isWide<Width>() ? setBytes : isSeveral<Width>() ? 32 : sizeof<Width>();
}

const enum Fold {
  Copy,
  Clear,
  Differ,
  Count,
  Mix,
  Narrow,
}


@inline
function foldVector(fold: Fold, sum: v128, a: usize, b: usize, c: usize): v128 {
  const bits = load<v128>(a);
  if (fold == Fold.Copy) store<v128>(b, bits);
  if (fold == Fold.Clear) store<v128>(a, sum);
  if (fold == Fold.Differ) return v128.or(sum, v128.xor(bits, load<v128>(b)));
  if (fold == Fold.Count) return addBitCounts(sum, bits);
  if (fold == Fold.Mix) {
    const turned = i8x16.shuffle(sum, sum, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2);
    return i32x4.add(i32x4.mul(turned, i32x4.splat(0x9e3779b1)), bits);
  }
  if (fold != Fold.Narrow) return sum;
  const allowed = load<v128>(b);
  store<v128>(c, bits);
  store<v128>(a, v128.and(bits, allowed));
  return v128.or(sum, v128.andnot(bits, allowed));
}

/** Walks the vectors of up to three sets together. The end of a short loop is mispredicted, so four are written out. */
@inline
function foldSets<Width>(fold: Fold, a: usize, b: usize = 0, c: usize = 0): v128 {
  let sum = fold == Fold.Mix ? load<v128>(a) : foldVector(fold, i64x2.splat(0), a, b, c);
  if (isSeveral<Width>()) sum = foldVector(fold, sum, a + 16, b + 16, c + 16);
  if (!isWide<Width>()) return sum;
  sum = foldVector(fold, sum, a + 32, b + 32, c + 32);
  sum = foldVector(fold, sum, a + 48, b + 48, c + 48);
  for (let at: usize = 64, bytes = setBytes; at < bytes; at += 16) sum = foldVector(fold, sum, a + at, b + at, c + at);
  return sum;
}

/** In place of `v128.any_true`, which Firefox 140 on Arm gets wrong when the two halves sum to 0. */
@inline
function hasAnyBit(bits: v128): bool {
  return (i64x2.extract_lane(bits, 0) | i64x2.extract_lane(bits, 1)) != 0;
}


@inline
export function copySet<Width>(target: usize, source: usize): void {
  if (isWord<Width>()) store<u64>(target, load<u64>(source));
  else foldSets<Width>(Fold.Copy, source, target);
}


@inline
export function sameSet<Width>(a: usize, b: usize): bool {
  if (isWord<Width>()) return load<u64>(a) == load<u64>(b);
  if (isSeveral<Width>()) return !hasAnyBit(foldSets<Width>(Fold.Differ, a, b));
  return !((load<u64>(a) ^ load<u64>(b)) | (load<u64>(a, 8) ^ load<u64>(b, 8)));
}

/** The high bits of the result are the well mixed ones. */
@inline
export function hashSet<Width>(set: usize): u64 {
  const MIX: u64 = 0x9e3779b97f4a7c15;
  const OTHER_MIX: u64 = 0xc2b2ae3d27d4eb4f;
  if (isWord<Width>()) return load<u64>(set) * MIX;
  if (!isSeveral<Width>()) return load<u64>(set) * MIX + load<u64>(set, 8) * OTHER_MIX;
  const mixed = foldSets<Width>(Fold.Mix, set);
  return u64(i64x2.extract_lane(mixed, 0)) * MIX + u64(i64x2.extract_lane(mixed, 1)) * OTHER_MIX;
}


@inline
export function setToOnly<Width>(set: usize, pattern: i32): void {
  if (!isWord<Width>()) foldSets<Width>(Fold.Clear, set);
  store<u64>(isWord<Width>() ? set : set + ((pattern >> 6) << 3), u64(1) << pattern);
}

/** Intersects a set with `allowed`, and saves what it was. Returns 1 if it has changed, or else 0. */
@inline
export function narrowSet<Width>(set: usize, allowed: usize, saved: usize): u32 {
  if (!isWord<Width>()) return u32(hasAnyBit(foldSets<Width>(Fold.Narrow, set, allowed, saved)));
  const before = load<u64>(set);
  const after = before & load<u64>(allowed);
  store<u64>(saved, before);
  store<u64>(set, after);
  return u32(after < before);
}


@inline
export function countSet<Width>(set: usize): i32 {
  if (isWord<Width>()) return i32(popcnt(load<u64>(set)));
  if (isSeveral<Width>()) return sumOfLanes(foldSets<Width>(Fold.Count, set));
  const counts = i8x16.popcnt(load<v128>(set));
  return i32((u64(i64x2.extract_lane(counts, 0) + i64x2.extract_lane(counts, 1)) * 0x0101010101010101) >> 56);
}

/** How many patterns are in just one of two sets of vectors. */
@inline
export function distance(a: usize, b: usize): i32 {
  let sums = i16x8.splat(0);
  for (let at: usize = 0; at < setBytes; at += 16)
    sums = addBitCounts(sums, v128.xor(load<v128>(a + at), load<v128>(b + at)));
  return sumOfLanes(sums);
}


@inline
function addBitCounts(sums: v128, bits: v128): v128 {
  return i16x8.add(sums, i16x8.extadd_pairwise_i8x16_u(i8x16.popcnt(bits)));
}


@inline
function sumOfLanes(sums: v128): i32 {
  return i32((u64(i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1)) * 0x0001000100010001) >> 48);
}

// The rest is seldom hot, and mostly goes word by word, whatever the width.

@inline
export function addPattern(set: usize, pattern: i32): void {
  const at = set + (pattern >> 3);
  store<u8>(at, i32(load<u8>(at)) | (1 << (pattern & 7)));
}


@inline
export function hasPattern(set: usize, pattern: i32): bool {
  return bool((load<u8>(set + (pattern >> 3)) >> u8(pattern & 7)) & 1);
}


@inline
export function setToOnlyPattern(set: usize, pattern: i32): void {
  clearWords(set, setBytes);
  store<u64>(set + ((pattern >> 6) << 3), u64(1) << pattern);
}


@inline
export function removePattern(set: usize, pattern: i32): void {
  const at = set + (pattern >> 3);
  store<u8>(at, i32(load<u8>(at)) & ~(1 << (pattern & 7)));
}


@inline
export function clearWords(start: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 8) store<u64>(start + at, 0);
}


@inline
export function copyWords(target: usize, source: usize): void {
  for (let at: usize = 0; at < setBytes; at += 8) store<u64>(target + at, load<u64>(source + at));
}


@inline
export function intersection<Width>(target: usize, a: usize, b: usize): void {
  if (isWord<Width>()) store<u64>(target, load<u64>(a) & load<u64>(b));
  else
    for (let at: usize = 0; at < bytesOf<Width>(); at += 16)
      store<v128>(target + at, v128.and(load<v128>(a + at), load<v128>(b + at)));
}


@inline
export function intersect(set: usize, other: usize): void {
  for (let at: usize = 0; at < setBytes; at += 8) store<u64>(set + at, load<u64>(set + at) & load<u64>(other + at));
}


@inline
export function meets(a: usize, b: usize): bool {
  let common = load<u64>(a) & load<u64>(b);
  for (let at: usize = 8; at < setBytes; at += 8) common |= load<u64>(a + at) & load<u64>(b + at);
  return common != 0;
}


@inline
export function isWithin(set: usize, superset: usize): bool {
  let extra: u64 = 0;
  for (let at: usize = 0; at < setBytes; at += 8) extra |= load<u64>(set + at) & ~load<u64>(superset + at);
  return extra == 0;
}

/** The pattern of the lowest bit of `word`, which lies `at` bytes into its set. */
@inline
export function lowestPattern(at: usize, word: u64): i32 {
  return (i32(at) << 3) + i32(ctz(word));
}

export function sizeOfSet(set: usize): i32 {
  let size = 0;
  for (let at: usize = 0; at < setBytes; at += 8) size += i32(popcnt(load<u64>(set + at)));
  return size;
}

/** -1 if the set is empty. */
@inline
export function firstPattern(set: usize): i32 {
  for (let at: usize = 0; at < setBytes; at += 8) {
    const word = load<u64>(set + at);
    if (word) return lowestPattern(at, word);
  }
  return -1;
}
