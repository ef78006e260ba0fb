/** The solver puts entities on cells. This gives each the size and the fields of one from the samples. */
import type { MapData } from "../../model/map.js";
import { remember } from "../../remember.js";
import { Nearest } from "../tiled/references.js";
import { hashAt, scramble, squareAround, type Grid } from "../tiled/squares.js";
import type { LevelCells } from "./cells.js";
import { changeFields } from "./fields.js";
import { hashText } from "./ids.js";
import type { Layout, Mark, Original } from "./layout.js";
import { entityDefinition, layerDefinition, levelsOf } from "./project.js";
import type { Entity, Field, Layer, Level } from "./schema.js";

/** The squares around a cell that are compared, from the widest down. */
const SIDES = [9, 7, 5, 3];

function gridOf({ width, height, cells, tiles }: MapData): Grid {
  return {
    width,
    height,
    cells,
    hex: false,
    numbers: Int32Array.from(tiles, ({ name }) => (name ? hashText(name) | 1 : 0)),
  };
}

const surroundingsOf = (grid: Grid, x: number, y: number): (number | null)[] =>
  SIDES.map((side) => {
    const corner = squareAround(grid, { q: x, y }, side);
    return hashAt(grid, corner.q, corner.y, side) ?? null;
  });

export function originalsOf({ entities }: LevelCells, map: MapData): Original[] {
  const grid = gridOf(map);
  return entities.map((each) => ({ ...each, surroundings: surroundingsOf(grid, each.x, each.y) }));
}

/** An original, and the cell that it is to be copied to. */
interface Copy {
  readonly original: Original;
  readonly x: number;
  readonly y: number;
}

/** Gives the originals of a label whose surroundings agree furthest with those of a cell. */
function matcher(originals: readonly Original[]): (label: string, around: (number | null)[]) => Original[] {
  const keysOf = (label: string, around: (number | null)[]): string[] => [
    ...around.flatMap((hash, nth) => (hash === null ? [] : `${nth} ${hash} ${label}`)),
    label,
  ];
  const byKey = new Map<string, Original[]>();
  for (const original of originals) {
    for (const key of keysOf(original.label, original.surroundings)) remember(byKey, key, () => []).push(original);
  }
  return (label, around) => byKey.get(keysOf(label, around).find((key) => byKey.has(key)) ?? label) ?? [];
}

function findCopies(map: MapData, marks: readonly (readonly Mark[])[], { originals, draft }: Layout): Copy[] {
  const labels = marks.map((stack) => stack.flatMap((mark) => ("label" in mark ? mark.label : [])));
  const [grid, match, copies] = [gridOf(map), matcher(originals), [] as Copy[]];
  map.cells.forEach((tile, cell) => {
    if (labels[tile].length === 0 || draft?.open[cell] === 0) return;
    const [x, y] = [cell % map.width, Math.floor(cell / map.width)];
    const around = surroundingsOf(grid, x, y);
    for (const [nth, label] of labels[tile].entries()) {
      const alike = match(label, around);
      const unmoved = alike.filter((original) => original.x === x && original.y === y);
      const choices = unmoved.length > 0 ? unmoved : alike;
      if (choices.length > 0) copies.push({ original: choices[((scramble(cell) >>> 1) + nth) % choices.length], x, y });
    }
  });
  return copies;
}

/** Keeps no more of an entity than its definition allows, counting those that are there already. */
function withinLimits(copies: readonly Copy[], layout: Layout, level: Level): Copy[] {
  const counts = new Map<string, number>();
  function admit({ defUid }: Entity, layer: number, isHere: boolean): boolean {
    const { maxCount, limitScope } = entityDefinition(layout, defUid);
    if (maxCount <= 0 || !(isHere || limitScope === "PerWorld")) return true;
    const key = limitScope === "PerLayer" ? `${defUid} ${layer}` : `${defUid}`;
    return counts.set(key, (counts.get(key) ?? 0) + 1).get(key)! <= maxCount;
  }
  for (const each of levelsOf(layout.project)) {
    for (const { entityInstances, layerDefUid } of each.layerInstances ?? []) {
      for (const entity of entityInstances) admit(entity, layerDefUid, each.iid === level.iid);
    }
  }
  return copies.filter(({ original }) => admit(original.entity, original.layer, true));
}

