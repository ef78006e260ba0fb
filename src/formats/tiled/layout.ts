/**
 * A cell of a Tiled map is a stack: one global id (gid) for each tile layer, 0 where the layer is empty.
 * A tile from Tiled carries its stack and a layout in `data.tiled`. The layout is the map's tree in which the layers
 * of the stack have no data: they are the slots that a writer fills. It is plain JSON, so it survives in saved maps.
 */
import type { MapData } from "../../model/map.js";
import { isTransposed, type Lattice, type Stagger } from "../layered/lattice.js";
import type { Orientation } from "../layered/orientation.js";
import type { Stack } from "../layered/stacks.js";
import { checkLimit, fail } from "../source.js";
import { choice, placeOf, whole, type Node } from "./document.js";
import { ID_MASK } from "./flags.js";

export const MAX_TILE_SIZE = 8192;
export const MAX_LAYERS = 1024;

export interface TiledData {
  readonly tiled: {
    readonly layout: Node;
    readonly gids: Stack;
    /** The tile's orientation when it had these gids. A model's `symmetry` may have turned it further since. */
    readonly turned: Orientation;
    /** Its art reaches out of its cell, so `image` shows only a part. */
    readonly overhangs?: boolean;
    /** Of a tile with objects that the solver places: its name without them, and the labels of those that start on it. */
    readonly ground?: string;
    readonly labels?: readonly string[];
    /** Of a tile from a Wang set: its eight colours. */
    readonly wang?: readonly number[];
  };
}

export const tiledDataOf = (tile: { data?: unknown }): TiledData["tiled"] | undefined =>
  (tile.data as Partial<TiledData> | null | undefined)?.tiled;

export const isStaggered = ({ orientation }: Node): boolean =>
  orientation === "staggered" || orientation === "hexagonal";

export function latticeOf(layout: Node): Lattice {
  const { orientation, tilewidth: width = 1, tileheight: height = 1, renderorder } = layout;
  if (!isStaggered(layout)) {
    const drawn = { leftwards: /^left/.test(`${renderorder}`), upwards: /up$/.test(`${renderorder}`) };
    return { width, height, isIsometric: orientation === "isometric", drawn };
  }
  const side = orientation === "hexagonal" ? (layout.hexsidelength ?? 0) : 0;
  return { width, height, stagger: { axis: layout.staggeraxis, shifted: layout.staggerindex, side } as Stagger };
}

/**
 * Whether these tiles came from a Tiled map that staggers its columns, as with flat-topped hexagons. Such a map is held
 * with x and y exchanged, so a `width` given to the solver is the height that Tiled shows.
 */
export const isTiledTransposed = ({ tiles }: Pick<MapData, "tiles">): boolean =>
  tiles.some((tile) => isTransposed(latticeOf(tiledDataOf(tile)?.layout ?? {})));

export function checkGrid(map: Node): void {
  map.orientation = choice(map, "orientation", ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"]);
  choice(map, "renderorder", ["right-down", "right-up", "left-down", "left-up"]);
  whole(map, "tilewidth", 1, MAX_TILE_SIZE);
  whole(map, "tileheight", 1, MAX_TILE_SIZE);
  if (!isStaggered(map)) return;
  map.staggeraxis = choice(map, "staggeraxis", ["y", "x"]);
  map.staggerindex = choice(map, "staggerindex", ["odd", "even"]);
  whole(map, "hexsidelength", 0, MAX_TILE_SIZE, 0);
}

/** A layer, with the groups around it from the outermost inwards. */
export interface NestedLayer {
  readonly layer: Node;
  readonly groups: readonly Node[];
}

/** Groups and all that is in them. */
export const allLayers = (parent: Node): Node[] =>
  (parent.layers ?? []).flatMap((layer) => [layer, ...allLayers(layer)]);

/** The layers of one type, from the bottom up. */
export const nestedLayers = (parent: Node, type: string, groups: readonly Node[] = []): NestedLayer[] =>
  (parent.layers ?? []).flatMap((layer) =>
    layer.type === type ? [{ layer, groups }] : nestedLayers(layer, type, [...groups, layer]),
  );

export function tileLayers(parent: Node): NestedLayer[] {
  const found = nestedLayers(parent, "tilelayer");
  if (found.length > MAX_LAYERS) checkLimit(placeOf(parent), found.length, "tile layers", MAX_LAYERS);
  return found;
}

export const isSlot = (layer: Node): boolean => layer.type === "tilelayer" && !layer.data && !layer.chunks;

export const slotsOf = (layout: Node): NestedLayer[] => tileLayers(layout).filter(({ layer }) => isSlot(layer));

/** A copy of the layers with each one replaced, or left out for `undefined`. Groups that lose every layer go too. */
export function mapLayers(parent: Node, change: (layer: Node) => Node | undefined): Node[] {
  return (parent.layers ?? []).flatMap((layer) => {
    if (layer.type !== "group" || !layer.layers?.length) return change(layer) ?? [];
    const layers = mapLayers(layer, change);
    return layers.length > 0 ? { ...layer, layers } : [];
  });
}

/** The tile set that holds a gid, and the tile's id in it. `tilesets` is sorted. */
export function locate(tilesets: readonly Node[], gid: number, map: Node): { tileset: Node; id: number } {
  const tileset = tilesets.findLast(({ firstgid }) => firstgid! <= (gid & ID_MASK));
  if (!tileset) return fail(placeOf(map), `the map uses tile ${gid & ID_MASK}, which is in none of its tile sets`);
  return { tileset, id: (gid & ID_MASK) - tileset.firstgid! };
}
