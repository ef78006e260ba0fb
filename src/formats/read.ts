import { badInput, checkKeys } from "../arguments.js";
import type { TileMap } from "../index.js";
import { Cutter } from "./sheet/cutter.js";
import { DESCRIPTIONS, openInput, readGrid } from "./input.js";
import type { Job } from "./job.js";
import { modelOf, OF_SAMPLE, READ_KEYS, refuseOthers, type ReadOptions } from "./model.js";
import { cutMap } from "./sheet/cut-sheet.js";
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
  const [first] = inputs;
  if (first.kind !== "job" || inputs.length > 1) return { model: await modelOf(inputs, files, options), options: {} };
  return (await import("./json/job.js")).readJobFile(first.document, files, options);
}

export type MapOptions = Pick<
  ReadOptions,
  "tileSize" | "margin" | "spacing" | "separator" | "levels" | "layers" | "empty" | "images"
>;

/** Reads a picture, a grid, a Tiled map, a .vox scene or a saved map as it is, without learning from it. */
export async function readMap(path: string, files: Files, options: MapOptions = {}): Promise<TileMap> {
  checkKeys(options, "the options", Object.values(OF_SAMPLE).flat());
  const input = await openInput(path, files);
  refuseOthers(path, options, OF_SAMPLE[input.kind] ?? [], DESCRIPTIONS[input.kind]);
  if (input.kind === "picture") return cutMap(path, input.image, options, new Cutter(options.tileSize ?? 1));
  return readGrid(input, files, options);
}
