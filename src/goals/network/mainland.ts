import { flood } from "../../topology/flood.js";
import { volume } from "../../topology/geometry.js";
import type { Space } from "../../topology/space.js";

/** Each region is labelled with a byte. */
const MOST_REGIONS = 255;

/** Gives a test for the largest region of passable places that one of the samples lies in. */
export function mainlandOf(
  space: Space,
  samples: readonly number[],
  isPassable: (place: number) => boolean,
): (place: number) => boolean {
  const labels = new Uint8Array(volume(space));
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
