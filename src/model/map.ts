import { badInput, checkInteger, show } from "../arguments.js";
import type { Size } from "../topology/geometry.js";
import type { Topology } from "../topology/topology.js";
import type { Tile } from "./model.js";

export const MAX_MAP_CELLS = 2 ** 30;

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
  checkShape(data, "the map");
  const { width, height, depth, cells, tiles, topology } = data;
  function get(x: number, y: number, z = 0): Tile<Name> {
    if (!within(x, width) || !within(y, height) || !within(z, depth)) {
      badInput(`there is no cell ${x},${y},${z} in a map of ${width}×${height}×${depth}`);
    }
    return tiles[cells[x + width * (y + height * z)]];
  }
  return { width, height, depth, cells, tiles, topology, get };
}

function checkShape(map: MapData, name: string): void {
  if (!ArrayBuffer.isView(map?.cells) || !Array.isArray(map.tiles)) {
    badInput(`${name} must have cells and tiles, as the map of a solved result does, but is ${show(map)} without them`);
  }
  const [width, height, depth] = (["width", "height", "depth"] as const).map((axis) =>
    checkInteger(map[axis], `the ${axis} of ${name}`, 1),
  );
  const { length } = map.cells;
  if (length !== width * height * depth) badInput(`${name} is ${width}×${height}×${depth}, but has ${length} cells`);
}

/** How many words of four cells are sound. A byte that is too large has its top bit set, or gets it from the addition. */
function soundWords(words: Int32Array, room: number): number {
  let at = 0;
  for (const end = words.length; at < end && !(((words[at] + room) | words[at]) & 0x80808080);) at++;
  return at;
}

/** The first cell that holds no tile's index, or -1. */
export function firstStray(cells: Cells, tileCount: number): number {
  let at = 0;
  if (cells instanceof Uint8Array && cells.byteOffset % 4 === 0 && tileCount <= 128) {
    const words = new Int32Array(cells.buffer, cells.byteOffset, cells.length >>> 2);
    at = 4 * soundWords(words, 0x01010101 * (128 - tileCount));
  }
  for (const end = cells.length; at < end; at++) if (cells[at] >>> 0 >= tileCount) return at;
  return -1;
}

/** Refuses a map whose parts do not fit together. */
export function checkMap(map: MapData, name: string): void {
  checkShape(map, name);
  const { cells, tiles } = map;
  const nameless = tiles.findIndex((tile) => typeof tile?.name !== "string");
  if (nameless >= 0) badInput(`tile ${nameless} of ${name} must be an object with a name`);
  const at = firstStray(cells, tiles.length);
  if (at >= 0) badInput(`cell ${at} of ${name} holds tile ${cells[at]}, but there are only ${tiles.length} tiles`);
}

/** One layer of a map, sharing its cells. */
export function layerOf(map: MapData, layer: number): MapData {
  const size = map.width * map.height;
  const start = size * checkInteger(layer, "layer", 0, map.depth - 1);
  return { ...map, depth: 1, cells: map.cells.subarray(start, start + size) };
}
