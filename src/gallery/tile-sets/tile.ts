import type { SymmetryLetter, TileOptions } from "../../index.js";
import { picture, type Art } from "../picture.js";

/** `sockets` names what meets the north, east, south and west edges, with spaces between. */
export function tile(rows: Art, sockets: string, weight: number, symmetry?: SymmetryLetter): TileOptions {
  const [north, east, south, west] = sockets.split(" ");
  return { image: picture(rows), sockets: { north, east, south, west }, weight, ...(symmetry && { symmetry }) };
}
