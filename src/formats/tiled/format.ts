import type { Format } from "../format.js";
import { parseJson } from "../json/parse.js";
import { kindOf } from "../json/version.js";
import { extensionOf, fail, type SourceFile } from "../source.js";
import { readTiledDraft } from "./draft.js";
import { withWholeTilesets } from "./embed.js";
import { joinTiledSamples } from "./extras.js";
import { needsTiledPainter, tiledPainter } from "./painter.js";
import { readTiledMap } from "./read-map.js";
import { tiledKindOfXml } from "./sniff.js";
import { readWangSet } from "./wang.js";
import { writeTmj, writeTmx } from "./write.js";

function isTileset(file: SourceFile): boolean {
  const extension = extensionOf(file.name);
  if (extension.startsWith("json")) return kindOf(parseJson(file)) === "tiled-tileset";
  return extension === "xml" ? tiledKindOfXml(file) === "tileset" : extension.startsWith("ts");
}

const asMap = (file: SourceFile): SourceFile =>
  isTileset(file) ? fail(file.name, "this is a Tiled tile set, not a map or a sample") : file;

export const format: Format = {
  title: "a Tiled map",
  mapKeys: ["layers", "objects", "empty", "images"],
  readMaps: async (file, files, { layers, objects, empty, images }) => [
    await readTiledMap(asMap(file), files, { layers, objects, empty, images }),
  ],
  joinSamples: joinTiledSamples,
  tileSet: {
    title: "a Wang set",
    keys: ["wangSet", "images"],
    isIn: (inputs, { model, wangSet }) =>
      inputs.length === 1 && (isTileset(inputs[0]) || model === "tiled" || wangSet !== undefined),
    read: ([file], files, { wangSet, images }) => readWangSet(file, files, { set: wangSet, images }),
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
  art: "referred",
  paint: (map, files, { view = "top", scale }) =>
    view === "top" && needsTiledPainter(map) ? tiledPainter(map, files, { scale }) : undefined,
};
