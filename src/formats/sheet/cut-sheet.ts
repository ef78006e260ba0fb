/** Finds the grid of tiles in a picture that has a margin, gaps or a spare edge. */
import type { TileMap } from "../../model/map.js";
import type { RgbaImage } from "../../model/model.js";
import { imageOf, pixelsOf } from "../../model/pixels.js";
import { Cutter, readTileSize, type TileSize } from "./cutter.js";
import { fail } from "../source.js";

export interface CutOptions {
  /** Cuts pictures into tiles of this many pixels. */
  readonly tileSize?: TileSize;
  /** The pixels to the left of the first tile, and above it. */
  readonly margin?: TileSize;
  /** The pixels between tiles. */
  readonly spacing?: TileSize;
}

export const CUT_KEYS = ["tileSize", "margin", "spacing"] as const;

/** Where the tiles lie along one side of a picture. */
interface Axis {
  readonly start: number;
  readonly size: number;
  readonly pitch: number;
  readonly count: number;
  /** The pixels after the last whole tile. */
  readonly spare: number;
}

function axesOf(name: string, image: RgbaImage, options: CutOptions): Axis[] {
  if (options.tileSize === undefined && (options.margin ?? options.spacing) !== undefined)
    fail(name, 'a margin or spacing needs the option "tileSize"');
  const tile = readTileSize(options.tileSize ?? 1);
  const [margin, spacing] = (["margin", "spacing"] as const).map((key) => readTileSize(options[key] ?? 0, key, 0));
  return (["width", "height"] as const).map((side) => {
    const [start, size, pitch] = [margin[side], tile[side], tile[side] + spacing[side]];
    const room = image[side] - start - size;
    if (room < 0)
      fail(name, `a picture of ${image.width}×${image.height} holds no tile of ${tile.width}×${tile.height}`);
    return { start, size, pitch, count: 1 + Math.floor(room / pitch), spare: room % pitch };
  });
}

/** The tiles alone, side by side. */
function packed(image: RgbaImage, [across, down]: readonly Axis[]): RgbaImage {
  const [width, height] = [across.count * across.size, down.count * down.size];
  if (width === image.width && height === image.height) return image;
  const sourceOf = ({ start, size, pitch }: Axis, at: number): number =>
    start + Math.floor(at / size) * pitch + (at % size);
  const columns = Int32Array.from({ length: width }, (_, x) => sourceOf(across, x));
  const [source, pixels] = [pixelsOf(image), new Int32Array(width * height)];
  for (let y = 0, to = 0; y < height; y++) {
    const row = sourceOf(down, y) * image.width;
    for (let x = 0; x < width; x++) pixels[to++] = source[row + columns[x]];
  }
  return imageOf(width, height, pixels);
}

/** A sheet's tiles start at its margin, as they do in map editors. */
export const cutSheet = (name: string, image: RgbaImage, options: CutOptions): TileMap =>
  new Cutter(options.tileSize ?? 1).cut(name, packed(image, axesOf(name, image, options)));

/**
 * Cuts a picture of a map. A screen that is not a whole number of tiles wide or high may have its spare pixels at
 * either end or at both. Without a margin, the cut that gives the fewest different tiles is taken.
 */
export function cutMap(name: string, image: RgbaImage, options: CutOptions, cutter: Cutter): TileMap {
  let axes = axesOf(name, image, options);
  const kindsOf = (tried: readonly Axis[]): number =>
    new Cutter(options.tileSize!).cut(name, packed(image, tried)).tiles.length;
  for (const [side, axis] of axes.entries()) {
    if (axis.spare === 0 || options.margin !== undefined) continue;
    const tries = [0, axis.spare >> 1, axis.spare].map((start) => axes.with(side, { ...axis, start }));
    const kinds = tries.map(kindsOf);
    axes = tries[kinds.indexOf(Math.min(...kinds))];
  }
  return cutter.cut(name, packed(image, axes));
}

export const isBlank = (image: RgbaImage): boolean => pixelsOf(image).every((pixel) => pixel >>> 24 === 0);
export const isOpaque = (image: RgbaImage): boolean => pixelsOf(image).every((pixel) => pixel >>> 24 > 0);

/** The smallest autotile layout has as many, besides its empty tile. */
const FEWEST_IN_SHEET = 15;
/** Of the pieces that are not empty, this share differs in a sheet. In a level, most are repeats. */
const DIFFERENT_IN_SHEET = 0.7;

/** A sheet shows each tile once, so it teaches nothing of how they may be arranged. */
export function refuseSheet(name: string, { cells, tiles }: TileMap): void {
  const isDrawn = tiles.map(({ image }) => image !== undefined && !isBlank(image));
  const drawn = cells.filter((tile) => isDrawn[tile]);
  const kinds = new Set(drawn).size;
  if (kinds < FEWEST_IN_SHEET || kinds < DIFFERENT_IN_SHEET * drawn.length) return;
  fail(
    name,
    `${kinds} of its ${drawn.length} tiles differ, so this looks like a tile sheet and not a map; ` +
      'set the option "model" to "tiled" to join the tiles by their edges. ' +
      'If it is a map, check the tile size, margin and spacing, or set the option "model" to "learned"',
  );
}
