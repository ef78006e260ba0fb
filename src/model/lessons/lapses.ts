// The lessons that a map does not follow.

import { Components } from "../../topology/components.js";
import type { Space } from "../../topology/space.js";
import type { MapData } from "../map.js";
import type { Model } from "../model.js";
import { showNames } from "../tags.js";
import { FRAME_SIDES } from "./data.js";
import { showFloor } from "./describe.js";
import { axisOf, eachAlong } from "./frame.js";
import { oneOffsFor } from "./lessons.js";
import { commonestOf, sumOver } from "./sample-facts.js";

/** A floor is split if more than this share of it is cut off. */
const MOST_CUT_OFF = 0.02;
/** A larger map takes too long to search. */
const MOST_SEARCHED = 1 << 18;

/** For a map of the model's own tiles. */
export function lapsesOf(model: Model, map: MapData, space: Space): string[] {
  const { frame, floors } = model.examples!.lessons!;
  const lapses: string[] = [];
  for (const side of FRAME_SIDES) {
    const rim = frame[side];
    if (!rim?.closed || space.wrap[axisOf(side)]) continue;
    let foreign = 0;
    eachAlong(map, side, (tile) => (foreign += +!rim.tiles.includes(tile)));
    if (foreign > 0) lapses.push(`its ${side} side is open`);
  }
  if (map.cells.length > MOST_SEARCHED) return lapses;
  const counts = new Uint32Array(map.tiles.length);
  for (const tile of map.cells) counts[tile]++;
  for (const { name, tiles } of oneOffsFor(model, map))
    if (sumOver(tiles, counts) !== 1) lapses.push(`it has ${sumOver(tiles, counts)} of ${showNames(name)}`);
  for (const floor of floors.filter(({ grounded }) => !grounded)) {
    const { sizes } = new Components(space, map.cells, floor).label();
    if (sizes[commonestOf(sizes)] < (1 - MOST_CUT_OFF) * sizes.reduce((sum, size) => sum + size))
      lapses.push(`${showFloor(model, floor)} is in ${sizes.length - 1} pieces`);
  }
  return lapses;
}
