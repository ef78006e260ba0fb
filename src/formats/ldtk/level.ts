/** Makes the level that holds a map, and the project around it. The writer and the painter both start from that. */
import { badInput, tooLarge } from "../../arguments.js";
import type { MapData } from "../../model/map.js";
import { remember } from "../../remember.js";
import { cameFrom } from "../editor-data.js";
import type { Shape } from "../source.js";
import { openValueOf } from "./cells.js";
import { furnish } from "./entities.js";
import { iidMaker } from "./ids.js";
import { layoutOf, marksOf, type GridMark, type Layout, type Mark } from "./layout.js";
import { movePoints } from "./patrols.js";
import {
  cornerOfTile,
  iidOfWorld,
  layerDefinition,
  levelsOf,
  mapLevels,
  mapWorlds,
  tilesetOf,
  worldOf,
} from "./project.js";
import type { Drawing, PlacedTile } from "./rules.js";
import type { Layer, LayerDefinition, Level, World } from "./schema.js";

/** In one layer. */
const MAX_CELLS = 4096 ** 2;

function sizeOfLayer(
  { identifier, gridSize }: Pick<LayerDefinition, "identifier" | "gridSize">,
  map: Shape,
  cellSize: number,
): number[] {
  const [columns, rows] = [map.width, map.height].map((cells) => Math.ceil((cells * cellSize) / gridSize));
  if (columns * rows <= MAX_CELLS) return [columns, rows];
  return tooLarge(`the layer "${identifier}" would have ${columns}×${rows} cells, past the limit of ${MAX_CELLS}`);
}

export function checkLevelSize(map: Shape): void {
  const layout = cameFrom("ldtk", map) ? layoutOf(map.tiles) : undefined;
  if (layout?.draft) return;
  for (const layer of layout?.project.defs.layers ?? [{ identifier: "Tiles", gridSize: 1 }])
    sizeOfLayer(layer, map, layout?.cellSize ?? 1);
}

/** A project whose `level` lacks only its auto tiles. */
export interface Filled extends Drawing {
  readonly level: Level;
}

/** Where the background picture lies in a level of a new size. Its own size is worked back from the old crop. */
function backgroundOf(level: Level, size: readonly number[]): Level["__bgPos"] {
  if (!level.__bgPos) return level.__bgPos;
  const [crop, pivot] = [level.__bgPos.cropRect, [level.bgPivotX, level.bgPivotY]];
  const whole = pivot.map((share, axis) => Math.max(1, Math.round(crop[axis + 2] + (share && crop[axis] / share))));
  const fits = size.map((side, axis) => side / whole[axis]);
  const even = level.bgPos === "Contain" ? Math.min(...fits) : level.bgPos === "Cover" ? Math.max(...fits) : 1;
  const scale = level.bgPos === "CoverDirty" ? fits : [even, even];
  const [width, height] = whole.map((side, axis) => Math.min(side, size[axis] / scale[axis]));
  return {
    topLeftPx: [width, height].map((side, axis) => Math.trunc(pivot[axis] * (size[axis] - side * scale[axis]))),
    scale,
    cropRect: [pivot[0] * (whole[0] - width), pivot[1] * (whole[1] - height), width, height],
  };
}

/** The sample's blank level, as large as the map and with ids of its own. */
function newLevel(blank: Level, map: MapData, layout: Layout, newIid: () => string): Level {
  const [pxWid, pxHei] = [map.width * layout.cellSize, map.height * layout.cellSize];
  const layerInstances = blank.layerInstances!.map((layer): Layer => {
    const definition = layerDefinition(layout, layer.layerDefUid);
    const { type, pxOffsetX, pxOffsetY } = definition;
    const [__cWid, __cHei] = sizeOfLayer(definition, map, layout.cellSize);
    const intGridCsv = type === "IntGrid" ? new Array<number>(__cWid * __cHei).fill(0) : [];
    return {
      ...layer,
      __cWid,
      __cHei,
      __pxTotalOffsetX: pxOffsetX,
      __pxTotalOffsetY: pxOffsetY,
      iid: newIid(),
      intGridCsv,
    };
  });
  const isLinear = worldOf(layout.project, blank).worldLayout?.startsWith("Linear");
  return {
    ...blank,
    ...{ identifier: "Generated", useAutoIdentifier: false, iid: newIid(), pxWid, pxHei },
    ...(!isLinear && { worldX: 0, worldY: 0 }),
    __bgPos: backgroundOf(blank, [pxWid, pxHei]),
    fieldInstances: movePoints(blank.fieldInstances, { __cWid: map.width, __cHei: map.height }),
    layerInstances,
    __neighbours: [],
  };
}

