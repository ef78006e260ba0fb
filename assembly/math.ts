// The logarithm and the exponential, by series. Those of the standard library bring 6 KB of tables into the module.

/** Within 1e-10, for a value above 0. Smaller ones count as the least normal number. */
export function logOf(value: f64): f64 {
  const bits = reinterpret<i64>(max(value, f64.MIN_NORMAL_VALUE));
  // A power of two is taken out, which leaves a number between the square roots of 1/2 and of 2.
  const exponent = (bits - reinterpret<i64>(Math.SQRT1_2)) >> 52;
  const rest = reinterpret<f64>(bits - (exponent << 52));
  const ratio = (rest - 1) / (rest + 1);
  const square = ratio * ratio;
  const series = 1 + square * (1.0 / 3 + square * (0.2 + square * (1.0 / 7 + square * (1.0 / 9 + square / 11))));
  return f64(exponent) * Math.LN2 + 2 * ratio * series;
}

/** Close to the exponential, and closer with each doubling. */
export function growthOf(value: f64, doublings: i32): f64 {
  let factor = 1 + value / f64(1 << doublings);
  for (; doublings > 0; doublings--) factor *= factor;
  return factor;
}
