import { checkInteger, checkKeys } from "../../arguments.js";
import { createCells, tileMap, type TileMap } from "../../model/map.js";
import { MAX_PATTERNS, type RgbaImage, type Tile } from "../../model/model.js";
import { colorOfPixel, imageOf, pixelsOf, visible } from "../../model/pixels.js";
import { fail } from "../source.js";

export type TileSize = number | { readonly width: number; readonly height: number };

export function readTileSize(size: TileSize, option = "tileSize", least = 1): { width: number; height: number } {
  if (typeof size !== "object") return { width: checkInteger(size, option, least), height: size };
  checkKeys(size, option, ["width", "height"]);
  return {
    width: checkInteger(size.width, `${option}.width`, least),
    height: checkInteger(size.height, `${option}.height`, least),
  };
}

/** A copy of a part of a picture. */
export function crop(image: RgbaImage, x: number, y: number, width: number, height: number): RgbaImage {
  const source = pixelsOf(image);
  const pixels = new Int32Array(width * height);
  for (let row = 0, from = x + y * image.width; row < height; row++, from += image.width) {
    pixels.set(source.subarray(from, from + width), row * width);
  }
  return imageOf(width, height, pixels);
}

/** Cuts pictures into tiles. Pieces that look the same are one tile, in every picture that it cuts. */
export class Cutter {
  /** Named "0", "1" and so on as they are first met, or by their colour if they are one pixel. */
  readonly tiles: Tile[] = [];
  private readonly width: number;
  private readonly height: number;
  private readonly byHash = new Map<number, { number: number; pixels: Int32Array }[]>();

  constructor(size: TileSize) {
    ({ width: this.width, height: this.height } = readTileSize(size));
  }

  cut(name: string, image: RgbaImage): TileMap {
    const [width, height] = [image.width / this.width, image.height / this.height];
    if (!Number.isInteger(width) || !Number.isInteger(height)) {
      fail(
        name,
        `a picture of ${image.width}×${image.height} does not divide into tiles of ${this.width}×${this.height}`,
      );
    }
    const source = pixelsOf(image);
    const piece = new Int32Array(this.width * this.height);
    const numbers = new Uint16Array(width * height);
    for (let cell = 0; cell < numbers.length; cell++) {
      let from = (cell % width) * this.width + Math.floor(cell / width) * this.height * image.width;
      let hash = 0;
      for (let to = 0; to < piece.length; from += image.width - this.width) {
        for (let x = 0; x < this.width; x++) {
          const pixel = (piece[to++] = visible(source[from++]));
          hash = Math.imul(hash ^ pixel ^ (hash >>> 15), 0x2c1b3c6d) + 1;
        }
      }
      numbers[cell] = this.numberOf(name, piece, hash | 0);
    }
    const cells = createCells(this.tiles.length, numbers.length);
    cells.set(numbers);
    return tileMap({ width, height, depth: 1, cells, tiles: [...this.tiles], topology: "square" });
  }

  private numberOf(name: string, piece: Int32Array, hash: number): number {
    const candidates = this.byHash.get(hash) ?? [];
    for (const { number, pixels } of candidates) {
      let same = 0;
      while (same < piece.length && pixels[same] === piece[same]) same++;
      if (same === piece.length) return number;
    }
    const number = this.tiles.length;
    if (number === MAX_PATTERNS) {
      fail(
        name,
        `the picture has more different tiles than the limit of ${MAX_PATTERNS}; check the tile size`,
        "too-large",
      );
    }
    const pixels = piece.slice();
    const color = colorOfPixel(piece[0]);
    const look =
      piece.length === 1
        ? { name: color, color }
        : { name: String(number), image: imageOf(this.width, this.height, pixels) };
    this.tiles.push({ ...look, rotation: 0, flipped: false });
    this.byHash.set(hash, [...candidates, { number, pixels }]);
    return number;
  }
}
