import type { RgbaImage } from "../../index.js";

const MAX_PIXELS = 8192 ** 2;

export const imageDataOf = ({ width, height, data }: RgbaImage): ImageData =>
  new ImageData(new Uint8ClampedArray(data), width, height);

export const bitmapOf = (image: RgbaImage): Promise<ImageBitmap> => createImageBitmap(imageDataOf(image));

export function checkPixels(what: string, width: number, height: number): void {
  if (width * height > MAX_PIXELS) throw new Error(`${what} is ${width}×${height} pixels; the limit here is 8192×8192`);
}

export function encodePng(image: RgbaImage): Promise<Blob> {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")!.putImageData(imageDataOf(image), 0, 0);
  return canvas.convertToBlob();
}

/** A canvas would round translucent colours, and the model would then differ from the one that Node reads. */
export async function decodePng(name: string, bytes: Uint8Array): Promise<RgbaImage> {
  const { decodePngWith } = await import("../../formats/png/decode.js");
  const { inflateExactly } = await import("../../formats/inflate.js");
  return decodePngWith((name, packed, size) => inflateExactly(name, packed, size, "zlib"), { name, bytes });
}
