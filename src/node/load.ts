import { readdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { badInput, show } from "../arguments.js";
import { readDraft, type MapDraft } from "../formats/draft.js";
import type { DraftOptions } from "../formats/format.js";
import type { Job, ReadOptions } from "../formats/options.js";
import { PICTURE_ENDING } from "../formats/pictures/names.js";
import { readJob, readMap, type MapOptions } from "../formats/read.js";
import type { Files } from "../formats/source.js";
import { tileMap, type Model, type RgbaImage, type Tile, type TileMap } from "../index.js";
import { diskFiles, type OnRead } from "./disk.js";

export type Path = string | URL;

/** Tiles remember paths, such as those of Tiled's tile sets, so these must not depend on the working folder. */
export function absolute(path: Path): string {
  if (path instanceof URL && path.protocol === "file:") return fileURLToPath(path);
  return typeof path === "string" && path !== ""
    ? resolve(path)
    : badInput(`a path must be a file's name, not ${show(path)}`);
}

/** The files that a model was read from, by its first tile, which its maps share; and those of a draft. */
const sources = new WeakMap<Tile | MapDraft, Set<string>>();

/** The identities of the files that these tiles, or this draft and its model, came from, which no output may replace. */
export const inputsOf = (origin: readonly Tile[] | MapDraft): Set<string> =>
  new Set(sources.get("complete" in origin ? origin : origin[0]));

/** A folder stands for its kit or its pictures. Anything else, and a folder without any, is left for the reader to judge. */
async function filesAt(path: string): Promise<string[]> {
  const names = (await readdir(path).catch(() => [])).filter((name) => !name.startsWith(".")).sort();
  // Pictures beside a kit are its textures, and other pictures beside PNG files are their sources or previews.
  const ending = [/\.glb$/i, /\.gltf$/i, /\.png$/i, PICTURE_ENDING].find((each) =>
    names.some((name) => each.test(name)),
  );
  return ending ? names.filter((name) => ending.test(name)).map((name) => join(path, name)) : [path];
}

/** Lets `read` make a job from the disk, and notes its inputs and its warnings. */
export async function loadWith(
  read: (files: Files & Required<Pick<Files, "protect">>) => Promise<Job>,
  onRead?: OnRead,
): Promise<Job> {
  const [inputs, warnings] = [new Set<string>(), [] as string[]];
  const job = await read({ ...diskFiles(inputs, onRead), warn: (message) => warnings.push(message) });
  sources.set(job.model.tiles[0], inputs);
  return warnings.length > 0 ? { ...job, warnings } : job;
}

export async function loadWatched(paths: readonly Path[], options?: ReadOptions, onRead?: OnRead): Promise<Job> {
  const names = paths.map(absolute);
  // A folder changes when a file is added to it.
  for (const name of names) onRead?.(name);
  const found = await Promise.all(names.map(filesAt));
  return loadWith((files) => readJob(found.flat(), files, options), onRead);
}

/** A model with the options of `solve` that a job file gives. */
export const loadJob = (paths: Path | readonly Path[], options?: ReadOptions): Promise<Job> =>
  loadWatched([paths].flat(), options);

/** Makes a model from a sample, several samples, a tile set or a job. The extension names the format. */
export const load = async (paths: Path | readonly Path[], options?: ReadOptions): Promise<Model> =>
  (await loadJob(paths, options)).model;

export const loadMap = async (path: Path, options?: MapOptions): Promise<TileMap> =>
  readMap(absolute(path), diskFiles(), options);

export const loadImage = async (path: Path): Promise<RgbaImage> => diskFiles().image(absolute(path));

/** Reads a partly drawn map for the model to complete. */
export async function loadDraft(path: Path, model: Model, options?: DraftOptions): Promise<MapDraft> {
  const inputs = new Set<string>();
  const draft = await readDraft(absolute(path), diskFiles(inputs), model, options);
  const allInputs = new Set([...inputsOf(model.tiles), ...inputs]);
  const loaded: MapDraft = {
    ...draft,
    complete(solved) {
      const completed = draft.complete(solved);
      // A copy, so that only this map is kept from replacing the draft.
      const tiles = completed.tiles.with(0, { ...completed.tiles[0] });
      sources.set(tiles[0], allInputs);
      return tileMap({ ...completed, tiles });
    },
  };
  sources.set(loaded, allInputs);
  return loaded;
}
