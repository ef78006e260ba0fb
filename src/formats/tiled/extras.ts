/**
 * What samples hold besides their learned layers: the other layers, the objects, and the ground that those stood on.
 * It travels in `extras` of a layout, as plain JSON with a version of its own. A layout need not have any.
 */
import { badInput, show } from "../../arguments.js";
import type { MapData } from "../../model/map.js";
import type { Tile } from "../../model/model.js";
import { isObject } from "../json/is-object.js";
import { keyOf, withoutNames } from "../layered/tiles.js";
import { copyOf, type Extras, type Node } from "./document.js";
import { locate, mapLayers, tiledDataOf } from "./layout.js";
import { checkLayout } from "./merge.js";
import { objectsOf, outlinesOf, traitsOf, type Outline } from "./outlines.js";
import { withoutData } from "./tiles.js";

const VERSION = 1;

/** A sample's cells in the solver's terms. */
export interface SampleCells {
  readonly width: number;
  /** By `keyOf`. */
  readonly tiles: readonly string[];
  /** Indexes into `tiles`. */
  readonly data: readonly number[];
}

export interface SampleExtras {
  /** The sample's tree. Its learned layers are slots, its other tile layers are blank, and it has its objects. */
  readonly map: Node;
  /** For each of `objectsOf(map)`. */
  readonly outlines: readonly (Outline | null)[];
  /** Kept only if there are objects to place. */
  readonly cells?: SampleCells;
}

const cellsOf = ({ width, tiles, cells }: MapData): SampleCells => ({
  width,
  tiles: tiles.map(keyOf),
  data: Array.from(cells),
});

/** The extras of a sample, if it has layers besides the learned ones. `map` has its tile sets, and its first cell. */
export function readExtras(map: Node, learned: readonly Node[], sample: MapData): Extras | undefined {
  if (mapLayers(map, (layer) => (learned.includes(layer) ? undefined : layer)).length === 0) return undefined;
  const layers = mapLayers(map, (layer) => {
    if (layer.type !== "tilelayer") return layer;
    return copyOf(withoutData(layer), learned.includes(layer) ? {} : { chunks: [] });
  });
  const tree = copyOf(map, { layers });
  const outlines = outlinesOf(tree);
  const used = new Set(objectsOf(tree).map(({ object: { gid } }) => gid && locate(map.tilesets!, gid, map).tileset));
  tree.tilesets = map.tilesets!.filter((tileset) => used.has(tileset));
  const kept: SampleExtras = { map: tree, outlines, cells: outlines.length ? cellsOf(sample) : undefined };
  return { version: VERSION, samples: [kept] };
}

export const layoutsOf = (tiles: readonly Tile[]): Node[] =>
  [...new Set(tiles.map((tile) => tiledDataOf(tile)?.layout))].filter((layout) => layout !== undefined);

function storedSamples(tiles: readonly Tile[]): SampleExtras[] {
  return layoutsOf(tiles).flatMap((layout) => {
    const extras = layout?.extras;
    if (extras === undefined) return [];
    if (extras?.version !== VERSION) {
      badInput(`the map's Tiled objects have version ${show(extras?.version)}, not ${VERSION}; update tilewave`);
    }
    return Array.isArray(extras.samples) ? extras.samples : damaged();
  });
}

const damaged = (): never => badInput("the map's Tiled objects are damaged; generate it again from its sample");

const isNumbers = (value: unknown, length: number): boolean =>
  Array.isArray(value) && value.length === length && value.every(Number.isFinite);

function isOutline(outline: Outline, object: Node): boolean {
  const { name, class: kind, form } = outline?.traits ?? traitsOf(object);
  const hasTraits =
    typeof name === "string" && typeof kind === "string" && (form !== "line" || !!object.polyline?.length);
  return isNumbers(outline?.bounds, 4) && isNumbers(outline.foot, 2) && hasTraits;
}

function isCells({ width, tiles, data }: SampleCells): boolean {
  if (!Array.isArray(tiles) || !Array.isArray(data) || !Number.isInteger(width) || width < 1) return false;
  return data.length % width === 0 && data.every((tile) => Number.isInteger(tile) && typeof tiles[tile] === "string");
}

/** Copies of the extras that these tiles carry. They may have been through a saved map, so they are checked. */
export function samplesOf(tiles: readonly Tile[]): SampleExtras[] {
  return storedSamples(tiles).map((sample) => {
    if (!isObject(sample as unknown)) damaged();
    const { outlines, cells } = sample;
    const map = checkLayout(sample.map);
    const sound =
      Array.isArray(outlines) &&
      outlines.length === objectsOf(map).length &&
      objectsOf(map).every(({ object }, at) => outlines[at] === null || isOutline(outlines[at], object)) &&
      (cells ? isCells(cells) : outlines.length === 0);
    return sound ? { map, outlines, cells } : damaged();
  });
}

/** The extras for a draft that a model's tiles are to fill, if they bring any objects. */
export function draftExtras(tiles: readonly Tile[], draft: MapData): Extras | undefined {
  const samples = storedSamples(tiles);
  if (!samples.some((sample) => sample?.cells)) return undefined;
  const data = Array.from(draft.cells, (tile) => Number(draft.tiles[tile].name !== ""));
  return { version: VERSION, samples, drawn: { data } };
}

/** The map with the layout of each tile replaced. */
export function withLayouts(map: MapData, layouts: ReadonlyMap<Node, Node>): MapData {
  const tiles = map.tiles.map((tile): Tile => {
    const tiled = tiledDataOf(tile);
    return tiled ? { ...tile, data: { ...tile.data!, tiled: { ...tiled, layout: layouts.get(tiled.layout) } } } : tile;
  });
  return { ...map, tiles };
}

function withExtras(map: MapData, extras: Extras | undefined): MapData {
  const layouts = layoutsOf(map.tiles);
  return withLayouts(map, new Map(layouts.map((one, nth) => [one, copyOf(one, { extras: nth ? undefined : extras })])));
}

/**
 * Prepares several samples for one model. A model keeps one of each tile, so a Tiled map whose tiles all occur in
 * earlier samples would lose its objects and other layers. This moves those to the first Tiled map.
 */
export function joinTiledSamples<Sample>(samples: readonly Sample[]): Sample[] {
  const isTiled = (sample: unknown): sample is MapData =>
    isObject(sample) && Array.isArray(sample.tiles) && sample.tiles.some((tile) => tiledDataOf(tile ?? {}));
  const maps = [...new Set<unknown>(samples)].filter(isTiled);
  if (maps.length < 2) return [...samples];
  const stored = maps.map(({ tiles }) => storedSamples(tiles));
  // A sample without objects tells where none belong.
  const needsCells = stored.flat().some(({ cells }) => cells);
  const all = maps.flatMap((map, index) => {
    const bare = { map: copyOf(layoutsOf(map.tiles)[0], { tilesets: [] }), outlines: [] };
    const own: SampleExtras[] = stored[index].length > 0 ? stored[index] : [bare];
    return own.map((sample) => (needsCells && !sample.cells ? { ...sample, cells: cellsOf(map) } : sample));
  });
  const extras: Extras = { version: VERSION, samples: all };
  const names = new Set(maps.flatMap(({ tiles }) => tiles.map(({ name }) => name)));
  const joined = new Map<unknown, MapData>(
    maps.map((map, nth) => {
      const tiles = map.tiles.map((tile) => withoutNames(tile, names, tiledDataOf(tile)?.ground));
      return [map, withExtras({ ...map, tiles }, nth ? undefined : extras)];
    }),
  );
  return samples.map((sample) => (joined.get(sample) as Sample | undefined) ?? sample);
}
