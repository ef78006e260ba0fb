/** A Wang set gives each tile eight colours, clockwise from the top edge: edge, corner, edge and so on. 0 is none. */
import { checkBoolean, checkKeys } from "../../arguments.js";
import { tiledModel } from "../../index.js";
import { MAX_PATTERNS, type Model, type Tile } from "../../model/model.js";
import { checkLimit, fail, type Files, type SourceFile } from "../source.js";
import { copyOf, origins, placeOf, whole, type Node } from "./document.js";
import { ID_MASK, oriented, type Orientation } from "./flags.js";
import { checkGrid, isStaggered, isTransposed, tiledDataOf, type TiledData } from "./layout.js";
import { checkTileset, loadTilesets, parseDocument } from "./open.js";
import { layoutFor, tilesOf } from "./tiles.js";
import { colorsOf, wangSetsOf } from "./wang-sets.js";

export interface WangOptions {
  /** The name of the Wang set. The first one that has tiles if left out. */
  readonly set?: string;
  /** With `false` no picture is loaded, and the tiles have no `image`. */
  readonly images?: boolean;
}

type Colors = readonly number[];

interface WangTile {
  readonly gid: number;
  readonly colors: Colors;
  readonly weight: number;
}

/** The places whose colours must agree with a neighbour's, listed in the same order on facing sides. */
const [TOP, RIGHT, BOTTOM, LEFT] = [
  [7, 0, 1],
  [1, 2, 3],
  [5, 4, 3],
  [7, 6, 5],
];
const SQUARE = { north: TOP, east: RIGHT, south: BOTTOM, west: LEFT };
/** On staggered maps Tiled turns the square by 45° clockwise. Two more neighbours then touch it at a corner. */
const STAGGERED = { northeast: TOP, east: [1], southeast: RIGHT, southwest: BOTTOM, west: [5], northwest: LEFT };
const TRANSPOSED = { northeast: BOTTOM, east: [3], southeast: RIGHT, southwest: TOP, west: [7], northwest: LEFT };

/** By side, in the order of the topology. */
export function socketsOf(colors: Colors, map: Node): Record<string, string> {
  const sides = Object.entries(isTransposed(map) ? TRANSPOSED : isStaggered(map) ? STAGGERED : SQUARE);
  return Object.fromEntries(sides.map(([side, places]) => [side, places.map((place) => colors[place]).join()]));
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

export function turnColors(colors: Colors, { rotation, flipped }: Orientation): Colors {
  const unturned = (place: number): number => (place + 8 - rotation / 45) % 8;
  return colors.map((_, place) => colors[flipped ? (8 - unturned(place)) % 8 : unturned(place)]);
}

function wangTiles(set: Node, tileset: Node, layout: Node): WangTile[] {
  const { colors: palette = [], wangtiles = [] } = set;
  checkLimit(placeOf(set), wangtiles.length, "Wang tiles", MAX_PATTERNS);
  const details = new Map(tileset.tiles?.map((tile) => [tile.id, tile]));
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
      probabilityOf(details.get(id)),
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
  // Where a whole side has no colour, as beside a fence or an island, what lies next to it is an empty cell.
  const open = tiles.some(({ colors }) => Object.values(SQUARE).some((side) => side.every((place) => !colors[place])));
  return open ? [...tiles, { gid: 0, colors: new Array<number>(8).fill(0), weight: 1 }] : tiles;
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
  checkLimit(placeOf(set), wang.length, "Wang tiles with their turned forms", MAX_PATTERNS);
  // The turned forms are Tiled's, so each goes in under a number and gets its real name afterwards.
  const model = tiledModel({
    topology: isStaggered(map) ? "hex" : "square",
    tiles: Object.fromEntries(
      wang.map(({ colors, weight }, index) => [index, { weight, sockets: socketsOf(colors, map) }]),
    ),
  });
  const stacks = wang.map(({ gid }) => [gid]);
  const tiles = await tilesOf(stacks, layout, tilesets, images ? files : undefined);
  const colored = tiles.map((tile, index): Tile => {
    const data: TiledData = { tiled: { ...tiledDataOf(tile)!, wang: wang[index].colors } };
    return { ...tile, data };
  });
  return { ...model, tiles: colored };
}
