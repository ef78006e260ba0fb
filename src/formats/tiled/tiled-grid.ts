import type { MapData } from "../../model/map.js";
import type { Point } from "../layered/lattice.js";
import { unstack, type LayerGrid, type Stack } from "../layered/stacks.js";
import type { Node } from "./document.js";
import { latticeOf, slotsOf, tiledDataOf } from "./layout.js";
import { checkLayout, stacksIn } from "./merge.js";

/** It has a plane for each slot of the layout. */
export interface TiledGrid extends LayerGrid {
  readonly layout: Node;
}

/** What each tile has on the slots of a layout, and the cell at which a map starts. */
export function tiledStacks(tiles: MapData["tiles"]): { layout: Node; stacks: Stack[]; origin: Point } {
  const layout = checkLayout(tiledDataOf(tiles.find(tiledDataOf)!)!.layout);
  const { startx = 0, starty = 0 } = slotsOf(layout)[0]?.layer ?? {};
  return { layout, stacks: stacksIn(layout, tiles), origin: [startx, starty] };
}

export function tiledGrid(map: MapData): TiledGrid {
  const { layout, stacks, origin } = tiledStacks(map.tiles);
  return { layout, ...unstack(map, stacks, latticeOf(layout), ...origin) };
}
