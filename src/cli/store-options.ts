/** What the commands need to know of stores before any of their code is loaded. */
import type { Command } from "commander";
import { count } from "./values.js";

export interface StoreFlags {
  readonly output?: string[];
  readonly workers?: number;
  readonly redis?: string;
  readonly chunkSize?: number;
}

export const isStore = (path: string): boolean => /\.zarr[\\/]*$/i.test(path);

export const wantsStore = ({ output = [], redis, chunkSize }: StoreFlags): boolean =>
  output.some(isStore) || (redis ?? chunkSize) !== undefined;

export const addStoreOptions = (command: Command): Command =>
  command
    .optionsGroup("Large maps:")
    .option("--workers <count>", "threads on this machine (default: one a core, up to 8; none with --redis)", count)
    .optionsGroup("Maps larger than memory, with -o NAME.zarr:")
    .option("--redis <url>", 'hand the work to machines that run "tilewave worker"')
    .option("--chunk-size <cells>", "the side of a chunk, a power of two (default: 1024 for a flat map)", count);
