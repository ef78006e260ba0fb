import { zipSync } from "fflate";
import type { Output } from "../../formats/index.js";
import { painter, type ImageOptions, type Seed, type TileMap } from "../../index.js";
import { checkPixels, encodePng } from "./pictures.js";

export type Format = "png" | "tiled" | "json";

const fileOf = (name: string, { chunks }: Output): File => new File([...chunks] as BlobPart[], name);
const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

/** A Tiled map that needs a picture beside it comes as a zip file of both. */
export async function download(format: Format, map: TileMap, seed: Seed, look: ImageOptions): Promise<File> {
  if (format === "png") {
    const { width, height, rows } = painter(map, look);
    checkPixels("at this scale the picture", width, height);
    return new File([await encodePng(rows(0, height))], "map.png");
  }
  const { writeSavedMap, writeTmx } = await import("../../formats/index.js");
  if (format === "json") return fileOf("map.json", writeSavedMap(map, { name: "map.json", seed }));
  const output = writeTmx(map, { name: "map.tmx" });
  const tmx = fileOf("map.tmx", output);
  if (!output.sideFiles?.length) return tmx;
  const entries = { [tmx.name]: await bytesOf(tmx) };
  for (const { name, image } of output.sideFiles) entries[name] = await bytesOf(await encodePng(image));
  return new File([zipSync(entries) as BlobPart], "map.zip");
}
