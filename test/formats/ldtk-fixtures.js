// Small LDtk projects, and a loader that draws a written one as a game would.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { png, unpng } from "../support/files.js";
import { picture } from "./tiled-fixtures.js";

export const SIZE = 4;
export const [TILESET, WALLS, FLOOR, THINGS, SHADE] = [1, 10, 11, 12, 13];
export const ANYTHING = 1000001;

/** Sixteen tiles, with a rim and gaps between them. */
export const ART = { "art/t.png": png(picture(21, 21, 3, 6)) };

let rules = 100;

/** `pattern` is the rows of a square, or one number. */
// prettier-ignore
export const rule = (pattern, tiles, more = {}) => ({
  uid: rules++, active: true, size: Math.sqrt([pattern].flat(2).length), pattern: [pattern].flat(2),
  tileRectsIds: tiles, tileMode: "Single", alpha: 1, chance: 1, breakOnMatch: true, flipX: false, flipY: false,
  checker: "None", xModulo: 1, yModulo: 1, pivotX: 0, pivotY: 0, outOfBoundsValue: null, perlinActive: false,
  perlinSeed: 5, perlinScale: 0.2, perlinOctaves: 2, ...more,
});

export const group = (list, more = {}) => ({ uid: rules++, active: true, isOptional: false, rules: list, ...more });

// prettier-ignore
export const definition = (uid, identifier, type, more = {}) => ({
  uid, identifier, type, gridSize: SIZE, displayOpacity: 1, pxOffsetX: 0, pxOffsetY: 0, tilePivotX: 0, tilePivotY: 0,
  tilesetDefUid: type === "Entities" ? null : TILESET, intGridValues: [], autoRuleGroups: [], ...more,
});

const VALUES = [
  { value: 1, identifier: "rock", color: "#808080", groupUid: 1 },
  { value: 2, identifier: "water", color: "#0000ff", groupUid: 0 },
  { value: 3, identifier: "generate", color: "#ff00ff", groupUid: 0 },
];

// prettier-ignore
export const USUAL_RULES = [group([
  rule([[0, -1, 0], [0, 1, 0], [0, 0, 0]], [[0], [1]], { outOfBoundsValue: 1 }),
  rule([[0, 0, 0], [-1, 1, 0], [0, 0, 0]], [[2]], { flipX: true }),
  rule(1, [[3]]),
  rule(2, [[4], [5]], { alpha: 0.5 }),
])];

// prettier-ignore
const kind = (uid, identifier, more = {}) => ({
  uid, identifier, color: "#ff8000", tags: [], maxCount: 0, limitScope: "PerLevel", fieldDefs: [], ...more,
});

const KINDS = [
  kind(20, "Hero", { maxCount: 1, limitScope: "PerWorld", exportToToc: true, tags: ["actor"] }),
  kind(21, "Chest"),
  kind(22, "Door"),
  kind(23, "Lever"),
  kind(24, "Button", { fieldDefs: [{ uid: 30, canBeNull: false }] }),
  kind(25, "Flag", { maxCount: 2, limitScope: "PerLayer" }),
];

export const field = (identifier, type, value) => ({
  ...{ __identifier: identifier, __type: type, __value: value },
  ...{ defUid: 30, realEditorValues: typeof value === "string" ? [{ id: "V_String", params: [value] }] : [] },
});

/** It stands on the bottom of the cell. */
// prettier-ignore
export const entity = (name, x, y, more = {}) => ({
  __identifier: name, __grid: [x, y], __pivot: [0.5, 1], iid: `${name}-${x}-${y}`, width: SIZE, height: SIZE,
  defUid: KINDS.find(({ identifier }) => identifier === name).uid, px: [(x + 0.5) * SIZE, (y + 1) * SIZE],
  fieldInstances: [], ...more,
});

export const tile = (x, y, t, f = 0) => ({
  px: [x * SIZE, y * SIZE],
  src: [1 + 5 * (t % 4), 1 + 5 * (t >> 2)],
  f,
  t,
  a: 1,
});

export const entitiesOf = (made, name) =>
  made.layerInstances.flatMap((one) => one.entityInstances).filter(({ __identifier }) => __identifier === name);

export const valuesOf = (rows) => [...rows.join("")].map((letter) => ".#~?".indexOf(letter));

/** The rows hold `#` for rock, `~` for water and `?` for cells to generate. `layers` changes layers, by their uid. */
export const level = (identifier, rows, { entities = [], tiles = [], layers = {}, ...more } = {}) => ({
  rows,
  layers: { ...layers, [THINGS]: { entityInstances: entities }, [FLOOR]: { gridTiles: tiles, ...layers[FLOOR] } },
  // prettier-ignore
  own: {
    identifier, iid: `iid-${identifier}`, uid: 0, worldX: 100, worldY: 0, pxWid: rows[0].length * SIZE,
    pxHei: rows.length * SIZE, __bgColor: "#102030", bgPivotX: 0.5, bgPivotY: 0.5, fieldInstances: [], ...more,
  },
});

// prettier-ignore
const instance = ({ uid, identifier, type, gridSize, displayOpacity, pxOffsetX, pxOffsetY, tilesetDefUid }, { own, rows, layers }) => ({
  __identifier: identifier, __type: type, __cWid: Math.ceil(own.pxWid / gridSize), __cHei: Math.ceil(own.pxHei / gridSize),
  __gridSize: gridSize, __opacity: displayOpacity, __pxTotalOffsetX: pxOffsetX, __pxTotalOffsetY: pxOffsetY,
  __tilesetDefUid: tilesetDefUid, __tilesetRelPath: tilesetDefUid && "art/t.png", iid: `${own.iid}-${uid}`,
  layerDefUid: uid, pxOffsetX: 0, pxOffsetY: 0, visible: true, optionalRules: [], seed: 7,
  intGridCsv: uid === WALLS ? valuesOf(rows) : [], autoLayerTiles: [], gridTiles: [], entityInstances: [], ...layers[uid],
});

