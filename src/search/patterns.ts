// Grids of patterns, outside the kernel. All are laid out as a wave is: x fastest, then z, then y.

import { modulo, volume, type Box } from "../topology/geometry.js";

export interface Period {
  readonly width: number;
  readonly height: number;
}

/** Patterns that repeat in x and y, from 0,0. */
export interface Tiling extends Period {
  readonly patterns: Uint16Array;
}

/**
 * The patterns of a box, through all its layers. In a world it starts at an even x and y. So hex rows keep their parity,
 * and the corner is exact even where it lies a little past the safe integers. The far edges may not be: compute with
 * differences between corners.
 */
export interface PatternBox {
  readonly box: Box;
  readonly patterns: Uint16Array;
}

/** Repeats what lies from `start` to `filled` up to `end`, and returns that. */
function repeatUpTo(patterns: Uint16Array, start: number, filled: number, end: number): number {
  for (let to = filled; to < end; to += to - start)
    patterns.copyWithin(to, start, start + Math.min(to - start, end - to));
  return end;
}

/** A box of the plane that a tiling covers. */
export function repeated({ width, height, patterns: source }: Tiling, box: Box): PatternBox {
  const [left, top] = [modulo(box.x, width), modulo(box.y, height)];
  if (left === 0 && top === 0 && box.width === width && box.height === height) return { box, patterns: source.slice() };
  const patterns = new Uint16Array(volume(box));
  const once = Math.min(width, box.width);
  const toEdge = Math.min(once, width - left);
  let to = 0;
  for (let y = 0; y < Math.min(height, box.height); y++) {
    for (let z = 0; z < box.depth; z++) {
      const line = width * (z + box.depth * ((top + y) % height));
      patterns.set(source.subarray(line + left, line + left + toEdge), to);
      if (toEdge < once) patterns.set(source.subarray(line, line + once - toEdge), to + toEdge);
      to = repeatUpTo(patterns, to, to + once, to + box.width);
    }
  }
  repeatUpTo(patterns, 0, to, patterns.length);
  return { box, patterns };
}

/** Copies the cells that two boxes share. Of each row of the source, it leaves out an `inset` at both ends. */
export function paste(source: PatternBox, target: PatternBox, insetOf?: (row: number) => number): void {
  const { box: from, patterns: read } = source;
  const { box: to, patterns: write } = target;
  const [dx, dy] = [from.x - to.x, from.y - to.y];
  for (let line = Math.max(0, dy) * to.depth; line < Math.min(to.height, dy + from.height) * to.depth; line++) {
    const inset = insetOf?.(Math.floor(line / to.depth) - dy) ?? 0;
    const [left, right] = [Math.max(0, dx + inset), Math.min(to.width, dx + from.width - inset)];
    const readAt = (line - dy * to.depth) * from.width - dx;
    if (left < right) write.set(read.subarray(readAt + left, readAt + right), line * to.width + left);
  }
}
