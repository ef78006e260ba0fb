import type { MapData } from "../model/map.js";
import { writeSavedMap, type SavedMapOptions } from "./json/write-map.js";
import type { Output } from "./source.js";
import { writeTmj, writeTmx, type TiledWriteOptions } from "./tiled/write.js";
import { writeVox } from "./vox/write.js";
import { writeCsv, writeText } from "./text/write.js";

type Writer = (map: MapData, options: SavedMapOptions & TiledWriteOptions) => Output;

/** By extension. PNG is not here, because only Node has its encoder. */
export const WRITERS: ReadonlyMap<string, Writer> = new Map<string, Writer>([
  ["tmx", (map, { name, scale, tilesets }) => writeTmx(map, { name, scale, tilesets })],
  ["tmj", (map, { name, scale, tilesets }) => writeTmj(map, { name, scale, tilesets })],
  ["vox", (map) => writeVox(map)],
  ["csv", (map) => writeCsv(map)],
  ["txt", (map) => writeText(map)],
  ["json", (map, { name, seed }) => writeSavedMap(map, { name, seed })],
]);
