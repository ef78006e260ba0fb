import decode from "jpeg-js/lib/decoder.js";
import type { RgbaImage } from "../../model/model.js";
import { fail, LIMITS, type SourceFile } from "../source.js";

/** The decoder counts about 22 bytes for a pixel. */
const OPTIONS = { useTArray: true, maxResolutionInMP: LIMITS.pixels / 1e6, maxMemoryUsageInMB: 1536 };

export function decodeJpeg({ name, bytes }: SourceFile): RgbaImage {
  try {
    const { width, height, data } = decode(bytes, OPTIONS);
    if (data.length === 0) throw new Error("it has no pixels");
    return { width, height, data: new Uint8ClampedArray(data.buffer) };
  } catch (error) {
    const { message } = error as Error;
    if (message.includes("limit exceeded")) fail(name, `it is past the limit of ${LIMITS.pixels} pixels`, "too-large");
    return fail(name, `the JPEG file is damaged, or of a rare kind (${message})`);
  }
}
