import { checkInteger, tooLarge } from "../arguments.js";
import { painter, toImage, type ImageOptions, type MapData, type Painter, type RgbaImage } from "../index.js";
import { checkMap, createCells, type Cells } from "../model/map.js";
import { pixelsOf } from "../model/pixels.js";
import type { Files } from "./source.js";
import { formatOfTiles } from "./table.js";

/** A picture that is drawn as its rows are asked for, from the top down. */
export interface Raster {
  readonly width: number;
  readonly height: number;
  /** Up to 256 colours of four bytes. With it a pixel is one byte, an index; without it, four. */
  readonly palette?: Uint8Array;
  /** Each row comes this many times, and only the first of them is asked for. */
  readonly repeat: number;
  drawRow(y: number, target: Uint8Array): void;
}

/** The longest side of a picture that is written. Common viewers stop well before it. */
const MAX_SIDE = 2 ** 24;
/** Up to this size a picture is drawn whole, to see whether a palette fits it. */
const WHOLE_PIXELS = 2 ** 22;
const BAND_PIXELS = 2 ** 18;

/** Numbers the colours in the order of their first use. Returns nothing if there are more than `limit`. */
export function indexColors(pixels: Int32Array, limit = 256): { palette: Uint8Array; indexes: Uint8Array } | undefined {
  const numbers = new Map<number, number>();
  const indexes = new Uint8Array(pixels.length);
  for (let i = 0, number: number | undefined; i < pixels.length; i++) {
    if (i === 0 || pixels[i] !== pixels[i - 1]) number = numbers.get(pixels[i]);
    if (number === undefined) {
      if (numbers.size === limit) return undefined;
      numbers.set(pixels[i], (number = numbers.size));
    }
    indexes[i] = number;
  }
  return { palette: new Uint8Array(Int32Array.from(numbers.keys()).buffer), indexes };
}

export function imageRaster(image: RgbaImage): Raster {
  const { width, height } = image;
  const { palette, indexes = image.data } = indexColors(pixelsOf(image)) ?? {};
  const rowBytes = indexes.length / height;
  return {
    width,
    height,
    palette,
    repeat: 1,
    drawRow: (y, target) => target.set(indexes.subarray(y * rowBytes, (y + 1) * rowBytes)),
  };
}

function painterRaster({ width, height, rows }: Painter): Raster {
  if (width * height <= WHOLE_PIXELS) return imageRaster(rows(0, height));
  checkSides({ width, height });
  const count = Math.max(8, Math.ceil(BAND_PIXELS / width));
  let band: RgbaImage;
  function drawRow(y: number, target: Uint8Array): void {
    const row = y % count;
    if (row === 0) band = rows(y, count);
    target.set(band.data.subarray(row * width * 4, (row + 1) * width * 4));
  }
  return { width, height, repeat: 1, drawRow };
}

/** Writes each pixel of a line `scale` times. */
function stretch(line: Line, target: Line, scale: number): void {
  for (let x = 0, to = 0; x < line.length; x++) for (let copy = 0; copy < scale; copy++) target[to++] = line[x];
}

function usedTiles({ cells, tiles }: MapData): number[] {
  const isUsed = new Uint8Array(tiles.length);
  for (let cell = 0, left = tiles.length; left > 0 && cell < cells.length; cell++) {
    if (!isUsed[cells[cell]]) left -= isUsed[cells[cell]] = 1;
  }
  return [...tiles.keys()].filter((tile) => isUsed[tile]);
}

type Line = Uint8Array | Int32Array;

/** Sets side by side, for each cell, the `width` pixels that its tile has in `strip`. */
function drawLine(cells: Cells, strip: Line, width: number, line: Line): void {
  if (width === 1) for (let x = 0; x < cells.length; x++) line[x] = strip[cells[x]];
  else {
    for (let x = 0, to = 0; x < cells.length; x++)
      for (let from = cells[x] * width, end = from + width; from < end;) line[to++] = strip[from++];
  }
}

/** Square cells in one layer. Each tile is drawn and given its palette once, and rows are copied from that. */
function flatRaster(map: MapData, options: ImageOptions): Raster {
  const { cells, tiles, width: columns } = map;
  const scale = checkInteger(options.scale ?? 1, "scale", 1, 1024);
  const used = usedTiles(map);
  const column = createCells(tiles.length, used.length);
  column.set(used);
  const sheet = toImage({ ...map, width: 1, height: used.length, cells: column }, { ...options, scale: 1 });
  const [width, height] = [sheet.width, sheet.height / used.length];
  const { palette, indexes: source = pixelsOf(sheet) } = indexColors(pixelsOf(sheet)) ?? {};
  const createLine = (length: number): Line => (palette ? new Uint8Array(length) : new Int32Array(length));
  const size = { width: columns * width * scale, height: map.height * height * scale };
  checkSides(size);
  // Strip y holds row y of every tile.
  const strips = Array.from({ length: height }, (_, y) => {
    const strip = createLine(tiles.length * width);
    used.forEach((tile, place) => {
      const from = (place * height + y) * width;
      strip.set(source.subarray(from, from + width), tile * width);
    });
    return strip;
  });
  // As for most maps of pixels, whose tiles each have a colour of their own.
  const cellsAreIndexes = palette && width * height === 1 && used.every((tile) => strips[0][tile] === tile);
  const line = createLine(columns * width);
  const scaled = scale > 1 ? createLine(size.width) : line;
  const bytes = new Uint8Array(scaled.buffer);
  function drawRow(y: number, target: Uint8Array): void {
    const first = Math.floor(y / scale / height) * columns;
    const row = cells.subarray(first, first + columns);
    if (cellsAreIndexes) line.set(row);
    else drawLine(row, strips[Math.floor(y / scale) % height], width, line);
    if (scale > 1) stretch(line, scaled, scale);
    target.set(bytes);
  }
  return { ...size, palette, repeat: scale, drawRow };
}

function checkSides({ width, height }: { width: number; height: number }): void {
  if (Math.max(width, height) > MAX_SIDE) {
    tooLarge(`a picture of ${width}×${height} is past the limit of ${MAX_SIDE} pixels a side; use a smaller scale`);
  }
}

/** For a map that Tiled, LDtk or MagicaVoxel would show otherwise than `toImage` does. */
export const editorPainter = async (map: MapData, files: Files, options: ImageOptions): Promise<Painter | undefined> =>
  options.colors ? undefined : (await formatOfTiles(map.tiles))?.paint?.(map, files, options);

/** What the editor that the map's tiles came from would show, or else what `toImage` draws. */
export async function mapRaster(map: MapData, files: Files, options: ImageOptions): Promise<Raster> {
  checkMap(map, "the map");
  const asInEditor = await editorPainter(map, files, options);
  if (asInEditor) return painterRaster(asInEditor);
  const isFlat = map.topology !== "hex" && map.depth === 1 && (options.view ?? "top") === "top";
  return isFlat ? flatRaster(map, options) : painterRaster(painter(map, options));
}
