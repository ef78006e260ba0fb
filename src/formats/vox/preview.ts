import { tooLarge } from "../../arguments.js";
import { checkMap, tileMap, type MapData, type TileMap } from "../../model/map.js";
import type { Tile } from "../../model/model.js";
import { AIR, type VoxData } from "./block.js";
import { stampsOf } from "./palette.js";

const MAX_VOXELS = 2 ** 30;

/** Whether some tile is a block of several voxels, which one cube cannot show. */
export const hasBlocks = ({ tiles }: MapData): boolean =>
  tiles.some(({ data }) => ((data as Partial<VoxData> | null | undefined)?.vox?.voxels?.length ?? 0) > 1);

/** The map with a cell for each voxel that `writeVox` would write, named by its colour. */
export function voxelMap(map: MapData): TileMap {
  checkMap(map, "the map");
  const block = stampsOf(map);
  const [width, height, depth] = [map.width * block.width, map.height * block.height, map.depth * block.depth];
  if (width * height * depth > MAX_VOXELS) {
    tooLarge(`${width}×${height}×${depth} voxels are past the limit of ${MAX_VOXELS} for a picture`);
  }
  const cells = new Uint8Array(width * height * depth);
  for (let z = 0, to = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      const first = map.width * (Math.floor(y / block.height) + map.height * Math.floor(z / block.depth));
      const line = block.width * ((y % block.height) + block.height * (z % block.depth));
      for (let x = 0; x < map.width; x++) {
        const voxels = block.voxels[map.cells[first + x]];
        for (let from = line; from < line + block.width; from++) cells[to++] = voxels[from];
      }
    }
  }
  const tiles = block.paints.map((paint): Tile => {
    const color = paint?.color ?? AIR;
    return { name: color, rotation: 0, flipped: false, color };
  });
  return tileMap({ width, height, depth, cells, tiles, topology: "cube" });
}
