// No place has a flaw: something about it and the places near it that the examples never have.

import { boundsOf, eachLine, type Box } from "../topology/geometry.js";
import { placeIn, pointAt, type Goal, type Proposal, type Site } from "./goal.js";

interface Flaw {
  /** The places that one depends on, as if it lay at 0. */
  readonly reach: Box;
  isAt(place: number): boolean;
  /** So many do no harm. */
  readonly allowed: number;
  /** What one costs. */
  readonly weight: number;
}

const PATIENCE = 40;
const LARGEST_RADIUS = 4;

export class Flaws implements Goal {
  private readonly flawed: Uint8Array;
  /** Some may have been mended since. */
  private readonly places: number[] = [];
  private count = 0;
  private judged: number[] = [];

  constructor(
    private readonly site: Site,
    private readonly flaw: Flaw,
  ) {
    this.flawed = new Uint8Array(site.map.cells.length);
    for (let place = 0; place < this.flawed.length; place++) if (flaw.isAt(place)) this.judged.push(place);
    this.keep();
  }

  get lack(): number {
    return (this.count - this.flaw.allowed) * this.flaw.weight;
  }

  propose(stalls: number): Proposal | undefined {
    const { site, places } = this;
    const { reach } = this.flaw;
    while (places.length > 0 && stalls < PATIENCE) {
      const index = site.below(places.length);
      const { x, y, z } = pointAt(site.map, places[index]);
      const at = { x: x + reach.x + (reach.width >> 1), y: y + reach.y + (reach.height >> 1), z };
      if (this.flawed[places[index]]) return { at, radius: 1 + site.below(LARGEST_RADIUS + (reach.width >> 2)) };
      places[index] = places.at(-1)!;
      places.pop();
    }
    return undefined;
  }

  lackWith(): number {
    const { map } = this.site;
    const { reach, isAt } = this.flaw;
    const changed = boundsOf(map.changes.map(({ place }) => pointAt(map, place)));
    const [x, y, z] = [changed.x - reach.x, changed.y - reach.y, changed.z - reach.z];
    const near = new Set<number>();
    const lines = {
      ...changed,
      y: y - reach.height + 1,
      z: z - reach.depth + 1,
      height: changed.height + reach.height - 1,
      depth: changed.depth + reach.depth - 1,
    };
    eachLine(lines, (row, layer) => {
      for (let column = x - reach.width + 1; column < x + changed.width; column++) {
        const place = placeIn(map, column, row, layer);
        if (place >= 0 && +isAt(place) !== this.flawed[place]) near.add(place);
      }
    });
    this.judged = [...near];
    return this.judged.reduce((lack, place) => lack + (1 - 2 * this.flawed[place]) * this.flaw.weight, this.lack);
  }

  keep(): void {
    for (const place of this.judged) {
      this.count += 1 - 2 * this.flawed[place];
      if ((this.flawed[place] ^= 1)) this.places.push(place);
    }
  }
}
