import { eachLine, overlap, volume, type Box } from "../topology/geometry.js";
import { sharesOf, type BoundConstraint, type Share } from "./constraint.js";
import type { Names } from "./names.js";

/** What became of one `share`. */
export interface ShareReached {
  readonly names: Names;
  readonly wanted: number;
  readonly reached: number;
  /** Below 0 if there is too little. */
  readonly missedBy: number;
}

const NOTABLE_MISS = 0.05;

export const isFarOff = ({ wanted, missedBy }: ShareReached): boolean =>
  Math.abs(missedBy) > Math.min(NOTABLE_MISS, wanted / 2);

/** Measures the shares among some constraints, over one map or many parts of a world. Masked cells do not count. */
export class ShareMeter {
  private readonly counts: { readonly share: Share; found: number; cells?: number }[];

  constructor(constraints: readonly BoundConstraint[]) {
    this.counts = sharesOf(constraints).map((share) => ({ share, found: 0 }));
  }

  get isIdle(): boolean {
    return this.counts.length === 0;
  }

  /** `cells` fill a box of the world, of which only what lies `within` counts. */
  add(cells: ArrayLike<number>, box: Box, within = box): this {
    for (const count of this.counts) {
      const { tiles, box: area = within } = count.share;
      const part = overlap(area, within);
      if (!part) continue;
      const uses = new Int32Array(tiles.length);
      eachLine(part, (y, z) => {
        const first = part.x - box.x + box.width * (y - box.y + box.height * z);
        for (let at = first; at < first + part.width; at++) uses[cells[at]]++;
      });
      count.found += uses.reduce((sum, times, tile) => sum + times * tiles[tile], 0);
      count.cells = (count.cells ?? 0) + volume(part) - uses.at(-1)!;
    }
    return this;
  }

  /** To spread into a result. A share whose area has not been met is left out. */
  report(): { shares?: ShareReached[] } {
    const shares = this.counts.flatMap(({ share: { given, fraction }, found, cells }) => {
      const reached = found / (cells || 1);
      return cells === undefined ? [] : { names: given.names, wanted: fraction, reached, missedBy: reached - fraction };
    });
    return this.isIdle ? {} : { shares };
  }
}
