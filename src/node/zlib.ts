import { pipeline, Readable } from "node:stream";
import { constants, createDeflate, gunzipSync, inflateSync } from "node:zlib";
import type { Pack } from "../formats/png/encode.js";
import { fail } from "../formats/source.js";

/** Deflate makes no data smaller than this many times. */
const BEST_PACKING = 1032;

/** Refuses data that is damaged, or that does not come to `size` bytes. */
export function inflate(place: string, packed: Uint8Array, size: number, method = "zlib"): Uint8Array {
  // Output that fits one chunk is not copied again.
  const chunkSize = Math.min(size, BEST_PACKING * packed.length) + constants.Z_MIN_CHUNK;
  let bytes: Buffer;
  try {
    bytes = (method === "gzip" ? gunzipSync : inflateSync)(packed, { maxOutputLength: size + 1, chunkSize });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== "ERR_BUFFER_TOO_LARGE") fail(place, `the compressed data is damaged (${message})`);
    return fail(place, `the compressed data holds more than the ${size} bytes expected`);
  }
  if (bytes.length !== size) fail(place, `the compressed data holds ${bytes.length} bytes, not the ${size} expected`);
  return bytes;
}

// A failure on either side also ends the loop over the result, which throws it.
export const deflate: Pack = (bands, level) =>
  pipeline(Readable.from(bands, { highWaterMark: 1 }), createDeflate({ level, chunkSize: 2 ** 18 }), () => {});
