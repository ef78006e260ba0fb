import type { Cells, MapData } from "../../model/map.js";
import type { Node } from "./document.js";
import { isTransposed, padding, slotsOf, tiledDataOf, transpose, type Stack } from "./layout.js";
import { checkLayout, stacksIn } from "./merge.js";

/** A map as Tiled sees it: what the writers and the renderer start from. */
export interface TiledGrid {
  readonly layout: Node;
  readonly width: number;
  readonly height: number;
  /** Indexes into `stacks`, for each slot of the layout. */
  readonly planes: readonly Cells[];
  readonly stacks: readonly Stack[];
  /** 1 if the first row or column of a staggered map is a shifted one. */
  readonly parity: number;
}

/** Whether every tile is a stack of Tiled tiles or a hole. */
export const cameFromTiled = ({ tiles, depth }: MapData): boolean =>
  depth === 1 && tiles.some(tiledDataOf) && tiles.every((tile) => tile.name === "" || tiledDataOf(tile));

export function tiledGrid(map: MapData): TiledGrid {
  const layout = checkLayout(tiledDataOf(map.tiles.find(tiledDataOf)!)!.layout);
  const stacks = stacksIn(layout, map.tiles);
  const slots = slotsOf(layout);
  const pad = padding(layout, slots[0]?.layer.startx, slots[0]?.layer.starty);
  let [width, height] = [map.width, map.height - pad];
  let cells: Cells = map.cells.subarray(pad * width);
  if (isTransposed(layout)) [cells, width, height] = [transpose(cells, width), height, width];
  return { layout, width, height, planes: slots.map(() => cells), stacks, parity: pad };
}
