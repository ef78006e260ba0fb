import { zipSync } from "fflate";
import type { Files } from "../../formats/index.js";
import type { ImageOptions, MapData, Seed } from "../../index.js";
import { encodePng, paint, painterOf } from "./pictures.js";

export type Format = "png" | "tmx" | "ldtk" | "vox" | "json";

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

/** A map that needs other files beside it comes as a zip file of all. */
export async function download(
  format: Format,
  map: MapData,
  seed: Seed,
  look: ImageOptions,
  files: Files,
): Promise<File> {
  const name = `map.${format}`;
  if (format === "png") return new File([await encodePng(paint(await painterOf(map, look, files)))], name);
  const { writeMap } = await import("../../formats/write.js");
  const { chunks, sideFiles = [], parts = [] } = (await writeMap(format, map, files, { name, seed }))!;
  const file = new File([...chunks] as BlobPart[], name);
  if (sideFiles.length + parts.length === 0) return file;
  const entries = { [name]: await bytesOf(file) };
  for (const { name, image } of sideFiles) entries[name] = await bytesOf(await encodePng(image));
  for (const { name, chunks } of parts) entries[name] = await bytesOf(new Blob([...chunks] as BlobPart[]));
  return new File([zipSync(entries) as BlobPart], "map.zip");
}
