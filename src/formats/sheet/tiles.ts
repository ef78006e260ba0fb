/** Tile sets from pictures alone: a sheet, or a file for each tile. */
import { badInput, checkBoolean, checkChoice, checkKeys } from "../../arguments.js";
import { tiledModel, type Model } from "../../index.js";
import { checkWeight } from "../../model/rules.js";
import { leaveOut, placeOfAll } from "../left-out.js";
import { within } from "../place.js";
import type { Files } from "../source.js";
import { modelOfNamedLayout, modelOfSeenLayout } from "./autotiles.js";
import { isBlank, isOpaque, type CutOptions } from "./cut-sheet.js";
import { nearRules } from "./edges.js";
import { LAYOUT_NAMES, type LayoutName } from "./layouts.js";
import { piecesOf, type Drop, type NamedPicture, type Pieces } from "./pieces.js";
import { rolesOf, runsThrough } from "./props.js";
import { familiesOf, weighed, withOnly } from "./usable.js";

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

/**
 * Each look once. Pieces with transparent pixels are things to lay over a map, and would leave holes in it, unless the
 * sheet's terrain is itself drawn over nothing, as pipes and platforms are.
 */
function groundPieces(pieces: readonly NamedPicture[], drop: Drop): NamedPicture[] {
  const firsts = new Map(pieces.toReversed().map((piece) => [piece.image, piece]));
  const different = pieces.filter((piece) => firsts.get(piece.image) === piece);
  const opaque = different.filter(({ image }) => isOpaque(image));
  const overlays = different.filter(({ image }) => !isOpaque(image) && !isBlank(image));
  if (opaque.length === 0 || opaque.length < overlays.filter(({ image }) => runsThrough(image)).length)
    return different;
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
  return { ...model, weights: model.weights.map((weight, tile) => given.get(model.tiles[tile].name) ?? weight) };
}

function joinByEdges(cut: Pieces, options: PictureTilesOptions, drop: Drop): Model {
  const isSheet = options.tileSize !== undefined;
  const pieces = isSheet ? groundPieces(cut.pieces, drop) : cut.pieces;
  const model = modelOfEdges(pieces, options);
  const roles = rolesOf(model);
  const [family, ...others] = familiesOf(model, roles);
  if (!family) {
    badInput(
      'no tile has a matching edge on every side; check the tile size, margin and spacing, or try the option "rotate", the option "tolerance" or the option "autotile"',
    );
  }
  if (!isSheet) {
    // Files were picked one by one, so all stay, and `check` tells of those that fit nothing.
    const { weights } = weighed(model, roles);
    for (const tile of others.flat()) weights[tile] = 0;
    return { ...model, weights };
  }
  const joined = new Set(family.map((tile) => model.tiles[tile].name));
  drop(
    pieces.filter(({ name, image }) => !joined.has(name) && !isBlank(image)),
    'no edges match the rest closely enough; a higher value of the option "tolerance" joins more',
  );
  return weighed(
    withOnly(model, family),
    family.map((tile) => roles[tile]),
  );
}

function joinPieces(cut: Pieces, options: PictureTilesOptions, drop: Drop): Model {
  const { autotile, tolerance, rotate } = options;
  const wantsEdges = tolerance !== undefined || rotate;
  if (autotile === undefined) return (!wantsEdges && modelOfSeenLayout(cut, drop)) || joinByEdges(cut, options, drop);
  if (wantsEdges) badInput("an autotile layout already says which tiles fit, so leave out tolerance and rotate");
  return modelOfNamedLayout(cut, checkChoice(autotile, "autotile", LAYOUT_NAMES), drop);
}

/** Tiles may touch where their autotile layout says so or, without one, where their edges nearly match. */
export function modelOfPictures(pictures: readonly NamedPicture[], files: Files, options: PictureTilesOptions): Model {
  const cut = piecesOf(pictures, options);
  const place = placeOfAll(pictures);
  const drop: Drop = (pieces, reason) => leaveOut(files, place, pieces, reason);
  return within(place, () => withWeights(joinPieces(cut, options, drop), options.weights));
}
