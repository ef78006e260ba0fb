import { inflateSync } from "node:zlib";
import { PNG } from "pngjs";
import { checkLimit, fail, LIMITS, type SourceFile } from "../formats/source.js";
import type { RgbaImage } from "../model/model.js";
import { SIGNATURE } from "./png-writer.js";

/** For each colour type, the samples in a pixel and the depths that it may have. */
const COLOR_TYPES: Record<number, { channels: number; depths: number[] } | undefined> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  3: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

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

/** Checks the header, and returns the number of bytes that the pixel data must unpack to. */
function unpackedSize(name: string, file: Buffer): number {
  if (!file.subarray(0, 8).equals(SIGNATURE)) fail(name, "this is not a PNG file; save the picture as PNG");
  if (file.length < 33) fail(`${name}, byte ${file.length}`, "the file is cut short inside its header");
  if (file.toString("latin1", 12, 16) !== "IHDR") fail(`${name}, byte 12`, "the header chunk IHDR is missing");
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  const [depth, colorType, interlaced] = [file[24], file[25], file[28]];
  if (width === 0 || height === 0) fail(`${name}, byte 16`, `a picture cannot be ${width}×${height}`);
  checkLimit(`${name}, byte 16`, width * height, `pixels (${width}×${height})`, LIMITS.pixels);
  const type = COLOR_TYPES[colorType];
  if (!type?.depths.includes(depth)) fail(`${name}, byte 24`, `PNG has no colour type ${colorType} at ${depth} bits`);
  let size = 0;
  for (const [left, top, stepX, stepY] of interlaced ? ADAM7 : WHOLE) {
    const [columns, rows] = [Math.ceil((width - left) / stepX), Math.ceil((height - top) / stepY)];
    if (columns > 0) size += rows * (1 + Math.ceil((columns * type.channels * depth) / 8));
  }
  return size;
}

/** Walks the chunks. Returns the packed pixel data, and where the last chunk ends. */
function findPixelData(name: string, file: Buffer): { packed: Buffer; end: number } {
  const pieces: Buffer[] = [];
  for (let at = SIGNATURE.length; ;) {
    const end = at + 12 + (at + 4 <= file.length ? file.readUInt32BE(at) : 0);
    if (end > file.length) fail(`${name}, byte ${at}`, "the file is cut short inside a chunk");
    const type = file.toString("latin1", at + 4, at + 8);
    if (type === "IHDR" && at > SIGNATURE.length) fail(`${name}, byte ${at}`, "the file has a second header");
    if (type === "IEND") return { packed: Buffer.concat(pieces), end };
    if (type === "IDAT") pieces.push(file.subarray(at + 8, end - 4));
    at = end;
  }
}

/** pngjs neither bounds what it unpacks nor notices data that ends early. */
function checkPixelData(name: string, packed: Buffer, size: number): void {
  let length: number;
  try {
    length = inflateSync(packed, { maxOutputLength: size, chunkSize: 2 ** 18 }).length;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") fail(name, `the pixel data holds more than the ${size} bytes expected`);
    fail(name, `the pixel data is damaged (${message})`);
  }
  if (length < size) fail(name, `the pixel data holds ${length} bytes, not the ${size} expected`);
}

/** Any valid PNG file as 8-bit RGBA. Gamma and colour profiles are not applied, so colours keep their stored values. */
export function readPng({ name, bytes }: SourceFile): RgbaImage {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const size = unpackedSize(name, file);
  const { packed, end } = findPixelData(name, file);
  checkPixelData(name, packed, size);
  try {
    const { width, height, data } = PNG.sync.read(file.subarray(0, end));
    return { width, height, data: new Uint8ClampedArray(data.buffer, data.byteOffset, data.length) };
  } catch (error) {
    // pngjs reports every fault in a chunk, once it has stopped there, as content left over.
    const { message } = error as Error;
    return fail(
      name,
      `the PNG file is damaged (${/end of stream/.test(message) ? "a chunk is invalid or fails its checksum" : message})`,
    );
  }
}
