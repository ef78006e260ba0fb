/**
 * The parts of an LDtk project that are read. All else is carried along untouched and in its order, so a value is
 * checked against these schemas and then used as it is. What is optional here came after LDtk 1.0.
 */
import * as z from "zod/mini";
import { isObject } from "../json/is-object.js";
import type { JsonDocument } from "../json/parse.js";
import { list, validate } from "../json/validate.js";

const object = z.looseObject;
const maybe = z.nullish;
const [text, int, number, flag] = [z.string(), z.int(), z.number(), z.boolean()];
const range = (least: number, most: number): z.ZodMiniType<number> => z.int().check(z.gte(least), z.lte(most));
const pixels = range(0, 2 ** 30);
const offset = range(-(2 ** 30), 2 ** 30);
const gridSize = range(1, 8192);
const color = text.check(z.regex(/^#[\da-f]{6}$/i, "a colour such as #40465b"));

export const MAX_VALUE = 65_535;

const rule = object({
  uid: int,
  active: flag,
  size: z.literal([1, 3, 5, 7, 9]),
  pattern: list(int),
  tileRectsIds: maybe(list(list(pixels))),
  /** Before LDtk 1.5. */
  tileIds: maybe(list(pixels)),
  tileMode: z.enum(["Single", "Stamp"]),
  alpha: maybe(number),
  chance: number,
  breakOnMatch: flag,
  flipX: flag,
  flipY: flag,
  checker: z.enum(["None", "Horizontal", "Vertical"]),
  xModulo: range(1, 2 ** 30),
  yModulo: range(1, 2 ** 30),
  xOffset: maybe(offset),
  yOffset: maybe(offset),
  tileXOffset: maybe(offset),
  tileYOffset: maybe(offset),
  tileRandomXMin: maybe(offset),
  tileRandomXMax: maybe(offset),
  tileRandomYMin: maybe(offset),
  tileRandomYMax: maybe(offset),
  pivotX: number,
  pivotY: number,
  outOfBoundsValue: maybe(range(0, MAX_VALUE)),
  perlinActive: flag,
  perlinSeed: number,
  perlinScale: number,
  perlinOctaves: range(0, 32),
}).check(z.refine(({ size, pattern }) => pattern.length === size * size, "a rule whose pattern fills its size"));

const ruleGroup = object({
  uid: int,
  active: flag,
  isOptional: flag,
  requiredBiomeValues: maybe(list(text)),
  biomeRequirementMode: maybe(int),
  rules: list(rule),
});

const layerDefinition = object({
  uid: int,
  identifier: text,
  type: z.enum(["IntGrid", "Entities", "Tiles", "AutoLayer"]),
  gridSize,
  displayOpacity: number,
  pxOffsetX: offset,
  pxOffsetY: offset,
  tilePivotX: number,
  tilePivotY: number,
  tilesetDefUid: maybe(int),
  /** Before LDtk 1.2. */
  autoTilesetDefUid: maybe(int),
  autoSourceLayerDefUid: maybe(int),
  autoTilesKilledByOtherLayerUid: maybe(int),
  biomeFieldUid: maybe(int),
  intGridValues: list(object({ value: range(1, MAX_VALUE), identifier: maybe(text), color, groupUid: maybe(int) })),
  intGridValuesGroups: maybe(list(object({ uid: int, identifier: maybe(text) }))),
  autoRuleGroups: list(ruleGroup),
});

const tileset = object({
  uid: int,
  identifier: text,
  relPath: maybe(text),
  pxWid: pixels,
  pxHei: pixels,
  tileGridSize: gridSize,
  spacing: pixels,
  padding: pixels,
  enumTags: list(object({ enumValueId: text, tileIds: list(int) })),
  customData: maybe(list(object({ tileId: int, data: text }))),
  cachedPixelData: maybe(object({ opaqueTiles: maybe(text) })),
});

const entityDefinition = object({
  uid: int,
  identifier: text,
  color,
  tags: list(text),
  maxCount: int,
  limitScope: z.enum(["PerLayer", "PerLevel", "PerWorld"]),
  exportToToc: maybe(flag),
  fieldDefs: list(object({ uid: int, exportToToc: maybe(flag), canBeNull: maybe(flag) })),
});

const field = object({
  __identifier: text,
  __type: text,
  __value: z.optional(z.unknown()),
  defUid: int,
  realEditorValues: list(z.unknown()),
});

export const entity = object({
  iid: text,
  defUid: int,
  px: z.tuple([offset, offset]),
  __pivot: z.tuple([number, number]),
  width: pixels,
  height: pixels,
  fieldInstances: list(field),
});

const layer = object({
  iid: text,
  layerDefUid: int,
  __cWid: pixels,
  __cHei: pixels,
  pxOffsetX: offset,
  pxOffsetY: offset,
  visible: flag,
  seed: int,
  optionalRules: list(int),
  overrideTilesetUid: maybe(int),
  __tilesetRelPath: maybe(text),
  intGridCsv: list(range(0, MAX_VALUE)),
  gridTiles: list(object({ px: z.tuple([offset, offset]), t: pixels, f: range(0, 3) })),
  autoLayerTiles: z.custom<readonly { d?: unknown }[]>(
    (tiles) => Array.isArray(tiles) && tiles.every(isObject),
    "a list of tiles",
  ),
  entityInstances: list(entity),
});

export const level = object({
  identifier: text,
  iid: text,
  uid: int,
  worldX: int,
  worldY: int,
  pxWid: range(1, 2 ** 30),
  pxHei: range(1, 2 ** 30),
  __bgColor: color,
  bgRelPath: maybe(text),
  bgPos: maybe(text),
  bgPivotX: number,
  bgPivotY: number,
  __bgPos: maybe(object({ cropRect: z.tuple([number, number, number, number]) })),
  externalRelPath: maybe(text),
  fieldInstances: list(field),
  layerInstances: maybe(list(layer)),
});

/** A project without `worlds` is its own world. */
const world = {
  worldLayout: maybe(text),
  worldGridWidth: maybe(int),
  worldGridHeight: maybe(int),
  levels: list(level),
};

export const project = object({
  ...world,
  nextUid: int,
  flags: list(text),
  dummyWorldIid: maybe(text),
  worlds: maybe(list(object({ ...world, iid: text }))),
  defs: object({
    layers: list(layerDefinition),
    tilesets: list(tileset),
    entities: list(entityDefinition),
    externalEnums: list(object({ externalRelPath: maybe(text) })),
  }),
});

export type Rule = z.output<typeof rule>;
export type RuleGroup = z.output<typeof ruleGroup>;
export type LayerDefinition = z.output<typeof layerDefinition>;
export type Tileset = z.output<typeof tileset>;
export type EntityDefinition = z.output<typeof entityDefinition>;
export type Field = z.output<typeof field>;
export type Entity = z.output<typeof entity>;
export type Layer = z.output<typeof layer>;
export type Level = z.output<typeof level>;
export type Project = z.output<typeof project>;
export type World = Pick<Project, keyof typeof world>;

export function checked<Value>(schema: z.ZodMiniType<Value>, document: JsonDocument): Value {
  validate(schema, document);
  return document.value as Value;
}
