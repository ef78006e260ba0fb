/** Files as the samples of `prefer`, `never` and `vary`. */
import type { MapData, Model, RgbaImage } from "../index.js";
import { indexWords } from "../model/tags.js";
import { OPEN_MARKS, readDraft } from "./draft.js";
import { openInput, readOnlyMap } from "./input.js";
import type { Files } from "./source.js";

/** A picture has one pixel for each cell. A grid has names or tags, and leaves "?" open. An editor's map has its tiles. */
export async function readSketch(path: string, files: Files, model: Model): Promise<MapData | RgbaImage> {
  const input = await openInput(path, files);
  if (input.image) return input.image;
  if (input.format.draft) return (await readDraft(path, files, model)).map;
  const map = await readOnlyMap(input, files, { partial: true });
  const known = indexWords(model.tiles);
  const isOpen = (name: string): boolean => OPEN_MARKS.includes(name) && !known.has(name);
  return { ...map, tiles: map.tiles.map((tile) => (isOpen(tile.name) ? { ...tile, name: "" } : tile)) };
}

/** As a sketch, but a picture shows the model's tiles at their own size, as one of a map does. */
export async function readTiles(path: string, files: Files, model: Model): Promise<MapData> {
  const sketch = await readSketch(path, files, model);
  return "cells" in sketch ? sketch : (await readDraft(path, files, model)).map;
}
