import { createCells, tileMap, type Cells, type TileMap } from "../../model/map.js";
import { MAX_PATTERNS, type Tile } from "../../model/model.js";
import { readColor } from "../../model/pixels.js";
import { within } from "../place.js";
import { checkLimit, LIMITS, type Files } from "../source.js";
import { LookReader } from "./read-looks.js";
import type { JsonDocument } from "./parse.js";
import { mapFile, type MapFile } from "./schema.js";
import { failAt, validate } from "./validate.js";

function readCells(document: JsonDocument, { width, height, depth = 1, tiles, cells: rows }: MapFile["map"]): Cells {
  checkLimit(document.name, width * height * depth, "cells", LIMITS.fileBytes / 2);
  if (rows.length !== height * depth)
    failAt(document, ["map", "cells"], `must have ${height * depth} rows, not ${rows.length}`);
  const short = rows.findIndex((row) => !Array.isArray(row) || row.length !== width);
  if (short >= 0) failAt(document, ["map", "cells", short], `must be an array of ${width} numbers`);
  const cells = createCells(tiles.length, width * rows.length);
  (rows as number[][]).forEach((row, y) => {
    for (let x = 0; x < width; x++) {
      const tile = row[x];
      if (!Number.isInteger(tile) || tile < 0 || tile >= tiles.length) {
        failAt(document, ["map", "cells", y, x], `must be the index of a tile, from 0 to ${tiles.length - 1}`);
      }
      cells[x + y * width] = tile;
    }
  });
  return cells;
}

export async function readSavedMap(document: JsonDocument, files: Files): Promise<TileMap> {
  const { map, tiledLayouts } = validate(mapFile, document);
  const { width, height, depth = 1, topology = depth > 1 ? "cube" : "square" } = map;
  checkLimit(document.name, map.tiles.length, "tiles", MAX_PATTERNS);
  const cells = readCells(document, map);
  const looks = new LookReader(document, files, tiledLayouts);
  const tiles: Tile[] = [];
  for (const [index, { name, rotation = 0, flipped = false, ...stored }] of map.tiles.entries()) {
    const path = ["map", "tiles", index];
    if (rotation < 0 || rotation >= 360 || rotation % 30 !== 0) {
      failAt(
        document,
        [...path, "rotation"],
        `must be a multiple of 90, or of 60 for hexagons, below 360, not ${rotation}`,
      );
    }
    const color = stored.color === undefined ? undefined : within(document.name, () => readColor(stored.color, name));
    tiles.push({ name, rotation, flipped, ...(await looks.read({ ...stored, color }, path)) });
  }
  return tileMap({ width, height, depth, cells, tiles, topology });
}
