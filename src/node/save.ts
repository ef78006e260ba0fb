import { dirname, join } from "node:path";
import { badInput, checkKeys, show } from "../arguments.js";
import type { WriteOptions } from "../formats/format.js";
import { editorPart } from "../formats/editor-data.js";
import { writeRules } from "../formats/json/write-rules.js";
import { encodePngWith } from "../formats/png/encode.js";
import { imageRaster, mapRaster } from "../formats/raster.js";
import { extensionOf, fail, type Output } from "../formats/source.js";
import { WRITTEN_EXTENSIONS } from "../formats/table.js";
import { protectPaths } from "../formats/tiled/paths.js";
import { writeMap } from "../formats/write.js";
import type { MapData, Model, RgbaImage } from "../index.js";
import { checkMap } from "../model/map.js";
import { checkImage } from "../model/pixels.js";
import { diskFiles } from "./disk.js";
import { absolute, inputsOf, type Path } from "./load.js";
import { writeWhole, type PlannedFile } from "./write-whole.js";
import { deflate } from "./zlib.js";

export type SaveOptions = Omit<WriteOptions, "name" | "readReplaced">;

/** Refuses a path whose extension is not one of these. */
export function checkFormat(path: string, formats: readonly string[]): string {
  const extension = extensionOf(path);
  return formats.includes(extension) ? extension : fail(path, `the name must end in .${formats.join(", .")}`);
}

export const planImage = (path: string, image: RgbaImage): PlannedFile => ({
  path,
  chunks: encodePngWith(deflate, imageRaster(image)),
});

/** The file itself comes last, so that it never refers to a file that is not there yet. */
export const planOutput = (path: string, { chunks, sideFiles = [], parts = [] }: Output): PlannedFile[] => [
  ...sideFiles.map(({ name, image }) => ({ ...planImage(join(dirname(path), name), image), owner: path })),
  ...parts.map(({ name, chunks }) => ({ path: join(dirname(path), name), chunks, owner: path })),
  { path, chunks },
];

/** The files that hold a map, in the format of the extension. `path` is absolute. */
export async function planMap(
  path: string,
  map: MapData,
  { seed, tilesets, ...look }: SaveOptions,
  inputs?: Set<string>,
  report?: (done: number) => void,
): Promise<PlannedFile[]> {
  const extension = checkFormat(path, WRITTEN_EXTENSIONS);
  const files = diskFiles(inputs);
  // Tiles from an editor lead to their art, also where no model was loaded: in a store, or in a map read as it is.
  protectPaths([...new Set(map.tiles.map((tile) => editorPart(tile.data)?.layout))], files);
  // Not through `files`, which would make it an input.
  const readReplaced = (): Promise<Uint8Array | undefined> =>
    diskFiles()
      .read(path)
      .catch(() => undefined);
  const output = await writeMap(extension, map, files, { ...look, name: path, seed, tilesets, readReplaced });
  return output
    ? planOutput(path, output)
    : [{ path, chunks: encodePngWith(deflate, await mapRaster(map, files, look), report) }];
}

/**
 * Writes a map in the format that the extension names, a picture as PNG, or a model's rules as JSON.
 * The file is written whole or not at all, and never over one that the model was loaded from.
 */
export async function save(path: Path, content: MapData | RgbaImage | Model, options: SaveOptions = {}): Promise<void> {
  const name = absolute(path);
  if (typeof content !== "object" || content === null || "status" in content) {
    badInput(`save takes a map (the map of a solved result), a picture or a model, not ${show(content)}`);
  }
  if ("cells" in content) {
    checkKeys(options, "the options of save", ["scale", "colors", "layer", "view", "seed", "tilesets"]);
    checkMap(content, "the map");
    const inputs = inputsOf(content.tiles);
    return writeWhole(await planMap(name, content, options, inputs), inputs);
  }
  if (Object.values(options).some((value) => value !== undefined)) badInput("the options of save apply only to maps");
  if ("rules" in content && "patterns" in content) {
    checkFormat(name, ["json"]);
    return writeWhole(planOutput(name, writeRules(content, { name })), inputsOf(content.tiles));
  }
  const image = checkImage(content, "the picture");
  checkFormat(name, ["png"]);
  return writeWhole([planImage(name, image)]);
}
