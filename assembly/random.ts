// A 64-bit linear congruential generator, with its high half folded into the low. One of them decides everything
// in a solve. The host mixes the seed well.

let state: u64 = 0;

export function seedRandom(low: u32, high: u32): void {
  state = (u64(high) << 32) | low;
}


@inline
export function advanceRandom(): void {
  state = state * 6364136223846793005 + 1;
}

/** Looking is separate from advancing, so that a pause between the two changes nothing. */
@inline
export function peekRandom(): u64 {
  return state ^ (state >> 32);
}

export function nextRandom(): u32 {
  const bits = u32(peekRandom());
  advanceRandom();
  return bits;
}

/** Scales 32 random bits to a number below `limit`. */
@inline
export function below(random: u32, limit: u32): u32 {
  return u32((u64(random) * limit) >> 32);
}
