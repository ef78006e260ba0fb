/** The pictures of a project's tiles, and the boxes that stand for its values and entities. */
import type { RgbaImage } from "../../model/model.js";
import { pixelOfColor, pixelsOf } from "../../model/pixels.js";
import { remember } from "../../remember.js";
import { referredFrom } from "../place.js";
import { checkLimit, LIMITS, resolvePath, type Files } from "../source.js";
import type { Canvas } from "../sprites.js";
import { cornerOfTile, type Source } from "./project.js";
import type { Tileset } from "./schema.js";

/** Flipped by `flips`, and as faint as `alpha` says. */
export type Cutter = (id: number, flips: number, alpha: number) => Canvas;

const faded = (pixel: number, alpha: number): number =>
  (pixel & 0xffffff) | (Math.round((pixel >>> 24) * Math.max(0, Math.min(1, alpha))) << 24);

export const pixelOf = (color: string, alpha = 1): number => faded(pixelOfColor(`${color}ff`), alpha);

export class Art {
  private readonly cutters = new Map<Tileset, Promise<Cutter>>();
  private pixels = 0;

  constructor(
    private readonly source: Source,
    private readonly files: Files,
  ) {}

  /** A picture of one colour, counted against the limit for all the art of a project. */
  block(width: number, height: number, pixel = 0): Canvas {
    checkLimit(this.source.name, (this.pixels += width * height), "pixels of tile art", 4 * LIMITS.pixels);
    return { width, height, pixels: new Int32Array(width * height).fill(pixel) };
  }

  /** A translucent box with a solid rim, as the editor shows an entity. */
  frame(width: number, height: number, color: string): Canvas {
    const box = this.block(width, height, pixelOf(color));
    for (let y = 1; y < height - 1; y++) box.pixels.fill(pixelOf(color, 0.4), y * width + 1, (y + 1) * width - 1);
    return box;
  }

  /** LDtk's own icons are in no file, so their tiles are grey. */
  cutterOf(tileset: Tileset): Promise<Cutter> {
    const { name } = this.source;
    return remember(this.cutters, tileset, async (): Promise<Cutter> => {
      const { relPath, identifier } = tileset;
      const place = (): string => `${name}: tile set "${identifier}"`;
      const sheet = relPath ? await referredFrom(place, this.files.image(resolvePath(name, relPath))) : undefined;
      const known = new Map<number, Canvas>();
      return (id, flips, alpha) =>
        remember(known, (id * 4 + flips) * 512 + Math.round(255 * Math.max(0, Math.min(1, alpha))), () =>
          this.cut(sheet, tileset, id, flips, alpha),
        );
    });
  }

  private cut(sheet: RgbaImage | undefined, tileset: Tileset, id: number, flips: number, alpha: number): Canvas {
    const size = tileset.tileGridSize;
    if (!sheet) return this.frame(size, size, "#808080");
    const [tile, source] = [this.block(size, size), pixelsOf(sheet)];
    const [left, top] = cornerOfTile(tileset, id);
    for (let y = 0; y < Math.min(size, sheet.height - top); y++) {
      for (let x = 0; x < Math.min(size, sheet.width - left); x++) {
        const to = (flips & 1 ? size - 1 - x : x) + (flips & 2 ? size - 1 - y : y) * size;
        tile.pixels[to] = faded(source[left + x + (top + y) * sheet.width], alpha);
      }
    }
    return tile;
  }
}
