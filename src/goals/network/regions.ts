import { linksOf } from "../../topology/links.js";
import type { Space } from "../../topology/space.js";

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

/** Each region is labelled with a byte. */
const MOST_REGIONS = 255;

/** Gives a test for the largest region of passable places that one of the samples lies in. */
export function mainlandOf(
  space: Space,
  samples: readonly number[],
  isPassable: (place: number) => boolean,
): (place: number) => boolean {
  const labels = new Uint8Array(space.width * space.height * space.depth);
  let [mainland, largest] = [0, 0];
  samples.slice(0, MOST_REGIONS).forEach((sample, index) => {
    if (labels[sample] || !isPassable(sample)) return;
    let size = 1;
    labels[sample] = index + 1;
    flood(space, [sample], (next) => !labels[next] && isPassable(next) && (labels[next] = index + 1) && size++);
    if (size > largest) [mainland, largest] = [index + 1, size];
  });
  return (place) => labels[place] === mainland;
}
