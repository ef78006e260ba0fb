/** The solver puts entities on cells. This gives each the size and the fields of one from the samples. */
import type { MapData } from "../../model/map.js";
import { remember } from "../../remember.js";
import { hashAt, scramble, squareAround, type Grid } from "../layered/squares.js";
import type { LevelCells } from "./cells.js";
import type { GroundAt } from "../footing.js";
import { hashText } from "./ids.js";
import { marksOf, type Layout, type Mark, type Original } from "./layout.js";
import { cellOf, fieldsAt, footingsOf, groundsIn } from "./patrols.js";
import { entityDefinition, layerDefinition, levelsOf, worldOf, type Source } from "./project.js";
import { References, type Placed } from "./references.js";
import type { Entity, Layer, Level } from "./schema.js";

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

export function originalsOf({ entities }: LevelCells, map: MapData, layout: Layout): Original[] {
  const [grid, grounds] = [gridOf(map), groundsIn(map, map.tiles.map(marksOf), layout)];
  return entities.map((each) => {
    const { gridSize } = layerDefinition(layout, each.layer);
    const footings = footingsOf(each.entity, gridSize, grounds(gridSize));
    return { ...each, surroundings: surroundingsOf(grid, each.x, each.y), footings };
  });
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

/** How many more entities of a kind its "Max count" allows on a layer of a level of the project. */
export function roomFor(source: Source, level: Level, defUid: number, layer: number): number {
  const { maxCount, limitScope } = entityDefinition(source, defUid);
  if (maxCount <= 0) return Infinity;
  const counted = (limitScope === "PerWorld" ? worldOf(source.project, level).levels : [level])
    .flatMap(({ layerInstances }) => layerInstances ?? [])
    .filter(({ layerDefUid }) => limitScope !== "PerLayer" || layerDefUid === layer)
    .flatMap(({ entityInstances }) => entityInstances.filter((entity) => entity.defUid === defUid));
  return Math.max(0, maxCount - counted.length);
}

/** A solve keeps to each "Max count", but a region of a world or an edited map may not. */
function withinLimits(copies: readonly Copy[], layout: Layout): Copy[] {
  const level = levelsOf(layout.project)[layout.draft?.level ?? 0];
  const rooms = new Map<string, { left: number }>();
  return copies.filter(({ original: { entity, layer } }) => {
    const key = `${entity.defUid} ${entityDefinition(layout, entity.defUid).limitScope === "PerLayer" && layer}`;
    return remember(rooms, key, () => ({ left: roomFor(layout, level, entity.defUid, layer) })).left-- > 0;
  });
}

interface Site {
  readonly layout: Layout;
  readonly level: Level;
  readonly grounds: (gridSize: number) => GroundAt;
}

function entityFor({ original, x, y }: Copy, { layout, level, grounds }: Site, layer: Layer, iid: string): Entity {
  const { entity, footings } = original;
  const { gridSize } = layerDefinition(layout, layer.layerDefUid);
  const moves = [x - original.x, y - original.y].map((cells) => cells * layout.cellSize);
  const px: Entity["px"] = [entity.px[0] + moves[0], entity.px[1] + moves[1]];
  const cell = cellOf({ ...entity, px }, gridSize);
  const isPlaced = typeof entity.__worldX === "number";
  return {
    ...entity,
    __grid: cell,
    iid,
    px,
    fieldInstances: fieldsAt(entity, footings, { cell, layer, gridSize, groundAt: grounds(gridSize) }),
    ...(isPlaced && { __worldX: level.worldX + px[0], __worldY: level.worldY + px[1] }),
  };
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
  const site = { layout, level, grounds: groundsIn(map, marks, layout) };
  const placed = withinLimits(findCopies(map, marks, layout), layout).flatMap((copy): Placed | [] => {
    const layer = layers.get(copy.original.layer);
    return layer ? { ...copy, layer, entity: entityFor(copy, site, layer, newIid()) } : [];
  });
  const drawn = level.layerInstances!.flatMap((layer) =>
    layer.entityInstances.map((entity): Placed => {
      const [x, y] = cellOf(entity, layout.cellSize);
      return { entity, layer, x, y };
    }),
  );
  const references = new References([...placed, ...drawn], layout, level, worldIid);
  const addedTo = (layer: Layer): Entity[] =>
    placed
      .filter((copy) => copy.layer === layer)
      .map((copy) => ({ ...copy.entity, fieldInstances: references.ofEntity(copy) }));
  return {
    ...level,
    fieldInstances: layout.draft ? level.fieldInstances : references.ofLevel(),
    layerInstances: level.layerInstances!.map((layer) => ({
      ...layer,
      entityInstances: layer.entityInstances.concat(addedTo(layer)),
    })),
  };
}
