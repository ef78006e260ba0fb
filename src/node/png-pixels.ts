/** Turns the unpacked rows of a PNG file into RGBA. */
import { fail } from "../formats/source.js";

export interface PngHeader {
  readonly width: number;
  readonly height: number;
  /** Bits in a sample, and samples in a pixel. */
  readonly depth: number;
  readonly channels: number;
  readonly indexed: boolean;
  readonly interlaced: boolean;
}

/** The contents of the chunks PLTE and tRNS. */
export interface PngColors {
  readonly palette?: Buffer;
  readonly transparency?: Buffer;
}

/** The passes over a picture, as `[left, top, step in x, step in y]`. */
const WHOLE = [[0, 0, 1, 1]];
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

type Pass = Record<"left" | "top" | "stepX" | "stepY" | "columns" | "rows" | "rowBytes", number>;

function passesOf({ width, height, depth, channels, interlaced }: PngHeader): Pass[] {
  return (interlaced ? ADAM7 : WHOLE).flatMap(([left, top, stepX, stepY]) => {
    const [columns, rows] = [Math.ceil((width - left) / stepX), Math.ceil((height - top) / stepY)];
    const rowBytes = Math.ceil((columns * channels * depth) / 8);
    return columns > 0 ? { left, top, stepX, stepY, columns, rows, rowBytes } : [];
  });
}

/** Each row is stored after a byte that names its filter. */
export const unpackedSize = (header: PngHeader): number =>
  passesOf(header).reduce((size, { rows, rowBytes }) => size + rows * (1 + rowBytes), 0);

/** By filter number. Each restores a row in place; `step` is the bytes in a pixel, or 1 if it is smaller. */
const UNFILTERS: ((row: Uint8Array, above: Uint8Array, step: number) => void)[] = [
  function none() {},
  function sub(row, _, step) {
    for (let at = step; at < row.length; at++) row[at] += row[at - step];
  },
  function up(row, above) {
    for (let at = 0; at < row.length; at++) row[at] += above[at];
  },
  function average(row, above, step) {
    for (let at = 0; at < step; at++) row[at] += above[at] >> 1;
    for (let at = step; at < row.length; at++) row[at] += (row[at - step] + above[at]) >> 1;
  },
  function paeth(row, above, step) {
    for (let first = 0; first < step; first++) {
      for (let at = first, left = 0, corner = 0; at < row.length; at += step) {
        const top = above[at];
        let nearest = left;
        if (top !== corner) {
          const toLeft = Math.abs(top - corner);
          const toTop = Math.abs(left - corner);
          const toCorner = Math.abs(left + top - 2 * corner);
          if (toLeft > toTop || toLeft > toCorner) nearest = toTop <= toCorner ? top : corner;
        }
        row[at] = left = (row[at] + nearest) & 255;
        corner = top;
      }
    }
  },
];

/** Writes a row's `count` pixels to `pixels[to]`, `pixels[to + step]` and so on. */
type RowDecoder = (row: Uint8Array, count: number, pixels: Int32Array, to: number, step: number) => void;

const rgba = (red: number, green: number, blue: number, alpha: number): number =>
  red | (green << 8) | (blue << 16) | (alpha << 24);

/** The samples of the one colour that is transparent, in a picture without a palette. */
const colorKey = ({ transparency }: PngColors, channels: number): number[] =>
  Array.from({ length: 3 }, (_, channel) =>
    transparency?.length === 2 * channels ? transparency.readUInt16BE(2 * (channel % channels)) : -1,
  );

/** For palette indexes and greys of up to 8 bits. */
function tableDecoder(name: string, { depth, indexed }: PngHeader, colors: PngColors): RowDecoder {
  const { palette = Buffer.alloc(0), transparency } = colors;
  const most = 2 ** depth - 1;
  const [key] = colorKey(colors, 1);
  const table = new Int32Array(indexed ? Math.min(256, Math.floor(palette.length / 3)) : most + 1).map((_, index) => {
    const grey = (index * 255) / most;
    if (!indexed) return rgba(grey, grey, grey, index === key ? 0 : 255);
    return rgba(palette[3 * index], palette[3 * index + 1], palette[3 * index + 2], transparency?.[index] ?? 255);
  });
  return (row, count, pixels, to, step) => {
    for (let bit = 0, end = count * depth; bit < end; bit += depth, to += step) {
      const index = (row[bit >> 3] >> (8 - depth - (bit & 7))) & most;
      if (index >= table.length) fail(name, `the PNG file is damaged (its palette has no colour ${index})`);
      pixels[to] = table[index];
    }
  };
}

/** For samples of 8 or 16 bits. */
function sampleDecoder({ depth, channels }: PngHeader, colors: PngColors): RowDecoder {
  const [keyRed, keyGreen, keyBlue] = colorKey(colors, channels);
  const [isWide, hasAlpha, toNext] = [depth === 16, channels % 2 === 0, channels < 3 ? 0 : 1];
  const sample = (row: Uint8Array, at: number): number => (isWide ? (row[2 * at] << 8) | row[2 * at + 1] : row[at]);
  const narrow = (value: number): number => (isWide ? ((value + 128) / 257) | 0 : value);
  return (row, count, pixels, to, step) => {
    if (channels === 4 && !isWide && step === 1) return new Uint8Array(pixels.buffer).set(row, 4 * to);
    for (let at = 0, end = count * channels; at < end; at += channels, to += step) {
      const red = sample(row, at);
      const green = sample(row, at + toNext);
      const blue = sample(row, at + 2 * toNext);
      const isKey = red === keyRed && green === keyGreen && blue === keyBlue;
      const alpha = hasAlpha ? narrow(sample(row, at + channels - 1)) : isKey ? 0 : 255;
      pixels[to] = rgba(narrow(red), narrow(green), narrow(blue), alpha);
    }
  };
}

/** `bytes` has the length that `unpackedSize` gives, and is changed. */
export function decodePixels(name: string, header: PngHeader, colors: PngColors, bytes: Uint8Array): Int32Array {
  const { width, height, depth, channels } = header;
  const decodeRow = channels === 1 && depth <= 8 ? tableDecoder(name, header, colors) : sampleDecoder(header, colors);
  const pixelBytes = Math.ceil((depth * channels) / 8);
  const pixels = new Int32Array(width * height);
  let at = bytes.byteOffset;
  for (const { left, top, stepX, stepY, columns, rowBytes } of passesOf(header)) {
    let above: Uint8Array = new Uint8Array(rowBytes);
    for (let y = top; y < height; y += stepY, at += 1 + rowBytes) {
      const filter = bytes[at - bytes.byteOffset];
      if (filter >= UNFILTERS.length) fail(name, `the PNG file is damaged (row ${y} has the unknown filter ${filter})`);
      const row = new Uint8Array(bytes.buffer, at + 1, rowBytes);
      UNFILTERS[filter](row, above, pixelBytes);
      decodeRow(row, columns, pixels, left + y * width, stepX);
      above = row;
    }
  }
  return pixels;
}
