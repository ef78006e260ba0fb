import { tileMap, type TileMap } from "../model/map.js";
import type { Model } from "../model/model.js";
import type { Box } from "../topology/geometry.js";
import type { Tiles } from "./grid.js";

export interface Region<Name extends string = string> extends TileMap<Name> {
  /** Where a block could not be solved again, in the world's coordinates. The cells are valid, but may be duller. */
  readonly kept: readonly Box[];
}

export function regionOf<Name extends string>(model: Model<Name>, { box, cells }: Tiles, kept: Box[]): Region<Name> {
  const { width, height, depth } = box;
  const map = tileMap({ width, height, depth, cells, tiles: model.tiles, topology: model.topology.name });
  // The order in which the parts were made must not show.
  return { ...map, kept: kept.sort((a, b) => a.y - b.y || a.x - b.x) };
}
