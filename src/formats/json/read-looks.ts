import type { RgbaImage, Tile } from "../../model/model.js";
import { crop } from "../sheet/cutter.js";
import { referredFrom } from "../place.js";
import { checkLimit, fromBase64, LIMITS, resolvePath, type Files } from "../source.js";
import { protectPaths, withPaths } from "../tiled/paths.js";
import type { JsonDocument } from "./parse.js";
import type { ImageSource } from "./schema/values.js";
import { editorPart, withLayout } from "../editor-data.js";
import { failAt, type Path } from "./validate.js";

type Look = Pick<Tile, "tags" | "objects" | "image" | "color" | "data">;

/** Fetches the tags, pictures and data of the tiles of one file. */
export class LookReader {
  private readonly pictures = new Map<string, Promise<RgbaImage>>();
  private readonly layouts: unknown[];
  private pixelCount = 0;

  constructor(
    private readonly document: JsonDocument,
    private readonly files: Files,
    tiledLayouts: readonly unknown[] = [],
  ) {
    this.layouts = tiledLayouts.map((layout) => withPaths(layout, (path) => resolvePath(document.name, path)));
    protectPaths(this.layouts, files);
  }

  async read(
    { tags, objects, image, color, data }: Omit<Look, "image"> & { image?: ImageSource },
    path: Path,
  ): Promise<Look> {
    const ofEditor = editorPart(data);
    const layout = typeof ofEditor?.layout === "number" && this.layouts[ofEditor.layout];
    return {
      ...(tags !== undefined && { tags }),
      ...(objects !== undefined && { objects }),
      ...(image !== undefined && { image: await this.image(image, [...path, "image"]) }),
      ...(color !== undefined && { color }),
      ...(data !== undefined && { data: layout ? withLayout(data, layout) : data }),
    };
  }

  async image(source: ImageSource, path: Path): Promise<RgbaImage> {
    const { document } = this;
    if (typeof source === "string") return this.count(await this.picture(source, path));
    const { file, x = 0, y = 0, width, height, rgba } = this.count(source);
    if ((file === undefined) === (rgba === undefined)) failAt(document, path, 'must have either "file" or "rgba"');
    if (file === undefined) {
      const data = fromBase64(rgba!);
      if (data?.length === width * height * 4) return { width, height, data: new Uint8ClampedArray(data.buffer) };
      return failAt(document, [...path, "rgba"], `must be ${width * height * 4} bytes in base64`);
    }
    const sheet = await this.picture(file, path);
    if (x + width > sheet.width || y + height > sheet.height) {
      failAt(document, path, `reaches outside ${file}, which is ${sheet.width}×${sheet.height}`);
    }
    return crop(sheet, x, y, width, height);
  }

  private count<Size extends { width: number; height: number }>(size: Size): Size {
    this.pixelCount += size.width * size.height;
    checkLimit(this.document.name, this.pixelCount, "pixels of tiles", LIMITS.pixels);
    return size;
  }

  private picture(reference: string, path: Path): Promise<RgbaImage> {
    const name = resolvePath(this.document.name, reference);
    if (!this.pictures.has(name)) {
      this.pictures.set(
        name,
        referredFrom(() => this.document.placeOf(path), this.files.image(name)),
      );
    }
    return this.pictures.get(name)!;
  }
}
