// There are so many of some rare tiles. They are planted one by one on the finished land, which a search that counts as
// it goes cannot see.

import type { Limit } from "../kernel/kernel.js";
import { isInside, type Box } from "../topology/geometry.js";
import { placesWith, pointOfIndex } from "../topology/space.js";
import { Claims } from "./claims.js";
import type { Failure, Goal, Proposal, Site } from "./goal.js";
import { Plots, type Crop } from "./plots.js";

/** After so many tries in vain, the search that counts takes over. */
const PATIENCE = 80;
/** The box around a tile grows with the stalls, for those that need surroundings of their own. */
const RADIUS = 1;

function isWithin({ map }: Site, box: Box, place: number): boolean {
  const { x, y, z = 0 } = pointOfIndex(map.space, place);
  return isInside(box, x, y, z);
}

export class Amount implements Goal {
  readonly effort = Infinity;
  private readonly claims: Claims;
  private readonly plots: Plots;
  private aim: number;

  constructor(
    private readonly site: Site,
    private readonly crop: Crop,
  ) {
    this.claims = new Claims(site);
    this.plots = new Plots(site, crop, this.claims);
    this.aim = crop.wanted;
    for (const place of placesWith(site.map.cells, crop.tiles))
      if (isWithin(site, crop.box, place)) this.claims.set(place, crop.tiles);
  }

  private lackOf(found: number): number {
    return Math.max(0, this.aim - found, found - this.crop.max);
  }

  get lack(): number {
    return this.lackOf(this.claims.size);
  }

  limitsIn(boxes: readonly Box[]): Limit[] {
    return this.claims.within(boxes).map(this.site.map.limitOf);
  }

  propose(stalls: number): Proposal | undefined {
    const { site, crop } = this;
    const place = stalls < PATIENCE && this.claims.size < this.aim ? this.plots.choose(stalls) : undefined;
    if (place === undefined) return void (this.aim = crop.min);
    const at = { z: 0, ...pointOfIndex(site.map.space, place) };
    return { at, radius: RADIUS, limits: [site.map.limitOf([place, crop.tiles])] };
  }

  private eachChange(visit: (place: number, gain: number) => void): void {
    const { tiles, box } = this.crop;
    for (const { place, before, after } of this.site.map.changes)
      if (tiles[before] !== tiles[after] && isWithin(this.site, box, place)) visit(place, tiles[after] - tiles[before]);
  }

  lackWith(): number {
    let found = this.claims.size;
    this.eachChange((_, gain) => (found += gain));
    return this.lackOf(found);
  }

  keep(): void {
    this.eachChange((place, gain) => (gain > 0 ? this.claims.set(place, this.crop.tiles) : this.claims.delete(place)));
  }

  failure(): Failure {
    const { name, box } = this.crop;
    const reason = `${name} does not hold: there are ${this.claims.size}`;
    return { status: "gave-up", at: { x: box.x, y: box.y }, reason };
  }
}
