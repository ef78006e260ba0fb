// Smooth noise: random numbers on a lattice, blended by a cubic B-spline, which hides the lattice far better than
// interpolation does. It takes basic arithmetic only, so every engine agrees on it.

import { avalanche } from "../../seed.js";
import { modulo } from "../../topology/geometry.js";
import type { Space } from "../../topology/space.js";
import { coarsely, countOf, type Sampler } from "./places.js";

/** The distance between lattice points at which patches come out one unit across. */
const SPACING = 0.62;
/** Each octave is so much finer than the last. It is not 2, so that their lattices do not line up. */
const FINER = 2.13;
const WEAKER = 0.45;
/** Finer octaves would only add single stray cells. */
const LEAST_SPACING = 4;
const MOST_USUAL_OCTAVES = 8;
/** Noise is worked out on a coarser grid, with so many points between those of its coarsest and its finest lattice. */
const SAMPLES_OF_COARSEST = 2.5;
const SAMPLES_OF_FINEST = 1.3;
/** What blending along one axis leaves of the variance. */
const BLENDED = 0.479;

/** For each position along an axis, the hashes of its four lattice points and their weights. */
interface Taps {
  readonly keys: Int32Array;
  readonly weights: Float64Array;
}

function tapsOf(positions: readonly number[], spacing: number, wrapAt: number, seed: number): Taps {
  const period = wrapAt && Math.max(2, Math.round(wrapAt / spacing));
  const step = period ? wrapAt / period : spacing;
  const keys = new Int32Array(4 * positions.length);
  const weights = new Float64Array(keys.length);
  for (let at = 0; at < keys.length; at += 4) {
    const along = positions[at >> 2] / step + (seed & 255) / 256;
    const first = Math.floor(along);
    const [past, short] = [along - first, 1 - (along - first)];
    weights[at] = (short * short * short) / 6;
    weights[at + 1] = 2 / 3 + past * past * (past / 2 - 1);
    weights[at + 2] = 2 / 3 + short * short * (short / 2 - 1);
    weights[at + 3] = (past * past * past) / 6;
    for (let tap = 0; tap < 4; tap++) {
      const point = period ? modulo(first + tap, period) : first + tap;
      keys[at + tap] = avalanche(Math.imul(point, 0x9e3779b1) ^ (seed + ((point / 2 ** 32) | 0)));
    }
  }
  return { keys, weights };
}

/** One line of the lattice, blended along x. Its points are from -1 to 1. */
function lineOf({ keys, weights }: Taps, key: number): Float64Array {
  const line = new Float64Array(keys.length >> 2);
  let [a, b, c, d] = [0, 0, 0, 0];
  for (let at = 0; at < keys.length; at += 4) {
    if (at === 0 || keys[at] !== keys[at - 4]) {
      a = avalanche(keys[at] + key);
      b = avalanche(keys[at + 1] + key);
      c = avalanche(keys[at + 2] + key);
      d = avalanche(keys[at + 3] + key);
    }
    line[at >> 2] = (a * weights[at] + b * weights[at + 1] + c * weights[at + 2] + d * weights[at + 3]) / 2 ** 31;
  }
  return line;
}

function addOctave(values: Float64Array, x: Taps, y: Taps, z: Taps, strength: number): void {
  const lines = new Map<number, Float64Array>();
  const lineAt = (key: number): Float64Array => lines.get(key) ?? lines.set(key, lineOf(x, key)).get(key)!;
  const width = x.keys.length >> 2;
  const layerTaps = Math.min(4, z.keys.length);
  for (let row = 0, start = 0; row < y.keys.length; row += 4) {
    for (let layer = 0; layer < z.keys.length; layer++) {
      const key = z.keys[layer];
      const scale = strength * z.weights[layer];
      const a = lineAt(y.keys[row] ^ key);
      const b = lineAt(y.keys[row + 1] ^ key);
      const c = lineAt(y.keys[row + 2] ^ key);
      const d = lineAt(y.keys[row + 3] ^ key);
      const ofA = scale * y.weights[row];
      const ofB = scale * y.weights[row + 1];
      const ofC = scale * y.weights[row + 2];
      const ofD = scale * y.weights[row + 3];
      for (let at = 0; at < width; at++) values[start + at] += a[at] * ofA + b[at] * ofB + c[at] * ofC + d[at] * ofD;
      if ((layer + 1) % layerTaps === 0) start += width;
    }
  }
}

const FLAT: Taps = { keys: Int32Array.of(0), weights: Float64Array.of(1) };

interface NoiseOptions {
  readonly octaves?: number;
  /** It is applied to each value. */
  readonly shape?: (value: number) => number;
}

/** Noise with a mean of 0 and a deviation of about 1, in patches of about `size`. It wraps where the space does. */
export function noiseOf(size: number, seed: number, space: Space, { octaves, shape }: NoiseOptions = {}): Sampler {
  const { width, height, depth, wrap } = space;
  const layers = [{ spacing: size * SPACING, strength: 1 }];
  let variance = 1;
  while (layers.length < (octaves ?? MOST_USUAL_OCTAVES)) {
    const last = layers.at(-1)!;
    const next = { spacing: last.spacing / FINER, strength: last.strength * WEAKER };
    if (!octaves && next.spacing < LEAST_SPACING) break;
    layers.push(next);
    variance += next.strength * next.strength;
  }
  const deviation = Math.sqrt((variance / 3) * BLENDED * BLENDED * (depth > 1 ? BLENDED : 1));
  const step = Math.min(layers[0].spacing / SAMPLES_OF_COARSEST, layers.at(-1)!.spacing / SAMPLES_OF_FINEST);
  return coarsely(Math.floor(step), (places) => {
    const values = new Float64Array(countOf(places));
    layers.forEach(({ spacing, strength }, octave) => {
      const taps = (positions: readonly number[], wrapAt: number, axis: number): Taps =>
        tapsOf(positions, spacing, wrapAt, avalanche(seed + 3 * octave + axis));
      const z = depth > 1 ? taps(places.zs, +wrap.z * depth, 2) : FLAT;
      addOctave(
        values,
        taps(places.xs, +wrap.x * width, 0),
        taps(places.ys, +wrap.y * height, 1),
        z,
        strength / deviation,
      );
    });
    for (let at = 0; shape && at < values.length; at++) values[at] = shape(values[at]);
    return values;
  });
}
