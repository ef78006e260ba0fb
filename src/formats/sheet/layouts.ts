/**
 * The usual arrangements of autotiles. A tile's mask tells where its terrain reaches the rim, clockwise:
 * 1 north, 2 northeast, 4 east, 8 southeast, 16 south, 32 southwest, 64 west and 128 northwest.
 */
import type { RgbaImage } from "../../model/model.js";
import { distance, edgeOf } from "./edges.js";

/** A place in a sheet that holds no tile. */
export const GAP = -1;

export interface Layout {
  /** In reading order. */
  readonly masks: readonly number[];
  /** Left out where the tiles are merely numbered, and fill rows of any length. */
  readonly columns?: number;
}

const drawn = (...rows: string[]): Layout => ({
  masks: rows.flatMap((row) => row.split(" ")).map((mask) => (mask === "-" ? GAP : Number(mask))),
  columns: rows[0].split(" ").length,
});

/** Tile n has the parts whose bits are set in n. */
const counted = (...parts: number[]): number[] =>
  Array.from({ length: 2 ** parts.length }, (_, n) =>
    parts.reduce((mask, part, bit) => mask + part * ((n >> bit) & 1), 0),
  );

/** A corner counts only between two sides, which leaves 47 of the 256 masks. */
const isBlob = (mask: number): boolean => (mask & 0b10101010 & ~((mask << 1) & ((mask >> 1) | (mask << 7)))) === 0;

export const LAYOUTS = {
  "sides-4x4": drawn("16 20 84 80", "17 21 85 81", "1 5 69 65", "0 4 68 64"),
  "sides-box": drawn("20 84 80 16", "21 85 81 17", "5 69 65 1", "4 68 64 0"),
  "sides-clockwise": { masks: counted(1, 4, 16, 64) },
  "sides-reading": { masks: counted(1, 64, 4, 16) },
  "corners-4x4": drawn("32 10 168 40", "136 42 170 162", "2 130 138 160", "0 8 34 128"),
  "corners-clockwise": { masks: counted(2, 8, 32, 128) },
  "corners-reading": { masks: counted(128, 2, 32, 8) },
  "blob-7x7": drawn(
    "0 4 92 124 116 80 0",
    "16 20 87 223 241 21 64",
    "29 117 85 71 221 125 112",
    "31 253 113 28 127 247 209",
    "23 199 213 95 255 245 81",
    "5 84 93 119 215 193 17",
    "0 1 7 197 69 68 65",
  ),
  "blob-12x4": drawn(
    "16 20 84 80 213 92 116 87 28 125 124 112",
    "17 21 85 81 29 127 253 113 31 119 - 245",
    "1 5 69 65 23 223 247 209 95 255 221 241",
    "0 4 68 64 117 71 197 93 7 199 215 193",
  ),
  "blob-11x5": drawn(
    "28 124 112 16 20 116 92 80 84 221 -",
    "31 255 241 17 23 247 223 209 215 119 -",
    "7 199 193 1 29 253 127 113 125 93 117",
    "4 68 64 0 5 197 71 65 69 87 213",
    "- - - - 21 245 95 81 85 - -",
  ),
  "blob-clockwise": { masks: counted(1, 2, 4, 8, 16, 32, 64, 128).filter(isBlob) },
  "blob-reading": { masks: counted(128, 1, 2, 64, 4, 32, 16, 8).filter(isBlob) },
} as const satisfies Record<string, Layout>;

/** A block of tiles, from whose quarters the tiles of a blob are put together. */
export interface QuarterLayout {
  readonly columns: number;
  readonly rows: number;
  /**
   * For each quarter in reading order, the tile of the block where that quarter shows an outer corner, a rim that runs
   * level, one that runs upright, an inner corner, or no rim.
   */
  readonly sources: Readonly<Partial<Record<"outer" | "level" | "upright" | "inner" | "full", readonly number[]>>>;
  /** A tile of what the terrain is meant to lie on. */
  readonly ground?: number;
}

