import type { MapData } from "../../model/map.js";
import { unstack, type LayerGrid } from "../layered/stacks.js";
import type { Node } from "./document.js";
import { latticeOf, slotsOf, tiledDataOf } from "./layout.js";
import { checkLayout, stacksIn } from "./merge.js";

/** It has a plane for each slot of the layout. */
export interface TiledGrid extends LayerGrid {
  readonly layout: Node;
}

export function tiledGrid(map: MapData): TiledGrid {
  const layout = checkLayout(tiledDataOf(map.tiles.find(tiledDataOf)!)!.layout);
  const stacks = stacksIn(layout, map.tiles);
  const { startx, starty } = slotsOf(layout)[0]?.layer ?? {};
  return { layout, ...unstack(map, stacks, latticeOf(layout), startx, starty) };
}
