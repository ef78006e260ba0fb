import { painter } from "../../index.js";
import { layerOf } from "../../model/map.js";
import type { Format } from "../format.js";
import { givesAny, OF_EXAMPLES, pick, VOX_TILE_KEYS } from "../options.js";
import { hasBlocks, voxelMap } from "./preview.js";
import { readVox } from "./read.js";
import { readVoxTiles } from "./tiles.js";
import { checkVoxSize, writeVox } from "./write.js";

export const format: Format = {
  title: "a MagicaVoxel file",
  readMaps: (file) => [readVox(file)],
  isFine: true,
  tileSet: {
    title: "a set of voxel tiles",
    keys: VOX_TILE_KEYS,
    isIn: (inputs, options) =>
      options.model === "tiled" || (inputs.length > 1 && !givesAny(options, ["model", "n", ...OF_EXAMPLES])),
    read: (inputs, _, options) => readVoxTiles(inputs, pick(options, VOX_TILE_KEYS)),
  },
  write: (_, map) => writeVox(map),
  checkSize: (extension, map) => extension === "vox" && checkVoxSize(map),
  isRendering: true,
  // Seen from the side, tiles that are blocks of voxels show those.
  paint: (map, _, { layer, ...look }) =>
    look.view === "isometric" && hasBlocks(map)
      ? painter(voxelMap(layer === undefined ? map : layerOf(map, layer)), look)
      : undefined,
};
