import { remember } from "../remember.js";
import type { Need } from "../route/search.js";
import { eachLine, modulo, volume, type Box } from "../topology/geometry.js";
import type { Site } from "./goal.js";

const claimsOfSites = new WeakMap<Site, Claims[]>();

/** The places at which one goal needs one of some tiles. Refills ask for them, and other goals plan around them. */
export class Claims extends Map<number, Uint8Array> {
  /** Its goal has yet to plan, and may need to cross the others. */
  isPending = false;

  constructor(private readonly site: Site) {
    super();
    remember(claimsOfSites, site, () => []).push(this);
  }

  /** Those of every goal, these included. */
  get all(): readonly Claims[] {
    return claimsOfSites.get(this.site)!;
  }

  /** By the refill that is being judged. */
  get areBroken(): boolean {
    return this.site.map.changes.some(({ place, before, after }) => {
      const tiles = this.get(place);
      return tiles && tiles[before] > tiles[after];
    });
  }

  /** Those in some boxes, and perhaps more. */
  within(boxes: readonly Box[]): Need[] {
    const { space } = this.site.map;
    if (boxes.reduce((sum, box) => sum + volume(box), 0) > this.size) return [...this];
    const needs: Need[] = [];
    for (const box of boxes) {
      eachLine(box, (y, z) => {
        const line = space.width * (modulo(y, space.height) + space.height * modulo(z, space.depth));
        for (let x = box.x; x < box.x + box.width; x++) {
          const place = line + modulo(x, space.width);
          if (this.has(place)) needs.push([place, this.get(place)!]);
        }
      });
    }
    return needs;
  }
}
