/** The randomness of auto-layer rules. */
import { scramble } from "../layered/squares.js";

/**
 * A number below `count`, the same as LDtk draws for this cell. LDtk runs on JavaScript, so its products are rounded
 * as doubles are, and `Math.imul` would give other tiles.
 */
export function drawAt(seed: number, x: number, y: number, count: number): number {
  const place = seed + x * 374761393 + y * 668265263;
  const mixed = (place ^ (place >> 13)) * 1274126177;
  return (mixed ^ (mixed >> 16)) % count;
}

const ease = (t: number): number => t * t * t * (t * (6 * t - 15) + 10);
const mix = (from: number, to: number, share: number): number => from + share * (to - from);

/** How high a point lies on the slope that runs through a corner of the lattice. */
function slopeAt(seed: number, column: number, row: number, x: number, y: number): number {
  const bits = scramble(scramble(seed + column) + row);
  return (bits >> 16) * (x - column) + ((bits << 16) >> 16) * (y - row);
}

function gradientNoise(seed: number, x: number, y: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const across = ease(x - left);
  const upper = mix(slopeAt(seed, left, top, x, y), slopeAt(seed, left + 1, top, x, y), across);
  const lower = mix(slopeAt(seed, left, top + 1, x, y), slopeAt(seed, left + 1, top + 1, x, y), across);
  return mix(upper, lower, ease(y - top));
}

/** Perlin noise that holds half of the plane. Its patches are as large as LDtk's, but lie elsewhere. */
export function isInPatch(seed: number, x: number, y: number, octaves: number): boolean {
  let height = 0;
  for (let octave = 0, zoom = 1; octave < octaves; octave++, zoom *= 2) {
    height += gradientNoise(scramble(seed + octave), x * zoom, y * zoom) / zoom;
  }
  return height >= 0;
}
