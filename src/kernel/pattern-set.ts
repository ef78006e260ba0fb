/** One bit for each pattern, lowest first, padded to the size that the kernel uses. */
export type PatternSet = Uint32Array;

/** Mirrors `sizeSetsFor` in assembly/bitset.ts. */
export function wordsPerSet(patternCount: number): number {
  const vectors = (patternCount + 127) >> 7;
  return patternCount <= 64 ? 2 : 4 * (vectors === 3 ? 4 : vectors);
}

export function patternSet(patternCount: number, includes: (pattern: number) => unknown): PatternSet {
  const set = new Uint32Array(wordsPerSet(patternCount));
  for (let pattern = 0; pattern < patternCount; pattern++) if (includes(pattern)) set[pattern >> 5] |= 1 << pattern;
  return set;
}

export function onlyPattern(patternCount: number, pattern: number): PatternSet {
  const set = new Uint32Array(wordsPerSet(patternCount));
  set[pattern >> 5] = 1 << pattern;
  return set;
}

export function patternsIn(set: PatternSet): number[] {
  const patterns: number[] = [];
  for (let index = 0; index < set.length; index++) {
    for (let word = set[index]; word; word &= word - 1) patterns.push(index * 32 + 31 - Math.clz32(word & -word));
  }
  return patterns;
}
