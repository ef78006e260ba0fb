import type { SymmetryLetter, TileOptions } from "../../index.js";
import { picture, type Art } from "../picture.js";

/** Gives each tag to the tiles that it lists, with spaces between. */
export const tagTiles = (
  tags: Record<string, string>,
  tiles: Record<string, TileOptions>,
): Record<string, TileOptions> =>
  Object.fromEntries(
    Object.entries(tiles).map(([name, tile]) => [
      name,
      { ...tile, tags: Object.keys(tags).filter((tag) => tags[tag].split(" ").includes(name)) },
    ]),
  );

/** `sockets` names what meets the north, east, south and west edges, with spaces between. */
export function tile(rows: Art, sockets: string, weight: number, symmetry?: SymmetryLetter): TileOptions {
  const [north, east, south, west] = sockets.split(" ");
  return { image: picture(rows), sockets: { north, east, south, west }, weight, ...(symmetry && { symmetry }) };
}
