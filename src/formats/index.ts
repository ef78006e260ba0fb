export { readDraft, type MapDraft } from "./draft.js";
export type { Job, ReadOptions } from "./options.js";
export { decodePicture } from "./pictures/decode.js";
export { readJob, readMap, type MapOptions } from "./read.js";
export type { Files, Output, SourceFile } from "./source.js";

export { readClassicSamples, type BatchEntry, type BrokenEntry } from "./classic/samples.js";
export { readClassicTileset, type ClassicOptions } from "./classic/tileset.js";
export { readCsv, readText } from "./text/read.js";
export { writeClassicText, writeCsv, writeText } from "./text/write.js";

export { jsonSchema } from "./json/published.js";
export { writeSavedMap, type SavedMapOptions } from "./json/write-map.js";
export { writeRules, type RulesOptions } from "./json/write-rules.js";

export { collapseFrames, type CollapseOptions } from "./collapse.js";
export { writeGif, type GifOptions } from "./gif.js";

export type { Draft as TiledDraft } from "./layered/draft.js";
export { readTiledDraft, type TiledDraftOptions } from "./tiled/draft.js";
export { needsTiledPainter, tiledPainter } from "./tiled/painter.js";
export { readTiledMap, type TiledMapOptions } from "./tiled/read-map.js";
export { isTiledTransposed } from "./tiled/layout.js";
export { readWangSet, type WangOptions } from "./tiled/wang.js";
export { writeTmj, writeTmx, type TiledWriteOptions } from "./tiled/write.js";

export { readLdtkDraft, type LdtkDraftOptions } from "./ldtk/draft.js";
export { ldtkPainter } from "./ldtk/painter.js";
export { readLdtkLevels, type LdtkOptions } from "./ldtk/read.js";
export { writeLdtk, type LdtkWriteOptions } from "./ldtk/write.js";

export { godotPainter } from "./godot/painter.js";
export { writeGodotScene, type GodotWriteOptions } from "./godot/write.js";

export { writeGlb } from "./gltf/format.js";

export type { VoxData } from "./vox/block.js";
export { voxelMap } from "./vox/preview.js";
export { readVox, readVoxTile } from "./vox/read.js";
export { readVoxTiles, type VoxTilesOptions } from "./vox/tiles.js";
export { writeVox } from "./vox/write.js";
