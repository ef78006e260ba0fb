/** Tile sets from pictures alone: a sheet, or a file for each tile. */
import { badInput, checkBoolean, checkChoice, checkKeys } from "../../arguments.js";
import { tiledModel, type Model, type RgbaImage, type TileOptions } from "../../index.js";
import { pixelsOf } from "../../model/pixels.js";
import { checkWeight } from "../../model/rules.js";
import { leaveOut, placeOfAll } from "../left-out.js";
import { PICTURE_ENDING } from "../pictures/names.js";
import { within } from "../place.js";
import { fail, type Files } from "../source.js";
import { CUT_KEYS, cutSheet, isBlank, type CutOptions } from "./cut-sheet.js";
import { nearRules } from "./edges.js";
import {
  findLayout,
  GAP,
  hasShape,
  LAYOUT_NAMES,
  LAYOUTS,
  socketsOf,
  type Layout,
  type LayoutName,
} from "./layouts.js";
import { groundWeights, largestFamily, withOnly } from "./usable.js";

export interface PictureTilesOptions extends CutOptions {
  /** How the sheet's autotiles are arranged. By default that is seen from the art. */
  readonly autotile?: LayoutName;
  /** From 0 to 1: how much worse than an edge's best match another may be, and still fit. 0.02 by default. */
  readonly tolerance?: number;
  /** Adds each tile's quarter turns. */
  readonly rotate?: boolean;
  /** By tile name. */
  readonly weights?: Readonly<Record<string, number>>;
}

export interface NamedPicture {
  readonly name: string;
  readonly image: RgbaImage;
}

/** In reading order. `columns` is known for one sheet. */
interface Pieces {
  readonly pieces: readonly NamedPicture[];
  readonly columns?: number;
}

const stemOf = (path: string): string => path.replace(/^.*[\\/]/, "").replace(PICTURE_ENDING, "");

/** `2` comes before `10`, whatever order the shell gave. */
function inOrder(pictures: readonly NamedPicture[]): NamedPicture[] {
  const keyOf = ({ name }: NamedPicture): string => stemOf(name).replace(/\d+/g, (digits) => digits.padStart(12, "0"));
  const sorted = pictures.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : keyOf(a) > keyOf(b) ? 1 : 0));
  const twin = sorted.find(({ name }, at) => at > 0 && stemOf(name) === stemOf(sorted[at - 1].name));
  return twin ? fail(twin.name, `two tiles are named "${stemOf(twin.name)}"; rename one`) : sorted;
}

/** A file is named after itself, and a piece of a sheet by its number. Pieces that look the same share one image. */
function piecesOf(pictures: readonly NamedPicture[], options: CutOptions): Pieces {
  if (CUT_KEYS.every((key) => options[key] === undefined)) {
    if (pictures.length === 1) fail(pictures[0].name, 'to cut a sheet into tiles, set the option "tileSize"');
    return { pieces: inOrder(pictures).map(({ name, image }) => ({ name: stemOf(name), image })) };
  }
  const sheets = inOrder(pictures).map(({ name, image }) => ({ name, ...cutSheet(name, image, options) }));
  const pieces = sheets.flatMap(({ name, cells, tiles }) =>
    Array.from(cells, (tile, place) => ({
      name: sheets.length > 1 ? `${stemOf(name)}:${place}` : String(place),
      image: tiles[tile].image ?? fail(name, "the tiles of a sheet must be larger than one pixel"),
    })),
  );
  return { pieces, columns: sheets.length === 1 ? sheets[0].width : undefined };
}

function layoutOf(
  { pieces, columns }: Pieces,
  { autotile, tolerance, rotate }: PictureTilesOptions,
): Layout | undefined {
  const wantsEdges = tolerance !== undefined || rotate;
  if (autotile === undefined) {
    const isEven = pieces.every(
      ({ image }) => image.width === pieces[0].image.width && image.height === pieces[0].image.height,
    );
    return wantsEdges || !isEven
      ? undefined
      : findLayout(
          pieces.map(({ image }) => image),
          columns,
        );
  }
  if (wantsEdges) badInput("an autotile layout already says which tiles fit, so leave out tolerance and rotate");
  const layout: Layout = LAYOUTS[checkChoice(autotile, "autotile", LAYOUT_NAMES)];
  if (hasShape(layout, pieces.length, columns)) return layout;
  const shape = (count: number, width?: number): string => `${count} tiles${width ? ` in rows of ${width}` : ""}`;
  return badInput(
    `the layout "${autotile}" has ${shape(layout.masks.length, layout.columns)}, but there are ${shape(pieces.length, columns)}`,
  );
}

