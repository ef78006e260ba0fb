import { NO_PATTERN } from "../kernel/atlas.js";
import type { PatternBox, Tiling } from "../search/patterns.js";
import { avalanche } from "../seed.js";
import type { Terms } from "./terms.js";

/**
 * For each cell along a side, how far the rim reaches in: a zigzag between 0 and `most`. In the middle it is half of
 * that, since the layers below meet there and leave a speck of the background.
 */
function zigzag(length: number, most: number, seed: number): Uint16Array {
  const corner = (index: number): number => (avalanche(seed + index) >>> 0) / 2 ** 32;
  const reaches = new Uint16Array(length);
  for (let at = 0; at < length && most > 0; at++) {
    const along = at / (most + 1);
    const index = Math.floor(along);
    const reach = (most + 1) * (corner(index) + (corner(index + 1) - corner(index)) * (along - index));
    reaches[at] = Math.min(reach, Math.max(most / 2, Math.abs(at - length / 2)));
  }
  return reaches;
}

/**
 * The patterns of a box that lie within `thickness` of its edge, and NO_PATTERN inside. The inner edge wanders by up to
 * `wander` more: a map is a little different where it has to meet a rim, and along a straight one that would show.
 * A block of a strip has a rim only in the west and the east.
 */
export function rimOf(
  { box, patterns: all }: PatternBox,
  { rim: thickness, isStrip }: Terms,
  wander = 0,
  seed = 0,
): Tiling {
  const { width, height, depth } = box;
  const [west, east, north, south] = [height, height, width, width].map((length, side) =>
    zigzag(length, wander, seed + (side << 16)),
  );
  const patterns = all.slice();
  const top = isStrip ? 0 : thickness;
  for (let line = top * depth; line < (height - top) * depth; line++) {
    const y = Math.floor(line / depth);
    const [above, below] = [y - thickness, height - 1 - thickness - y];
    for (let x = thickness + west[y], end = width - thickness - east[y]; x < end; x++) {
      if (isStrip || (above >= north[x] && below >= south[x])) patterns[line * width + x] = NO_PATTERN;
    }
  }
  return { width, height, patterns };
}
