import type { MapData } from "../../model/map.js";
import type { Model, Tile } from "../../model/model.js";
import type { WorldOptions } from "../options.js";
import type { Setup } from "./worker.js";

/** Pictures are large and a tile's data may be anything, and a worker needs neither. */
const bare = (tiles: readonly Tile[]): Tile[] =>
  tiles.map(({ name, rotation, flipped }) => ({ name, rotation, flipped }));

const bareMap = ({ width, height, depth, cells, tiles, topology }: MapData): MapData => ({
  width,
  height,
  depth,
  cells,
  tiles: bare(tiles),
  topology,
});

/** A copy that can be posted, and that later changes to the caller's objects do not reach. */
export function setupFor(model: Model, options: WorldOptions): Setup {
  const { background } = options;
  const isMap = typeof background === "object" && "cells" in background;
  return {
    model: { ...model, tiles: bare(model.tiles) },
    options: structuredClone({ ...options, background: isMap ? bareMap(background) : background }),
  };
}
