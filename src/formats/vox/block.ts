/** Voxels as tiles carry them in `data.vox`: plain JSON, in the axes of a map. */
import type { RgbaImage, Tile } from "../../model/model.js";
import { imageOf, pixelOfColor } from "../../model/pixels.js";
import type { Size } from "../../topology/geometry.js";
import { orientCells } from "../../topology/orientation.js";
import type { Dictionary } from "./chunks.js";

/** An entry of a palette. */
export interface Paint {
  /** `"#rrggbbaa"`. */
  readonly color: string;
  /** Its place in the palette that it came from, 1 to 255. The output keeps it there if it can. */
  readonly index?: number;
  /** MagicaVoxel's properties for metal, glass, light and so on. */
  readonly material?: Dictionary;
}

export interface VoxBlock extends Size {
  /** x fastest, then y, then z. 0 is air, and n is `paints[n - 1]`. */
  readonly voxels: readonly number[];
  readonly paints: readonly Paint[];
}

export interface VoxData {
  readonly vox: VoxBlock;
}

export const AIR = "#00000000";

/** Mirrors a block from west to east, and then turns it clockwise as seen from above. */
export function orient(block: VoxBlock, { rotation, flipped }: Pick<Tile, "rotation" | "flipped">): VoxBlock {
  if (!flipped && rotation === 0) return block;
  const { width, height, cells } = orientCells(
    Int32Array.from(block.voxels),
    block.width,
    block.height,
    rotation / 90,
    flipped,
  );
  return { ...block, width, height, voxels: Array.from(cells) };
}

/** The block as seen from above. */
export function topView({ width, height, voxels, paints }: VoxBlock): RgbaImage {
  const colors = paints.map(({ color }) => pixelOfColor(color));
  const pixels = new Int32Array(width * height);
  for (let at = 0; at < voxels.length; at++) if (voxels[at]) pixels[at % pixels.length] = colors[voxels[at] - 1];
  return imageOf(width, height, pixels);
}
