import type { Topology } from "../../topology/topology.js";
import type { Tile } from "../model.js";
import { checkImage, colorOfPixel, pixelOfColor, pixelsOf, readColor } from "../pixels.js";

/** The pixels that each tile puts in one cell of a picture, as numbers `0xaabbggrr`, row by row. */
export interface Stamps {
  readonly width: number;
  readonly height: number;
  /** Made when first asked for, so that a large scale costs only for the tiles that a map uses. */
  of(tile: number): Int32Array;
}

const OPAQUE = 0xff << 24;

/** Without a look of their own, these would hide everything in a volume. */
const EMPTY_NAMES = [" ", ".", "air", "empty"];

/** A colour that depends on nothing but the name. Its turned forms are shades of it. */
function madeUpPixel({ name, rotation, flipped }: Tile): number {
  let hash = 0;
  for (let i = 0; i < name.length; i++) hash = (Math.imul(hash, 131) + name.charCodeAt(i)) | 0;
  // Steps of the golden ratio around the colour wheel keep similar names far apart.
  const hue = (Math.imul(hash, 0x9e3779b9) >>> 0) / 2 ** 32;
  const darkest = 30 + (Math.imul(hash, 0x6a09e667) >>> 25);
  function channel(third: number): number {
    const strength = Math.max(0, Math.min(1, Math.abs(((hue + third / 3) % 1) * 6 - 3) - 1));
    return Math.round(darkest + strength * (160 - darkest / 2));
  }
  const pixel = OPAQUE | channel(0) | (channel(2) << 8) | (channel(1) << 16);
  return shade(pixel, 256 - Math.round(rotation / 4.5) - (flipped ? 10 : 0));
}

/** Darkens a pixel to `light` 256ths. */
export const shade = (pixel: number, light: number): number =>
  (pixel & OPAQUE) |
  ((Math.imul(pixel & 0xff00ff, light) >>> 8) & 0xff00ff) |
  ((((pixel & 0xff00) * light) >> 8) & 0xff00);

/** One pixel seen through another. */
export function over(front: number, back: number): number {
  const alpha = front >>> 24;
  if (alpha === 255 || back >>> 24 === 0) return alpha ? front : 0;
  if (alpha === 0) return back;
  const behind = ((back >>> 24) * (255 - alpha)) / 255;
  const total = alpha + behind;
  let pixel = Math.round(total) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    pixel |= Math.round((((front >> shift) & 255) * alpha + ((back >> shift) & 255) * behind) / total) << shift;
  }
  return pixel;
}

/** How far apart rows of hexagons lie: each reaches into the gaps of the one before. */
export const hexPitch = (height: number): number => height - (height >> 2);

/** Clears the four corners of a box, so that hexagons of this size fit together with no gap or overlap. */
function cutHexagon(pixels: Int32Array, width: number, height: number): void {
  const cap = height - hexPitch(height);
  for (let y = 0; y < cap; y++) {
    const inset = Math.round(((cap - y - 0.5) / cap) * (width >> 1));
    const clear = (row: number, count: number): void => {
      pixels.fill(0, row * width, row * width + count).fill(0, (row + 1) * width - count, (row + 1) * width);
    };
    clear(y, inset);
    clear(height - cap + y, (width >> 1) - inset);
  }
}

/** A cell is as large as the largest image, times `scale`. Smaller images are stretched, and colours fill it. */
export function tileStamps(tiles: readonly Tile[], topology: Topology["name"], scale = 1): Stamps {
  let [width, height] = [0, 0];
  for (const { name, image } of tiles) {
    if (!image) continue;
    checkImage(image, `the image of tile "${name}"`);
    [width, height] = [Math.max(width, image.width * scale), Math.max(height, image.height * scale)];
  }
  if (width === 0) {
    // A hexagon needs two pixels across, because odd rows move by half of it.
    [width, height] = topology === "hex" ? [2 * scale, Math.round((4 * scale) / Math.sqrt(3))] : [scale, scale];
  }
  const someHaveLooks = tiles.some(({ image, color }) => image ?? color);
  const isEmpty = (name: string): boolean =>
    name === "" || (topology === "cube" && (someHaveLooks || EMPTY_NAMES.includes(name)));

  function draw(tile: Tile): Int32Array {
    const { name, image, color } = tile;
    const pixels = new Int32Array(width * height);
    if (image) {
      const source = pixelsOf(image);
      for (let y = 0, i = 0; y < height; y++) {
        const row = image.width * Math.floor((y * image.height) / height);
        for (let x = 0; x < width; x++) pixels[i++] = source[row + Math.floor((x * image.width) / width)];
      }
      return pixels;
    }
    pixels.fill(color ? pixelOfColor(readColor(color, name)) : isEmpty(name) ? 0 : madeUpPixel(tile));
    if (topology === "hex") cutHexagon(pixels, width, height);
    return pixels;
  }
  const drawn = new Array<Int32Array | undefined>(tiles.length).fill(undefined);
  return { width, height, of: (tile) => (drawn[tile] ??= draw(tiles[tile])) };
}

/** The colour that each tile has from far away. */
export function meanColorsOf(tiles: readonly Tile[]): string[] {
  const stamps = tileStamps(tiles, "square");
  return tiles.map((_, tile) => {
    const pixels = stamps.of(tile);
    const meanAt = (shift: number): number =>
      Math.round(pixels.reduce((sum, pixel) => sum + ((pixel >> shift) & 255), 0) / pixels.length) << shift;
    return colorOfPixel(OPAQUE | meanAt(0) | meanAt(8) | meanAt(16));
  });
}
