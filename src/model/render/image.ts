import { badInput, checkChoice, checkInteger, checkKeys, tooLarge } from "../../arguments.js";
import { checkMap, layerOf, type MapData } from "../map.js";
import type { Tile } from "../model.js";
import { imageOf, readColor, type Picture } from "../pixels.js";
import { indexWords } from "../tags.js";
import { tileStamps } from "./stamps.js";
import { flatView, hexView, isometricView, topView, type View } from "./views.js";

export interface ImageOptions {
  /** A whole number that enlarges the picture: 1 by default. */
  readonly scale?: number;
  /** By name or else by tag, a colour to draw in place of the tile's own look. */
  readonly colors?: Readonly<Record<string, string>>;
  /** Draws only the cells with this z. */
  readonly layer?: number;
  /** "top" by default. "isometric" draws each cell as a cube of one colour. */
  readonly view?: "top" | "isometric";
}

/**
 * Takes a place in cells to one in pixels, in the order of a canvas's `transform`. A cell is a unit square there. Odd
 * rows of hexagons lie half a cell further along x.
 */
export type CellMatrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

/** A picture that is drawn only as its rows are asked for. */
export interface Painter {
  readonly width: number;
  readonly height: number;
  /** Where the cells lie in an editor's picture, if they may not be side by side. */
  readonly matrix?: CellMatrix;
  /** Draws `count` rows from the row `top` down, or as many as there are. */
  rows(top: number, count: number): Picture;
}

/** The most pixels drawn at once: 2 GB. */
const MAX_PIXELS = 2 ** 29 - 1;

function recolored(tiles: readonly Tile[], colors: NonNullable<ImageOptions["colors"]>): Tile[] {
  checkKeys(colors, "colors", [...indexWords(tiles).keys()]);
  return tiles.map((tile) => {
    const word = [tile.name, ...(tile.tags ?? [])].find((each) => Object.hasOwn(colors, each));
    return word === undefined ? tile : { ...tile, image: undefined, color: readColor(colors[word], word) };
  });
}

function viewOf(map: MapData, options: ImageOptions): View {
  checkMap(map, "the map");
  checkKeys(options, "the options of toImage", ["scale", "colors", "layer", "view"]);
  const scale = checkInteger(options.scale ?? 1, "scale", 1, 1024);
  if (options.layer !== undefined) map = layerOf(map, options.layer);
  if (options.colors !== undefined) map = { ...map, tiles: recolored(map.tiles, options.colors) };
  if (checkChoice(options.view ?? "top", "view", ["top", "isometric"]) === "isometric") {
    return map.topology === "hex" ? badInput('a hex map has only the view "top"') : isometricView(map, scale);
  }
  const stamps = tileStamps(map.tiles, map.topology, scale);
  if (stamps.width * stamps.height > MAX_PIXELS)
    tooLarge(`one cell would be ${stamps.width}×${stamps.height} pixels; use a smaller scale`);
  return (map.topology === "hex" ? hexView : map.depth > 1 ? topView : flatView)(map, stamps);
}

/** What `toImage` draws, a band of rows at a time, for pictures too large to hold whole. */
export function painter(map: MapData, options: ImageOptions = {}): Painter {
  const { width, height, draw } = viewOf(map, options);
  function rows(top: number, count: number): Picture {
    checkInteger(top, "top", 0, height - 1);
    count = Math.min(checkInteger(count, "count", 1), height - top);
    if (width * count > MAX_PIXELS) {
      tooLarge(
        `a picture of ${width}×${count} is past the limit of ${MAX_PIXELS} pixels; use a smaller scale, or draw it in bands with painter`,
      );
    }
    const pixels = new Int32Array(width * count);
    draw({ pixels, width, top, bottom: top + count });
    return imageOf(width, count, pixels);
  }
  return { width, height, rows };
}

/** Draws each tile as its image, or else its colour, or else a colour made up from its name. */
export function toImage(map: MapData, options?: ImageOptions): Picture {
  const { height, rows } = painter(map, options);
  return rows(0, height);
}
