import type { Files } from "../../formats/index.js";
import { editorPainter, imageRaster } from "../../formats/raster.js";
import { painter, TilewaveError, type ImageOptions, type MapData, type Painter, type RgbaImage } from "../../index.js";

const MAX_PIXELS = 8192 ** 2;

export const imageDataOf = ({ width, height, data }: RgbaImage): ImageData =>
  new ImageData(new Uint8ClampedArray(data), width, height);

export const bitmapOf = (image: RgbaImage): Promise<ImageBitmap> => createImageBitmap(imageDataOf(image));

export function checkPixels(what: string, width: number, height: number): void {
  if (width * height > MAX_PIXELS) throw new Error(`${what} is ${width}×${height} pixels; the limit here is 8192×8192`);
}

/** Undefined if the library refuses, as it does where a file is missing. */
export const unlessRefused = <Value>(making: Promise<Value>): Promise<Value | undefined> =>
  making.catch((error: unknown) => (error instanceof TilewaveError ? undefined : Promise.reject(error)));

/** As `save` draws a map, for which an editor's tiles need their `files`. Without their art, it is as `toImage` does. */
export const painterOf = async (map: MapData, look: ImageOptions, files: Files): Promise<Painter> =>
  (await unlessRefused(editorPainter(map, files, look))) ?? painter(map, look);

export function paint({ width, height, rows }: Painter): RgbaImage {
  checkPixels("the picture", width, height);
  return rows(0, height);
}

async function* deflate(bands: Iterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const packed = new Blob([...bands] as BlobPart[]).stream().pipeThrough(new CompressionStream("deflate"));
  yield new Uint8Array(await new Response(packed).arrayBuffer());
}

/** A canvas would round translucent colours. */
export async function encodePng(image: RgbaImage): Promise<Blob> {
  const { encodePngWith } = await import("../../formats/png/encode.js");
  const pieces: Uint8Array[] = [];
  for await (const piece of encodePngWith(deflate, imageRaster(image))) pieces.push(piece);
  return new Blob(pieces as BlobPart[], { type: "image/png" });
}
