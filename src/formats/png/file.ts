// The frame of a PNG file: its header and its chunks. They are checked before any memory is spent on pixels.
import CRC32 from "crc-32";
import { checkLimit, fail, LIMITS } from "../source.js";

export interface PngHeader {
  readonly width: number;
  readonly height: number;
  /** Bits in a sample, and samples in a pixel. */
  readonly depth: number;
  readonly channels: number;
  readonly colorType: number;
  readonly interlace: boolean;
}

/** The contents of the chunks PLTE and tRNS. */
export interface PngColors {
  readonly palette?: Uint8Array;
  readonly transparency?: Uint8Array;
}

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

/** For each colour type, the samples in a pixel and the depths that it may have. */
const COLOR_TYPES: Record<number, { channels: number; depths: number[] } | undefined> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  3: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

const typeAt = (file: Uint8Array, at: number): string => String.fromCharCode(...file.subarray(at, at + 4));

export function join(pieces: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
  return bytes;
}

export function chunk(type: string, data: Uint8Array = new Uint8Array()): Uint8Array {
  const bytes = new Uint8Array(data.length + 12);
  viewOf(bytes).setUint32(0, data.length);
  bytes.set(new TextEncoder().encode(type), 4);
  bytes.set(data, 8);
  viewOf(bytes).setInt32(data.length + 8, CRC32.buf(bytes.subarray(4, -4)));
  return bytes;
}

/** The start of a file that is not interlaced. */
export function writeHeader(width: number, height: number, depth: number, colorType: number): Uint8Array {
  const header = new Uint8Array(13);
  viewOf(header).setUint32(0, width);
  viewOf(header).setUint32(4, height);
  header.set([depth, colorType], 8);
  return join([SIGNATURE, chunk("IHDR", header)]);
}

export function readHeader(name: string, file: Uint8Array): PngHeader {
  if (SIGNATURE.some((byte, at) => file[at] !== byte)) fail(name, "this is not a PNG file; save the picture as PNG");
  if (file.length < 33) fail(`${name}, byte ${file.length}`, "the file is cut short inside its header");
  if (typeAt(file, 12) !== "IHDR") fail(`${name}, byte 12`, "the header chunk IHDR is missing");
  const [width, height] = [viewOf(file).getUint32(16), viewOf(file).getUint32(20)];
  const [depth, colorType, compression, filtering, interlacing] = file.subarray(24, 29);
  if (width === 0 || height === 0) fail(`${name}, byte 16`, `a picture cannot be ${width}×${height}`);
  checkLimit(`${name}, byte 16`, width * height, `pixels (${width}×${height})`, LIMITS.pixels);
  const type = COLOR_TYPES[colorType];
  if (!type?.depths.includes(depth)) fail(`${name}, byte 24`, `PNG has no colour type ${colorType} at ${depth} bits`);
  if (compression > 0 || filtering > 0 || interlacing > 1) {
    fail(`${name}, byte 26`, "the header names a way of packing that PNG does not have");
  }
  return { width, height, depth, channels: type.channels, colorType, interlace: interlacing === 1 };
}

/** Walks the chunks, and skips those that do not bear on the pixels. */
export function readChunks(name: string, file: Uint8Array): PngColors & { packed: Uint8Array } {
  const view = viewOf(file);
  const pieces: Uint8Array[] = [];
  const others = new Map<string, Uint8Array>();
  for (let at = SIGNATURE.length, end; ; at = end) {
    end = at + 12 + (at + 4 <= file.length ? view.getUint32(at) : 0);
    if (end > file.length) fail(`${name}, byte ${at}`, "the file is cut short inside a chunk");
    const type = typeAt(file, at + 4);
    const data = file.subarray(at + 8, end - 4);
    if (type === "IEND") {
      return { packed: join(pieces), palette: others.get("PLTE"), transparency: others.get("tRNS") };
    }
    // The pixel data has a checksum of its own, which zlib tests.
    if (type === "IDAT") pieces.push(data);
    else if (["IHDR", "PLTE", "tRNS"].includes(type)) {
      if (others.has(type)) fail(`${name}, byte ${at}`, `the file has a second ${type} chunk`);
      if (CRC32.buf(file.subarray(at + 4, end - 4)) !== view.getInt32(end - 4)) {
        fail(`${name}, byte ${at}`, `the PNG file is damaged (the ${type} chunk fails its checksum)`);
      }
      others.set(type, data);
    } else if (!/^[a-z][a-zA-Z]{3}$/.test(type)) {
      fail(`${name}, byte ${at}`, "the PNG file is damaged (a chunk that is needed to read it is of an unknown kind)");
    }
  }
}
