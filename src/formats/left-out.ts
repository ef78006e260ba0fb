/** Messages about tile sets that are made of many files, or of the pieces of one. */
import type { RgbaImage } from "../model/model.js";
import { showNames } from "../model/tags.js";
import type { Files } from "./source.js";

type Named = readonly { readonly name: string; readonly image?: RgbaImage }[];

export const placeOfAll = (inputs: Named): string =>
  inputs[0].name + (inputs.length > 1 ? ` and ${inputs.length - 1} more` : "");

/** Warns of pieces that get no tile. */
export function leaveOut(files: Files, place: string, pieces: Named, reason: string): void {
  const count = pieces.length === 1 ? "1 tile is" : `${pieces.length} tiles are`;
  if (pieces.length > 0)
    files.warn?.(`${place}: ${count} left out, ${showNames(pieces.map(({ name }) => name))}: ${reason}`);
  files.showLeftOut?.(pieces.flatMap(({ name, image }) => (image ? [{ name, image }] : [])));
}
