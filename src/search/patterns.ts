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

/** A box of the plane that a tiling covers. */
export function repeated({ width, height, patterns: source }: Tiling, box: Box): PatternBox {
  const patterns = new Uint16Array(volume(box));
  const [left, top] = [modulo(box.x, width), modulo(box.y, height)];
  for (let y = 0, to = 0; y < box.height; y++) {
    for (let z = 0; z < box.depth; z++) {
      const line = width * (z + box.depth * ((top + y) % height));
      for (let x = left, end = to + box.width; to < end; x = x + 1 < width ? x + 1 : 0)
        patterns[to++] = source[line + x];
    }
  }
  return { box, patterns };
}

/** Copies the cells that two boxes share, leaving out a rim of the source. */
export function paste(source: PatternBox, target: PatternBox, rim = 0, rimRows = rim): void {
  const { box: from, patterns: read } = source;
  const { box: to, patterns: write } = target;
  const [dx, dy] = [from.x - to.x, from.y - to.y];
  const left = Math.max(0, dx + rim);
  const right = Math.min(to.width, dx + from.width - rim);
  const top = Math.max(0, dy + rimRows);
  const bottom = Math.min(to.height, dy + from.height - rimRows);
  for (let line = top * to.depth; line < bottom * to.depth && left < right; line++) {
    const readAt = (line - dy * to.depth) * from.width - dx;
    const writeAt = line * to.width;
    write.set(read.subarray(readAt + left, readAt + right), writeAt + left);
  }
}
