import { ShareMeter, type ShareReached } from "../constraints/share-meter.js";
import { tileMap, type TileMap } from "../model/map.js";
import type { Box } from "../topology/geometry.js";
import type { Tiles } from "./grid.js";
import type { Terms } from "./terms.js";

export interface Region<Name extends string = string> extends TileMap<Name> {
  /** Where a block could not be solved again, in the world's coordinates. The cells are valid, but may be duller. */
  readonly kept: readonly Box[];
  /** What the world's shares come to here, if it has any. Only a region of many patches can come near them. */
  readonly shares?: readonly ShareReached[];
}

export function regionOf({ model, shares }: Terms, { box, cells }: Tiles, kept: Box[]): Region {
  const { width, height, depth } = box;
  const map = tileMap({ width, height, depth, cells, tiles: model.tiles, topology: model.topology.name });
  // The order in which the parts were made must not show.
  kept.sort((a, b) => a.y - b.y || a.x - b.x);
  return { ...map, kept, ...new ShareMeter(shares).add(cells, box).report() };
}
