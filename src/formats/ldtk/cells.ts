/** Turns the layers of a level into one grid of stacks, and names them as docs/reference/ldtk.md describes. */
import { remember } from "../../remember.js";
import { checkLimit, fail, LIMITS } from "../source.js";
import { stackLayers, type Box, type StackGrid } from "../layered/stacks.js";
import { EMPTY } from "../margin.js";
import type { TileObject } from "../../model/model.js";
import { settingsOf } from "./fields.js";
import { EntityKinds } from "./kinds.js";
import type { GridMark } from "./layout.js";
import { entityDefinition, layerDefinition, sizeOfTileset, tilesetOf, type Source } from "./project.js";
import type { Entity, EntityDefinition, Layer, LayerDefinition, Level, Tileset } from "./schema.js";

/** The name of an IntGrid value that marks cells as not yet drawn. */
export const OPEN_VALUE = "generate";

/** An entity that covers more cells is a zone around other things, and takes up only the cell at its centre. */
const MOST_COVERED = 16;

/** One cell of an entity. */
export interface EntityPiece {
  readonly entity: EntityDefinition;
  /** Its cells, as seen from this one. */
  readonly box: Box;
  /** Such as `type=KeyA`. */
  readonly settings: readonly string[];
  readonly object: TileObject;
}

/** One thing in a stack. */
export type Piece = { readonly label: string; readonly layer: LayerDefinition } & (
  { readonly mark: GridMark; readonly tileset?: Tileset } | EntityPiece
);

export interface LevelCells extends StackGrid {
  readonly level: Level;
  /** 1 where `OPEN_VALUE` is painted, and no entity is. */
  readonly marked: Uint8Array;
  /** Each with its first cell. */
  readonly entities: readonly { label: string; layer: number; x: number; y: number; entity: Entity }[];
}

export const openValueOf = ({ intGridValues }: LayerDefinition): number | undefined =>
  intGridValues.find(({ identifier }) => identifier?.toLowerCase() === OPEN_VALUE)?.value;

export function hasContent(source: Source, { layerDefUid, intGridCsv, gridTiles, entityInstances }: Layer): boolean {
  const open = openValueOf(layerDefinition(source, layerDefUid));
  return gridTiles.length + entityInstances.length > 0 || intGridCsv.some((value) => value !== 0 && value !== open);
}

/** In pixels. */
export function boxOf({ px, __pivot, width, height }: Entity): Box {
  return { x: Math.round(px[0] - width * __pivot[0]), y: Math.round(px[1] - height * __pivot[1]), width, height };
}

/** The cells whose centres an entity covers, within the grid. */
function cellsUnder(entity: Entity, cellSize: number, grid: Pick<Box, "width" | "height">): Box {
  function along(start: number, length: number, cells: number): { first: number; count: number; centre: number } {
    const clamped = (cell: number, most: number): number => Math.max(0, Math.min(most, cell));
    const [first, end] = [start, start + length].map((edge) => clamped(Math.round(edge / cellSize), cells));
    const centre = clamped(Math.floor((start + length / 2) / cellSize), cells - 1);
    return end > first ? { first, count: end - first, centre } : { first: centre, count: 1, centre };
  }
  const box = boxOf(entity);
  const [across, down] = [along(box.x, box.width, grid.width), along(box.y, box.height, grid.height)];
  return across.count * down.count > MOST_COVERED
    ? { x: across.centre, y: down.centre, width: 1, height: 1 }
    : { x: across.first, y: down.first, width: across.count, height: down.count };
}

/** A layer must be as large as LDtk makes it, since its cells are found by their index. */
function checkLayer(place: string, level: Level, layer: Layer, { type, gridSize }: LayerDefinition): void {
  const { __cWid: width, __cHei: height, intGridCsv } = layer;
  checkLimit(place, width * height, "cells", LIMITS.cells);
  const expected = [level.pxWid - layer.pxOffsetX, level.pxHei - layer.pxOffsetY].map((side) =>
    Math.ceil(side / gridSize),
  );
  if (width !== expected[0] || height !== expected[1]) {
    fail(place, `it is ${width}×${height} cells, but the level's size gives ${expected.join("×")}`);
  }
  if (intGridCsv.length !== (type === "IntGrid" ? width * height : 0)) {
    fail(place, `intGridCsv has ${intGridCsv.length} values, but this ${type} layer is ${width}×${height} cells`);
  }
}

