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

function unfilter(filtered: Buffer, header: PngHeader): Buffer {
  const rows = Buffer.alloc(filtered.length);
  const reader = new SyncReader(filtered);
  let length = 0;
  const write = (row: Buffer): void => void (length += row.copy(rows, length));
  new Filter(header, { read: reader.read.bind(reader), write, complete() {} }).start();
  reader.process();
  return rows.subarray(0, length);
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

/** Any valid PNG file as 8-bit RGBA. Gamma and colour profiles are not applied, so colours keep their stored values. */
export function decodePngWith(unpack: Unpack, { name, bytes }: SourceFile): RgbaImage {
  const file = asBuffer(bytes);
  const header = readHeader(name, file);
  const { packed, ...colors } = readChunks(name, file);
  const filtered = asBuffer(unpack(name, packed, unpackedSize(header)));
  const info = { ...header, palette: paletteOf(colors), transColor: colorKeyOf(colors, header) };
  try {
    const { buffer, byteOffset, length } = normalise(dataToBitMap(unfilter(filtered, header), header), info);
    return { width: header.width, height: header.height, data: new Uint8ClampedArray(buffer, byteOffset, length) };
  } catch (error) {
    if (error instanceof RangeError) throw error;
    return fail(name, `the PNG file is damaged (${(error as Error).message})`);
  }
}
