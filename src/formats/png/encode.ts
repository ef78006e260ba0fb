// The one PNG encoder, for Node and the playground.
import { chunk, join, writeHeader } from "./file.js";
import type { Raster } from "../raster.js";

/** The host's zlib. */
export type Pack = (bands: Iterable<Uint8Array>, level: 2 | 6) => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const BAND_BYTES = 2 ** 20;
/** Above this many bytes of pixels, compression trades size for speed. */
const THOROUGH_BYTES = 2 ** 21;
const FILTER_UP = 2;

const bitsPerPixel = ({ palette }: Raster): number =>
  palette ? [1, 2, 4, 8].find((bits) => palette.length / 4 <= 1 << bits)! : 32;

/** Puts several palette indexes in each byte, the leftmost in the high bits. `row` is padded to whole bytes. */
function pack(row: Uint8Array, bits: number, target: Uint8Array): void {
  const { length } = target;
  if (bits === 4) for (let to = 0; to < length; to++) target[to] = (row[2 * to] << 4) | row[2 * to + 1];
  else {
    // One multiplication moves the four bytes of a word, each to its place in the top byte.
    const words = new Int32Array(row.buffer);
    const gather = 1 + (1 << (8 + bits)) + (1 << (16 + 2 * bits)) + (1 << (24 + 3 * bits));
    const four = (at: number): number => Math.imul(words[at], gather) >>> 24;
    for (let to = 0; to < length; to++) target[to] = bits === 2 ? four(to) : (four(2 * to) << 4) | four(2 * to + 1);
  }
}

/** Rows, each after its filter byte. The repeats of a scaled row are stored as no change from the row above. */
function* bands(
  raster: Raster,
  bits: number,
  rowBytes: number,
  report?: (done: number) => void,
): Generator<Uint8Array> {
  const stride = rowBytes + 1;
  const rowsPerBand = Math.ceil(BAND_BYTES / stride);
  const unpacked = new Uint8Array(bits < 8 ? (rowBytes * 8) / bits : 0);
  for (let top = 0; top < raster.height; top += rowsPerBand) {
    const rows = Math.min(rowsPerBand, raster.height - top);
    const band = new Uint8Array(rows * stride);
    for (let y = top, at = 0; y < top + rows; y++, at += stride) {
      const target = band.subarray(at + 1, at + stride);
      if (y % raster.repeat !== 0) band[at] = FILTER_UP;
      else if (bits >= 8) raster.drawRow(y, target);
      else {
        raster.drawRow(y, unpacked);
        pack(unpacked, bits, target);
      }
    }
    report?.((top + rows) / raster.height);
    yield band;
  }
}

/** The bytes of a PNG file, piece by piece. Only a few bands of rows are in memory at a time. */
export async function* encodePngWith(
  deflate: Pack,
  raster: Raster,
  report?: (done: number) => void,
): AsyncGenerator<Uint8Array> {
  const { width, height, palette } = raster;
  const bits = bitsPerPixel(raster);
  const opening = [writeHeader(width, height, palette ? bits : 8, palette ? 3 : 6)];
  if (palette) {
    opening.push(
      chunk(
        "PLTE",
        palette.filter((_, at) => at % 4 !== 3),
      ),
    );
    const alphas = palette.filter((_, at) => at % 4 === 3);
    if (alphas.some((alpha) => alpha < 255)) opening.push(chunk("tRNS", alphas));
  }
  yield join(opening);

  const rowBytes = Math.ceil((width * bits) / 8);
  const level = rowBytes * height > THOROUGH_BYTES ? 2 : 6;
  for await (const piece of deflate(bands(raster, bits, rowBytes, report), level)) yield chunk("IDAT", piece);
  yield chunk("IEND");
}
