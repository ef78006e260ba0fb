/** Decompression that stops at a bomb, and tests checksums. */
import ADLER32 from "adler-32";
import CRC32 from "crc-32";
import { Gunzip, Unzlib } from "fflate";
import { TilewaveError } from "../errors.js";
import { fail } from "./source.js";

/** A streaming decompressor, as fflate and fzstd make them. */
type Decompressor = new (onData: (data: Uint8Array) => void) => {
  push(data: Uint8Array, final: boolean): void;
};

/** Input goes in by pieces this small, so that a bomb is stopped after a few megabytes. */
const PIECE = 4096;

/** fflate skips the checksum at the end of a stream. In gzip, the length follows it. */
function checksumHolds(packed: Uint8Array, bytes: Uint8Array, method: "zlib" | "gzip"): boolean {
  if (packed.length < 8) return false;
  const end = new DataView(packed.buffer, packed.byteOffset + packed.length - 8, 8);
  if (method === "zlib") return end.getInt32(4) === ADLER32.buf(bytes);
  return end.getInt32(0, true) === CRC32.buf(bytes) && end.getUint32(4, true) === bytes.length;
}

type Method = "zlib" | "gzip" | Decompressor;

/** Decompresses data that must come to exactly `size` bytes, and stops as soon as it gives more. */
export function inflateExactly(place: string, data: Uint8Array, size: number, method: Method): Uint8Array {
  const output = new Uint8Array(size);
  let length = 0;
  const Stream = method === "zlib" ? Unzlib : method === "gzip" ? Gunzip : method;
  const stream = new Stream((piece: Uint8Array) => {
    if (length + piece.length > size) fail(place, `the compressed data holds more than the ${size} bytes expected`);
    output.set(piece, length);
    length += piece.length;
  });
  try {
    for (let at = 0; at < data.length; at += PIECE)
      stream.push(data.subarray(at, at + PIECE), at + PIECE >= data.length);
  } catch (error) {
    if (error instanceof TilewaveError) throw error;
    fail(place, `the compressed data is damaged (${(error as Error).message})`);
  }
  if (length < size) fail(place, `the compressed data holds ${length} bytes, not the ${size} expected`);
  if (typeof method === "string" && !checksumHolds(data, output, method)) {
    fail(place, "the compressed data is damaged (its checksum is wrong)");
  }
  return output;
}
