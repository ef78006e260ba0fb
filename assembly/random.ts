// SplitMix64. One generator decides everything in a solve.

let state: u64 = 0;

export function seedRandom(low: u32, high: u32): void {
  state = (u64(high) << 32) | low;
}


@inline
export function advanceRandom(): void {
  state += 0x9e3779b97f4a7c15;
}

/** Looking is separate from advancing, so that a pause between the two changes nothing. */
@inline
export function peekRandom(): u64 {
  let mixed = state;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

/** Scales 32 random bits to a number below `limit`. */
@inline
export function below(random: u32, limit: u32): u32 {
  return u32((u64(random) * limit) >> 32);
}
