import type { Model, TileMap } from "../../index.js";
import type { Format, Input } from "../format.js";
import { JSON_PARTS, parseJson } from "../json/parse.js";
import { kindOf } from "../json/version.js";
import { combine } from "../layered/combine.js";
import type { ReadOptions } from "../options.js";
import { checkOutputLimit, extensionOf, fail, LIMITS, type Files, type SourceFile } from "../source.js";
import { XML_ELEMENTS } from "../xml.js";
import { readTiledDraft } from "./draft.js";
import { withWholeTilesets } from "./embed.js";
import { joinTiledSamples } from "./extras.js";
import { latticeOf, tiledDataOf } from "./layout.js";
import { needsTiledPainter, tiledPainter } from "./painter.js";
import { readTiledMap } from "./read-map.js";
import { tiledKindOfXml } from "./sniff.js";
import { readWangSet } from "./wang.js";
import { layerCountOf, writeTmj, writeTmx } from "./write.js";

function isTileset(file: SourceFile): boolean {
  const extension = extensionOf(file.name);
  if (extension.startsWith("json")) return kindOf(parseJson(file)) === "tiled-tileset";
  return extension === "xml" ? tiledKindOfXml(file) === "tileset" : extension.startsWith("ts");
}

const asMap = (file: SourceFile): SourceFile =>
  isTileset(file) ? fail(file.name, "this is a Tiled tile set, not a map or a sample") : file;

/** The set is that of the tile set among the files, or else of the first map. The others are samples. */
async function readWangInputs(inputs: readonly Input[], files: Files, options: ReadOptions): Promise<Model> {
  const { wangSet, layers, objects, empty, images } = options;
  const holder = inputs.find(isTileset) ?? inputs[0];
  const wang = await readWangSet(holder, files, { set: wangSet, images });
  const others = inputs.filter((input) => input !== holder);
  const maps: TileMap[] = [];
  for (const file of others) {
    if (isTileset(file)) fail(file.name, "this is a second tile set; give one Wang set, and maps that use it");
    maps.push(await readTiledMap(file, files, { layers, objects, empty, images }));
  }
  const samples = joinTiledSamples(maps).map((map, at) => ({ name: others[at].name, map }));
  if (samples.length === 0) return wang;
  const colors = wang.tiles.map((tile) => tiledDataOf(tile)!.wang!);
  return combine(wang, latticeOf(tiledDataOf(wang.tiles[0])!.layout), colors, samples);
}

export const format: Format = {
  title: "a Tiled map",
  claims: (file) => extensionOf(file.name) !== "json" || kindOf(parseJson(file)) !== "ldtk",
  mapKeys: ["layers", "objects", "empty", "images"],
  readMaps: async (file, files, { layers, objects, empty, images }) => [
    await readTiledMap(asMap(file), files, { layers, objects, empty, images }),
  ],
  joinSamples: joinTiledSamples,
  tileSet: {
    title: "a Wang set",
    keys: ["wangSet", "images"],
    takesSamples: true,
    isIn: (inputs, { model, wangSet }) => inputs.some(isTileset) || model === "tiled" || wangSet !== undefined,
    read: readWangInputs,
  },
  draft: {
    keys: ["layers"],
    read: (file, files, model, { layers }) => readTiledDraft(asMap(file), files, model, { layers }),
  },
  async write(extension, map, files, { name, scale, tilesets }) {
    const [write, usual] = extension === "tmx" ? [writeTmx, "refer"] : [writeTmj, "embed"];
    return write((tilesets ?? usual) === "embed" ? await withWholeTilesets(map, files) : map, {
      name,
      scale,
      tilesets,
    });
  },
  checkSize(extension, map) {
    if (extension !== "png")
      checkOutputLimit(map.width * map.height * layerCountOf(map), "cells in all layers", LIMITS.cells);
  },
  tallyOf: (extension) => (extension === "tmx" ? XML_ELEMENTS : JSON_PARTS),
  art: "referred",
  paint: (map, files, { view = "top", scale }) =>
    view === "top" && needsTiledPainter(map) ? tiledPainter(map, files, { scale }) : undefined,
};
