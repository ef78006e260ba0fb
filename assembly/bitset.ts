// Sets of patterns, one bit each, addressed by pointer. Every set of one rule set takes `setBytes` bytes.
//
// Hot code is generic over a width, so the compiler emits it once for each:
//   u64   up to 64 patterns, in one word
//   v128  up to 128 patterns, in one vector
//   Wide  any number, in a loop over vectors

export type Wide = u8;

export let setBytes: usize = 8;

export function sizeSetsFor(patternCount: i32): void {
  setBytes = patternCount <= 64 ? 8 : ((patternCount + 127) >> 7) << 4;
}


@inline
export function isWide<Width>(): bool {
  return sizeof<Width>() == sizeof<Wide>();
}


@inline
export function bytesOf<Width>(): usize {
  return isWide<Width>() ? setBytes : sizeof<Width>();
}

/** In place of `v128.any_true`, which Firefox 140 on Arm gets wrong when the two halves sum to 0. */
@inline
export function hasAnyBit(bits: v128): bool {
  return (i64x2.extract_lane(bits, 0) | i64x2.extract_lane(bits, 1)) != 0;
}


@inline
export function copySet<Width>(target: usize, source: usize): void {
  if (!isWide<Width>()) {
    store<Width>(target, load<Width>(source));
    return;
  }
  const bytes = setBytes;
  let at: usize = 0;
  do store<v128>(target + at, load<v128>(source + at));
  while ((at += 16) < bytes);
}


@inline
export function sameSet<Width>(a: usize, b: usize): bool {
  if (sizeof<Width>() == 8) return load<u64>(a) == load<u64>(b);
  if (sizeof<Width>() == 16) return !((load<u64>(a) ^ load<u64>(b)) | (load<u64>(a, 8) ^ load<u64>(b, 8)));
  const bytes = setBytes;
  let difference = v128.xor(load<v128>(a), load<v128>(b));
  for (let at: usize = 16; at < bytes; at += 16) {
    difference = v128.or(difference, v128.xor(load<v128>(a + at), load<v128>(b + at)));
  }
  return !hasAnyBit(difference);
}

/** The high bits of the result are the well mixed ones. */
@inline
export function hashSet<Width>(set: usize): u64 {
  const MIX: u64 = 0x9e3779b97f4a7c15;
  const OTHER_MIX: u64 = 0xc2b2ae3d27d4eb4f;
  if (sizeof<Width>() == 8) return load<u64>(set) * MIX;
  let hash = load<u64>(set) * MIX + load<u64>(set, 8) * OTHER_MIX;
  if (isWide<Width>()) {
    const bytes = setBytes;
    for (let at: usize = 16; at < bytes; at += 16) {
      hash = rotl<u64>(hash, 23) + load<u64>(set + at) * MIX + load<u64>(set + at, 8) * OTHER_MIX;
    }
    hash *= MIX;
  }
  return hash;
}


@inline
export function setToOnly<Width>(set: usize, pattern: i32): void {
  if (sizeof<Width>() == 8) {
    store<u64>(set, u64(1) << pattern);
    return;
  }
  store<v128>(set, i64x2.splat(0));
  if (isWide<Width>()) for (let at: usize = 16; at < setBytes; at += 16) store<v128>(set + at, i64x2.splat(0));
  store<u64>(set + ((pattern >> 6) << 3), u64(1) << pattern);
}

/** Wide sets only. */
@inline
export function isSubset(set: usize, superset: usize): bool {
  const bytes = setBytes;
  let extra = v128.andnot(load<v128>(set), load<v128>(superset));
  for (let at: usize = 16; at < bytes; at += 16) {
    extra = v128.or(extra, v128.andnot(load<v128>(set + at), load<v128>(superset + at)));
  }
  return !hasAnyBit(extra);
}


@inline
export function countSet<Width>(set: usize): i32 {
  if (sizeof<Width>() == 8) return i32(popcnt(load<u64>(set)));
  if (sizeof<Width>() == 16) {
    const counts = i8x16.popcnt(load<v128>(set));
    return i32((u64(i64x2.extract_lane(counts, 0) + i64x2.extract_lane(counts, 1)) * 0x0101010101010101) >> 56);
  }
  let sums = addBitCounts(addBitCounts(i16x8.splat(0), load<v128>(set, 16)), load<v128>(set));
  for (let at: usize = 32, bytes = setBytes; at < bytes; at += 16) sums = addBitCounts(sums, load<v128>(set + at));
  return sumOfLanes(sums);
}

/** How many patterns are in just one of two wide sets. */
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

// The rest is off the hot path, and works on sets of any width.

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
  if (sizeof<Width>() == 8) store<u64>(target, load<u64>(a) & load<u64>(b));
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

/** -1 if the set is empty. */
@inline
export function firstPattern(set: usize): i32 {
  for (let at: usize = 0; at < setBytes; at += 8) {
    const word = load<u64>(set + at);
    if (word) return lowestPattern(at, word);
  }
  return -1;
}
