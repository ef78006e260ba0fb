// A map's small windows are the examples' own, and its large ones are not.

import { commonestOf } from "../model/lessons/sample-facts.js";
import { LARGE_SIDE } from "../model/likeness.js";
import type { Model } from "../model/model.js";
import { knownWindowsOf, windowKeyAt } from "../model/window-keys.js";
import { Flaws } from "./flaws.js";
import type { Goal, Site } from "./goal.js";

/**
 * For each side of the rules' windows, the next that shows: its side, the share that may be new, and what they cost
 * against copying. With none new, a rich example could only be copied.
 */
const SEAMS = [
  { side: 2, free: 0.01, weight: 6 },
  { side: 3, free: 0.02, weight: 3 },
  { side: 5, free: 0.08, weight: 2 },
];
/** Large windows overlap so much that one in so many each way tells enough. */
const STRIDE = 3;
const WEIGHT_OF_COPIES = 2;
/** With no novelty, all of them may be copies. By default a seventh may. */
const freeCopiesAt = (novelty: number): number => 1 / (1 + 12 * novelty);

function windowFlaws(
  site: Site,
  model: Model,
  { side, free, weight }: (typeof SEAMS)[number],
  stride: number,
  isFlaw: (places: readonly number[] | undefined) => boolean,
): Goal {
  const { cells, box } = site.map;
  const known = knownWindowsOf(model, side);
  const grid = { ...box, cells, hex: model.topology.name === "hex" };
  // Plain ground is left out, or a map that is mostly sky could have its few things in any state.
  const plain = model.weights[commonestOf(model.weights)] / model.weights.reduce((sum, each) => sum + each);
  const busy = (Math.min(1, 2 - 2 * plain) * (box.width - side + 1) * (box.height - side + 1)) / stride ** 2;
  return new Flaws(site, {
    reach: { x: 0, y: 0, z: 0, width: side, height: side, depth: 1 },
    isAt(place) {
      if ((place % box.width) % stride || Math.floor(place / box.width) % stride) return false;
      const key = windowKeyAt(grid, place, side);
      return key !== 0 && isFlaw(known.get(key));
    },
    allowed: free * Math.max(1, busy),
    weight: weight / Math.max(1, busy),
  });
}

export const seams = (site: Site, model: Model): Goal =>
  windowFlaws(site, model, SEAMS[model.examples!.lessons!.window - 1], 1, (places) => !places);

export function copies(site: Site, model: Model): Goal {
  const large = { side: LARGE_SIDE.flat, free: freeCopiesAt(model.examples!.novelty), weight: WEIGHT_OF_COPIES };
  return windowFlaws(site, model, large, STRIDE, (places) => !!places?.length);
}
