import type { Model, Tile } from "../../model/model.js";
import { checkDraftArguments, completer, refuseStack, type Draft } from "../layered/draft.js";
import { isTransposed } from "../layered/lattice.js";
import { gridToMap, stackLayers, type Stack } from "../layered/stacks.js";
import { nameOf } from "../layered/tiles.js";
import { fail, type Files, type SourceFile } from "../source.js";
import { extentOf, levelOf, readBlocks } from "./blocks.js";
import type { Node } from "./document.js";
import { layersToFill, prepare, standInFor } from "./draft-layout.js";
import { draftExtras } from "./extras.js";
import {
  checkGrid,
  isStaggered,
  isTiledTransposed,
  latticeOf,
  slotsOf,
  tiledDataOf,
  tileLayers,
  type TiledData,
} from "./layout.js";
import { loadTilesets, parseDocument } from "./open.js";
import { chooseLayers } from "./read-map.js";
import { loadTemplates } from "./templates.js";
import { legendOf, tiledTiles } from "./tiles.js";

export interface TiledDraftOptions {
  /** The tile layers or groups that may be filled, by name. */
  readonly layers?: readonly string[];
}

function checkSameGrid(file: string, map: Node, model: Model): void {
  const sameCells = (isStaggered(map) ? ["hex"] : ["square", "eight"]).includes(model.topology.name);
  if (sameCells && (!model.tiles.every(tiledDataOf) || isTransposed(latticeOf(map)) === isTiledTransposed(model)))
    return;
  const hint = "to use a Wang set on this grid, read it from the map itself";
  fail(file, `the cells of this ${map.orientation} map do not touch as those of the model do; ${hint}`);
}

function movedTo(layout: Node, tile: Tile, gids: Stack): Tile {
  const turned = { rotation: tile.rotation, flipped: tile.flipped };
  const data: TiledData = { tiled: { ...tiledDataOf(tile), layout, gids, turned } };
  return { ...tile, data };
}

/** Reads a partly drawn TMX or TMJ map in the terms of the model that is to complete it. */
export async function readTiledDraft(
  file: SourceFile,
  files: Files,
  model: Model,
  options: TiledDraftOptions = {},
): Promise<Draft> {
  checkDraftArguments(model, options, ["layers"]);
  const map = parseDocument(file, files, "map");
  checkGrid(map);
  checkSameGrid(file.name, map, model);
  const choices = chooseLayers(file.name, map, options.layers);
  const all = tileLayers(map).map(({ layer }) => layer);
  const blocks = new Map(readBlocks(file.name, map, all, files).map((ofLayer, index) => [all[index], ofLayer]));
  const extent = extentOf(map, [...blocks.values()].flat());
  map.tilesets = await loadTilesets(map, files);
  map.templates = await loadTemplates(map, files);

  const filled = layersToFill(map, choices, blocks, model);
  const { layout, stacks } = prepare(map, filled, model, map.infinite ? { startx: extent.x, starty: extent.y } : {});
  // Layers that the model adds lie on top, and are still empty.
  const drawn = all.filter((layer) => filled.includes(layer)).map((layer) => blocks.get(layer)!);
  const layers = slotsOf(layout).map((_, slot) => drawn[slot] ?? []);
  const grid = stackLayers(levelOf(file.name, map, layers, extent));

  const byStack = new Map<string, Tile>();
  for (const [index, tile] of model.tiles.entries()) {
    // What is drawn has no object of the model's on it, so a tile with one is the last choice.
    const key = stacks[index].join();
    if (!tiledDataOf(tile)?.ground || !byStack.has(key)) byStack.set(key, tile);
  }
  function tileOf(stack: Stack): Tile | undefined {
    if (!stack.some(Boolean)) return undefined;
    const tile = byStack.get(stack.join()) ?? standInFor(stack[0], model, byStack, map);
    if (tile) return tile;
    const { name, rotation, flipped } = nameOf(stack, legendOf(layout, map.tilesets!));
    const what = `"${name}"${rotation || flipped ? ", turned or flipped in that way" : ""}`;
    const owner = filled.map((layer) => layer.name).join('", "');
    return refuseStack(grid, stack, owner, what, "erase it, or move it to another layer");
  }

  const draft = gridToMap(grid, tileOf);
  layout.extras = draftExtras(model.tiles, draft);
  const replaced = grid.stacks.filter((stack): stack is Stack => !!stack?.some(Boolean) && !byStack.has(stack.join()));
  const tiles = await tiledTiles(replaced, layout, model.tiles[0].image && files);
  const originals = new Map(replaced.map((stack, index) => [stack, tiles[index]]));
  const adopt = (tile: Tile, index: number): Tile => (stacks[index] ? movedTo(layout, tile, stacks[index]) : tile);
  return { map: draft, complete: completer(grid, model, adopt, originals) };
}
