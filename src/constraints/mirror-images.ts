// Which tile is which one's mirror image. A model lists only the forms that look different, so that has to be
// worked out from the forms that a name has, their rules and their pictures.

import { badInput } from "../arguments.js";
import type { Model } from "../model/model.js";
import { orientImage, sameImage } from "../model/pixels.js";
import { allowedBeside } from "../model/rules.js";
import { Orientations } from "../topology/orientation.js";
import { showNames, type TileNames } from "./names.js";

/** For each side, a hash of the names that a tile allows there. It is the same for all patterns of other models. */
function socketsOf({ kind, rules, tiles }: Model, names: TileNames, tile: number): number[] {
  return rules.map((side) => {
    if (kind === "overlapping") return 0;
    const neighbours = allowedBeside(side, tile);
    const hashOf = (other: number): number => Math.imul(names.indexesOf(tiles[other].name, "")[0] + 1, 0x9e3779b1);
    return neighbours.reduce((sum, other) => sum + (hashOf(other) ^ (hashOf(other) >>> 15)), 0);
  });
}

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

/** `partners` holds, both ways, the names that mirror each other. Every other name mirrors itself. */
export function mirrorImages(model: Model, names: TileNames, axis: "x" | "y", partners: Map<string, string>): number[] {
  const orientations = new Orientations(model.topology);
  const { turns } = orientations;
  const reflection = orientations.of(axis === "x" ? 0 : turns / 2, true);
  const sideAfter = orientations.sideAfter[reflection];
  const { tiles } = model;
  const lies = tiles.map((tile) => orientations.ofTile(tile));
  const sockets = tiles.map((_, tile) => socketsOf(model, names, tile));
  return tiles.map(({ name, image }, tile) => {
    const forms = names.formsOf(partners.get(name) ?? name);
    if (forms.length === 1) return forms[0];
    const wanted = orientations.compose(lies[tile], reflection);
    const picture = image && orientImage(image, orientations, reflection);
    const rulesMatch = (form: number): boolean =>
      sockets[tile].every((socket, side) => socket === sockets[form][sideAfter[side]]);
    // `rotate` and `flip` also make forms that look alike, and one that is symmetrical must be free to lie on the axis.
    const looksSymmetrical = picture
      ? sameImage(picture, image)
      : new Set(sockets[tile]).size > 1 && !forms.some((form) => tiles[form].flipped);
    if (forms.includes(tile) && rulesMatch(tile) && looksSymmetrical) return tile;
    function likeness(form: number): number {
      const own = tiles[form].image;
      // Failing all else, a tile that does not flip is taken to be shaped like a T, or else like an L.
      const turnsOff = (orientations.turn(wanted) - orientations.turn(lies[form]) + turns) % forms.length;
      return (
        4 * +(lies[form] === wanted) +
        2 * +rulesMatch(form) +
        +!!(picture && own && sameImage(picture, own)) -
        turnsOff / 16
      );
    }
    return forms.reduce((best, form) => (likeness(form) > likeness(best) ? form : best));
  });
}
