import { createCells, tileMap, type TileMap } from "../../model/map.js";
import { MAX_PATTERNS, type Tile } from "../../model/model.js";
import { readColor } from "../../model/pixels.js";
import { within } from "../place.js";
import { checkLimit, type Files } from "../source.js";
import { readCells } from "./read-cells.js";
import { LookReader } from "./read-looks.js";
import { readPart } from "./read-part.js";
import type { JsonDocument } from "./parse.js";
import { mapFile } from "./schema/files.js";
import { failAt, validate } from "./validate.js";

export async function readSavedMap(document: JsonDocument, files: Files): Promise<TileMap> {
  const { map, tiledLayouts } = validate(mapFile, document);
  const { width, height, depth = 1, topology = depth > 1 ? "cube" : "square" } = map;
  checkLimit(document.name, map.tiles.length, "tiles", MAX_PATTERNS);
  const cells = readCells(document, ["map"], map, { what: "tile", count: map.tiles.length }, createCells);
  const looks = new LookReader(document, files, tiledLayouts);
  const tiles: Tile[] = [];
  for (const [index, { name, rotation = 0, flipped = false, part, ...stored }] of map.tiles.entries()) {
    const path = ["map", "tiles", index];
    if (rotation < 0 || rotation >= 360 || rotation % 30 !== 0) {
      failAt(
        document,
        [...path, "rotation"],
        `must be a multiple of 90, or of 60 for hexagons, below 360, not ${rotation}`,
      );
    }
    const color = stored.color === undefined ? undefined : within(document.name, () => readColor(stored.color, name));
    tiles.push({
      name,
      rotation,
      flipped,
      ...readPart(document, part, path),
      ...(await looks.read({ ...stored, color }, path)),
    });
  }
  return tileMap({ width, height, depth, cells, tiles, topology });
}
