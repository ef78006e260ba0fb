import { constants, inflateSync } from "node:zlib";
import { checkLimit, fail, LIMITS, type SourceFile } from "../formats/source.js";
import type { RgbaImage } from "../model/model.js";
import { imageOf } from "../model/pixels.js";
import { decodePixels, unpackedSize, type PngColors, type PngHeader } from "./png-pixels.js";
import { crc32, SIGNATURE } from "./png-writer.js";

/** For each colour type, the samples in a pixel and the depths that it may have. */
const COLOR_TYPES: Record<number, { channels: number; depths: number[] } | undefined> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  3: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};
/** Deflate makes no data smaller than this many times. */
const BEST_PACKING = 1032;

function readHeader(name: string, file: Buffer): PngHeader {
  if (!file.subarray(0, 8).equals(SIGNATURE)) fail(name, "this is not a PNG file; save the picture as PNG");
  if (file.length < 33) fail(`${name}, byte ${file.length}`, "the file is cut short inside its header");
  if (file.toString("latin1", 12, 16) !== "IHDR") fail(`${name}, byte 12`, "the header chunk IHDR is missing");
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  const [depth, colorType, compression, filtering, interlacing] = file.subarray(24, 29);
  if (width === 0 || height === 0) fail(`${name}, byte 16`, `a picture cannot be ${width}×${height}`);
  checkLimit(`${name}, byte 16`, width * height, `pixels (${width}×${height})`, LIMITS.pixels);
  const type = COLOR_TYPES[colorType];
  if (!type?.depths.includes(depth)) fail(`${name}, byte 24`, `PNG has no colour type ${colorType} at ${depth} bits`);
  if (compression > 0 || filtering > 0 || interlacing > 1) {
    fail(`${name}, byte 26`, "the header names a way of packing that PNG does not have");
  }
  return { width, height, depth, channels: type.channels, indexed: colorType === 3, interlaced: interlacing === 1 };
}

/** Walks the chunks, and skips those that do not bear on the pixels. */
function readChunks(name: string, file: Buffer): PngColors & { packed: Buffer } {
  const pieces: Buffer[] = [];
  const others = new Map<string, Buffer>();
  for (let at = SIGNATURE.length, end; ; at = end) {
    end = at + 12 + (at + 4 <= file.length ? file.readUInt32BE(at) : 0);
    if (end > file.length) fail(`${name}, byte ${at}`, "the file is cut short inside a chunk");
    const type = file.toString("latin1", at + 4, at + 8);
    const data = file.subarray(at + 8, end - 4);
    if (type === "IEND") {
      return { packed: Buffer.concat(pieces), palette: others.get("PLTE"), transparency: others.get("tRNS") };
    }
    // The pixel data has a checksum of its own, which zlib tests.
    if (type === "IDAT") pieces.push(data);
    else if (["IHDR", "PLTE", "tRNS"].includes(type)) {
      if (others.has(type)) fail(`${name}, byte ${at}`, `the file has a second ${type} chunk`);
      if (crc32(file.subarray(at + 4, end - 4)) !== file.readUInt32BE(end - 4)) {
        fail(`${name}, byte ${at}`, `the PNG file is damaged (the ${type} chunk fails its checksum)`);
      }
      others.set(type, data);
    } else if (!/^[a-z][a-zA-Z]{3}$/.test(type)) {
      fail(`${name}, byte ${at}`, "the PNG file is damaged (a chunk that is needed to read it is of an unknown kind)");
    }
  }
}

function unpack(name: string, packed: Buffer, size: number): Buffer {
  // Output that fits one chunk is not copied again.
  const chunkSize = Math.min(size, BEST_PACKING * packed.length) + constants.Z_MIN_CHUNK;
  let bytes: Buffer;
  try {
    bytes = inflateSync(packed, { maxOutputLength: size, chunkSize });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") fail(name, `the pixel data holds more than the ${size} bytes expected`);
    fail(name, `the pixel data is damaged (${message})`);
  }
  if (bytes.length < size) fail(name, `the pixel data holds ${bytes.length} bytes, not the ${size} expected`);
  return bytes;
}

/** Any valid PNG file as 8-bit RGBA. Gamma and colour profiles are not applied, so colours keep their stored values. */
export function readPng({ name, bytes }: SourceFile): RgbaImage {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const header = readHeader(name, file);
  const { packed, ...colors } = readChunks(name, file);
  const pixels = decodePixels(name, header, colors, unpack(name, packed, unpackedSize(header)));
  return imageOf(header.width, header.height, pixels);
}
