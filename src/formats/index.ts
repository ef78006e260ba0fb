export { readTiledDraft, type TiledDraft, type TiledDraftOptions } from "./tiled/draft.js";
export { needsTiledPainter, tiledPainter } from "./tiled/painter.js";
export { readTiledMap, type TiledMapOptions } from "./tiled/read-map.js";
export { isTiledTransposed } from "./tiled/tiled-grid.js";
export { readWangSet, type WangOptions } from "./tiled/wang.js";
export { writeTmj, writeTmx, type TiledWriteOptions } from "./tiled/write.js";

export type { VoxData } from "./vox/block.js";
export { readVox, readVoxTile } from "./vox/read.js";
export { readVoxTiles, type VoxTilesOptions } from "./vox/tiles.js";
export { writeVox } from "./vox/write.js";
