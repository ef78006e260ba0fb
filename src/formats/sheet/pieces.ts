/** The pictures that a tile set is made of: the pieces of sheets, or a file for each. */
import type { RgbaImage } from "../../model/model.js";
import { PICTURE_ENDING } from "../pictures/names.js";
import { fail } from "../source.js";
import { CUT_KEYS, cutSheet, type CutOptions } from "./cut-sheet.js";

export interface NamedPicture {
  readonly name: string;
  readonly image: RgbaImage;
}

/** In reading order. `columns` is known for one sheet. */
export interface Pieces {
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
export function piecesOf(pictures: readonly NamedPicture[], options: CutOptions): Pieces {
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

/** Hears of pieces that get no tile. */
export type Drop = (pieces: readonly { readonly name: string }[], reason: string) => void;