/** The pieces of each cell by their numbers, from the bottom up: the nth plane holds each cell's nth piece. */
class Planes {
  readonly planes: Uint32Array[] = [];
  private readonly depths: Uint16Array;

  constructor(
    private readonly place: string,
    readonly width: number,
    readonly height: number,
  ) {
    checkLimit(place, width * height, "cells", LIMITS.cells);
    this.depths = new Uint16Array(width * height);
  }

  put(x: number, y: number, piece: number): void {
    const { planes, depths } = this;
    const cell = x + y * this.width;
    const depth = depths[cell]++;
    if (depth === planes.length) {
      checkLimit(this.place, depth + 1, "things in one cell", 4096);
      checkLimit(this.place, (depth + 1) * depths.length, "cells in all layers", LIMITS.cells);
      planes.push(new Uint32Array(depths.length));
    }
    planes[depth][cell] = piece;
  }
}

/** Reads the levels of one project, and gives a piece the same number in all of them. */
export class CellReader {
  /** Number 0 is nothing. */
  private readonly pieces: (Piece | undefined)[] = [undefined];
  private readonly numbers = new Map<string, number>();
  /** How many values and entities have each name. */
  private readonly uses = new Map<unknown, number>([[EMPTY, 1]]);

  private readonly kinds: EntityKinds;

  constructor(
    readonly source: Source,
    private readonly layers: readonly number[],
    readonly cellSize: number,
  ) {
    this.kinds = new EntityKinds(source);
    const { layers: all, entities } = source.project.defs;
    for (const { identifier } of [...all.flatMap(({ intGridValues }) => intGridValues), ...entities]) {
      this.uses.set(identifier, (this.uses.get(identifier) ?? 0) + 1);
    }
  }

  piecesOf(stack: readonly number[]): Piece[] {
    return stack.flatMap((number) => this.pieces[number] ?? []);
  }

  read(level: Level): LevelCells {
    const { source, cellSize } = this;
    const place = `${source.name}: level "${level.identifier}"`;
    const layers = level.layerInstances!.toReversed().map((layer) => {
      const definition = layerDefinition(source, layer.layerDefUid);
      const where = `${place}, layer "${definition.identifier}"`;
      checkLayer(where, level, layer, definition);
      return { layer, definition, where, isRead: this.layers.includes(definition.uid) };
    });
    const grids = layers.filter(({ definition, isRead }) => isRead && definition.type !== "Entities");
    const side = (cells: "__cWid" | "__cHei", pixels: number): number =>
      Math.ceil(
        Math.max(pixels, ...grids.map(({ layer, definition }) => layer[cells] * definition.gridSize)) / cellSize,
      );
    const planes = new Planes(place, side("__cWid", level.pxWid), side("__cHei", level.pxHei));
    const { width, height } = planes;
    const marked = new Uint8Array(width * height);
    const entities = layers.flatMap(({ layer, definition, where, isRead }) => {
      this.markOpen(layer, definition, marked, width);
      if (!isRead) return [];
      this.putValues(where, layer, definition, planes);
      this.putTiles(where, layer, definition, planes);
      return this.putEntities(layer, definition, planes);
    });
    // An entity stays, so it must not be walled in.
    for (const { entity } of entities) {
      const box = cellsUnder(entity, cellSize, planes);
      for (let y = box.y; y < box.y + box.height; y++) marked.fill(0, y * width + box.x, y * width + box.x + box.width);
    }
    const extent = { x: 0, y: 0, width, height };
    const blocks = planes.planes.map((ids) => [{ ...extent, ids }]);
    const lattice = { width: cellSize, height: cellSize };
    return { ...stackLayers({ place, lattice, extent, layers: blocks }), level, marked, entities };
  }

  private numberOf(piece: Piece): number {
    return remember(this.numbers, piece.label, () => this.pieces.push(piece) - 1);
  }

