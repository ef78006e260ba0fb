// libwebp as WebAssembly. The package's own loader needs Node's file system, and has no limit on a picture's size.
import code from "@cwasm/webp/webp.wasm";
import type { RgbaImage } from "../../model/model.js";
import { viewOf } from "../png/file.js";
import { checkLimit, fail, LIMITS, type SourceFile } from "../source.js";

interface Libwebp {
  readonly memory: WebAssembly.Memory;
  malloc(size: number): number;
  WebPDecodeRGBA(data: number, size: number, width: number, height: number): number;
}

const HEADER_BYTES = 30;
const IS_ANIMATED = 2;

let compiled: Promise<WebAssembly.Module> | undefined;

/** From the first chunk, which is that of an extended, a lossless or a lossy file. */
function sizeOf({ name, bytes }: SourceFile): [number, number] {
  const header = new Uint8Array(HEADER_BYTES + 1);
  header.set(bytes.subarray(0, HEADER_BYTES));
  const bits = (at: number, shift: number, count: number): number =>
    (viewOf(header).getUint32(at, true) >>> shift) & ((1 << count) - 1);
  const kind = String.fromCharCode(header[15]);
  if (kind === "L") return [bits(21, 0, 14) + 1, bits(21, 14, 14) + 1];
  if (kind !== "X") return [bits(26, 0, 14), bits(26, 16, 14)];
  if (header[20] & IS_ANIMATED) fail(name, "an animated WebP file cannot be read; save one frame of it");
  return [bits(24, 0, 24) + 1, bits(27, 0, 24) + 1];
}

export async function decodeWebp(file: SourceFile): Promise<RgbaImage> {
  const { name, bytes } = file;
  const [width, height] = sizeOf(file);
  checkLimit(name, width * height, "pixels", LIMITS.pixels);
  const damaged = (): never => fail(name, "the WebP file is damaged");
  // An instance for each picture, since its memory can never shrink. It calls the system only to report a fault.
  const system = { fd_close: damaged, fd_seek: damaged, fd_write: damaged };
  compiled ??= WebAssembly.compile(code);
  const { exports } = await WebAssembly.instantiate(await compiled, { wasi_snapshot_preview1: system });
  const { memory, malloc, WebPDecodeRGBA } = exports as unknown as Libwebp;
  const start = malloc(bytes.length);
  new Uint8Array(memory.buffer).set(bytes, start);
  const pixels = WebPDecodeRGBA(start, bytes.length, 0, 0) || damaged();
  return { width, height, data: new Uint8ClampedArray(memory.buffer, pixels, 4 * width * height).slice() };
}
