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
const RESTORE_BACKGROUND = 2;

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
  // gifenc reads the whole buffer behind a view.
  const rgba = new Uint8Array(pixels.slice().buffer);
  const palette = quantize(rgba, CLEAR);
  return { palette, indexes: applyPalette(rgba, palette) };
}

function* encode(frames: Iterable<RgbaImage>, delay: number, hold: number): Generator<Uint8Array> {
  const encoder = GIFEncoder({ auto: false });
  let size: string | undefined;
  /** A frame waits for the next one, because only then is it known not to be the last. */
  let waiting: ((delay: number) => void) | undefined;
  encoder.writeHeader();
  for (const frame of frames) {
    const { width, height } = checkImage(frame, "a frame");
    checkGifSize(width, height);
    const first = size === undefined;
    size ??= `${width}×${height}`;
    if (size !== `${width}×${height}`) badInput(`every frame must be ${size}, like the first, not ${width}×${height}`);
    waiting?.(delay);
    yield encoder.bytes();
    encoder.reset();

    const pixels = pixelsOf(frame);
    const { palette, indexes } = reduceColors(pixels);
    for (let i = 0; i < pixels.length; i++) if (pixels[i] >>> 24 < 128) indexes[i] = CLEAR;
    while (palette.length <= CLEAR) palette.push([0, 0, 0]);
    const options = { palette, first, transparent: true, transparentIndex: CLEAR, dispose: RESTORE_BACKGROUND };
    waiting = (shown) => encoder.writeFrame(indexes, width, height, { ...options, delay: shown });
  }
  if (!waiting) badInput("a GIF needs at least one frame");
  waiting(hold);
  encoder.finish();
  yield encoder.bytes();
}

/** An animation that loops. Frames are taken one at a time, as the output is read. */
export function writeGif(frames: Iterable<RgbaImage>, options: GifOptions = {}): Output {
  checkKeys(options, "the options of writeGif", ["delay", "hold"]);
  const delay = checkInteger(options.delay ?? 50, "delay", 0, MAX_DELAY);
  return { chunks: encode(frames, delay, checkInteger(options.hold ?? 2000, "hold", 0, MAX_DELAY)) };
}
