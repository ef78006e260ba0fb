import { badInput, checkInteger, show } from "../arguments.js";
import { orientCells, type Orientations } from "../topology/orientation.js";
import type { RgbaImage } from "./model.js";

// A pixel is its four bytes read as one little-endian number, 0xaabbggrr. WebAssembly hosts are little-endian.

/** An image whose bytes suit `new ImageData`. */
export interface Picture extends RgbaImage {
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

export function checkImage(image: RgbaImage, name: string): RgbaImage {
  if (!ArrayBuffer.isView(image?.data) || image.data.BYTES_PER_ELEMENT !== 1) {
    badInput(`${name} must be { width, height, data }, with RGBA bytes in a Uint8Array or Uint8ClampedArray`);
  }
  const width = checkInteger(image.width, `the width of ${name}`, 1);
  const height = checkInteger(image.height, `the height of ${name}`, 1);
  const { data } = image;
  if (data.length !== width * height * 4) {
    badInput(`${name} is ${width}×${height}, which takes ${width * height * 4} RGBA bytes, but has ${data.length}`);
  }
  return { width, height, data };
}

/** An image's pixels, for reading only: they may share its memory. */
export function pixelsOf({ data }: RgbaImage): Int32Array {
  const aligned = data.byteOffset % 4 ? new Uint8Array(data) : data;
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

export const imageOf = (width: number, height: number, pixels: Int32Array): Picture => ({
  width,
  height,
  data: new Uint8ClampedArray(pixels.buffer as ArrayBuffer, pixels.byteOffset, pixels.byteLength),
});

/** Drops the hidden colour of a fully transparent pixel. */
export const visible = (pixel: number): number => (pixel >>> 24 ? pixel : 0);

const swapBytes = (n: number): number => (n << 24) | ((n & 0xff00) << 8) | ((n >> 8) & 0xff00) | (n >>> 24);

export const colorOfPixel = (pixel: number): string => "#" + (swapBytes(pixel) >>> 0).toString(16).padStart(8, "0");

export const pixelOfColor = (color: string): number => swapBytes(parseInt(color.slice(1), 16));

/** Reads any hexadecimal colour of CSS as `"#rrggbbaa"`. */
export function readColor(color: unknown, tileName: string): string {
  if (typeof color !== "string" || !/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(color)) {
    badInput(`the color of tile "${tileName}" must look like "#rgb", "#rrggbb" or "#rrggbbaa", not ${show(color)}`);
  }
  return (color.length <= 5 ? color.replace(/\w/g, "$&$&") : color).toLowerCase().padEnd(9, "f");
}

export function sameImage(a: RgbaImage, b: RgbaImage): boolean {
  if (a.width !== b.width || a.height !== b.height) return false;
  const others = pixelsOf(b);
  return pixelsOf(a).every((pixel, i) => visible(pixel) === visible(others[i]));
}

export function orientImage(image: RgbaImage, orientations: Orientations, orientation: number): RgbaImage {
  if (orientation === 0) return image;
  const [turn, flipped] = [orientations.turn(orientation), orientations.flipped(orientation)];
  const hex = orientations.turns === 6;
  const { width, height, cells } = orientCells(pixelsOf(image), image.width, image.height, hex ? 0 : turn, flipped);
  return imageOf(width, height, hex && turn ? turnHexagon(cells, width, height, turn) : cells);
}

/** Turns the pointy-topped hexagon that fills an image by sixths of a circle, taking the nearest pixel. */
function turnHexagon(source: Int32Array, width: number, height: number, turn: number): Int32Array {
  const cos = [1, 0.5, -0.5, -1, -0.5, 0.5][turn];
  const sinSign = [0, 1, 1, 0, -1, -1][turn];
  const nearest = (fraction: number, size: number): number =>
    Math.max(0, Math.min(size - 1, Math.floor((fraction + 0.5) * size)));
  return source.map((_, i) => {
    // In fractions of the image's sides, the √3 of the sine cancels against the hexagon's proportions.
    const u = ((i % width) + 0.5) / width - 0.5;
    const v = (Math.floor(i / width) + 0.5) / height - 0.5;
    const [fromU, fromV] = [u * cos + v * sinSign, v * cos - 0.75 * u * sinSign];
    if (Math.abs(u) / 2 + Math.abs(v) > 0.5 + 1 / height) return 0;
    return source[nearest(fromU, width) + width * nearest(fromV, height)];
  });
}
