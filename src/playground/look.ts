// How the page draws a model's maps.
import { painter, toImage, type ImageOptions, type MapData, type Model, type RgbaImage } from "../index.js";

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

function lookOfMap({ topology, tiles }: Pick<MapData, "topology" | "tiles">): ImageOptions {
  if (topology === "cube") return { view: "isometric", scale: 4 };
  return topology === "hex" && !tiles.some(({ image }) => image) ? { scale: 7 } : {};
}

export const lookOf = ({ topology, tiles }: Model): ImageOptions => lookOfMap({ topology: topology.name, tiles });

export const pictureOf = (map: MapData): RgbaImage => toImage(map, lookOfMap(map));

/** A map of a model's tiles, such as one pattern. */
export function mapOf({ tiles, topology }: Model, cells: Uint16Array, width = 1, height = 1): MapData {
  return { width, height, depth: cells.length / (width * height), cells, tiles, topology: topology.name };
}

export function gridOf(model: Model): Grid {
  const [one, two] = [1, 2].map((rows) => painter(mapOf(model, new Uint16Array(rows), 1, rows), lookOf(model)));
  return { cellWidth: one.width, cellHeight: one.height, pitch: two.height - one.height, shift: two.width - one.width };
}
