/** Puts tiles that came from different files into the terms of one layout. */
import { badInput } from "../../arguments.js";
import type { Tile } from "../../model/model.js";
import { remember } from "../../remember.js";
import { compose, turnSince } from "../layered/orientation.js";
import { matchLayers, type Stack } from "../layered/stacks.js";
import type { Node } from "./document.js";
import { canonical, ID_MASK, oriented, orientationOf } from "./flags.js";
import { fromJson } from "./from-json.js";
import { allLayers, checkGrid, latticeOf, locate, slotsOf, tiledDataOf } from "./layout.js";
import { checkTileset } from "./open.js";

/** The room left for a tile set that does not say how many tiles it has. */
const UNKNOWN_COUNT = 2 ** 16;

/** A tile's layout may have been through a saved map, so it is checked like a file. This also makes a copy of it. */
export function checkLayout(stored: unknown): Node {
  const layout = fromJson(stored, "the map's Tiled data");
  checkGrid(layout);
  layout.tilesets?.forEach(checkTileset);
  return layout;
}

const pictureOf = (tileset: Node): string => tileset.image ?? tileset.tiles?.find(({ image }) => image)?.image ?? "";

/** The same file or art if there is one, and otherwise a copy of it in another folder. */
function findTileset(tilesets: readonly Node[], wanted: Node): Node | undefined {
  const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
  const alike = tilesets.filter(
    (tileset) =>
      tileset.name === wanted.name &&
      tileset.tilewidth === wanted.tilewidth &&
      tileset.tileheight === wanted.tileheight &&
      (!tileset.image || fileName(pictureOf(tileset)) === fileName(pictureOf(wanted))),
  );
  const same = alike.filter((tileset) => tileset.source === wanted.source && pictureOf(tileset) === pictureOf(wanted));
  return same.find(({ firstgid }) => firstgid === wanted.firstgid) ?? same[0] ?? alike[0];
}

function addTileset(layout: Node, tileset: Node): Node {
  const last = (layout.tilesets ??= []).at(-1);
  const count = last?.tiles?.reduce((most, { id }) => Math.max(most, id! + 1), 0) ?? 0;
  const added = { ...tileset, firstgid: last ? last.firstgid! + Math.max(count, last.tilecount || UNKNOWN_COUNT) : 1 };
  layout.tilesets.push(added);
  return added;
}

/** A tile's gids, turned as far as a model's `symmetry` has turned the tile. */
function turnedGids(tile: Tile, source: Node): number[] {
  const { gids, turned = tile } = tiledDataOf(tile)!;
  if (!Array.isArray(gids) || gids.length !== slotsOf(source).length || gids.some((gid) => gid >>> 0 !== gid)) {
    badInput(`the Tiled data of tile "${tile.name}" must hold one gid for each layer`);
  }
  const orientation = turnSince(turned, tile, latticeOf(source));
  return gids.map(
    (gid: number) =>
      gid &&
      (oriented(gid, compose(orientationOf(gid, source), orientation), source) ??
        badInput(
          `a tile of a Tiled map that is ${source.orientation} cannot turn by ${tile.rotation}°; use less symmetry`,
        )),
  );
}

export const freeLayerId = (layout: Node): number =>
  allLayers(layout).reduce((free, { id = 0 }) => Math.max(free, id + 1), layout.nextlayerid ?? 1);

/** Adds a copy of a layer on top of a map. */
function addLayer(layout: Node, layer: Node): Node {
  const added = { ...layer, id: freeLayerId(layout) };
  layout.nextlayerid = added.id + 1;
  (layout.layers ??= []).push(added);
  return added;
}

/** A gid of `source` as one of `layout`, which gains the tile set if it lacks it. `known` saves looking again. */
export function gidIn(layout: Node, source: Node, gid: number, known = new Map<Node, Node>()): number {
  const { tileset, id } = locate(source.tilesets ?? [], gid, source);
  const own = remember(
    known,
    tileset,
    () => findTileset(layout.tilesets ?? [], tileset) ?? addTileset(layout, tileset),
  );
  return canonical(((gid & ~ID_MASK) | (own.firstgid! + id)) >>> 0, layout);
}

/** For each tile, its gid on each slot of `layout`, which gains the tile sets and layers that it lacks. */
export function stacksIn(layout: Node, tiles: readonly Tile[]): Stack[] {
  const sources = new Map<unknown, { source: Node; layers: Node[]; tilesets: Map<Node, Node> }>();
  const gidsByLayer = tiles.map((tile) => {
    const stored = tiledDataOf(tile)?.layout;
    if (!stored) return undefined;
    if (!sources.has(stored)) {
      const source = checkLayout(stored);
      const wanted = slotsOf(source).map(({ layer }) => layer);
      const layers = matchLayers(
        wanted,
        slotsOf(layout).map(({ layer }) => layer),
      );
      sources.set(stored, {
        source,
        layers: layers.map((layer, slot) => layer ?? addLayer(layout, wanted[slot])),
        tilesets: new Map(),
      });
    }
    const { source, layers, tilesets } = sources.get(stored)!;
    const gids = turnedGids(tile, source).map((gid) => gid && gidIn(layout, source, gid, tilesets));
    return new Map(layers.map((layer, slot) => [layer, gids[slot]]));
  });
  const slots = slotsOf(layout);
  return gidsByLayer.map((gids) => slots.map(({ layer }) => gids?.get(layer) ?? 0));
}