/** The fields with their points moved by so many cells, and kept within a layer. */
export function movePoints(
  fields: Field[],
  dx: number,
  dy: number,
  { __cWid, __cHei }: Pick<Layer, "__cWid" | "__cHei">,
): Field[] {
  const within = (cell: number, count: number): number => Math.max(0, Math.min(count - 1, Math.round(cell) || 0));
  return changeFields(fields, "Point", (value) => {
    const point = value as { cx: number; cy: number };
    const [cx, cy] = [within(point.cx + dx, __cWid), within(point.cy + dy, __cHei)];
    return [{ cx, cy }, `${cx},${cy}`];
  });
}

function entityFor({ original, x, y }: Copy, layout: Layout, level: Level, layer: Layer, iid: string): Entity {
  const { entity } = original;
  const { gridSize } = layerDefinition(layout, layer.layerDefUid);
  const moves = [x - original.x, y - original.y].map((cells) => cells * layout.cellSize);
  const px: Entity["px"] = [entity.px[0] + moves[0], entity.px[1] + moves[1]];
  const isPlaced = typeof entity.__worldX === "number";
  return {
    ...entity,
    __grid: px.map((pixels, axis) => Math.trunc((pixels - Number(entity.__pivot[axis] === 1)) / gridSize)),
    iid,
    px,
    fieldInstances: movePoints(entity.fieldInstances, moves[0] / gridSize, moves[1] / gridSize, layer),
    ...(isPlaced && { __worldX: level.worldX + px[0], __worldY: level.worldY + px[1] }),
  };
}

interface Placed extends Copy {
  readonly entity: Entity;
  readonly layer: Layer;
}

/** Gives a function that points each reference at the copy of its target that is nearest to a cell. */
function redirector(
  placed: readonly Placed[],
  level: Level,
  worldIid?: string,
): (fields: Field[], from: Partial<Copy>) => Field[] {
  const byOriginal = new Map<unknown, Placed[]>();
  for (const copy of placed) remember(byOriginal, copy.original.entity.iid, () => []).push(copy);
  const finders = new Map<unknown, Nearest<Placed>>();
  return (fields, from) =>
    changeFields(fields, "EntityRef", (value) => {
      const old = value as { entityIid?: unknown; worldIid?: unknown };
      const target = remember(finders, old.entityIid, () => new Nearest(byOriginal.get(old.entityIid) ?? [])).to(from);
      if (!target) return undefined;
      const iids = { entityIid: target.entity.iid, layerIid: target.layer.iid, levelIid: level.iid };
      return [{ ...iids, worldIid: worldIid ?? old.worldIid }, target.entity.iid];
    });
}

export interface Furnishing {
  readonly map: MapData;
  /** For each tile of the map. */
  readonly marks: readonly (readonly Mark[])[];
  readonly layout: Layout;
  readonly worldIid: string | undefined;
  newIid(): string;
}

/** Adds the map's entities to a level. A draft's own entities and fields stay as they are. */
export function furnish(level: Level, { map, marks, layout, worldIid, newIid }: Furnishing): Level {
  const layers = new Map(level.layerInstances!.map((layer) => [layer.layerDefUid, layer]));
  const placed = withinLimits(findCopies(map, marks, layout), layout, level).flatMap((copy): Placed | [] => {
    const layer = layers.get(copy.original.layer);
    return layer ? { ...copy, layer, entity: entityFor(copy, layout, level, layer, newIid()) } : [];
  });
  const redirect = redirector(placed, level, worldIid);
  const addedTo = (layer: Layer): Entity[] =>
    placed
      .filter((copy) => copy.layer === layer)
      .map((copy) => ({ ...copy.entity, fieldInstances: redirect(copy.entity.fieldInstances, copy) }));
  return {
    ...level,
    fieldInstances: layout.draft ? level.fieldInstances : redirect(level.fieldInstances, {}),
    layerInstances: level.layerInstances!.map((layer) => ({
      ...layer,
      entityInstances: layer.entityInstances.concat(addedTo(layer)),
    })),
  };
}
