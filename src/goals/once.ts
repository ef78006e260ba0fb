// The map has exactly one of each one-off. No draw gives them, so each is asked for where the map is most like its
// surroundings in the example.

import type { OneOff } from "../model/lessons/data.js";
import { flagsOf } from "../model/lessons/sample-facts.js";
import type { Model } from "../model/model.js";
import { volume, type Point } from "../topology/geometry.js";
import { moved } from "../topology/space.js";
import { placeIn, pointAt, somePlaceIn, type Goal, type Proposal, type Site } from "./goal.js";

/** Of the surroundings that are compared. */
const RADIUS = 2;
/** More find a better place, and make maps more alike. */
const CANDIDATES = 200;
/** In a side view: what the whole width or height between a place and the example's costs, in unlike neighbours. */
const ASTRAY = 40;
/** A cell that lies beyond only one of the map and the example. Windows at an edge may fit nowhere else. */
const OFF_THE_EDGE = 2;
const TRIES_EACH = 40;
/** Under strict rules, a one-off brings what lies beside it in the example. */
const LARGEST_RADIUS = 8;
/** A smaller map is not crowded with more. */
const CELLS_EACH = 30;

interface Wanted {
  readonly oneOff: OneOff;
  readonly tiles: Uint8Array;
  readonly amount: number;
  count: number;
  tries: number;
}

export class Once implements Goal {
  private readonly wanted: Wanted[];

  /** `placed` has those that an earlier band of the map has taken on. */
  constructor(
    private readonly site: Site,
    private readonly model: Model,
    oneOffs: readonly OneOff[],
    placed: Set<OneOff>,
  ) {
    const { cells, box, space } = site.map;
    const counts = new Uint32Array(model.tiles.length + 1);
    for (const tile of cells) counts[tile]++;
    this.wanted = oneOffs.slice(0, Math.ceil(volume(space) / CELLS_EACH)).map((oneOff) => {
      const count = oneOff.tiles.reduce((sum, tile) => sum + counts[tile], 0);
      const isHome = !placed.has(oneOff) && (count > 0 || this.scaled(oneOff).y < box.y + box.height);
      if (isHome) placed.add(oneOff);
      return { oneOff, tiles: flagsOf(oneOff.tiles, model), amount: isHome ? 1 : Math.min(1, count), count, tries: 0 };
    });
  }

  /** Its place in the example, stretched to the map. */
  private scaled({ grid, at }: OneOff): Point {
    const { width, height } = this.model.examples!.grids[grid];
    const { space } = this.site.map;
    return { x: ((at.x + 0.5) * space.width) / width - 0.5, y: ((at.y + 0.5) * space.height) / height - 0.5 };
  }

  get lack(): number {
    return this.wanted.reduce((sum, { count, amount }) => sum + Math.abs(count - amount), 0);
  }

  private misfit({ grid, at: from }: OneOff, at: Required<Point>): number {
    const { map } = this.site;
    const { width, height, cells } = this.model.examples!.grids[grid];
    let cost = from.z === at.z ? 0 : Infinity;
    for (let dy = -RADIUS; dy <= RADIUS; dy++) {
      for (let dx = -RADIUS; dx <= RADIUS; dx++) {
        const [x, y] = [moved(from.x + dx, width, false), moved(from.y + dy, height, false)];
        const place = placeIn(map, at.x + dx, at.y + dy, at.z);
        const there = cells[x + width * (y + height * from.z)];
        if ((x | y) < 0 !== place < 0) cost += OFF_THE_EDGE;
        else if (place >= 0 && (dx || dy) && there !== map.cells[place]) cost += 4 / (dx * dx + dy * dy);
      }
    }
    return cost;
  }

  private bestPlace({ oneOff, tries }: Wanted): Required<Point> {
    const { site, model } = this;
    const { box, space } = site.map;
    const home = this.scaled(oneOff);
    // A start stays at its end of a side view.
    const astray = ({ x, y }: Point): number =>
      model.examples!.upright ? ASTRAY * (Math.abs(x - home.x) / space.width + Math.abs(y - home.y) / space.height) : 0;
    let [best, least] = [somePlaceIn(box, site), Infinity];
    for (let candidate = 0; candidate < CANDIDATES; candidate++) {
      const at = somePlaceIn(box, site);
      // Half of them lie around the best so far, or at first around home.
      const near = candidate > 1 ? best : home;
      if (candidate % 2)
        Object.assign(at, { x: Math.round(near.x) + site.below(9) - 4, y: Math.round(near.y) + site.below(5) - 2 });
      const place = placeIn(site.map, at.x, at.y, at.z);
      if (place < 0 || site.map.isGiven(place)) continue;
      // With each failure, chance has more of a say.
      const cost = this.misfit(oneOff, at) + astray(at) + site.below(1 + tries);
      if (cost < least || (cost === least && candidate % 2 === 0)) [best, least] = [at, cost];
    }
    site.spend(CANDIDATES / 2);
    return best;
  }

  propose(): Proposal | undefined {
    const { map } = this.site;
    const next = this.wanted.find(({ count, amount, tries }) => count !== amount && tries < TRIES_EACH);
    if (!next) return undefined;
    const { tiles, count, amount } = next;
    const radius = RADIUS + this.site.below(Math.min(LARGEST_RADIUS, ++next.tries));
    if (count < amount) {
      const at = this.bestPlace(next);
      return { at, radius, limits: [map.limitOf([placeIn(map, at.x, at.y, at.z), tiles])] };
    }
    const places: number[] = [];
    map.cells.forEach((tile, place) => tiles[tile] && places.push(place));
    const place = places[this.site.below(places.length)];
    return { at: pointAt(map, place), radius, limits: [map.limitOf([place, tiles.map((flag) => 1 - flag)])] };
  }

  private countWith({ tiles, count }: Wanted): number {
    return this.site.map.changes.reduce((sum, { before, after }) => sum + tiles[after] - tiles[before], count);
  }

  lackWith(): number {
    return this.wanted.reduce((sum, each) => sum + Math.abs(this.countWith(each) - each.amount), 0);
  }

  keep(): void {
    for (const each of this.wanted) {
      const count = this.countWith(each);
      if (count !== each.count) Object.assign(each, { count, tries: 0 });
    }
  }
}
