import { badInput, checkKeys } from "../arguments.js";
import type { TileMap } from "../index.js";
import { kitOptions } from "./gltf/layout.js";
import { openInput, readOnlyMap } from "./input.js";
import { modelOf } from "./model.js";
import { MAP_KEYS, READ_KEYS, refuseOthers, type Job, type ReadOptions } from "./options.js";
import { cutMap } from "./sheet/cut-sheet.js";
import { Cutter } from "./sheet/cutter.js";
import type { Files } from "./source.js";

/** Reads a sample, several samples, a tile set or a job, in the format that the extension names. */
export async function readJob(
  paths: string | readonly string[],
  files: Files,
  options: ReadOptions = {},
): Promise<Job> {
  checkKeys(options, "the options", READ_KEYS);
  const inputs = [];
  for (const path of [paths].flat()) inputs.push(await openInput(path, files));
  if (inputs.length === 0) badInput("there must be at least one file to read");
  const job = inputs.length === 1 && inputs[0].format.jobIn?.(inputs[0]);
  const read = job
    ? await (await import("./json/job.js")).readJobFile(job, files, options)
    : { model: await modelOf(inputs, files, options), options: {} };
  return { ...read, options: { ...kitOptions(read.model), ...read.options } };
}

export type MapOptions = Pick<ReadOptions, (typeof MAP_KEYS)[number]>;

/** Reads a picture, a grid, a Tiled map, a .vox scene or a saved map as it is, without learning from it. */
export async function readMap(path: string, files: Files, options: MapOptions = {}): Promise<TileMap> {
  checkKeys(options, "the options", MAP_KEYS);
  const input = await openInput(path, files);
  refuseOthers(path, options, input.format.mapKeys ?? [], input.format.title);
  if (input.image) return cutMap(path, input.image, options, new Cutter(options.tileSize ?? 1));
  return readOnlyMap(input, files, options);
}
