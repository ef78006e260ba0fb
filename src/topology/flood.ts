import { linksOf } from "./links.js";
import type { Space } from "./space.js";

/** Spreads from some places, ring by ring, to each neighbour that `enters` takes. It must take none twice. */
export function flood(
  space: Space,
  starts: readonly number[],
  enters: (next: number, place: number, side: number) => unknown,
  rings = Infinity,
): void {
  const { firstAt, moves, sides } = linksOf(space);
  for (let ring = starts, left = rings; ring.length > 0 && left > 0; left--) {
    const outer: number[] = [];
    for (const place of ring) {
      for (let link = firstAt(place); sides[link] >= 0; link++)
        if (enters(place + moves[link], place, sides[link])) outer.push(place + moves[link]);
    }
    ring = outer;
  }
}

/** These places and those within so many steps, the nearest first. */
export function around(space: Space, places: readonly number[], radius: number): Set<number> {
  const found = new Set(places);
  flood(space, places, (next) => !found.has(next) && found.add(next), radius);
  return found;
}
