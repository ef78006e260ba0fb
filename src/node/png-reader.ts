import { constants, inflateSync } from "node:zlib";
import { decodePngWith } from "../formats/png/decode.js";
import { fail, type SourceFile } from "../formats/source.js";
import type { RgbaImage } from "../model/model.js";

/** Deflate makes no data smaller than this many times. */
const BEST_PACKING = 1032;

function unpack(name: string, packed: Uint8Array, size: number): Buffer {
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

export const readPng = (file: SourceFile): RgbaImage => decodePngWith(unpack, file);
