// Which form of a name is which one's mirror image. A model lists only the forms that look different, so that has to be
// worked out from the forms that a name has, their rules and their pictures.

import { badInput } from "../../arguments.js";
import type { Model, Tile } from "../../model/model.js";
import { formKeyOf, isOrigin, orientPart } from "../../model/modules.js";
import { orientImage, sameImage } from "../../model/pixels.js";
import { allowedBeside } from "../../model/rules.js";
import { remember } from "../../remember.js";
import { Orientations } from "../../topology/orientation.js";
import { showSize } from "../../topology/geometry.js";
import { showTile, type TileNames } from "../names.js";

/** For each side, a hash of the names that a tile allows there. It is the same for all patterns of other models. */
function socketsOf({ kind, rules, tiles }: Model, names: TileNames, tile: number): number[] {
  return rules.map((side) => {
    if (kind === "overlapping") return 0;
    const neighbours = allowedBeside(side, tile);
    const hashOf = (other: number): number => Math.imul(names.indexesOf(tiles[other].name, "")[0] + 1, 0x9e3779b1);
    return neighbours.reduce((sum, other) => sum + (hashOf(other) ^ (hashOf(other) >>> 15)), 0);
  });
}

const sizeOf = ({ part }: Tile): string | undefined => part && showSize(part);

/** `reflection` is an orientation. `partners` holds, both ways, the names that mirror each other. Every other mirrors itself. */
export function formImages(
  model: Model,
  names: TileNames,
  reflection: number,
  partners: Map<string, string>,
): number[] {
  const orientations = new Orientations(model.topology);
  const { turns } = orientations;
  const sideAfter = orientations.sideAfter[reflection];
  const { tiles } = model;
  const lies = tiles.map((tile) => orientations.ofTile(tile));
  const sockets = tiles.map((_, tile) => socketsOf(model, names, tile));
  /** The tile of a form that lies where the mirror puts this one. Only in a module is there a choice. */
  function twinIn(form: number, tile: number): number | undefined {
    const { part } = tiles[tile];
    const twin = part ? names.find({ ...tiles[form], part: orientPart(part, orientations, reflection) }) : form;
    return twin !== undefined && sizeOf(tiles[twin]) === sizeOf(tiles[tile]) ? twin : undefined;
  }

  /** The form that mirrors the one with these cells, if any has its size. */
  function formFor(cells: readonly number[]): number | undefined {
    const [tile] = cells;
    const { name, image } = tiles[tile];
    const forms = names
      .formsOf(partners.get(name) ?? name)
      .filter((form) => isOrigin(tiles[form]) && twinIn(form, tile) !== undefined);
    if (forms.length < 2) return forms[0];
    const wanted = orientations.compose(lies[tile], reflection);
    const everyCell =
      (matches: (cell: number, twin: number) => boolean | undefined) =>
      (form: number): boolean =>
        cells.every((cell) => matches(cell, twinIn(form, cell) ?? cell));
    const rulesMatch = everyCell((cell, twin) =>
      sockets[cell].every((socket, side) => socket === sockets[twin][sideAfter[side]]),
    );
    const picturesMatch = everyCell((cell, twin) => {
      const [own, other] = [tiles[cell].image, tiles[twin].image];
      return own && other && sameImage(orientImage(own, orientations, reflection), other);
    });
    // `rotate` and `flip` also make forms that look alike, and one that is symmetrical must be free to lie on the axis.
    const looksSymmetrical = (): boolean =>
      image ? picturesMatch(tile) : new Set(sockets[tile]).size > 1 && !forms.some((form) => tiles[form].flipped);
    if (forms.includes(tile) && rulesMatch(tile) && looksSymmetrical()) return tile;
    function likeness(form: number): number {
      // Failing all else, a tile that does not flip is taken to be shaped like a T, or else like an L.
      const turnsOff = (orientations.turn(wanted) - orientations.turn(lies[form]) + turns) % forms.length;
      return 4 * +(lies[form] === wanted) + 2 * +rulesMatch(form) + +picturesMatch(form) - turnsOff / 16;
    }
    return forms.reduce((best, form) => (likeness(form) > likeness(best) ? form : best));
  }

  const cellsOfForms = new Map<string, number[]>();
  tiles.forEach((tile, index) =>
    remember(cellsOfForms, formKeyOf(tile), () => [])[isOrigin(tile) ? "unshift" : "push"](index),
  );
  const images: number[] = [];
  for (const cells of cellsOfForms.values()) {
    const form = formFor(cells) ?? badInput(`mirror finds no image of ${showTile(tiles[cells[0]])} with its size`);
    for (const cell of cells) images[cell] = twinIn(form, cell) ?? cell;
  }
  return images;
}
