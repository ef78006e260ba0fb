import { tileMap, type TileMap } from "../../model/map.js";
import type { Tile } from "../../model/model.js";
import { checkLimit, type SourceFile } from "../source.js";
import { AIR, type VoxBlock, type VoxData } from "./block.js";
import { compact, flatten, readScene, type Scene } from "./scene.js";

/** Reads a MagicaVoxel scene as a 3D sample. Tiles are named by their colour, and air is `"#00000000"`. */
export function readVox(file: SourceFile): TileMap {
  const scene = readScene(file);
  const { voxels, ...size } = flatten(file.name, scene.objects);
  const { air, paints } = compact(voxels, scene.paints);
  const tiles = paints.map((paint, place): Tile => {
    const { color, index } = paint;
    const name = paints.findIndex((other) => other.color === color) === place ? color : `${color}/${index}`;
    const data: VoxData = { vox: { width: 1, height: 1, depth: 1, voxels: [1], paints: [paint] } };
    return { name, rotation: 0, flipped: false, color, data };
  });
  if (air) tiles.unshift({ name: AIR, rotation: 0, flipped: false, color: AIR });
  return tileMap({ ...size, cells: air ? voxels : voxels.map((voxel) => voxel - 1), tiles, topology: "cube" });
}

/** The voxels of one tile, and of all the tiles of a set. */
export const MAX_TILE_VOXELS = 2 ** 24;

export function blockOf(file: string, { objects, paints }: Scene): VoxBlock {
  const { voxels, ...size } = flatten(file, objects);
  checkLimit(file, voxels.length, "voxels in a tile", MAX_TILE_VOXELS);
  return { ...size, paints: compact(voxels, paints).paints, voxels: Array.from(voxels) };
}

/** Reads a MagicaVoxel scene as the `data` of a tile in a tile set of your own. `writeVox` puts it in the tile's cells. */
export const readVoxTile = (file: SourceFile): VoxData => ({ vox: blockOf(file.name, readScene(file)) });
