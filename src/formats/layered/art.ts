/** The pictures of a level's pieces: cut from sheets, turned, scaled and tinted. */
import type { RgbaImage } from "../../model/model.js";
import { remember } from "../../remember.js";
import { referredFrom } from "../place.js";
import { checkLimit, LIMITS, type Files } from "../source.js";
import type { Canvas, Sprite } from "../sprites.js";
import type { Point } from "./lattice.js";
import type { Orientation } from "./orientation.js";

/** What it has beyond the right and bottom edge of its sheet is transparent. */
export interface Cutout {
  readonly sheet: RgbaImage;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** The turn is a multiple of 30°. */
export interface Pose extends Orientation {
  /** From the top left corner of the box around the cell. */
  readonly centre: Point;
  readonly scale?: Point;
  /** A factor for each of red, green, blue and alpha. */
  readonly tint?: readonly number[];
  /** The red, green and blue of the pixels that are left out. */
  readonly clear?: readonly number[];
}

/** The cosine and sine of each turn. */
const SIN_60 = Math.sqrt(3) / 2;
const COSINES = [1, SIN_60, 0.5, 0, -0.5, -SIN_60, -1, -SIN_60, -0.5, 0, 0.5, SIN_60];
const cosine = (degrees: number): number => COSINES[(degrees / 30) % 12];
const sine = (degrees: number): number => cosine(degrees + 270);

/** Loads only the sheets that are used, and holds all the art of a level to one limit. */
export class Art {
  private readonly sheets = new Map<string, RgbaImage>();
  private readonly sprites = new Map<RgbaImage, Map<string, Sprite>>();
  private pixels = 0;

  constructor(
    private readonly place: string,
    private readonly files: Files,
  ) {}

  /** A picture of one colour. */
  canvas(width: number, height: number, pixel = 0): Canvas {
    this.spend(width * height);
    return { width, height, pixels: new Int32Array(width * height).fill(pixel) };
  }

  /** `placeOf` says what refers to the picture, if it cannot be had. */
  async sheet(path: string, placeOf: () => string): Promise<RgbaImage> {
    if (!this.sheets.has(path)) {
      const sheet = await referredFrom(placeOf, this.files.image(path));
      this.spend(sheet.width * sheet.height);
      this.sheets.set(path, sheet);
    }
    return this.sheets.get(path)!;
  }

  sprite(cutout: Cutout, pose: Pose): Sprite {
    const { sheet, ...area } = cutout;
    const known = remember(this.sprites, sheet, () => new Map<string, Sprite>());
    return remember(known, JSON.stringify([area, pose]), () => this.draw(cutout, pose));
  }

  private spend(pixels: number): void {
    checkLimit(this.place, (this.pixels += pixels), "pixels of tile art", 4 * LIMITS.pixels);
  }

  private draw(cutout: Cutout, pose: Pose): Sprite {
    const { rotation, flipped, centre, scale: [scaleX, scaleY] = [1, 1], tint = [1, 1, 1, 1], clear = [] } = pose;
    const { sheet, left, top } = cutout;
    const [cos, sin] = [cosine(rotation), sine(rotation)];
    const [across, down] = [Math.round(cutout.width * scaleX), Math.round(cutout.height * scaleY)];
    const width = Math.ceil(Math.abs(cos) * across + Math.abs(sin) * down);
    const height = Math.ceil(Math.abs(sin) * across + Math.abs(cos) * down);
    const [x, y] = [Math.round(centre[0] - width / 2), Math.round(centre[1] - height / 2)];
    const [columns, rows] = [Math.min(cutout.width, sheet.width - left), Math.min(cutout.height, sheet.height - top)];

    const image = this.canvas(width, height);
    const [source, target] = [sheet.data, new Uint8ClampedArray(image.pixels.buffer)];
    for (let row = 0, to = 0; row < height; row++) {
      for (let column = 0; column < width; column++, to += 4) {
        const dx = x + column + 0.5 - centre[0];
        const dy = y + row + 0.5 - centre[1];
        const u = Math.floor(((dx * cos + dy * sin) / scaleX) * (flipped ? -1 : 1) + cutout.width / 2);
        const v = Math.floor((dy * cos - dx * sin) / scaleY + cutout.height / 2);
        if (!(u >= 0 && v >= 0 && u < columns && v < rows)) continue;
        const from = 4 * (left + u + (top + v) * sheet.width);
        if (source[from] === clear[0] && source[from + 1] === clear[1] && source[from + 2] === clear[2]) continue;
        for (let channel = 0; channel < 4; channel++) target[to + channel] = source[from + channel] * tint[channel];
      }
    }
    return { image, x, y };
  }
}
