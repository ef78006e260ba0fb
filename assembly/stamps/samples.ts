// Weighs whole samples by place. Each stamp first draws the sample that it is due to come from. Places of the others
// then cost more, and the map owes the patterns of that one.

import { nextRandom } from "../random";


@external("host", "factorAt")
declare function hostFactor(number: i32, cell: i32): f64;

/** For each place of the examples: u16 sample. 0 while no sample is weighed. */
let samples: usize = 0;
let sampleCount = 0;
/** The host's number for the factor of the first sample. The others follow. */
let firstFactor = 0;
/** The sample of the latest stamp, or -1 for any. */
let dueSample = -1;

export function forgetSamples(): void {
  samples = 0;
  dueSample = -1;
}

export function weighSamples(sampleOfPlace: usize, count: i32, first: i32): void {
  samples = sampleOfPlace;
  sampleCount = count;
  firstFactor = first;
}

/** Where all weigh nothing, any will do. */
export function drawSample(index: i32): void {
  if (!samples) return;
  dueSample = -1;
  let total: f64 = 0;
  for (let sample = 0; sample < sampleCount; sample++) {
    const factor = hostFactor(firstFactor + sample, index);
    total += factor;
    if (factor > 0 && (f64(nextRandom()) / 4294967296) * total <= factor) dueSample = sample;
  }
}


@inline
export function isForeign(place: i32): bool {
  return dueSample >= 0 && load<u16>(samples + (place << 1)) != dueSample;
}

/** About how many random places it takes to meet one that is not foreign. */
@inline
export function triesPerPlace(): i32 {
  return dueSample < 0 ? 1 : sampleCount;
}