function modelOfLayout(pieces: readonly NamedPicture[], { masks }: Layout): Model {
  const tiles = masks.flatMap((mask, place): [string, TileOptions][] =>
    mask === GAP ? [] : [[pieces[place].name, { image: pieces[place].image, sockets: socketsOf(mask) }]],
  );
  return tiledModel({ tiles: Object.fromEntries(tiles) });
}

const isOpaque = ({ image }: NamedPicture): boolean => pixelsOf(image).every((pixel) => pixel >>> 24 > 0);

/** Hears of pieces that get no tile. */
type Drop = (pieces: readonly NamedPicture[], reason: string) => void;

/** Each look once. Where most are opaque, the others are things to lay over a map, and would leave holes in it. */
function groundPieces(pieces: readonly NamedPicture[], drop: Drop): NamedPicture[] {
  const firsts = new Map(pieces.toReversed().map((piece) => [piece.image, piece]));
  const different = pieces.filter((piece) => firsts.get(piece.image) === piece);
  const opaque = different.filter(isOpaque);
  const overlays = different.filter((piece) => !isOpaque(piece) && !isBlank(piece.image));
  if (opaque.length < overlays.length) return different;
  drop(overlays, "transparent pixels would leave holes in a map");
  return opaque;
}

function modelOfEdges(pieces: readonly NamedPicture[], { tolerance, rotate }: PictureTilesOptions): Model {
  if (rotate !== undefined) checkBoolean(rotate, "rotate");
  if (pieces.length === 0) badInput("every tile is empty");
  const model = tiledModel({ tiles: Object.fromEntries(pieces.map(({ name, image }) => [name, { image, rotate }])) });
  return { ...model, rules: nearRules(model, tolerance) };
}

function withWeights(model: Model, weights: PictureTilesOptions["weights"] = {}): Model {
  checkKeys(weights, "weights", [...new Set(model.tiles.map(({ name }) => name))]);
  const given = new Map(Object.entries(weights).map(([name, weight]) => [name, checkWeight(weight, name)]));
  return { ...model, weights: groundWeights(model).map((weight, tile) => given.get(model.tiles[tile].name) ?? weight) };
}

function joinPieces(cut: Pieces, options: PictureTilesOptions, drop: Drop): Model {
  const layout = layoutOf(cut, options);
  if (layout) return modelOfLayout(cut.pieces, layout);
  // Files were picked one by one, so all stay, and `check` tells of those that fit nothing.
  const isSheet = options.tileSize !== undefined;
  const pieces = isSheet ? groundPieces(cut.pieces, drop) : cut.pieces;
  const model = modelOfEdges(pieces, options);
  const family = largestFamily(model);
  if (family.length === 0) {
    badInput(
      'no tile has a matching edge on every side; check the tile size, margin and spacing, or try the option "rotate", the option "tolerance" or the option "autotile"',
    );
  }
  if (!isSheet) return model;
  const joined = new Set(family.map((tile) => model.tiles[tile].name));
  drop(
    pieces.filter(({ name, image }) => !joined.has(name) && !isBlank(image)),
    'no edges match the rest closely enough; a higher value of the option "tolerance" joins more',
  );
  return withOnly(model, family);
}

/** Tiles may touch where their autotile layout says so or, without one, where their edges nearly match. */
export function modelOfPictures(pictures: readonly NamedPicture[], files: Files, options: PictureTilesOptions): Model {
  const cut = piecesOf(pictures, options);
  const place = placeOfAll(pictures);
  const drop: Drop = (pieces, reason) => leaveOut(files, place, pieces, reason);
  return within(place, () => withWeights(joinPieces(cut, options, drop), options.weights));
}
