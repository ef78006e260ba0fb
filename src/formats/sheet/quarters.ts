/** Autotiles that are built from quarter tiles, as RPG Maker's are. A sheet is a grid of blocks, each with one terrain. */
import type { RgbaImage } from "../../model/model.js";
import { imageOf, pixelsOf } from "../../model/pixels.js";
import { isBlank } from "./cut-sheet.js";
import { distance, edgeOf, STEPS } from "./edges.js";
import { fits, LAYOUTS, QUARTER_LAYOUTS, type QuarterLayout } from "./layouts.js";

/** Edges that are nearer show the same terrain. Less parts a texture from itself, and more takes sand for dirt. */
const SAME_TERRAIN = 0.07;
const FULL = 255;

export interface Block {
  /** Its number in the sheet, in reading order. */
  readonly name: string;
  /** By mask, as in `layouts.ts`. */
  readonly tiles: ReadonlyMap<number, RgbaImage>;
  /** The tile that shows what the terrain is meant to lie on, if the layout has one. */
  readonly ground?: RgbaImage;
}

export type Shape = keyof QuarterLayout["sources"];

/** For each quarter in reading order, its bits of a mask: the side above or below it, the one beside it, and its corner. */
const BITS = [
  [1, 64, 128],
  [1, 4, 2],
  [16, 64, 32],
  [16, 4, 8],
];

/** What each quarter of a tile shows. */
export const shapesOf = (mask: number): Shape[] =>
  BITS.map(([upright, beside, corner]) => {
    if (!(mask & upright)) return mask & beside ? "level" : "outer";
    return !(mask & beside) ? "upright" : mask & corner ? "full" : "inner";
  });

/** Takes each quarter from the same quarter of another picture. */
function assemble(sources: readonly RgbaImage[]): RgbaImage {
  const { width, height } = sources[0];
  const quarters = sources.map(pixelsOf);
  const quarterOf = (at: number): number => Number(2 * (at % width) >= width) + 2 * Number(2 * at >= width * height);
  return imageOf(
    width,
    height,
    quarters[0].map((_, at) => quarters[quarterOf(at)][at]),
  );
}

/** 0 if the sheet is no whole number of blocks. */
export const countBlocks = ({ columns, rows }: QuarterLayout, count: number, sheetColumns: number): number =>
  sheetColumns % columns === 0 && (count / sheetColumns) % rows === 0 ? count / columns / rows : 0;

/** Without the empty ones. */
export function blocksOf(layout: QuarterLayout, images: readonly RgbaImage[], sheetColumns: number): Block[] {
  const { columns, rows, sources, ground } = layout;
  const masks = LAYOUTS["blob-clockwise"].masks.filter((mask) => shapesOf(mask).every((shape) => sources[shape]));
  const across = sheetColumns / columns;
  return Array.from({ length: countBlocks(layout, images.length, sheetColumns) }, (_, block): Block => {
    const first = (block % across) * columns + Math.floor(block / across) * rows * sheetColumns;
    const imageAt = (place: number): RgbaImage =>
      images[first + (place % columns) + Math.floor(place / columns) * sheetColumns];
    const tileOf = (mask: number): RgbaImage =>
      assemble(shapesOf(mask).map((shape, quarter) => imageAt(sources[shape]![quarter])));
    const tiles = new Map(masks.map((mask) => [mask, tileOf(mask)]));
    return { name: String(block), tiles, ground: ground === undefined ? undefined : imageAt(ground) };
  }).filter(({ tiles }) => ![...tiles.values()].every(isBlank));
}

/** Whether two tiles show the same along their rims. */
export const meet = (a: RgbaImage, b: RgbaImage, limit = SAME_TERRAIN): boolean =>
  STEPS.reduce((sum, step, side) => sum + distance(edgeOf(a, step), edgeOf(b, STEPS[side ^ 2])), 0) <= 4 * limit;

export const insideOf = ({ tiles }: Block): RgbaImage => tiles.get(FULL)!;
/** A patch of one cell. */
export const aloneOf = ({ tiles }: Block): RgbaImage => tiles.get(0)!;

/** Whether the art has rims and corners where the layout has them. Two rims never touch, so they need not match. */
const isAutotile = ({ tiles }: Block): boolean =>
  fits({ masks: [...tiles.keys()] }, [...tiles.values()], (socket) => socket !== "000");

export const hasRim = (block: Block): boolean => !meet(aloneOf(block), insideOf(block)) || isAutotile(block);

/** A sheet with more blocks is none of an editor's, and would take long to try. */
export const MAX_BLOCKS = 64;

/** Of a sheet's blocks with rims. Real sheets also hold fences and waterfalls, and by chance hardly one block agrees. */
const LEAST_AGREEING = 0.4;

/** The blocks of the layout that the art agrees with best, if any. */
export function findBlocks(images: readonly RgbaImage[], sheetColumns: number): Block[] | undefined {
  const tried = Object.values<QuarterLayout>(QUARTER_LAYOUTS)
    // Without inner corners any tree of 2×2 tiles would pass, and among a sheet's many columns some would by chance.
    .filter(({ sources, columns }) => sources.inner && (columns > 1 || sheetColumns === 1))
    .filter((layout) => countBlocks(layout, images.length, sheetColumns) <= MAX_BLOCKS)
    .map((layout) => blocksOf(layout, images, sheetColumns))
    .map((blocks) => ({ blocks, share: blocks.filter(isAutotile).length / blocks.filter(hasRim).length }));
  return tried.filter(({ share }) => share >= LEAST_AGREEING).sort((a, b) => b.share - a.share)[0]?.blocks;
}
