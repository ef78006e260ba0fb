/** Drawing a map as an editor does: pictures that are laid over each other, a band of rows at a time. */
import { checkInteger, checkKeys, tooLarge } from "../arguments.js";
import { checkMap, type MapData } from "../model/map.js";
import { imageOf, type Picture } from "../model/pixels.js";
import type { Painter } from "../model/render/image.js";
import { over } from "../model/render/stamps.js";

/** A picture as numbers `0xaabbggrr`. */
export interface Canvas {
  readonly width: number;
  readonly height: number;
  readonly pixels: Int32Array;
}

/** A picture, and where its top left corner lies from that of its cell's box. */
export interface Sprite {
  readonly image: Canvas;
  readonly x: number;
  readonly y: number;
}

export interface PainterOptions {
  readonly scale?: number;
}

const MAX_SIDE = 2 ** 22;
const MAX_PIXELS = 2 ** 29 - 1;

/** Lays a sprite over `target`, for a cell whose box starts at `left` and `top`. */
export function paint(target: Canvas, { image, x, y }: Sprite, left: number, top: number): void {
  left += x;
  top += y;
  const [source, pixels] = [image.pixels, target.pixels];
  const [start, end] = [Math.max(0, -left), Math.min(image.width, target.width - left)];
  for (let row = Math.max(0, -top); row < Math.min(image.height, target.height - top); row++) {
    const from = row * image.width;
    const to = left + (top + row) * target.width;
    for (let column = start; column < end; column++) {
      const pixel = source[from + column];
      if (pixel >>> 24) pixels[to + column] = over(pixel, pixels[to + column]);
    }
  }
}

/** Checks the arguments of an editor's painter. */
export function readScale(map: MapData, options: PainterOptions): number {
  checkMap(map, "the map");
  checkKeys(options, "options", ["scale"]);
  return checkInteger(options.scale ?? 1, "scale", 1, 1024);
}

/** A painter for a picture of this size. `draw` fills a transparent band that starts at the row `top`. */
export function bandPainter(
  width: number,
  height: number,
  scale: number,
  draw: (band: Canvas, top: number) => void,
): Painter {
  if (Math.max(width, height) * scale > MAX_SIDE) {
    tooLarge(`a picture of ${width * scale}×${height * scale} is past the limit of ${MAX_SIDE} pixels a side`);
  }
  function rows(first: number, count: number): Picture {
    checkInteger(first, "top", 0, height * scale - 1);
    count = Math.min(checkInteger(count, "count", 1), height * scale - first);
    const wide = width * scale;
    if (wide * count > MAX_PIXELS)
      tooLarge(`${wide}×${count} is past the limit of ${MAX_PIXELS} pixels; draw fewer rows`);
    const [from, to] = [Math.floor(first / scale), Math.ceil((first + count) / scale)];
    const band = new Int32Array(width * (to - from));
    draw({ width, height: to - from, pixels: band }, from);
    if (scale === 1) return imageOf(wide, count, band);
    const pixels = new Int32Array(wide * count);
    for (let y = 0; y < count; y++) {
      const row = (Math.floor((first + y) / scale) - from) * width;
      for (let x = 0; x < wide; x++) pixels[x + y * wide] = band[row + Math.floor(x / scale)];
    }
    return imageOf(wide, count, pixels);
  }
  return { width: width * scale, height: height * scale, rows };
}
