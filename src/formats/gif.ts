import { applyPalette, GIFEncoder, quantize, type Palette } from "gifenc/dist/gifenc.esm.js";
import { badInput, checkInteger, checkKeys, tooLarge } from "../arguments.js";
import type { RgbaImage } from "../model/model.js";
import { checkImage, pixelsOf } from "../model/pixels.js";
import { indexColors } from "./raster.js";
import type { Output } from "./source.js";

export interface GifOptions {
  /** Milliseconds for each frame: 50 by default. */
  readonly delay?: number;
  /** Milliseconds for the last frame, before the animation starts again: 2000 by default. */
  readonly hold?: number;
}

const MAX_SIDE = 65_535;
const MAX_PIXELS = 4096 ** 2;
const MAX_DELAY = 655_350;
/** The index that is kept for transparency. */
const CLEAR = 255;
/** What happens to a frame when its time is up. */
const [KEEP, ERASE] = [1, 2];

export function checkGifSize(width: number, height: number): void {
  if (Math.max(width, height) > MAX_SIDE || width * height > MAX_PIXELS) {
    tooLarge(
      `a GIF of ${width}×${height} is past the limit of ${MAX_PIXELS} pixels and ${MAX_SIDE} a side; use a smaller map or scale`,
    );
  }
}

/** The exact colours if there are few enough, and otherwise the nearest. */
function reduceColors(pixels: Int32Array): { palette: Palette; indexes: Uint8Array } {
  const exact = indexColors(pixels, CLEAR);
  if (exact) {
    const colors = Array.from({ length: exact.palette.length / 4 }, (_, i) => [
      ...exact.palette.subarray(4 * i, 4 * i + 3),
    ]);
    return { palette: colors, indexes: exact.indexes };
  }
  const rgba = new Uint8Array(pixels.buffer);
  const palette = quantize(rgba, CLEAR);
  return { palette, indexes: applyPalette(rgba, palette) };
}

const isClear = (pixel: number): boolean => pixel >>> 24 < 128;

/** Leaves out the pixels that are transparent or, given the frame `below`, the same as there. */
function indexFrame(pixels: Int32Array, below: Int32Array | undefined): { palette: Palette; indexes: Uint8Array } {
  const places = new Int32Array(pixels.length);
  let count = 0;
  for (let i = 0; i < pixels.length; i++) if (!isClear(pixels[i]) && pixels[i] !== below?.[i]) places[count++] = i;
  const drawn = reduceColors(places.slice(0, count).map((place) => pixels[place]));
  const indexes = new Uint8Array(pixels.length).fill(CLEAR);
  for (let i = 0; i < count; i++) indexes[places[i]] = drawn.indexes[i];
  return { palette: Array.from({ length: CLEAR + 1 }, (_, index) => drawn.palette[index] ?? [0, 0, 0]), indexes };
}

function* encode(frames: Iterable<RgbaImage>, delay: number, hold: number): Generator<Uint8Array> {
  const encoder = GIFEncoder({ auto: false });
  let [width, height, written] = [0, 0, 0];
  /** A frame waits for the next one, which decides whether it may stay on show. */
  let waiting: Int32Array | undefined;
  let below: Int32Array | undefined;
  function flush(pixels: Int32Array, delay: number, stays: boolean): Uint8Array {
    const { palette, indexes } = indexFrame(pixels, below);
    const disposal = { transparent: true, transparentIndex: CLEAR, dispose: stays ? KEEP : ERASE };
    encoder.writeFrame(indexes, width, height, { palette, delay, first: written++ === 0, ...disposal });
    below = stays ? pixels : undefined;
    const bytes = encoder.bytes();
    encoder.reset();
    return bytes;
  }

  encoder.writeHeader();
  for (const frame of frames) {
    checkImage(frame, "a frame");
    if (!waiting) checkGifSize((width = frame.width), (height = frame.height));
    if (frame.width !== width || frame.height !== height) {
      badInput(`every frame must be ${width}×${height}, like the first, not ${frame.width}×${frame.height}`);
    }
    const pixels = pixelsOf(frame).slice();
    if (waiting) yield flush(waiting, delay, coversAll(pixels, waiting));
    waiting = pixels;
  }
  if (!waiting) badInput("a GIF needs at least one frame");
  // The last frame is drawn whole, so that no approximated colour of an earlier one remains in it.
  below = undefined;
  yield flush(waiting, hold, false);
  encoder.finish();
  yield encoder.bytes();
}

function coversAll(pixels: Int32Array, below: Int32Array): boolean {
  for (let i = 0; i < pixels.length; i++) if (isClear(pixels[i]) && !isClear(below[i])) return false;
  return true;
}

/** An animation that loops. Frames are taken one at a time, as the output is read. */
export function writeGif(frames: Iterable<RgbaImage>, options: GifOptions = {}): Output {
  checkKeys(options, "the options of writeGif", ["delay", "hold"]);
  const delay = checkInteger(options.delay ?? 50, "delay", 0, MAX_DELAY);
  return { chunks: encode(frames, delay, checkInteger(options.hold ?? 2000, "hold", 0, MAX_DELAY)) };
}
