/** Draws a map as a game draws the level that is written for it, with a box for each entity. */
import { badInput } from "../../arguments.js";
import type { MapData } from "../../model/map.js";
import type { Painter } from "../../model/render/image.js";
import { remember } from "../../remember.js";
import { cameFrom } from "../editor-data.js";
import type { Files } from "../source.js";
import { bandPainter, paint, readScale, type Canvas, type PainterOptions, type Sprite } from "../sprites.js";
import { Art, pixelOf } from "./art.js";
import { boxOf } from "./cells.js";
import { layoutOf } from "./layout.js";
import { fill, type Filled } from "./level.js";
import { entityDefinition, layerDefinition, tilesetOf } from "./project.js";
import { autoTiles } from "./rules.js";
import type { Layer } from "./schema.js";

/** Rows of pixels. Higher strips list fewer pictures twice, and make a band look at more that it does not show. */
const STRIP = 32;

/** Pictures in the order in which they are drawn, listed under each strip of the level that they reach into. */
class Strips {
  /** Number, left and top of each picture. */
  private readonly strips: number[][];
  private readonly sprites: Sprite[] = [];
  private readonly numbers = new Map<Canvas, number>();

  constructor(height: number) {
    this.strips = Array.from({ length: Math.ceil(height / STRIP) }, () => []);
  }

  add(image: Canvas, left: number, top: number): void {
    const number = remember(this.numbers, image, () => this.sprites.push({ image, x: 0, y: 0 }) - 1);
    const end = Math.min(this.strips.length, (top + image.height) / STRIP);
    for (let strip = Math.max(0, Math.floor(top / STRIP)); strip < end; strip++)
      this.strips[strip].push(number, left, top);
  }

  draw({ width, height, pixels }: Canvas, bandTop: number): void {
    for (let strip = Math.floor(bandTop / STRIP); strip * STRIP < bandTop + height; strip++) {
      const [top, bottom] = [Math.max(bandTop, strip * STRIP), Math.min(bandTop + height, (strip + 1) * STRIP)];
      const rows = pixels.subarray((top - bandTop) * width, (bottom - bandTop) * width);
      const [part, listed] = [{ width, height: bottom - top, pixels: rows }, this.strips[strip]];
      for (let at = 0; at < listed.length; at += 3)
        paint(part, this.sprites[listed[at]], listed[at + 1], listed[at + 2] - top);
    }
  }
}

async function addLayer(strips: Strips, filled: Filled, layer: Layer, art: Art): Promise<void> {
  const definition = layerDefinition(filled, layer.layerDefUid);
  const { gridSize, displayOpacity, intGridValues } = definition;
  const add = (image: Canvas, x: number, y: number): void =>
    strips.add(image, x + layer.pxOffsetX + definition.pxOffsetX, y + layer.pxOffsetY + definition.pxOffsetY);
  const tileset = tilesetOf(filled, layer);
  if (tileset) {
    const cut = await art.cutterOf(tileset);
    for (const { px, t, f } of layer.gridTiles) add(cut(t, f, displayOpacity), ...px);
    for (const { px, t, f, a } of autoTiles(filled, filled.level, layer)) add(cut(t, f, a * displayOpacity), ...px);
  } else {
    const blocks = new Map(
      intGridValues.map(({ value, color }) => [value, art.block(gridSize, gridSize, pixelOf(color, displayOpacity))]),
    );
    layer.intGridCsv.forEach((value, at) => {
      if (blocks.has(value))
        add(blocks.get(value)!, (at % layer.__cWid) * gridSize, Math.floor(at / layer.__cWid) * gridSize);
    });
  }
  const frames = new Map<string, Canvas>();
  for (const entity of layer.entityInstances) {
    const [{ x, y, width, height }, { color }] = [boxOf(entity), entityDefinition(filled, entity.defUid)];
    add(
      remember(frames, `${width} ${height} ${color}`, () => art.frame(width, height, color)),
      x,
      y,
    );
  }
}

/** Like `painter`, but with the art of the auto layers. It fetches the project's pictures through `files`. */
export async function ldtkPainter(map: MapData, files: Files, options: PainterOptions = {}): Promise<Painter> {
  const scale = readScale(map, options);
  if (!cameFrom("ldtk", map)) badInput("the tiles of this map did not come from LDtk; draw it with toImage");
  const filled = fill(map, layoutOf(map.tiles));
  const { pxWid: width, pxHei: height, __bgColor, layerInstances } = filled.level;
  const painter = bandPainter(width, height, scale, (band, top) => {
    band.pixels.fill(pixelOf(__bgColor));
    strips.draw(band, top);
  });
  const [strips, art] = [new Strips(height), new Art(filled, files)];
  for (const layer of layerInstances!.toReversed()) if (layer.visible) await addLayer(strips, filled, layer, art);
  return painter;
}
