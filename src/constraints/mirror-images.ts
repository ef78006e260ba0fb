// Which tile is which one's mirror image: a form of its own name where the rules bear that out, and else a partner
// that they point to, as the left shore is to the right one.

import { badInput } from "../arguments.js";
import type { Model, Tile } from "../model/model.js";
import { Cache, remember } from "../remember.js";
import { Orientations } from "../topology/orientation.js";
import { showNames, type TileNames } from "./names.js";
import { formImages } from "./reflection/forms.js";
import { looksOf } from "./reflection/looks.js";
import { OPEN, pairUp } from "./reflection/pairing.js";
import { agreeing, repeatsAcross, tileRulesOf } from "./reflection/rules.js";

/** What looks count for, in sides whose rules all hold. Less pairs unlike things, and more pairs those that do not fit. */
const LOOKS = 3;
/** What it counts for to be forms of one name. Less pairs a door with a chest, and more keeps two shores apart. */
const SAME_NAME = 0.2;
/** The lists of images that are kept for a model: one for each axis and choice of pairs. */
const MOST_CACHED = 8;

/** Both ways, the names that mirror each other. The tiles of two tags pair up in their order. */
export function partnersOf(pairs: readonly (readonly string[])[], names: TileNames): Map<string, string> {
  const partners = new Map<string, string>();
  for (const pair of pairs) {
    const [left, right] = pair.map((word) => [
      ...new Set(names.indexesOf(word, "mirror").map((tile) => names.tiles[tile].name)),
    ]);
    if (left.length !== right.length)
      badInput(`mirror cannot pair ${showNames(left)} with ${showNames(right)} one by one`);
    left.forEach((name, at) => partners.set(name, right[at]).set(right[at], name));
  }
  return partners;
}

/** A pixel or a voxel is named after its colour. It looks the same in a mirror, whatever lies beside it. */
const isPixel = ({ name, color }: Tile): boolean => color !== undefined && name.startsWith(color);

function findImages(model: Model, names: TileNames, axis: "x" | "y", partners: Map<string, string>): number[] {
  const { tiles, topology } = model;
  const orientations = new Orientations(topology);
  const orientation = orientations.of(axis === "x" ? 0 : orientations.turns / 2, true);
  const forms = formImages(model, names, orientation, partners);
  const areForms = (tile: number, other: number): boolean => forms[tile] === other && forms[other] === tile;
  // A tile set declares its flips, but an example may use a flipped tile for variety alone.
  const isFlipped = (tile: number): boolean =>
    model.kind === "tiled" && areForms(tile, forms[tile]) && tiles[tile].flipped !== tiles[forms[tile]].flipped;
  const isGiven = tiles.map(
    (tile, index) => partners.has(tile.name) || isFlipped(index) || tile.part !== undefined || isPixel(tile),
  );
  if (isGiven.every(Boolean)) return forms;

  const sideAfter = orientations.sideAfter[orientation];
  const reflection = { rules: tileRulesOf(model), sideAfter, opposite: topology.opposite };
  const agrees = agreeing(reflection, forms);
  const known = forms.map((form, tile) => {
    const fitsRules = areForms(tile, form) && agrees[tile] && agrees[form];
    // Rules alone would as soon make land the image of water.
    const isGround = form === tile && repeatsAcross(reflection, tile);
    return isGiven[tile] || fitsRules || isGround ? form : OPEN;
  });
  if (!known.includes(OPEN)) return forms;

  const looks = looksOf(tiles, axis);
  return pairUp(reflection, known, (tile, other) => LOOKS * looks(tile, other) + SAME_NAME * +areForms(tile, other));
}

const imagesOfModels = new WeakMap<Model, Cache<readonly number[]>>();

/** The image of each tile. `partners` holds, both ways, the names that must mirror each other. */
export function mirrorImages(
  model: Model,
  names: TileNames,
  axis: "x" | "y",
  partners: Map<string, string>,
): readonly number[] {
  const cache = remember(imagesOfModels, model, () => new Cache(MOST_CACHED));
  return cache.get(JSON.stringify([axis, ...partners]), () => findImages(model, names, axis, partners));
}
