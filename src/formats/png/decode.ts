// The one PNG decoder, for Node and the playground. The decoders on npm unpack some files without a limit, and either
// need Node's modules or cannot use its faster zlib.
import type { RgbaImage } from "../../model/model.js";
import { fail, type SourceFile } from "../source.js";
import { rowReader, type RowReader } from "./colors.js";
import { readChunks, readHeader, type PngHeader } from "./file.js";
import { unfilter } from "./filters.js";

/** The host's zlib. It refuses data that is damaged, or that does not come to `size` bytes. */
export type Unpack = (name: string, packed: Uint8Array, size: number) => Uint8Array;

/** The first column and row of each pass, and its steps across and down. */
const WHOLE = [[0, 0, 1, 1]];
const INTERLACED = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** `stride` counts the bytes of a row, with the one before it that names its filter. */
type Pass = Record<"left" | "top" | "across" | "down" | "columns" | "rows" | "stride", number>;

/** An interlaced file holds up to seven smaller pictures, one after another. Any other file holds one. */
function passesOf({ width, height, depth, channels, interlace }: PngHeader): Pass[] {
  const passes = (interlace ? INTERLACED : WHOLE).map(([left, top, across, down]) => {
    const [columns, rows] = [Math.ceil((width - left) / across), Math.ceil((height - top) / down)];
    return { left, top, across, down, columns, rows, stride: 1 + Math.ceil((columns * channels * depth) / 8) };
  });
  return passes.filter(({ columns, rows }) => columns > 0 && rows > 0);
}

/** Spends `filtered`, which holds the rows of all passes. */
function readPixels(header: PngHeader, filtered: Uint8Array, readRow: RowReader): Int32Array<ArrayBuffer> {
  const { width, height, depth, channels } = header;
  const pixels = new Int32Array(width * height);
  const pixelBytes = Math.ceil((channels * depth) / 8);
  let at = 0;
  for (const { left, top, across, down, columns, stride } of passesOf(header)) {
    const spread = new Int32Array(across > 1 ? columns : 0);
    let above: Uint8Array = new Uint8Array(stride - 1);
    for (let y = top; y < height; y += down, at += stride) {
      const row = new Uint8Array(filtered.buffer, filtered.byteOffset + at + 1, stride - 1);
      unfilter(filtered[at], row, above, pixelBytes);
      above = row;
      const first = y * width + left;
      readRow(row, across > 1 ? spread : pixels.subarray(first, first + columns));
      for (let column = 0; column < spread.length; column++) pixels[first + column * across] = spread[column];
    }
  }
  return pixels;
}

/** Any valid PNG file as 8-bit RGBA. Gamma and colour profiles are not applied, so colours keep their stored values. */
export function decodePngWith(unpack: Unpack, { name, bytes }: SourceFile): RgbaImage {
  const header = readHeader(name, bytes);
  const { packed, ...colors } = readChunks(name, bytes);
  const size = passesOf(header).reduce((sum, { rows, stride }) => sum + rows * stride, 0);
  const filtered = unpack(name, packed, size);
  try {
    const { buffer } = readPixels(header, filtered, rowReader(header, colors));
    return { width: header.width, height: header.height, data: new Uint8ClampedArray(buffer) };
  } catch (error) {
    if (error instanceof RangeError) throw error;
    return fail(name, `the PNG file is damaged (${(error as Error).message})`);
  }
}