/** Visits the marks that the map puts on a layer, at places of the layer's own grid. A draft gets them on its open cells. */
function forMarks(
  layer: Layer,
  map: MapData,
  marks: readonly (readonly Mark[])[],
  layout: Layout,
  visit: (mark: GridMark, x: number, y: number) => void,
): void {
  const own = marks.map(
    (stack) => stack.filter((mark) => "layer" in mark && mark.layer === layer.layerDefUid) as GridMark[],
  );
  if (own.every((stack) => stack.length === 0)) return;
  const split = layout.cellSize / layerDefinition(layout, layer.layerDefUid).gridSize;
  const open = layout.draft?.open;
  for (let row = 0, cell = 0; row < map.height; row++) {
    for (let column = 0; column < map.width; column++, cell++) {
      if (open?.[cell] === 0) continue;
      for (const mark of own[map.cells[cell]]) {
        const [x, y] = [column * split + mark.x, row * split + mark.y];
        if (x < layer.__cWid && y < layer.__cHei) visit(mark, x, y);
      }
    }
  }
}

/** Whether a pixel of the level lies in a cell that a draft keeps. */
const drawnIn =
  ({ width }: MapData, { draft, cellSize }: Layout) =>
  (left: number, top: number): boolean =>
    draft?.open[Math.floor(left / cellSize) + Math.floor(top / cellSize) * width] !== 1;

/** A draft's layer without what lies on its open cells. */
function cleared(layer: Layer, map: MapData, layout: Layout): Layer {
  const definition = layerDefinition(layout, layer.layerDefUid);
  const [isLearned, openValue] = [layout.layers.includes(definition.uid), openValueOf(definition)];
  const isDrawn = drawnIn(map, layout);
  const isReplaced = (left: number, top: number): boolean => isLearned && !isDrawn(left, top);
  const intGridCsv = layer.intGridCsv.map((value, at) => {
    const [x, y] = [at % layer.__cWid, Math.floor(at / layer.__cWid)];
    return value === openValue || isReplaced(x * definition.gridSize, y * definition.gridSize) ? 0 : value;
  });
  return { ...layer, intGridCsv, gridTiles: layer.gridTiles.filter(({ px }) => !isReplaced(...px)) };
}

/** Puts the map's values and tiles on a layer, whose lists it changes. */
function fillLayer(layer: Layer, map: MapData, marks: readonly (readonly Mark[])[], layout: Layout): void {
  const { type, gridSize, identifier } = layerDefinition(layout, layer.layerDefUid);
  const tileset = tilesetOf(layout, layer);
  const corners = new Map<number, PlacedTile["src"]>();
  forMarks(layer, map, marks, layout, ({ value, flips }, x, y) => {
    const cell = x + y * layer.__cWid;
    if (type === "IntGrid") layer.intGridCsv[cell] = value;
    else if (!tileset) badInput(`the layer "${identifier}" has no tile set for the map's tiles`);
    else {
      const src = remember(corners, value, () => cornerOfTile(tileset, value));
      layer.gridTiles.push({ px: [x * gridSize, y * gridSize], src, f: flips, t: value, d: [cell], a: 1 });
    }
  });
}

/** The editor would resize a level that does not fit the grid of its world. */
function layoutFor(
  { worldLayout, worldGridWidth, worldGridHeight }: World,
  { pxWid, pxHei }: Level,
): World["worldLayout"] {
  const fits = pxWid % (worldGridWidth ?? 1) === 0 && pxHei % (worldGridHeight ?? 1) === 0;
  return worldLayout === "GridVania" && !fits ? "Free" : worldLayout;
}

export function fill(map: MapData, layout: Layout): Filled {
  const { name, project, draft } = layout;
  if (map.topology === "hex" || map.topology === "graph") badInput("an LDtk level needs square cells");
  if (draft && draft.open.length !== map.cells.length)
    badInput("the map is not as large as the level that it completes");
  const stored = levelsOf(project)[draft?.level ?? 0];
  const [marks, newIid] = [map.tiles.map(marksOf), iidMaker(map, `${stored.iid} ${levelsOf(project).length}`)];
  const bare = draft
    ? { ...stored, layerInstances: stored.layerInstances!.map((layer) => cleared(layer, map, layout)) }
    : newLevel(stored, map, layout, newIid);
  for (const layer of bare.layerInstances!) {
    layer.gridTiles = [...layer.gridTiles];
    fillLayer(layer, map, marks, layout);
  }
  const level = furnish(bare, { map, marks, layout, newIid, worldIid: iidOfWorld(project, worldOf(project, stored)) });
  const whole = mapLevels(project, (each) => (each === stored ? level : each));
  return {
    name,
    level,
    isDrawn: draft && drawnIn(map, layout),
    project: draft ? whole : mapWorlds(whole, (world) => ({ worldLayout: layoutFor(world, level) })),
  };
}
