/** What fzstd leaves to its caller: the bounds of a frame, and its checksum. The layout is that of RFC 8878, 3.1.1. */
import { Decompress } from "fzstd";
import { fail, inflate } from "../source.js";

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

const PRIME_1 = 0x9e3779b185ebca87n;
const PRIME_2 = 0xc2b2ae3d27d4eb4fn;
const PRIME_3 = 0x165667b19e3779f9n;
const PRIME_4 = 0x85ebca77c2b2ae63n;
const PRIME_5 = 0x27d4eb2f165667c5n;

const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);
const rotate = (value: bigint, bits: bigint): bigint => wrap(value << bits) | (wrap(value) >> (64n - bits));
const round = (sum: bigint, word: bigint): bigint => wrap(rotate(sum + word * PRIME_2, 31n) * PRIME_1);

/** The low half of XXH64 with seed 0, for whole 32-bit words that fill their buffer. */
function checksumOf({ buffer, length }: Uint8Array): number {
  const words = new BigUint64Array(buffer, 0, length >> 3);
  const striped = words.length & ~3;
  let hash = PRIME_5;
  if (striped > 0) {
    const lanes = BigUint64Array.of(PRIME_1 + PRIME_2, PRIME_2, 0n, -PRIME_1);
    for (let at = 0; at < striped; at++) lanes[at & 3] = round(lanes[at & 3], words[at]);
    hash = [1n, 7n, 12n, 18n].reduce((sum, bits, lane) => sum + rotate(lanes[lane], bits), 0n);
    for (const lane of lanes) hash = (hash ^ round(0n, lane)) * PRIME_1 + PRIME_4;
  }
  hash += BigInt(length);
  for (const word of words.subarray(striped)) hash = rotate(hash ^ round(0n, word), 27n) * PRIME_1 + PRIME_4;
  for (const half of new Uint32Array(buffer, words.byteLength)) {
    hash = rotate(hash ^ (BigInt(half) * PRIME_1), 23n) * PRIME_2 + PRIME_3;
  }
  hash = wrap(hash);
  hash = wrap((hash ^ (hash >> 33n)) * PRIME_2);
  hash = wrap((hash ^ (hash >> 29n)) * PRIME_3);
  return Number(BigInt.asUintN(32, hash ^ (hash >> 32n)));
}

/** Decompresses one frame that must come to `size` bytes, a multiple of four. */
export function inflateZstd(place: string, frame: Uint8Array, size: number): Uint8Array {
  if (!isModestFrame(frame, size)) {
    fail(place, `the compressed data is damaged (it is not one zstd frame of ${size} bytes)`);
  }
  const bytes = inflate(place, frame, size, Decompress);
  if (frame[4] & HAS_CHECKSUM && checksumOf(bytes) !== numberAt(frame, frame.length - 4, 4)) {
    fail(place, "the compressed data is damaged (its checksum is wrong)");
  }
  return bytes;
}
