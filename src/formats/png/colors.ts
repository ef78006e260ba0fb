// Turns the samples of a PNG file into colours: one word each, with red in the lowest byte.
import { viewOf, type PngColors, type PngHeader } from "./file.js";

/** Fills `pixels` from the bytes of one row. */
export type RowReader = (row: Uint8Array, pixels: Int32Array) => void;

const INDEXED = 3;

const rgba = (red: number, green: number, blue: number, alpha: number): number =>
  red | (green << 8) | (blue << 16) | (alpha << 24);

/** Indexes of fewer than 8 bits share their bytes, the leftmost in the high bits. */
function indexedReader(depth: number, colors: Int32Array): RowReader {
  return (row, pixels) => {
    for (let to = 0, bit = 0; to < pixels.length; to++, bit += depth) {
      const index = (row[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
      if (index >= colors.length) throw new Error(`index ${index} not in palette`);
      pixels[to] = colors[index];
    }
  };
}

/** For samples of 8 or 16 bits. `key` has those of the one colour that is transparent. */
function directReader({ depth, channels }: PngHeader, key?: readonly number[]): RowReader {
  const [green, blue] = channels > 2 ? [1, 2] : [0, 0];
  const hasAlpha = channels % 2 === 0;
  const sample = (row: Uint8Array, at: number): number =>
    depth === 8 ? row[at] : (row[2 * at] << 8) | row[2 * at + 1];
  const byte = (value: number): number => (depth === 8 ? value : Math.round(value / 257));
  return (row, pixels) => {
    for (let to = 0, at = 0; to < pixels.length; to++, at += channels) {
      const r = sample(row, at);
      const g = sample(row, at + green);
      const b = sample(row, at + blue);
      const alpha = hasAlpha ? byte(sample(row, at + channels - 1)) : 255;
      const isKey = key && r === key[0] && g === key[green] && b === key[blue];
      pixels[to] = isKey ? 0 : rgba(byte(r), byte(g), byte(b), alpha);
    }
  };
}

// Most large pictures are of these two kinds, which `directReader` reads several times slower.
const readRgba: RowReader = (row, pixels) => new Uint8Array(pixels.buffer, pixels.byteOffset).set(row);
const readRgb: RowReader = (row, pixels) => {
  for (let to = 0, at = 0; to < pixels.length; to++, at += 3) pixels[to] = rgba(row[at], row[at + 1], row[at + 2], 255);
};

const paletteOf = ({ palette = new Uint8Array(), transparency }: PngColors): Int32Array =>
  Int32Array.from({ length: Math.min(256, Math.floor(palette.length / 3)) }, (_, index) =>
    rgba(palette[3 * index], palette[3 * index + 1], palette[3 * index + 2], transparency?.[index] ?? 255),
  );

const greysOf = (depth: number, key?: readonly number[]): Int32Array =>
  Int32Array.from({ length: 2 ** depth }, (_, index) => {
    const grey = (index * 255) / (2 ** depth - 1);
    return index === key?.[0] ? 0 : rgba(grey, grey, grey, 255);
  });

/** The samples of the one colour that is transparent, in a picture without a palette or alpha. */
function keyOf({ channels }: PngHeader, { transparency }: PngColors): number[] | undefined {
  if (channels % 2 === 0 || transparency?.length !== 2 * channels) return undefined;
  return Array.from({ length: channels }, (_, channel) => viewOf(transparency).getUint16(2 * channel));
}

export function rowReader(header: PngHeader, colors: PngColors): RowReader {
  const { depth, channels, colorType } = header;
  if (colorType === INDEXED) return indexedReader(depth, paletteOf(colors));
  const key = keyOf(header, colors);
  if (channels === 1 && depth <= 8) return indexedReader(depth, greysOf(depth, key));
  if (channels === 4 && depth === 8) return readRgba;
  if (channels === 3 && depth === 8 && !key) return readRgb;
  return directReader(header, key);
}