const whole = (tile: number): number[] => [tile, tile, tile, tile];

const FLOOR = { outer: [2, 3, 4, 5], level: [3, 2, 5, 4], upright: [4, 5, 2, 3], inner: whole(1), full: [5, 4, 3, 2] };

export const QUARTER_LAYOUTS = {
  "quarters-2x3": { columns: 2, rows: 3, sources: FLOOR },
  "quarters-2x5": { columns: 2, rows: 5, sources: FLOOR },
  "quarters-2x2": {
    columns: 2,
    rows: 2,
    sources: { outer: [0, 1, 2, 3], level: [1, 0, 3, 2], upright: [2, 3, 0, 1], full: [3, 2, 1, 0] },
  },
  "quarters-3x4": {
    columns: 3,
    rows: 4,
    sources: { outer: [3, 5, 9, 11], level: [4, 4, 10, 10], upright: [6, 8, 6, 8], inner: whole(2), full: whole(7) },
    ground: 1,
  },
  "quarters-1x5": {
    columns: 1,
    rows: 5,
    sources: { outer: whole(0), upright: whole(1), level: whole(2), inner: whole(3), full: whole(4) },
  },
} as const satisfies Record<string, QuarterLayout>;

export type LayoutName = keyof typeof LAYOUTS | keyof typeof QUARTER_LAYOUTS;
export const LAYOUT_NAMES = Object.keys({ ...LAYOUTS, ...QUARTER_LAYOUTS }) as LayoutName[];

/** Each side's three bits, from the north or the west on. */
export function socketsOf(mask: number): Record<"north" | "east" | "south" | "west", string> {
  const bits = (...parts: number[]): string => parts.map((part) => (mask & part ? 1 : 0)).join("");
  return { north: bits(128, 1, 2), east: bits(2, 4, 8), south: bits(32, 16, 8), west: bits(128, 64, 32) };
}

/** A numbered layout may leave the rest of its last row empty. Files have no `columns`, so any layout may be theirs. */
export function hasShape({ masks, columns }: Layout, count: number, sheetColumns?: number): boolean {
  if (sheetColumns === undefined) return count === masks.length;
  return (columns ?? sheetColumns) === sheetColumns && count >= masks.length && count < masks.length + sheetColumns;
}

const SEAMS = [
  ["east", "west", 1, 0],
  ["west", "east", -1, 0],
  ["south", "north", 0, 1],
  ["north", "south", 0, -1],
] as const;

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Under a wrong layout some tile is as far from its partners as from the rest, which is a misfit of 1 or more. */
const MAX_MISFIT = 0.8;

/** Whether each edge that `counts` is nearer to those that the layout joins it with than to the others. */
export function fits(
  { masks }: Layout,
  images: readonly RgbaImage[],
  counts: (socket: string) => boolean = () => true,
): boolean {
  const places = [...masks.keys()].filter((place) => masks[place] !== GAP);
  const sockets = places.map((place) => socketsOf(masks[place]));
  return SEAMS.every(([side, facing, dx, dy]) => {
    const others = places.map((place) => edgeOf(images[place], [-dx, -dy, 0]));
    return places.every((place, a) => {
      if (!counts(sockets[a][side])) return true;
      const edge = edgeOf(images[place], [dx, dy, 0]);
      const distances = others.map((other) => distance(edge, other));
      const joins = (b: number): boolean => sockets[a][side] === sockets[b][facing];
      return mean(distances.filter((_, b) => joins(b))) / mean(distances.filter((_, b) => !joins(b))) < MAX_MISFIT;
    });
  });
}

/** The layout that the art agrees with, if any. */
export const findLayout = (images: readonly RgbaImage[], columns?: number): Layout | undefined =>
  Object.values<Layout>(LAYOUTS).find((layout) => hasShape(layout, images.length, columns) && fits(layout, images));
