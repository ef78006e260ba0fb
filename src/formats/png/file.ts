// Checks a PNG file's header and chunks before any memory is spent on its pixels.
import CRC32 from "crc-32";
import { checkLimit, fail, LIMITS } from "../source.js";

/** Under the names that pngjs reads. */
export interface PngHeader {
  readonly width: number;
  readonly height: number;
  /** Bits in a sample, and samples in a pixel. */
  readonly depth: number;
  readonly bpp: number;
  readonly colorType: number;
  readonly interlace: boolean;
}

/** The contents of the chunks PLTE and tRNS. */
export interface PngColors {
  readonly palette?: Buffer;
  readonly transparency?: Buffer;
}

export const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

/** For each colour type, the samples in a pixel and the depths that it may have. */
const COLOR_TYPES: Record<number, { channels: number; depths: number[] } | undefined> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  3: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

export function readHeader(name: string, file: Buffer): PngHeader {
  if (!file.subarray(0, 8).equals(Buffer.from(SIGNATURE)))
    fail(name, "this is not a PNG file; save the picture as PNG");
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
  return { width, height, depth, bpp: type.channels, colorType, interlace: interlacing === 1 };
}

/** Walks the chunks, and skips those that do not bear on the pixels. */
export function readChunks(name: string, file: Buffer): PngColors & { packed: Buffer } {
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
      if (CRC32.buf(file.subarray(at + 4, end - 4)) !== file.readInt32BE(end - 4)) {
        fail(`${name}, byte ${at}`, `the PNG file is damaged (the ${type} chunk fails its checksum)`);
      }
      others.set(type, data);
    } else if (!/^[a-z][a-zA-Z]{3}$/.test(type)) {
      fail(`${name}, byte ${at}`, "the PNG file is damaged (a chunk that is needed to read it is of an unknown kind)");
    }
  }
}
