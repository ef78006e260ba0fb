/** Tells what a file is, and reads those that hold maps. */
import type { TileMap } from "../index.js";
import type { Input, MapReadOptions } from "./format.js";
import { PICTURE_ENDING } from "./pictures/names.js";
import { extensionOf, fail, type Files } from "./source.js";
import { findFormat, READ_EXTENSIONS } from "./table.js";

export async function openInput(name: string, files: Files): Promise<Input> {
  const extension = extensionOf(name);
  // A missing file is the better message, so the file is fetched before its extension is judged.
  const file = PICTURE_ENDING.test(name)
    ? { name, bytes: new Uint8Array(), image: await files.image(name) }
    : { name, bytes: await files.read(name) };
  const format = await findFormat("reads", extension, ({ claims }) => claims?.(file) ?? true);
  if (!format) fail(name, `the extension does not name a format that can be read: .${READ_EXTENSIONS.join(", .")}`);
  return Object.assign(file, { format });
}

/** Reads any file that holds maps, other than a picture. */
export async function readMaps(input: Input, files: Files, options: MapReadOptions): Promise<TileMap[]> {
  const { name, format } = input;
  return format.readMaps?.(input, files, options) ?? fail(name, `this is ${format.title}, not a map or a sample`);
}

export async function readOnlyMap(input: Input, files: Files, options: MapReadOptions): Promise<TileMap> {
  const maps = await readMaps(input, files, options);
  if (maps.length === 1) return maps[0];
  const advice = await input.format.adviseOnLevels?.(input, files, maps.length);
  return fail(input.name, advice ?? `one map is needed, but this file has ${maps.length}`);
}
