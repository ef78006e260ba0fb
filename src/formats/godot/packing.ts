/** Puts the art of a new scene into one picture. An atlas has tiles of one size, so each size gets a shelf of its own. */
import { tooLarge } from "../../arguments.js";
import type { RgbaImage } from "../../model/model.js";
import { imageOf } from "../../model/pixels.js";
import { remember } from "../../remember.js";
import type { Lattice, Point } from "../layered/lattice.js";
import { LIMITS } from "../source.js";
import { paint, type Sprite } from "../sprites.js";

export interface Shelf {
  readonly top: number;
  readonly region: Point;
  readonly tiles: readonly PackedTile[];
}

export interface PackedTile {
  /** Among the sprites of its layer. */
  readonly index: number;
  readonly coordinates: Point;
  /** The point of its region that lies on the middle of its cell, from the middle of the region. */
  readonly origin: Point;
}

type Sprites = readonly Sprite[];

/** It may be a pixel larger than the picture, so that its middle is whole pixels from that of the cell. */
const regionOf = ({ image: { width, height } }: Sprite, cell: Lattice): Point => [
  width + ((width ^ cell.width) & 1),
  height + ((height ^ cell.height) & 1),
];

/** Gives the shelves of each layer. */
export function pack(layers: readonly Sprites[], cell: Lattice): { image: RgbaImage; shelves: Shelf[][] } {
  const regions = layers.flat().map((sprite) => regionOf(sprite, cell));
  const area = regions.reduce((sum, [across, down]) => sum + across * down, 0);
  const width = regions.reduce((most, [across]) => Math.max(most, across), Math.ceil(Math.sqrt(area)) || 1);
  let height = 0;
  function shelfOf(sprites: Sprites, indexes: readonly number[]): Shelf {
    const [top, region] = [height, regionOf(sprites[indexes[0]], cell)];
    const columns = Math.floor(width / region[0]);
    height += Math.ceil(indexes.length / columns) * region[1];
    const tiles = indexes.map((index, nth): PackedTile => {
      const { x, y } = sprites[index];
      const origin = [(cell.width - region[0]) / 2 - x, (cell.height - region[1]) / 2 - y] as const;
      return { index, coordinates: [nth % columns, Math.floor(nth / columns)], origin };
    });
    return { top, region, tiles };
  }
  const shelves = layers.map((sprites) => {
    const bySize = new Map<string, number[]>();
    sprites.forEach((sprite, index) => remember(bySize, regionOf(sprite, cell).join(), () => []).push(index));
    return Array.from(bySize.values(), (indexes) => shelfOf(sprites, indexes));
  });
  height ||= 1;
  if (width * height > LIMITS.pixels)
    tooLarge(`the picture of the tiles would be ${width}×${height}, past the limit of ${LIMITS.pixels} pixels`);
  const canvas = { width, height, pixels: new Int32Array(width * height) };
  for (const [layer, sprites] of layers.entries()) {
    for (const { top, region, tiles } of shelves[layer]) {
      for (const { index, coordinates } of tiles)
        paint(canvas, { ...sprites[index], x: 0, y: top }, coordinates[0] * region[0], coordinates[1] * region[1]);
    }
  }
  return { image: imageOf(width, height, canvas.pixels), shelves };
}