  private markOpen(layer: Layer, definition: LayerDefinition, marked: Uint8Array, width: number): void {
    const open = openValueOf(definition);
    if (open === undefined) return;
    const ratio = definition.gridSize / this.cellSize;
    layer.intGridCsv.forEach((value, at) => {
      if (value !== open) return;
      const [x, y] = [at % layer.__cWid, Math.floor(at / layer.__cWid)];
      const [left, right] = [Math.floor(x * ratio), Math.min(width, Math.ceil((x + 1) * ratio))];
      for (let row = Math.floor(y * ratio); row < (y + 1) * ratio; row++)
        marked.fill(1, row * width + left, row * width + right);
    });
  }

  /** Gives a function that puts a value or a tile at a place of the layer's own grid. */
  private putter(
    layer: LayerDefinition,
    planes: Planes,
    labelOf: (value: number, flips: number) => string,
    tileset?: Tileset,
  ): (column: number, row: number, value: number, flips: number) => void {
    const split = this.cellSize / layer.gridSize;
    const known = new Map<number, number>();
    return (column, row, value, flips) => {
      const [x, y] = [column % split, row % split];
      const number = remember(known, ((value * 4 + flips) * split + y) * split + x, () => {
        const label = labelOf(value, flips) + (split > 1 ? `[${x},${y}]` : "");
        return this.numberOf({ label, layer, tileset, mark: { layer: layer.uid, x, y, value, flips } });
      });
      planes.put((column - x) / split, (row - y) / split, number);
    };
  }

  private putValues(place: string, { intGridCsv, __cWid }: Layer, layer: LayerDefinition, planes: Planes): void {
    const open = openValueOf(layer);
    const put = this.putter(layer, planes, (wanted) => {
      const { identifier } =
        layer.intGridValues.find(({ value }) => value === wanted) ??
        fail(place, `it holds the value ${wanted}, which the layer does not define`);
      return identifier && this.uses.get(identifier) === 1 ? identifier : `${layer.identifier}:${wanted}`;
    });
    intGridCsv.forEach((value, at) => {
      if (value !== 0 && value !== open) put(at % __cWid, Math.floor(at / __cWid), value, 0);
    });
  }

  private putTiles(place: string, layer: Layer, definition: LayerDefinition, planes: Planes): void {
    if (layer.gridTiles.length === 0) return;
    const tileset = tilesetOf(this.source, layer) ?? fail(place, "it has tiles, but no tile set");
    const [columns, rows] = sizeOfTileset(tileset);
    function labelOf(id: number, flips: number): string {
      if (id >= columns * rows)
        fail(place, `it holds tile ${id}, but "${tileset.identifier}" has ${columns * rows} tiles`);
      return `${definition.identifier}:${id}${["", "@x", "@y", "@xy"][flips]}`;
    }
    const put = this.putter(definition, planes, labelOf, tileset);
    for (const { px, t, f } of layer.gridTiles.toSorted((a, b) => a.px[1] - b.px[1] || a.px[0] - b.px[0])) {
      const [x, y] = px.map((pixels) => pixels / definition.gridSize);
      const isInside = x >= 0 && y >= 0 && x < layer.__cWid && y < layer.__cHei;
      if (!isInside || x % 1 || y % 1) fail(place, `the tile at pixel ${px} is not on a cell of the layer`);
      put(x, y, t, f);
    }
  }

  private putEntities({ entityInstances }: Layer, layer: LayerDefinition, planes: Planes): LevelCells["entities"] {
    return entityInstances
      .toSorted((a, b) => a.defUid - b.defUid)
      .map((entity) => {
        const definition = entityDefinition(this.source, entity.defUid);
        const { x, y, width, height } = cellsUnder(entity, this.cellSize, planes);
        const covers = width * height > 1 && { covers: { width, height } };
        const object = { ...this.kinds.objectOn(layer, definition), ...covers };
        const label = object.tag + this.kinds.variantOf(entity) + (covers ? `(${width}x${height})` : "");
        const settings = entity.fieldInstances.flatMap((field) =>
          settingsOf(field).map((word) => `${field.__identifier}=${word}`),
        );
        for (let nth = 0; nth < width * height; nth++) {
          const [dx, dy] = [nth % width, Math.floor(nth / width)];
          const box = { x: -dx, y: -dy, width, height };
          const piece = {
            label: nth ? `${label}[${dx},${dy}]` : label,
            layer,
            entity: definition,
            box,
            settings,
            object,
          };
          planes.put(x + dx, y + dy, this.numberOf(piece));
        }
        return { label, layer: layer.uid, x, y, entity };
      });
  }
}
