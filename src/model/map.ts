import { badInput } from "../arguments.js";
import type { Size } from "../topology/geometry.js";
import type { Topology } from "../topology/topology.js";
import type { Tile } from "./model.js";

export type Cells = Uint8Array | Uint16Array;

/** A map without its method: what can be stored or posted to a worker. */
export interface MapData<Name extends string = string> extends Size {
  /** Indexes into `tiles`: x fastest, then y, then z. */
  readonly cells: Cells;
  readonly tiles: readonly Tile<Name>[];
  readonly topology: Topology["name"];
}

export interface TileMap<Name extends string = string> extends MapData<Name> {
  get(x: number, y: number, z?: number): Tile<Name>;
}

/** The narrowest array that can index so many tiles. */
export const createCells = (tileCount: number, length: number): Cells =>
  tileCount <= 256 ? new Uint8Array(length) : new Uint16Array(length);

const within = (value: number, limit: number): boolean => Number.isInteger(value) && value >= 0 && value < limit;

export function tileMap<Name extends string>(data: MapData<Name>): TileMap<Name> {
  const { width, height, depth, cells, tiles, topology } = data;
  function get(x: number, y: number, z = 0): Tile<Name> {
    if (!within(x, width) || !within(y, height) || !within(z, depth)) {
      badInput(`there is no cell ${x},${y},${z} in a map of ${width}×${height}×${depth}`);
    }
    return tiles[cells[x + width * (y + height * z)]];
  }
  return { width, height, depth, cells, tiles, topology, get };
}
