import { zipSync } from "fflate";
import type { Files } from "../../formats/index.js";
import { Cutter } from "../../formats/sheet/cutter.js";
import { extensionOf } from "../../formats/source.js";
import { findFormat, formatOfTiles } from "../../formats/table.js";
import type { ImageOptions, MapData, Seed, Tile } from "../../index.js";
import { remember } from "../../remember.js";
import { encodePng, paint, painterOf } from "./pictures.js";

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

/** Another editor cannot follow the rules by which the map's own draws it, so it gets tiles that are cut from that picture. */
async function asDrawn(map: MapData, files: Files): Promise<MapData> {
  const painter = await painterOf(map, {}, files);
  if (painter.matrix?.[1]) throw new Error("Only the editor that this map came from can show it from this angle.");
  const size = { width: painter.width / map.width, height: painter.height / map.height };
  if (map.topology === "hex" || map.depth > 1 || !Object.values(size).every(Number.isInteger)) return map;
  const looks = new Cutter(size).cut("the map", paint(painter));
  const [tiles, numbers]: [Tile[], Map<string, number>] = [[], new Map()];
  const cells = Uint16Array.from(map.cells, (tile, at) =>
    remember(
      numbers,
      `${tile} ${looks.cells[at]}`,
      () => tiles.push({ ...looks.tiles[looks.cells[at]], name: map.tiles[tile].name }) - 1,
    ),
  );
  return { width: map.width, height: map.height, depth: 1, topology: map.topology, cells, tiles };
}

/** `path` is where the file is meant to lie among the given ones. One that needs others beside it comes in a zip file. */
export async function download(
  path: string,
  map: MapData,
  seed: Seed,
  look: ImageOptions,
  files: Files,
): Promise<File> {
  const [name, extension] = [path.split("/").at(-1)!, extensionOf(path)];
  const [format, own] = [(await findFormat("writes", extension))!, await formatOfTiles(map.tiles)];
  if (!format.write) return new File([await encodePng(paint(await painterOf(map, look, files)))], name);
  const isOtherEditor = format !== own && format.art === "referred" && own?.art === "referred";
  const written = isOtherEditor ? await asDrawn(map, files) : map;
  const { writeMap } = await import("../../formats/write.js");
  const { chunks, sideFiles = [], parts = [] } = (await writeMap(extension, written, files, { name: path, seed }))!;
  const file = new File([...chunks] as BlobPart[], name);
  if (sideFiles.length + parts.length === 0) return file;
  const entries = { [name]: await bytesOf(file) };
  for (const { name, image } of sideFiles) entries[name] = await bytesOf(await encodePng(image));
  for (const { name, chunks } of parts) entries[name] = await bytesOf(new Blob([...chunks] as BlobPart[]));
  return new File([zipSync(entries) as BlobPart], "map.zip");
}
