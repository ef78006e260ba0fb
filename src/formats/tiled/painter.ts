/** Draws a map as Tiled does, for the maps whose cells are not plain rectangles that hold their art. */
import { badInput } from "../../arguments.js";
import type { MapData } from "../../model/map.js";
import type { Painter } from "../../model/render/image.js";
import type { Files } from "../source.js";
import { bandPainter, paint, readScale, type Canvas, type PainterOptions, type Sprite } from "../sprites.js";
import { Art, lookOf } from "./art.js";
import { geometryOf } from "./geometry.js";
import { slotsOf, tiledDataOf } from "./layout.js";
import { loadTilesets } from "./open.js";
import { cameFromTiled, tiledGrid } from "./tiled-grid.js";

/** Whether the map looks different in Tiled than in `toImage`, which sets the tiles' images side by side. */
export const needsTiledPainter = (map: MapData): boolean =>
  cameFromTiled(map) &&
  map.tiles.some((tile) => {
    const data = tiledDataOf(tile);
    return data && (data.overhangs || data.layout?.orientation !== "orthogonal");
  });

/** Like `painter`, but draws what Tiled shows. It fetches the art of the map's tiles again through `files`. */
export async function tiledPainter(map: MapData, files: Files, options: PainterOptions = {}): Promise<Painter> {
  const scale = readScale(map, options);
  if (!cameFromTiled(map)) badInput("the tiles of this map did not come from Tiled; draw it with toImage");
  const { layout, planes, stacks, parity, ...size } = tiledGrid(map);
  const geometry = geometryOf(layout, size.width, size.height, parity);
  const looks = slotsOf(layout).map(lookOf);
  const art = new Art(layout, await loadTilesets(layout, files), files);
  const sprites: (Sprite | undefined)[][] = [];
  for (const stack of stacks) sprites.push(await art.spritesOf(stack, looks));

  // The picture grows to hold layers that are moved.
  const margin = (moves: number[]): number => Math.max(0, ...moves);
  const [left, top] = [margin(looks.map(({ x }) => -x)), margin(looks.map(({ y }) => -y))];
  const width = left + geometry.width + margin(looks.map(({ x }) => x));
  const height = top + geometry.height + margin(looks.map(({ y }) => y));
  if (!(Math.min(width, height) >= 1)) badInput("the cells of this Tiled map are too small to draw");
  const all = sprites.flat().filter((sprite) => sprite !== undefined);
  const highest = all.reduce((least, { y }) => Math.min(least, y), 0);
  const lowest = all.reduce((most, { y, image }) => Math.max(most, y + image.height), 0);

  function drawBand(band: Canvas, bandTop: number): void {
    for (const [slot, cells] of planes.entries()) {
      for (let index = 0; index < geometry.lines; index++) {
        const line = geometry.line(index);
        const y = top + line.top - bandTop;
        if (y + lowest <= 0 || y + highest >= band.height) continue;
        for (let nth = 0; nth < line.count; nth++) {
          const sprite = sprites[cells[line.cell + nth * line.cellStep]][slot];
          if (sprite) paint(band, sprite, left + line.left + nth * line.step, y);
        }
      }
    }
  }
  return bandPainter(width, height, scale, drawBand);
}
