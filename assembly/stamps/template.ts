// What the map has under the disc, laid out as the examples are, so that a place is compared eight spots at a time.
//
// A strip: 0 eight u16 patterns | 16 eight i16 costs of a misfit, which are 0 where nothing is known | 32 i32 step

import { allocate } from "../memory";
import { NO_PATTERN } from "../wave";
import { patternsFrom, SPOT_BYTES, spotCount, spots } from "./example";

const COSTS: usize = 16;
const STEP: usize = 32;
const STRIP_BYTES: usize = 48;
/** In a cost of 1. The highest is that of a column of one layer, 48. */
const UNITS: f32 = 512;
/** A place that is past its limit is dropped after so many strips. A flat disc has about 20, and columns hundreds. */
const STRIPS_AT_ONCE: usize = 12;

let first: usize = 0;
let end: usize = 0;

export function createTemplate(): void {
  end = first = allocate(spotCount * STRIP_BYTES);
  for (let spot = spots; spot < spots + spotCount * SPOT_BYTES; spot += SPOT_BYTES) {
    const lane = load<i32>(spot, 12);
    const strip = first + (lane >> 3) * STRIP_BYTES;
    store<i32>(strip, load<i32>(spot) - (lane & 7), STEP);
    end = max(end, strip + STRIP_BYTES);
  }
}

export function clearTemplate(): void {
  for (let strip = first; strip < end; strip += STRIP_BYTES) store<v128>(strip, i64x2.splat(0), COSTS);
}

/** A misfit there costs a `share` of the spot's own cost. A spot outside the map expects NO_PATTERN. */
@inline
export function expect(spot: usize, pattern: i32, share: f32): void {
  const lane = load<i32>(spot, 12);
  const at = first + (lane >> 3) * STRIP_BYTES + ((lane & 7) << 1);
  store<u16>(at, pattern);
  store<u16>(at, i32(load<f32>(spot, 4) * (share * UNITS)), COSTS);
}

/** The cost of the spots that differ, or some figure above `limit`. One that lies beyond the example counts half. */
@inline
export function misfitAt(place: i32, limit: f32): f32 {
  let halves = i32x4.splat(0);
  let cost: f32 = 0;
  for (let strip = first, last = end; strip < last && cost <= limit;) {
    for (const pause = min(last, strip + STRIPS_AT_ONCE * STRIP_BYTES); strip < pause; strip += STRIP_BYTES) {
      const there = patternsFrom(place + load<i32>(strip, STEP));
      const differs = i16x8.ne(there, load<v128>(strip));
      const inside = v128.andnot(differs, i16x8.eq(there, i16x8.splat(i16(NO_PATTERN))));
      halves = i32x4.sub(halves, i32x4.dot_i16x8_s(i16x8.add(differs, inside), load<v128>(strip, COSTS)));
    }
    const pairs = i64x2.extract_lane(halves, 0) + i64x2.extract_lane(halves, 1);
    cost = f32(i32(pairs) + i32(pairs >> 32)) * (0.5 / UNITS);
  }
  return cost;
}
