/** Art that did not come from LDtk gets a project of its own: one tile layer, and a tile set that names its tiles. */
import { badInput } from "../../arguments.js";
import type { MapData } from "../../model/map.js";
import type { Tile } from "../../model/model.js";
import { atlasOf } from "../layered/atlas.js";
import type { Output } from "../source.js";
import { iidMaker } from "./ids.js";
import type { Layout } from "./layout.js";
import type { Layer, LayerDefinition, Level, Project, Tileset } from "./schema.js";

const [TILESET, LAYER, LEVEL] = [1, 2, 3];
const BACKGROUND = "#40465B";

// The objects below hold what the schema of LDtk 1.5.3 requires.

// prettier-ignore
const tilesetFor = (tiles: readonly Tile[], relPath: string, pxWid: number, pxHei: number, size: number): Tileset => ({
  __cWid: pxWid / size, __cHei: pxHei / size, identifier: "Tiles", uid: TILESET, relPath, embedAtlas: null, pxWid, pxHei,
  tileGridSize: size, spacing: 0, padding: 0, tags: [], tagsSourceEnumUid: null, enumTags: [], savedSelections: [],
  customData: tiles.map(({ name, rotation, flipped, part }, tileId) => ({
    tileId, data: JSON.stringify({ name, rotation, flipped, part }),
  })),
  cachedPixelData: null,
});

// prettier-ignore
const definitionFor = (gridSize: number): LayerDefinition => ({
  __type: "Tiles", identifier: "Tiles", type: "Tiles", uid: LAYER, doc: null, uiColor: null, gridSize, guideGridWid: 0,
  guideGridHei: 0, displayOpacity: 1, inactiveOpacity: 1, hideInList: false, hideFieldsWhenInactive: false,
  canSelectWhenInactive: true, renderInWorldView: true, pxOffsetX: 0, pxOffsetY: 0, parallaxFactorX: 0,
  parallaxFactorY: 0, parallaxScaling: true, requiredTags: [], excludedTags: [], autoTilesKilledByOtherLayerUid: null,
  uiFilterTags: [], useAsyncRender: false, intGridValues: [], intGridValuesGroups: [], autoRuleGroups: [],
  autoSourceLayerDefUid: null, tilesetDefUid: TILESET, tilePivotX: 0, tilePivotY: 0, biomeFieldUid: null,
});

// prettier-ignore
const layerFor = (size: number, picture: string): Layer => ({
  __identifier: "Tiles", __type: "Tiles", __cWid: 1, __cHei: 1, __gridSize: size, __opacity: 1, __pxTotalOffsetX: 0,
  __pxTotalOffsetY: 0, __tilesetDefUid: TILESET, __tilesetRelPath: picture, iid: "", levelId: LEVEL, layerDefUid: LAYER,
  pxOffsetX: 0, pxOffsetY: 0, visible: true, optionalRules: [], intGridCsv: [], autoLayerTiles: [], seed: 0,
  overrideTilesetUid: null, gridTiles: [], entityInstances: [],
});

// prettier-ignore
const levelFor = (layer: Layer): Level => ({
  identifier: "", iid: "", uid: LEVEL, worldX: 0, worldY: 0, worldDepth: 0, pxWid: 1, pxHei: 1, __bgColor: BACKGROUND,
  bgColor: null, useAutoIdentifier: false, bgRelPath: null, bgPos: null, bgPivotX: 0.5, bgPivotY: 0.5,
  __smartColor: BACKGROUND, __bgPos: null, externalRelPath: null, fieldInstances: [], layerInstances: [layer],
  __neighbours: [],
});

// prettier-ignore
const projectFor = (tileset: Tileset, size: number, newIid: () => string): Project => ({
  __header__: { fileType: "LDtk Project JSON", app: "LDtk", appVersion: "1.5.3" },
  iid: newIid(), jsonVersion: "1.5.3", appBuildId: 0, nextUid: LEVEL + 1, identifierStyle: "Capitalize", toc: [],
  worldLayout: "Free", worldGridWidth: 256, worldGridHeight: 256, defaultLevelWidth: 256, defaultLevelHeight: 256,
  defaultPivotX: 0, defaultPivotY: 0, defaultGridSize: size, defaultEntityWidth: size, defaultEntityHeight: size,
  bgColor: BACKGROUND, defaultLevelBgColor: BACKGROUND, minifyJson: false, externalLevels: false, exportTiled: false,
  simplifiedExport: false, imageExportMode: "None", exportLevelBg: true, pngFilePattern: null, backupOnSave: false,
  backupLimit: 10, backupRelPath: null, levelNamePattern: "Level_%idx", tutorialDesc: null, customCommands: [], flags: [],
  defs: { layers: [definitionFor(size)], entities: [], tilesets: [tileset], enums: [], externalEnums: [], levelFields: [] },
  levels: [levelFor(layerFor(size, tileset.relPath!))], worlds: [], dummyWorldIid: newIid(),
});

/** The layout for the file `name`, and the map's tiles as cells of it. */
export function atlasProject(
  map: MapData,
  name: string,
  scale: number,
): { layout: Layout; tiles: Tile[]; sideFiles: Output["sideFiles"] } {
  if (map.depth > 1 || map.topology === "hex" || map.topology === "graph") {
    badInput("an LDtk level needs one layer of square cells; write this map as .tmx or .json");
  }
  const atlas = atlasOf(map, name, scale);
  const { width: size, height } = atlas.lattice;
  if (size !== height) badInput(`LDtk needs square tiles, and these are ${size}×${height} pixels`);
  const tileset = tilesetFor(map.tiles, atlas.name, atlas.image.width, atlas.image.height, size);
  const project = projectFor(tileset, size, iidMaker(map, "project"));
  const tiles = map.tiles.map((tile, value): Tile => {
    const marks = tile.name === "" ? [] : [{ layer: LAYER, x: 0, y: 0, value, flips: 0 }];
    return { name: tile.name, rotation: 0, flipped: false, data: { ldtk: { marks } } };
  });
  return {
    layout: { name, project, cellSize: size, layers: [LAYER], originals: [] },
    tiles,
    sideFiles: [{ name: atlas.name, image: atlas.image }],
  };
}
