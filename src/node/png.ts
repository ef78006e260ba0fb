import { buffer } from "node:stream/consumers";
import { badInput, show } from "../arguments.js";
import { decodePngWith } from "../formats/png/decode.js";
import { encodePngWith } from "../formats/png/encode.js";
import { imageRaster } from "../formats/raster.js";
import type { RgbaImage } from "../index.js";
import { checkImage } from "../model/pixels.js";
import { deflate, inflate } from "./zlib.js";

/** Any valid PNG file as 8-bit RGBA. `name` stands in messages. */
export function decodePng(bytes: Uint8Array, name = "the picture"): RgbaImage {
  if (!(bytes instanceof Uint8Array)) badInput(`decodePng takes the bytes of a file, not ${show(bytes)}`);
  return decodePngWith(inflate, { name, bytes });
}

export const encodePng = async (image: RgbaImage): Promise<Uint8Array> =>
  buffer(encodePngWith(deflate, imageRaster(checkImage(image, "the picture"))));
