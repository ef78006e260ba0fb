/** Every kind of picture that can be read. A file's first bytes tell its kind, and each decoder loads on first use. */
import { badInput, show } from "../../arguments.js";
import type { RgbaImage } from "../../model/model.js";
import type { Unpack } from "../png/decode.js";
import { fail, type SourceFile } from "../source.js";

async function portableUnpack(): Promise<Unpack> {
  const { inflateExactly } = await import("../inflate.js");
  return (name, packed, size) => inflateExactly(name, packed, size, "zlib");
}

/** `unpack` is the host's own zlib, if it has one. */
export async function decodePictureWith(unpack: Unpack | undefined, file: SourceFile): Promise<RgbaImage> {
  const has = (at: number, mark: string): boolean =>
    String.fromCharCode(...file.bytes.subarray(at, at + mark.length)) === mark;
  if (has(0, "\x89PNG")) {
    return (await import("../png/decode.js")).decodePngWith(unpack ?? (await portableUnpack()), file);
  }
  if (has(0, "RIFF") && has(8, "WEBP")) return (await import("./webp.js")).decodeWebp(file);
  if (has(4, "\xe0\xa5")) {
    return (await import("./aseprite.js")).decodeAseprite(unpack ?? (await portableUnpack()), file);
  }
  if (has(0, "\xff\xd8\xff")) return (await import("./jpeg.js")).decodeJpeg(file);
  return fail(file.name, "this is not a PNG file, nor WebP, JPEG or Aseprite; save the picture as PNG");
}

/** A PNG, WebP, JPEG or Aseprite file as 8-bit RGBA, with the same pixels in every host. */
export async function decodePicture(file: SourceFile): Promise<RgbaImage> {
  if (!(file?.bytes instanceof Uint8Array)) badInput(`decodePicture takes { name, bytes }, not ${show(file)}`);
  return decodePictureWith(undefined, file);
}
