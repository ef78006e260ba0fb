// The one PNG decoder, for Node and the playground. pngjs makes the pixels, stage by stage: its own entry points unpack
// interlaced data without a limit, keep an object for each row, and bring 200 KB of Node's modules into a page.
import { dataToBitMap } from "pngjs/lib/bitmapper.js";
import Filter from "pngjs/lib/filter-parse.js";
import normalise from "pngjs/lib/format-normaliser.js";
import { getImagePasses } from "pngjs/lib/interlace.js";
import SyncReader from "pngjs/lib/sync-reader.js";
import type { RgbaImage } from "../../model/model.js";
import { fail, type SourceFile } from "../source.js";
import { readChunks, readHeader, type PngColors, type PngHeader } from "./file.js";

/** The host's zlib. It refuses data that is damaged, or that does not come to `size` bytes. */
export type Unpack = (name: string, packed: Uint8Array, size: number) => Uint8Array;

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Each row is stored after a byte that names its filter. */
function unpackedSize({ width, height, depth, bpp, interlace }: PngHeader): number {
  const passes = interlace ? getImagePasses(width, height) : [{ width, height }];
  return passes.reduce((size, pass) => size + pass.height * (1 + Math.ceil((pass.width * bpp * depth) / 8)), 0);
}

function unfilter(filtered: Buffer, header: PngHeader, write: (row: Buffer) => void): void {
  const reader = new SyncReader(filtered);
  new Filter(header, { read: reader.read.bind(reader), write, complete() {} }).start();
  reader.process();
}

function paletteOf({ palette = Buffer.alloc(0), transparency }: PngColors): number[][] {
  return Array.from({ length: Math.min(256, Math.floor(palette.length / 3)) }, (_, index) => [
    ...palette.subarray(3 * index, 3 * index + 3),
    transparency?.[index] ?? 255,
  ]);
}

/** The samples of the one colour that is transparent, in a picture without a palette or alpha. */
function colorKeyOf({ transparency }: PngColors, { bpp }: PngHeader): number[] | undefined {
  if (bpp % 2 === 0 || transparency?.length !== 2 * bpp) return undefined;
  return Array.from({ length: bpp }, (_, channel) => transparency.readUInt16BE(2 * channel));
}

type Info = Parameters<typeof normalise>[1];

function anyPixels(filtered: Buffer, info: Info): Uint8Array {
  const rows = Buffer.alloc(filtered.length);
  let length = 0;
  unfilter(filtered, info, (row) => (length += row.copy(rows, length)));
  return normalise(dataToBitMap(rows.subarray(0, length), info), info);
}

function readIndexed(
  row: Buffer,
  depth: number,
  colors: Int32Array,
  pixels: Int32Array,
  to: number,
  end: number,
): void {
  for (let bit = 0; to < end; bit += depth) {
    const index = (row[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
    if (index >= colors.length) throw new Error(`index ${index} not in palette`);
    pixels[to++] = colors[index];
  }
}

function readOpaque(row: Buffer, pixels: Int32Array, to: number): void {
  for (let at = 0; at < row.length; at += 3)
    pixels[to++] = row[at] | (row[at + 1] << 8) | (row[at + 2] << 16) | (255 << 24);
}

/** What paint programs save: RGB, RGBA or a palette, in plain rows. pngjs makes two calls for each pixel of these. */
const isUsual = ({ colorType, depth, interlace, transColor }: Info): boolean =>
  depth <= 8 && !interlace && (colorType === 3 || (colorType === 2 && !transColor) || colorType === 6);

function usualPixels(filtered: Buffer, info: Info): Uint8Array {
  const { width, height, depth, bpp, palette } = info;
  const colors = new Int32Array(Uint8Array.from(palette.flat()).buffer);
  const pixels = new Int32Array(width * height);
  const bytes = new Uint8Array(pixels.buffer);
  let to = 0;
  unfilter(filtered, info, (row) => {
    if (bpp === 4) bytes.set(row, 4 * to);
    else if (bpp === 3) readOpaque(row, pixels, to);
    else readIndexed(row, depth, colors, pixels, to, to + width);
    to += width;
  });
  return bytes;
}

/** Any valid PNG file as 8-bit RGBA. Gamma and colour profiles are not applied, so colours keep their stored values. */
export function decodePngWith(unpack: Unpack, { name, bytes }: SourceFile): RgbaImage {
  const file = asBuffer(bytes);
  const header = readHeader(name, file);
  const { packed, ...colors } = readChunks(name, file);
  const filtered = asBuffer(unpack(name, packed, unpackedSize(header)));
  const info = { ...header, palette: paletteOf(colors), transColor: colorKeyOf(colors, header) };
  try {
    const { buffer, byteOffset, length } = (isUsual(info) ? usualPixels : anyPixels)(filtered, info);
    return { width: header.width, height: header.height, data: new Uint8ClampedArray(buffer, byteOffset, length) };
  } catch (error) {
    if (error instanceof RangeError) throw error;
    return fail(name, `the PNG file is damaged (${(error as Error).message})`);
  }
}
