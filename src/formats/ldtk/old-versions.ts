/**
 * A project from before LDtk 1.0 gains the members that came later, with the values that LDtk gives them on opening it.
 * It keeps its version and its old members, so that what is written still suits the game's loader and the old editor.
 */
import { isObject } from "../json/is-object.js";
import { LIMITS } from "../source.js";
import type { Layer, Project } from "./schema.js";

/** Not yet checked against the schema. */
type Part = Record<string, unknown>;

export function isBefore({ jsonVersion }: Part, major: number, minor: number): boolean {
  const [first, second] = String(jsonVersion)
    .split(".")
    .map((digits) => parseInt(digits));
  return first < major || (first === major && second < minor);
}

const partsOf = (holder: unknown, key: string): Part[] => [Object(holder)[key]].flat().filter(isObject);

function complete(part: Part, defaults: Part): void {
  for (const [key, value] of Object.entries(defaults)) part[key] ??= value;
}

/** The same for a level in its project and in a file of its own. */
const iidOf = (level: Part, layer = 0, entity = 0): string =>
  [
    Number(level.uid).toString(16).padStart(8, "0"),
    layer.toString(16).padStart(4, "0"),
    "4000-8000",
    entity.toString(16).padStart(12, "0"),
  ].join("-");

function updateDefinitions(defs: unknown): void {
  for (const tileset of partsOf(defs, "tilesets")) complete(tileset, { enumTags: tileset.metaDataEnumValues ?? [] });
  for (const entity of partsOf(defs, "entities"))
    complete(entity, { tags: [], maxCount: entity.maxPerLevel ?? 0, limitScope: "PerLevel" });
  for (const layer of partsOf(defs, "layers")) {
    complete(layer, { pxOffsetX: 0, pxOffsetY: 0 });
    partsOf(layer, "intGridValues").forEach((value, nth) => complete(value, { value: nth + 1 }));
    for (const group of partsOf(layer, "autoRuleGroups")) {
      complete(group, { isOptional: false });
      for (const rule of partsOf(group, "rules")) complete(rule, { breakOnMatch: false });
    }
  }
}

/** Before 0.8 only the cells with a value are listed, and values count from 0. */
function valuesOf(layer: Part): unknown[] | undefined {
  const count = layer.__type === "IntGrid" ? Number(layer.__cWid) * Number(layer.__cHei) : 0;
  if (!(Number.isInteger(count) && count >= 0 && count <= LIMITS.cells)) return undefined;
  const values = new Array<number>(count).fill(0);
  for (const { coordId, v } of partsOf(layer, "intGrid"))
    if (Number(coordId) in values) values[Number(coordId)] = Number(v) + 1;
  return values;
}

export function updateLevel(level: unknown, project: Part): void {
  if (!isBefore(project, 1, 0) || !isObject(level)) return;
  const __bgColor = level.bgColor ?? project.defaultLevelBgColor ?? project.bgColor;
  complete(level, {
    iid: iidOf(level),
    worldX: 0,
    worldY: 0,
    __bgColor,
    bgPivotX: 0.5,
    bgPivotY: 0.5,
    fieldInstances: [],
  });
  const kinds = new Map(partsOf(project.defs, "entities").map((kind) => [kind.uid, kind]));
  partsOf(level, "layerInstances").forEach((layer, nth) => {
    complete(layer, { iid: iidOf(level, nth + 1), visible: true, optionalRules: [] });
    layer.intGridCsv ??= valuesOf(layer);
    for (const tile of partsOf(layer, "gridTiles")) complete(tile, { t: Object(tile.d)[1] });
    partsOf(layer, "entityInstances").forEach((entity, place) => {
      const { width, height, pivotX, pivotY } = kinds.get(entity.defUid) ?? {};
      complete(entity, { iid: iidOf(level, nth + 1, place + 1), width, height, __pivot: [pivotX, pivotY] });
    });
  });
}

export function updateProject(project: Part): void {
  if (!isBefore(project, 1, 0)) return;
  complete(project, { flags: project.advancedOptionFlags ?? [] });
  updateDefinitions(project.defs);
  for (const level of partsOf(project, "levels")) updateLevel(level, project);
}

/** The layer with the old members that repeat its cells, which would otherwise be those of the sample. */
export function withOldMembers(layer: Layer, project: Project): Layer {
  function* listed(): Generator<object> {
    for (const [coordId, value] of layer.intGridCsv.entries()) if (value) yield { coordId, v: value - 1 };
  }
  // Before 0.6 the id of a tile is the last number of `d`.
  function* withIds(tiles: Iterable<Part>, length: number): Generator<object> {
    for (const tile of tiles) yield { ...tile, d: [...[tile.d].flat().slice(0, length), tile.t] };
  }
  return {
    ...layer,
    ...(Array.isArray(layer.intGrid) && { intGrid: listed() }),
    ...(isBefore(project, 0, 6) && {
      gridTiles: withIds(layer.gridTiles, 1),
      autoLayerTiles: withIds(layer.autoLayerTiles, 2),
    }),
  } as Layer;
}
