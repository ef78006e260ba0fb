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
  const refusal = new Error(`${name}: this is not a PNG picture, or it is damaged`);
  const header = await createImageBitmap(new Blob([bytes as BlobPart])).catch(() => Promise.reject(refusal));
  checkPixels(name, header.width, header.height);
  header.close();
  const { PNG } = (await import("pngjs/browser.js")).default;
  return new Promise((resolve, reject) =>
    new PNG()
      .on("error", () => reject(refusal))
      .parse(bytes as Buffer, (error, png) =>
        error ? reject(refusal) : resolve({ width: png.width, height: png.height, data: new Uint8Array(png.data) }),
      ),
  );
}
