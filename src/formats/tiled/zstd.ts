/** What fzstd leaves to its caller: the bounds of a frame, and its checksum. The layout is that of RFC 8878, 3.1.1. */
import { hash as xxh64 } from "@intrnl/xxhash64";
import { Decompress } from "fzstd";
import { inflateExactly } from "../inflate.js";
import { fail } from "../source.js";

const HAS_CHECKSUM = 4;

const numberAt = (bytes: Uint8Array, at: number, length: number): number =>
  bytes.subarray(at, at + length).reduceRight((value, byte) => value * 256 + byte, 0);

/** The decoder allocates whatever window a frame declares and moves it once for each block, so both are checked first. */
function isModestFrame(bytes: Uint8Array, size: number): boolean {
  const descriptor = bytes[4];
  const single = (descriptor >> 5) & 1;
  const sizeAt = 6 - single + [0, 1, 2, 4][descriptor & 3];
  const sizeLength = [single, 2, 4, 8][descriptor >> 6];
  const window = single
    ? numberAt(bytes, sizeAt, sizeLength)
    : (1024 << Math.min(bytes[5] >> 3, 20)) * (1 + (bytes[5] & 7) / 8);
  if (numberAt(bytes, 0, 4) !== 0xfd2fb528 || window > Math.max(2 * size, 2 ** 23)) return false;

  let at = sizeAt + sizeLength;
  for (let blocks = 0; blocks < 16 + size / 4096 && at < bytes.length; blocks++) {
    const header = numberAt(bytes, at, 3);
    at += 3 + ((header & 6) === 2 ? 1 : header >> 3);
    if (header & 1) return at + (descriptor & HAS_CHECKSUM) === bytes.length;
  }
  return false;
}

/** The low half of XXH64 with seed 0. The library reads bytes, though its types ask for an ArrayBuffer. */
const checksumOf = (bytes: Uint8Array): number => Number(BigInt.asUintN(32, xxh64(bytes as unknown as ArrayBuffer)));

/** Decompresses one frame that must come to `size` bytes. */
export function inflateZstd(place: string, frame: Uint8Array, size: number): Uint8Array {
  if (!isModestFrame(frame, size)) {
    fail(place, `the compressed data is damaged (it is not one zstd frame of ${size} bytes)`);
  }
  const bytes = inflateExactly(place, frame, size, Decompress);
  if (frame[4] & HAS_CHECKSUM && checksumOf(bytes) !== numberAt(frame, frame.length - 4, 4)) {
    fail(place, "the compressed data is damaged (its checksum is wrong)");
  }
  return bytes;
}
