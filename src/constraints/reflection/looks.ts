// How much one tile looks like another's mirror image, apart from the rules.

import type { Tile } from "../../model/model.js";
import { pixelOfColor, pixelsOf, visible } from "../../model/pixels.js";

/** Pictures are compared as so many patches each way: enough for a shape, too few for a texture that was not mirrored. */
const PATCHES = 4;
/** The mean difference of a colour channel at which two pictures count as half alike. */
const HALF_ALIKE = 12;

/** The mean of each channel in each patch. A colour is a plain picture. */
function patchesOf({ image, color }: Tile): Int16Array | undefined {
  if (!image && !color) return undefined;
  const { width, height } = image ?? { width: 1, height: 1 };
  const pixels = image ? pixelsOf(image) : [pixelOfColor(color!)];
  return new Int16Array(4 * PATCHES * PATCHES).map((_, at) => {
    const [column, row, shift] = [(at >> 2) % PATCHES, Math.floor((at >> 2) / PATCHES), 8 * (at & 3)];
    let sum = 0;
    let count = 0;
    for (let y = Math.floor((row * height) / PATCHES); y * PATCHES < (row + 1) * height; y++) {
      for (let x = Math.floor((column * width) / PATCHES); x * PATCHES < (column + 1) * width; x++, count++)
        sum += (visible(pixels[x + width * y]) >>> shift) & 255;
    }
    return sum / count;
  });
}

/** Gives a measure from 0 to 1, which is 0 for a tile with neither a picture nor a colour. */
export function looksOf(tiles: readonly Tile[], axis: "x" | "y"): (tile: number, other: number) => number {
  const patches = tiles.map(patchesOf);
  // PATCHES is a power of two, so these bits of an index turn a column or a row into the one across.
  const across = 4 * (PATCHES - 1) * (axis === "x" ? 1 : PATCHES);
  return (tile, other) => {
    const [own, others] = [patches[tile], patches[other]];
    if (!own || !others) return 0;
    let difference = 0;
    for (let at = 0; at < own.length; at++) difference += Math.abs(own[at] - others[at ^ across]);
    return HALF_ALIKE / (HALF_ALIKE + difference / own.length);
  };
}
