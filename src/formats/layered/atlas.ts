/** Art that came from elsewhere goes into one picture beside the level. */
import { badInput, checkInteger, tooLarge } from "../../arguments.js";
import type { MapData } from "../../model/map.js";
import type { RgbaImage } from "../../model/model.js";
import { imageOf } from "../../model/pixels.js";
import { hexPitch, tileStamps, type Stamps } from "../../model/render/stamps.js";
import { LIMITS } from "../source.js";
import type { Lattice } from "./lattice.js";

export interface Atlas {
  /** Of its file. */
  readonly name: string;
  /** The map's tiles in their order, row by row. */
  readonly image: RgbaImage;
  readonly columns: number;
  readonly lattice: Lattice;
}

export const stemOf = (path: string): string => path.replace(/^.*[/\\]|\.[^./\\]*$/g, "");

/** How the cells lie in `toImage`. */
export function stampLattice({ width, height }: Stamps, topology: MapData["topology"]): Lattice {
  if (topology !== "hex") return { width, height };
  // The height of a hexagon must be even, so an odd one gets an empty row.
  const even = height + (height & 1);
  return { width, height: even, stagger: { axis: "y", shifted: "odd", side: 2 * hexPitch(height) - even } };
}

/** For the level `path`. Every tile gets a place, used or not, so that all maps from one model have the same ids. */
export function atlasOf({ tiles, topology }: MapData, path: string, scale: number): Atlas {
  if (topology === "graph") badInput("a map of a graph has no grid that an editor could show");
  const stamps = tileStamps(tiles, topology, checkInteger(scale, "scale", 1, 1024));
  const cell = stampLattice(stamps, topology);
  const columns = Math.ceil(Math.sqrt(tiles.length));
  const [width, height] = [columns * cell.width, Math.ceil(tiles.length / columns) * cell.height];
  if (width * height > LIMITS.pixels) {
    tooLarge(`the picture of the tiles would be ${width}×${height}, past the limit of ${LIMITS.pixels} pixels`);
  }
  const pixels = new Int32Array(width * height);
  for (const tile of tiles.keys()) {
    const corner = (tile % columns) * cell.width + Math.floor(tile / columns) * cell.height * width;
    for (let y = 0; y < stamps.height; y++) {
      pixels.set(stamps.of(tile).subarray(y * cell.width, (y + 1) * cell.width), corner + y * width);
    }
  }
  return { name: `${stemOf(path)}.tiles.png`, image: imageOf(width, height, pixels), columns, lattice: cell };
}
