/** The checks that the readers of drafts share. */
import { badInput, checkKeys } from "../arguments.js";
import { checkMap, type MapData } from "../model/map.js";
import type { Model } from "../model/model.js";

export function checkDraftArguments(model: Model, options: object, keys: readonly string[]): void {
  checkKeys(options, "the options", keys);
  if (!Array.isArray(model?.tiles)) badInput("a draft needs the model that is to complete it");
}

export function checkSolved(solved: MapData, { width, height }: Pick<MapData, "width" | "height">, model: Model): void {
  checkMap(solved, "the solved map");
  // A mask adds a hole after the model's tiles.
  const sameTiles = solved.tiles.every(({ name }, index) => name === (model.tiles[index]?.name ?? ""));
  if (solved.width !== width || solved.height !== height || !sameTiles) {
    badInput(`complete needs a map of ${width}×${height} cells from the draft's model`);
  }
}
