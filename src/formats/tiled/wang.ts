/** A Wang set gives each tile eight colours, clockwise from the top edge: edge, corner, edge and so on. 0 is none. */
import { checkBoolean, checkKeys } from "../../arguments.js";
import { MAX_PATTERNS, type Model, type Tile } from "../../model/model.js";
import type { Orientation } from "../layered/orientation.js";
import { bordersOnNothing, terrainRules, turnColors, type Terrain } from "../layered/terrain.js";
import { checkLimit, fail, type Files, type SourceFile } from "../source.js";
import { tileIn } from "./art.js";
import { copyOf, origins, placeOf, whole, type Node } from "./document.js";
import { ID_MASK, oriented } from "./flags.js";
import { checkGrid, isStaggered, latticeOf, tiledDataOf, type TiledData } from "./layout.js";
import { checkTileset, loadTilesets, parseDocument } from "./open.js";
import { layoutFor, tiledTiles } from "./tiles.js";
import { colorsOf, wangSetsOf } from "./wang-sets.js";

export interface WangOptions {
  /** The name of the Wang set. The first one that has tiles if left out. */
  readonly set?: string;
  /** With `false` no picture is loaded, and the tiles have no `image`. */
  readonly images?: boolean;
}

interface WangTile extends Terrain {
  readonly gid: number;
}

function probabilityOf(node: Node | undefined): number {
  const probability = node?.probability ?? 1;
  return probability >= 0
    ? probability
    : fail(placeOf(node!), `a probability cannot be negative, as ${probability} is`);
}

/** The turns and flips that a tile set allows, without the one that changes nothing. */
function orientationsOf({ hflip, vflip, rotate }: Node = {}): Orientation[] {
  const all = [false, true].flatMap((flipped) => [0, 90, 180, 270].map((rotation) => ({ rotation, flipped })));
  return all.slice(1).filter(({ rotation, flipped }) => {
    if (rotate) return !flipped || hflip || vflip;
    return rotation === 0 ? hflip : rotation === 180 && vflip && (flipped || hflip);
  });
}

function wangTiles(set: Node, tileset: Node, layout: Node): WangTile[] {
  const { colors: palette = [], wangtiles = [] } = set;
  checkLimit(placeOf(set), wangtiles.length, "Wang tiles", MAX_PATTERNS);
  const byId = new Map<number, WangTile>();
  for (const tile of wangtiles) {
    const { wangid = [] } = tile;
    if (wangid.length !== 8 || wangid.some((color) => color !== 0 && !palette[color - 1])) {
      fail(placeOf(tile), `a Wang id must be 8 colours from 0 to ${palette.length}, not "${wangid.slice(0, 12)}"`);
    }
    const id = whole(tile, "tileid", 0, ID_MASK - tileset.firstgid!);
    const colors = colorsOf(set, tile);
    const weight = colors.reduce(
      (product, color) => product * probabilityOf(palette[color - 1]),
      probabilityOf(tileIn(tileset, id)),
    );
    if (colors.some(Boolean)) byId.set(id, { gid: tileset.firstgid! + id, colors, weight });
  }

  const tiles = [...byId.values()].sort((a, b) => a.gid - b.gid);
  if (tiles.length === 0) fail(placeOf(set), `no tile of the Wang set "${set.name ?? ""}" has a colour`);
  const known = new Set(tiles.map(({ colors }) => colors.join()));
  // Turning the art of a staggered cell does not move its colours as it does on a square.
  const orientations = isStaggered(layout) ? [] : orientationsOf(tileset.transformations);
  for (const tile of [...tiles]) {
    for (const orientation of orientations) {
      const colors = turnColors(tile.colors, orientation);
      if (tileset.transformations!.preferuntransformed && known.has(colors.join())) continue;
      known.add(colors.join());
      tiles.push({ gid: oriented(tile.gid, orientation, layout)!, colors, weight: tile.weight });
    }
  }
  return tiles.some(bordersOnNothing) ? [...tiles, { gid: 0, colors: new Array<number>(8).fill(0), weight: 1 }] : tiles;
}

/** A map for a tile set that stands alone. */
function mapAround(tileset: Node): Node {
  const isometric = tileset.grid?.orientation === "isometric";
  return {
    orientation: isometric ? "isometric" : "orthogonal",
    tilewidth: isometric ? tileset.grid!.width : tileset.tilewidth,
    tileheight: isometric ? tileset.grid!.height : tileset.tileheight,
  };
}

/** Reads a Wang set as rules: from a TSX or TSJ tile set, or from the tile sets of a map, whose grid it then takes. */
export async function readWangSet(file: SourceFile, files: Files, options: WangOptions = {}): Promise<Model> {
  checkKeys(options, "options", ["set", "images"]);
  const images = checkBoolean(options.images ?? true, "images");
  const document = parseDocument(file, files, "tileset", "map");
  const alone = document.type === "tileset";
  const map = alone ? mapAround(document) : document;
  origins.set(map, origins.get(document)!);
  checkGrid(map);
  const tilesets = alone
    ? [copyOf(checkTileset(document), { firstgid: 1, source: file.name })]
    : await loadTilesets(map, files);

  const found = tilesets.flatMap((tileset) => wangSetsOf(tileset).map((set) => ({ tileset, set })));
  if (found.length === 0) {
    fail(file.name, "there is no Wang set (terrain set) with tiles here; add one in Tiled, or draw a map as a sample");
  }
  const names = found.map(({ set }) => set.name ?? "");
  const { tileset, set } =
    found[options.set === undefined ? 0 : names.indexOf(options.set)] ??
    fail(file.name, `there is no Wang set "${options.set}"; the sets are "${names.join('", "')}"`);

  const layout = layoutFor(copyOf(map, { nextlayerid: 2 }), tilesets, [
    { type: "tilelayer", id: 1, name: set.name ?? "" },
  ]);
  const wang = wangTiles(set, tileset, layout);
  const model = terrainRules(placeOf(set), wang, latticeOf(layout));
  const stacks = wang.map(({ gid }) => [gid]);
  const tiles = await tiledTiles(stacks, layout, images ? files : undefined);
  const colored = tiles.map((tile, index): Tile => {
    const data: TiledData = { tiled: { ...tiledDataOf(tile)!, wang: wang[index].colors } };
    return { ...tile, data };
  });
  return { ...model, tiles: colored };
}
