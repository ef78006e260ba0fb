// Where a rare tile can go with the least change to the land that is there.

import { volume, type Box, type Point } from "../topology/geometry.js";
import type { Claims } from "./claims.js";
import { somePlaceIn, type Site } from "./goal.js";

/** A number of tiles that are planted on the finished land. */
export interface Crop {
  /** For messages. */
  readonly name: string;
  readonly tiles: Uint8Array;
  readonly box: Box;
  readonly wanted: number;
  readonly min: number;
  readonly max: number;
  /** How badly a place suits them. */
  misfitAt(cells: ArrayLike<number>, place: number): number;
  /** 1 for each place that may not have them. */
  readonly barred: Uint8Array;
  /** What their weight is multiplied by, if that varies. */
  readonly appealAt?: (at: Required<Point>) => number;
}

/** Random places that show what ground there is. */
const SAMPLES = 2000;
/** The ground that is used has so many places for each tile, so that rare ground does not crowd them. */
const PLACES_PER_TILE = 30;
/** Ground that fewer samples show may never be drawn again. */
const LEAST_SEEN = 4;
/** More follow the weights more closely. */
const CANDIDATES = 48;
/** After so many tries in vain, worse ground will do. */
const STALLS_PER_MISFIT = 10;

export class Plots {
  private worstMisfit: number | undefined;

  constructor(
    private readonly site: Site,
    private readonly crop: Crop,
    private readonly claims: Claims,
    private readonly suits: (place: number) => unknown = () => true,
  ) {}

  /** Random free places, each with its misfit. It stops after so many draws. */
  private *draw(draws: number): Generator<{ at: Required<Point>; place: number; misfit: number }> {
    const { site, crop } = this;
    const { space, cells, isGiven } = site.map;
    for (let drawn = 0; drawn < draws; drawn++) {
      const at = somePlaceIn(crop.box, site);
      const place = at.x + space.width * (at.y + space.height * at.z);
      if (crop.barred[place] || crop.tiles[cells[place]] || isGiven(place) || !this.suits(place)) continue;
      if (!this.claims.all.some((each) => each.has(place))) yield { at, place, misfit: crop.misfitAt(cells, place) };
    }
  }

  private findWorstMisfit(): number {
    const { wanted, box, appealAt } = this.crop;
    const appealing = [...this.draw(SAMPLES)].filter(({ at }) => appealAt?.(at) ?? 1);
    const misfits = Float64Array.from(appealing, ({ misfit }) => misfit).sort();
    const needed = Math.min(misfits.length / 4, LEAST_SEEN + (SAMPLES * PLACES_PER_TILE * wanted) / volume(box));
    return misfits[Math.floor(needed)] ?? Infinity;
  }

  /** Undefined if it finds no free place. */
  choose(stalls: number): number | undefined {
    const { appealAt } = this.crop;
    const worst = (this.worstMisfit ??= this.findWorstMisfit()) + Math.floor(stalls / STALLS_PER_MISFIT);
    let [chosen, total, candidates] = [undefined as number | undefined, 0, 0];
    for (const { at, place, misfit } of this.draw(8 * SAMPLES)) {
      if (misfit > worst) continue;
      if (!appealAt) return place;
      const appeal = appealAt(at);
      total += appeal;
      if (total * this.site.below(2 ** 20) < appeal * 2 ** 20 || chosen === undefined) chosen = place;
      if (appeal > 0 && ++candidates === CANDIDATES) break;
    }
    return chosen;
  }
}
