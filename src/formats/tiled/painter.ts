/** Draws a map as Tiled does, for the maps whose cells are not plain rectangles that hold their art. */
import { badInput } from "../../arguments.js";
import type { MapData } from "../../model/map.js";
import type { Painter } from "../../model/render/image.js";
import { cameFrom } from "../editor-data.js";
import { levelPainter } from "../layered/painter.js";
import type { Stacked } from "../layered/tiles.js";
import type { Files } from "../source.js";
import { readScale, type PainterOptions } from "../sprites.js";
import { tiledDataOf } from "./layout.js";
import { loadTilesets } from "./open.js";
import { tiledGrid, tiledStacks } from "./tiled-grid.js";
import { legendOf } from "./tiles.js";

/** Whether the map looks different in Tiled than in `toImage`, which sets the tiles' images side by side. */
export const needsTiledPainter = (map: MapData): boolean =>
  cameFrom("tiled", map) &&
  map.tiles.some((tile) => {
    const data = tiledDataOf(tile);
    return data && (data.overhangs || data.layout?.orientation !== "orthogonal");
  });

/** Like `painter`, but draws what Tiled shows. It fetches the art of the map's tiles again through `files`. */
export async function tiledPainter(map: MapData, files: Files, options: PainterOptions = {}): Promise<Painter> {
  const scale = readScale(map, options);
  if (!cameFrom("tiled", map)) badInput("the tiles of this map did not come from Tiled; draw it with toImage");
  const { layout, ...grid } = tiledGrid(map);
  if (layout.orientation === "oblique") badInput("an oblique Tiled map cannot be drawn; save it as .tmx or .tmj");
  return levelPainter(grid, legendOf(layout, await loadTilesets(layout, files)), files, scale);
}

/** For another editor, which draws the layers itself. */
export async function tiledLayers(tiles: MapData["tiles"], files: Files): Promise<Stacked> {
  const { layout, ...stacked } = tiledStacks(tiles);
  return { ...stacked, legend: legendOf(layout, await loadTilesets(layout, files)) };
}
