/**
 * A cell of an LDtk level is a stack of marks: what its IntGrid, tile and entity layers hold there. Auto layers follow
 * from those, so they are no part of it. A tile carries its marks and a layout in `data.ldtk`. The layout is what a
 * writer needs besides, and is plain JSON, so that it survives in saved maps and stores.
 */
import * as z from "zod/mini";
import { badInput, show } from "../../arguments.js";
import type { Tile } from "../../model/model.js";
import { list } from "../json/validate.js";
import { fail, resolvePath } from "../source.js";
import { pathsIn } from "./paths.js";
import { levelsOf, type Source } from "./project.js";
import { checked, entity, project } from "./schema.js";

const VERSION = 1;

const count = z.int().check(z.gte(0));

/** An IntGrid value or a tile. `x` and `y` are 0 unless the layer's grid is finer than the cells. */
const gridMark = z.object({ layer: z.int(), x: count, y: count, value: count, flips: count });
/** The first cell that an entity covers, by its label. The others only keep its room free, and need no mark here. */
const entityMark = z.object({ label: z.string() });

/** An entity of a sample, with its first cell and the hashes of the squares around that. */
const original = z.object({
  label: z.string(),
  layer: z.int(),
  x: count,
  y: count,
  surroundings: list(z.nullable(z.int())),
  entity,
  /** For each of its fields. */
  footings: z.optional(
    list(z.nullable(z.object({ stops: list(z.int()), crossed: list(z.int()), walls: list(z.int()) }))),
  ),
});

const content = z.object({
  /** With one blank level. That of a draft is whole. */
  project,
  /** In pixels. */
  cellSize: z.int().check(z.gte(1)),
  /** The layers that marks lie on. */
  layers: list(z.int()),
  originals: list(original),
  /** Of a draft: the place of its level among all, and 1 for each cell that is to be generated. */
  draft: z.optional(z.object({ level: count, open: list(count) })),
});

export type GridMark = z.output<typeof gridMark>;
export type Mark = GridMark | z.output<typeof entityMark>;
export type Original = z.output<typeof original>;
export type Content = z.output<typeof content>;
export type Layout = Content & Source;

/** Saved maps rewrite and protect each `source`, and leave `data` alone. */
export interface StoredLayout {
  readonly version: number;
  readonly source: string;
  readonly files: readonly { readonly source: string }[];
  readonly data: Content;
}

export interface LdtkData {
  readonly ldtk: { readonly layout: StoredLayout; readonly marks: readonly Mark[] };
}

export const ldtkDataOf = (tile: { data?: unknown }): LdtkData["ldtk"] | undefined =>
  (tile.data as Partial<LdtkData> | null | undefined)?.ldtk;

export function storedLayout({ name, ...data }: Layout): StoredLayout {
  const files = [...pathsIn(data.project)].map((path) => ({ source: resolvePath(name, path) }));
  return { version: VERSION, source: name, files, data };
}

/** The data may have been through a saved map, so it is checked like a file. */
function checkData<Value>(schema: z.ZodMiniType<Value>, value: unknown): Value {
  const name = "the map's LDtk data";
  return checked(schema, { name, value, placeOf: () => name });
}

function openLayout(stored: StoredLayout): Layout {
  if (stored?.version !== VERSION) {
    badInput(`the map's LDtk data has version ${show(stored?.version)}, not ${VERSION}; update tilewave`);
  }
  const { source, data } = checkData(z.object({ source: z.string(), data: content }), stored);
  if (!levelsOf(data.project)[data.draft?.level ?? 0]?.layerInstances) badInput("the map's LDtk data has no level");
  return { ...data, name: source };
}

/** Marks and entities name their definitions by number, so they mean the same only where those agree. */
export function checkSameDefinitions(from: Layout, to: Source): void {
  const describe = ({ project: { defs } }: Source, layers?: number[], entities?: Set<number>): string[][] => [
    ...defs.layers
      .filter(({ uid }) => layers?.includes(uid) ?? true)
      .map((layer) => [`layer "${layer.identifier}"`, `${[layer.uid, layer.type, layer.gridSize]}`]),
    ...defs.entities
      .filter(({ uid }) => entities?.has(uid) ?? true)
      .map(({ identifier, uid }) => [`entity "${identifier}"`, `${uid}`]),
  ];
  const known = new Set(describe(to).map(String));
  const used = describe(from, from.layers, new Set(from.originals.map(({ entity }) => entity.defUid)));
  const [missing] = used.find((each) => !known.has(String(each))) ?? [];
  if (missing) fail(to.name, `the project does not define the ${missing} as ${from.name} does; use a copy of that one`);
}

/** The layout of the first tile, with the layers and entities of the others. */
export function layoutOf(tiles: readonly Tile[]): Layout {
  const stored = new Set(tiles.filter(ldtkDataOf).map((tile) => ldtkDataOf(tile)!.layout));
  const layouts = [...stored].map(openLayout);
  const [first, ...others] = layouts;
  for (const other of others) {
    checkSameDefinitions(other, first);
    if (other.cellSize !== first.cellSize) fail(other.name, "the samples have cells of different sizes");
  }
  const layers = [...new Set(layouts.flatMap(({ layers }) => layers))];
  return { ...first, layers, originals: layouts.flatMap(({ originals }) => originals) };
}

export function marksOf(tile: Tile): readonly Mark[] {
  if (tile.rotation || tile.flipped) badInput(`LDtk cannot turn the tile "${tile.name}"; leave out symmetry`);
  return checkData(list(z.union([gridMark, entityMark])), ldtkDataOf(tile)?.marks ?? []);
}
