import { pipeline, Readable } from "node:stream";
import { createDeflate } from "node:zlib";
import { encodePngWith, type Pack } from "../formats/png/encode.js";
import type { Raster } from "../formats/raster.js";

// A failure on either side also ends the loop over the result, which throws it.
const deflate: Pack = (bands, level) =>
  pipeline(Readable.from(bands, { highWaterMark: 1 }), createDeflate({ level, chunkSize: 2 ** 18 }), () => {});

export const encodeRaster = (raster: Raster, report?: (done: number) => void): AsyncGenerator<Uint8Array> =>
  encodePngWith(deflate, raster, report);
