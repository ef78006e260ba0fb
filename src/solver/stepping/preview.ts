import type { Tile } from "../../model/model.js";
import { colorOfPixel, imageOf, type Picture } from "../../model/pixels.js";
import { toImage, type ImageOptions } from "../../model/render/image.js";
import { tileStamps } from "../../model/render/stamps.js";
import { volume } from "../../topology/geometry.js";
import type { Space } from "../../topology/space.js";
import type { CellState } from "./snapshot.js";

export type PreviewOptions = Omit<ImageOptions, "colors">;

const MOST_BLENDS = 65_535;

/** The weighted mean of equally large pictures. A pixel's colour counts as far as it is opaque. */
function blend(pictures: Int32Array[], shares: readonly number[], length: number): Int32Array {
  const result = new Int32Array(length);
  for (let at = 0; at < length; at++) {
    let red = 0;
    let green = 0;
    let blue = 0;
    let alpha = 0;
    for (let index = 0; index < pictures.length; index++) {
      const pixel = pictures[index][at];
      const weight = shares[index] * (pixel >>> 24);
      red += weight * (pixel & 255);
      green += weight * ((pixel >> 8) & 255);
      blue += weight * ((pixel >> 16) & 255);
      alpha += weight;
    }
    if (alpha === 0) continue;
    result[at] =
      (red / alpha + 0.5) | ((green / alpha + 0.5) << 8) | ((blue / alpha + 0.5) << 16) | ((alpha + 0.5) << 24);
  }
  return result;
}

/** Draws an unfinished map as a map of made-up tiles, one for each blend that occurs. */
export function preview(
  space: Space,
  tiles: readonly Tile[],
  states: readonly CellState[],
  options?: PreviewOptions,
): Picture {
  const topology = space.topology.name;
  const hasImages = tiles.some(({ image }) => image);
  const { width, height, of } = tileStamps(tiles, topology === "hex" && !hasImages ? "square" : topology);
  const stamps = new Map(tiles.map((tile, index) => [tile, index]));
  const blends: Tile[] = [];
  const numbers = new Map<CellState, number>();
  function numberOf(state: CellState): number {
    // Past what a map can index, one more blend is as good as the last.
    if (blends.length === MOST_BLENDS) return MOST_BLENDS - 1;
    const pictures = state.tiles.map((tile) => of(stamps.get(tile)!));
    const pixels = blend(pictures, state.shares, width * height);
    const look = hasImages ? { image: imageOf(width, height, pixels) } : { color: colorOfPixel(pixels[0]) };
    numbers.set(state, blends.length);
    return blends.push({ name: "blend", rotation: 0, flipped: false, ...look }) - 1;
  }
  const cells = new Uint16Array(volume(space));
  for (let index = 0; index < cells.length; index++)
    cells[index] = numbers.get(states[index]) ?? numberOf(states[index]);
  return toImage(
    { width: space.width, height: space.height, depth: space.depth, cells, tiles: blends, topology },
    options,
  );
}
