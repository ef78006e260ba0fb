/** Tells tiles from LDtk without loading the code that reads and writes projects. */
import type { MapData } from "../../model/map.js";
import type { Tile } from "../../model/model.js";

const isFromLdtk = ({ data }: Tile): boolean => Boolean((data as { ldtk?: unknown } | null | undefined)?.ldtk);

/** Whether every tile is a cell of an LDtk level or a hole. */
export const cameFromLdtk = ({ tiles, depth = 1 }: Pick<MapData, "tiles"> & { depth?: number }): boolean =>
  depth === 1 && tiles.some(isFromLdtk) && tiles.every((tile) => tile.name === "" || isFromLdtk(tile));