/** `above` holds the definitions of more layers. */
export function project(levels, { groups = USUAL_RULES, above = [], walls = {}, tileset = {}, ...more } = {}) {
  const layers = [
    ...above,
    definition(THINGS, "Things", "Entities"),
    definition(WALLS, "Walls", "IntGrid", {
      ...{ intGridValues: VALUES, intGridValuesGroups: [{ uid: 1, identifier: "solid" }] },
      ...{ autoRuleGroups: groups, ...walls },
    }),
    definition(FLOOR, "Floor", "Tiles"),
  ];
  // prettier-ignore
  const tilesets = [{
    uid: TILESET, identifier: "Art", relPath: "art/t.png", pxWid: 21, pxHei: 21, tileGridSize: SIZE, spacing: 1, padding: 1,
    enumTags: [{ enumValueId: "Wet", tileIds: [4, 5] }, { enumValueId: "Grassy", tileIds: [0, 8] }], ...tileset,
  }];
  return {
    ...{ jsonVersion: "1.5.3", nextUid: 1000, flags: [], toc: [], worldLayout: "Free", dummyWorldIid: "world" },
    defs: { layers, tilesets, entities: KINDS, externalEnums: [] },
    levels: levels.map((each) => ({ ...each.own, layerInstances: layers.map((layer) => instance(layer, each)) })),
    worlds: [],
    ...more,
  };
}

export const textOfProject = (...given) => JSON.stringify(project(...given), null, 1);

export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

export const layerNamed = ({ layerInstances }, name) =>
  layerInstances.find(({ __identifier }) => __identifier === name);

/** Draws a level from nothing but the fields that LDtk's documentation tells games to read. */
export function drawAsLoader(path, nth = 0) {
  const { defs, levels, worlds } = readJson(path);
  const listed = (worlds?.[0]?.levels ?? levels)[nth];
  const level = listed.externalRelPath ? readJson(join(dirname(path), listed.externalRelPath)) : listed;
  const { pxWid: width, pxHei: height, __bgColor, layerInstances } = level;
  const data = Buffer.alloc(4 * width * height, `${__bgColor.slice(1)}ff`, "hex");
  function blend(x, y, [red, green, blue, alpha], opacity) {
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    const [at, share] = [4 * (x + y * width), (alpha / 255) * opacity];
    [red, green, blue].forEach(
      (value, channel) => (data[at + channel] = Math.round(value * share + data[at + channel] * (1 - share))),
    );
  }
  for (const layer of layerInstances.toReversed().filter(({ visible }) => visible)) {
    const { __pxTotalOffsetX: left, __pxTotalOffsetY: top, __opacity, __gridSize, __cWid } = layer;
    const square = (size) => Array.from({ length: size * size }, (_, at) => [at % size, Math.floor(at / size)]);
    if (!layer.__tilesetRelPath) {
      const { intGridValues } = defs.layers.find(({ uid }) => uid === layer.layerDefUid);
      layer.intGridCsv.forEach((wanted, at) => {
        const color =
          wanted && Buffer.from(`${intGridValues.find(({ value }) => value === wanted).color.slice(1)}ff`, "hex");
        for (const [x, y] of color ? square(__gridSize) : [])
          blend(
            left + (at % __cWid) * __gridSize + x,
            top + Math.floor(at / __cWid) * __gridSize + y,
            color,
            __opacity,
          );
      });
      continue;
    }
    const sheet = unpng(readFileSync(join(dirname(path), layer.__tilesetRelPath)));
    const size = defs.tilesets.find(({ uid }) => uid === layer.__tilesetDefUid).tileGridSize;
    for (const { px, src, f, a = 1 } of [...layer.gridTiles, ...layer.autoLayerTiles]) {
      for (const [x, y] of square(size).filter(([x, y]) => src[0] + x < sheet.width && src[1] + y < sheet.height)) {
        const from = 4 * (src[0] + x + (src[1] + y) * sheet.width);
        const [column, row] = [f & 1 ? size - 1 - x : x, f & 2 ? size - 1 - y : y];
        blend(left + px[0] + column, top + px[1] + row, sheet.data.subarray(from, from + 4), a * __opacity);
      }
    }
  }
  const boxes = layerInstances.flatMap(({ entityInstances, __pxTotalOffsetX, __pxTotalOffsetY }) =>
    entityInstances.map(({ px, __pivot, width, height }) => {
      const [x, y] = [Math.round(px[0] - width * __pivot[0]), Math.round(px[1] - height * __pivot[1])];
      return { x: x + __pxTotalOffsetX, y: y + __pxTotalOffsetY, width, height };
    }),
  );
  return { width, height, data, boxes };
}

/** The pixels outside entities that differ by more than the rounding of a few translucent layers. */
export function strayPixels({ width, height, data, boxes }, picture) {
  if (picture.width !== width || picture.height !== height) return Infinity;
  let count = 0;
  for (let at = 0; at < width * height; at++) {
    if ([0, 1, 2, 3].every((channel) => Math.abs(data[4 * at + channel] - picture.data[4 * at + channel]) <= 2))
      continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    if (!boxes.some((box) => x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height)) count++;
  }
  return count;
}
