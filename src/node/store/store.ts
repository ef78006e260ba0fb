import { badInput, checkInteger, checkKeys } from "../../arguments.js";
import { fail } from "../../formats/source.js";
import { tileMap, type Area, type MapData, type Seed, type Tile, type TileMap } from "../../index.js";
import { absolute, type Path } from "../load.js";
import { checkStore, type CheckOptions, type StoreCheck } from "./check.js";
import { Folder } from "./folder.js";
import { gather, readWindow } from "./read.js";
import { checkWatchOptions, type WatchOptions } from "./options.js";

export interface WindowOptions extends WatchOptions {
  /** Takes one row and one column in so many, for an overview. */
  readonly shrink?: number;
}

/** A map on disk. */
export interface Store {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly tiles: readonly Tile[];
  readonly topology: MapData["topology"];
  readonly seed: Seed;
  /** The `GENERATOR_VERSION` that made it. */
  readonly generator: number;
  /** A map of an area, or of the whole store. It rejects if a chunk that it needs is missing or damaged. */
  read(area?: Area, options?: WindowOptions): Promise<TileMap>;
  /** Reads every chunk, and checks the cells against the rules and constraints that the store was made with. */
  check(options?: CheckOptions): Promise<StoreCheck>;
}

/** Opens a store for reading, whether or not it is finished. */
export async function openStore(path: Path): Promise<Store> {
  const folder = (await Folder.find(absolute(path))) ?? fail(absolute(path), "cannot read: there is no store here");
  const { chunks } = folder;
  const { width, height, depth, seed, generator } = folder.blueprint;
  const { tiles, topology } = await folder.readLegend();

  async function read(area: Area = chunks.box, options: WindowOptions = {}): Promise<TileMap> {
    checkKeys(options, "options", ["shrink", "signal", "onProgress"]);
    checkWatchOptions(options);
    const { signal, onProgress } = options;
    const step = checkInteger(options.shrink ?? 1, "shrink", 1);
    const window = readWindow(area, chunks.box);
    if (topology === "hex" && window.y % 2)
      badInput(`a window of a hex map must start on an even row, since odd rows are shifted; y is ${window.y}`);
    const readChunk: Folder["read"] = (chunk) => (signal?.throwIfAborted(), folder.read(chunk));
    const { box, cells } = await gather(chunks, readChunk, window, { tileCount: tiles.length, step, onProgress });
    return tileMap({ ...box, cells, tiles, topology });
  }

  async function check(options: CheckOptions = {}): Promise<StoreCheck> {
    checkKeys(options, "options", ["workers", "signal", "onProgress"]);
    checkWatchOptions(options);
    return checkStore(folder, options);
  }
  return { width, height, depth, tiles, topology, seed, generator, read, check };
}
