import { tileMap, type Tile, type TileMap } from "../../index.js";
import { art, picture, type Art } from "../picture.js";

/** The character of a plan so many cells east and south of one cell. Past the plan's edge, the edge repeats. */
export type Around = (east: number, south: number) => string;

/** A tile of a level. One name always goes with one picture. */
export interface Look {
  readonly name: string;
  readonly rows: Art;
}

const clamp = (index: number, length: number): number => Math.min(Math.max(index, 0), length - 1);

/**
 * Reads a plan with one character for each cell. The map's tiles are the looks that occur in it. Those whose names
 * match `solid` get that tag.
 */
export function readPlan(text: string, solid: RegExp, lookOf: (around: Around) => Look): TileMap {
  const plan = art(text);
  const [width, height] = [plan[0].length, plan.length];
  const tiles: Tile[] = [];
  const cells = new Uint8Array(width * height).map((_, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const { name, rows } = lookOf((east, south) => plan[clamp(y + south, height)][clamp(x + east, width)]);
    const known = tiles.findIndex((tile) => tile.name === name);
    if (known >= 0) return known;
    const tags = solid.test(name) && { tags: ["solid"] };
    return tiles.push({ name, rotation: 0, flipped: false, image: picture(rows), ...tags }) - 1;
  });
  return tileMap({ width, height, depth: 1, cells, tiles, topology: "square" });
}
