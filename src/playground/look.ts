// How the page draws a model's maps.
import { hasBlocks, voxelMap } from "../formats/vox/preview.js";
import { painter, toImage } from "../index.js";
import type { Area, ImageOptions, MapData, Model, Point, RgbaImage } from "../index.js";

export type Extent = Pick<Area, "width" | "height">;

/** Where cells lie in the picture of a flat map, in its pixels. */
export interface Grid {
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** From one row to the next. Rows of hexagons overlap. */
  readonly pitch: number;
  /** How far odd rows lie to the east. */
  readonly shift: number;
}

export const isFlat = ({ topology }: Model): boolean => topology.name !== "cube";

function lookOfMap(map: MapData): ImageOptions {
  if (map.topology === "cube") return { view: "isometric", scale: hasBlocks(map) ? 2 : 4 };
  return map.topology === "hex" && !map.tiles.some(({ image }) => image) ? { scale: 7 } : {};
}

export const lookOf = (model: Model): ImageOptions => lookOfMap(mapOf(model, Uint16Array.of(0)));

export const pictureOf = (map: MapData, look = lookOfMap(map)): RgbaImage =>
  toImage(map.topology === "cube" && hasBlocks(map) ? voxelMap(map) : map, look);

/** A map of a model's tiles, such as one pattern. */
export function mapOf({ tiles, topology }: Model, cells: MapData["cells"], width = 1, height = 1): MapData {
  return { width, height, depth: cells.length / (width * height), cells, tiles, topology: topology.name };
}

export function gridOf(model: Model): Grid {
  const [one, two] = [1, 2].map((rows) => painter(mapOf(model, new Uint16Array(rows), 1, rows), lookOf(model)));
  return { cellWidth: one.width, cellHeight: one.height, pitch: two.height - one.height, shift: two.width - one.width };
}

/** Of the picture of so many cells. */
export const extentOf = (grid: Grid, { width, height }: Extent): Extent => ({
  width: width * grid.cellWidth + (height > 1 ? grid.shift : 0),
  height: (height - 1) * grid.pitch + grid.cellHeight,
});

/** The cell at a pixel of the art. */
export function cellAtPixel({ cellWidth, cellHeight, pitch, shift }: Grid, left: number, top: number): Point {
  const y = Math.floor((top - (cellHeight - pitch) / 2) / pitch);
  return { x: Math.floor((left - (y & 1) * shift) / cellWidth), y };
}

/** The box of some cells, in pixels of the art. */
export const pixelsOfCells = (grid: Grid, { x, y, width = 1, height = 1 }: Point & Partial<Extent>): Area => ({
  x: x * grid.cellWidth + (y & 1) * grid.shift,
  y: y * grid.pitch + (grid.cellHeight - grid.pitch) / 2,
  width: width * grid.cellWidth,
  height: height * grid.pitch,
});
