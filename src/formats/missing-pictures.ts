/** A tile set whose pictures cannot be had still gives maps. The fault is kept until something is to be drawn. */
import type { Tile } from "../model/model.js";

/** By the first tile of a model, which its maps share. */
const faults = new WeakMap<Tile, Error>();

export function notePicturesMissing(tiles: readonly Tile[], fault: Error | undefined): void {
  if (fault) faults.set(tiles[0], fault);
}

export const faultOfPictures = (tiles: readonly Tile[]): Error | undefined => faults.get(tiles[0]);

export function checkPictures(tiles: readonly Tile[]): void {
  const fault = faultOfPictures(tiles);
  if (fault) throw fault;
}
