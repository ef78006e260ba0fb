// What the quotas add to the cost of one stamp.

import { below, nextRandom } from "../random";
import { Leaning, leaningsAt } from "../search/leanings";
import { indexOf, NO_PATTERN } from "../wave";
import { patternAt } from "./example";
import { beginPricing, clearPrices, floatAt, priced, Quota, weighedSpots } from "./quotas";
import { open, Spot, SPOT } from "./surroundings";


@inline
function openSpot(number: i32): Spot {
  return changetype<Spot>(open.first + number * SPOT);
}

/** For the open spots that were read last. Each has its own factors, since a stamp may lie across an area's rim. */
export function priceQuotas(): void {
  clearPrices();
  for (let number = 0; number < open.count; number++) {
    const index = indexOf(openSpot(number).content);
    for (let layer = leaningsAt(index); layer; layer = layer!.below) {
      const leaning = changetype<Leaning>(layer.owner);
      const factor = leaning.quotaFactorAt(index);
      if (factor == 1) continue;
      store<bool>(weighedSpots + number, true);
      if (factor == 0) continue;
      const quota = leaning.quota!;
      if (!quota.priced) beginPricing(quota);
      quota.price(number, factor);
    }
  }
}


@inline
export function isWeighedSpot(number: i32): bool {
  return load<bool>(weighedSpots + number);
}

/** Of a stamp from this place. A spot beyond the example costs the worst, or stamps would flee there from a price. */
export function costOfQuotas(place: i32): f32 {
  let cost: f32 = 0;
  for (let quota = priced; quota; quota = quota!.nextPriced) {
    for (let number = 0; number < open.count; number++) {
      const there = patternAt(place + openSpot(number).step);
      const price = floatAt(quota.prices, number);
      if (there == NO_PATTERN ? price > 0 : quota.has(there)) cost += price;
    }
  }
  return cost;
}

/** A place whose stamp brings some tile that the map is short of, or 0. */
export function placeOfLacking(): i32 {
  let chosen: Quota | null = null;
  for (let quota = priced, seen = 0; quota; quota = quota!.nextPriced) {
    if (quota.lacking && below(nextRandom(), ++seen) == 0) chosen = quota;
  }
  if (!chosen) return 0;
  const step = openSpot(below(nextRandom(), open.count)).step;
  return load<i32>(chosen.places + (below(nextRandom(), chosen.placeCount) << 2)) - step;
}
