import type { Constraint } from "../../index.js";
import { createCells, tileMap, type MapData, type TileMap } from "../../model/map.js";
import { MAX_PATTERNS, type Model, type Tile } from "../../model/model.js";
import { checkDraftArguments, checkSolved } from "../draft-checks.js";
import { checkLimit, fail, type Files, type SourceFile } from "../source.js";
import type { Node } from "./document.js";
import { layersToFill, prepare, standInFor } from "./draft-layout.js";
import { draftExtras } from "./extras.js";
import {
  checkGrid,
  isStaggered,
  isTiledTransposed,
  isTransposed,
  padding,
  slotsOf,
  tiledDataOf,
  tileLayers,
  type Stack,
  type TiledData,
} from "./layout.js";
import { loadTilesets, parseDocument } from "./open.js";
import { chooseLayers, gridToMap } from "./read-map.js";
import { extentOf, readBlocks, stackLayers } from "./stacks.js";
import { stackNamer, tilesOf } from "./tiles.js";

/** A partly drawn Tiled map. */
export interface TiledDraft {
  /** What is drawn, as the model's own tiles. The cells to fill hold the tile named "". */
  readonly map: TileMap;
  /** For `solve`: what else the file demands. */
  readonly constraints?: readonly Constraint[];
  /** Ties a solved map to the draft: written for Tiled, it keeps the draft's other layers and objects. */
  complete(solved: MapData): TileMap;
}

export interface TiledDraftOptions {
  /** The tile layers or groups that may be filled, by name. */
  readonly layers?: readonly string[];
}

function checkSameGrid(file: string, map: Node, model: Model): void {
  const sameCells = (isStaggered(map) ? ["hex"] : ["square", "eight"]).includes(model.topology.name);
  if (sameCells && (!model.tiles.every(tiledDataOf) || isTransposed(map) === isTiledTransposed(model))) return;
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
): Promise<TiledDraft> {
  checkDraftArguments(model, options, ["layers"]);
  const map = parseDocument(file, files, "map");
  checkGrid(map);
  checkSameGrid(file.name, map, model);
  const choices = chooseLayers(file.name, map, options.layers);
  const all = tileLayers(map).map(({ layer }) => layer);
  const blocks = new Map(readBlocks(file.name, map, all, files).map((ofLayer, index) => [all[index], ofLayer]));
  const extent = extentOf(map, [...blocks.values()].flat());
  map.tilesets = await loadTilesets(map, files);

  const filled = layersToFill(map, choices, blocks, model);
  const { layout, stacks } = prepare(map, filled, model, map.infinite ? { startx: extent.x, starty: extent.y } : {});
  // Layers that the model adds lie on top, and are still empty.
  const drawn = all.filter((layer) => filled.includes(layer)).map((layer) => blocks.get(layer)!);
  const grid = stackLayers(
    file.name,
    map,
    slotsOf(layout).map((_, slot) => drawn[slot] ?? []),
    extent,
  );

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
    const cell = grid.cells.indexOf(grid.stacks.indexOf(stack));
    const place = [cell % grid.width, Math.floor(cell / grid.width) - padding(map, extent.x, extent.y)];
    const [x, y] = isTransposed(map) ? place.reverse() : place;
    const { name, rotation, flipped } = stackNamer(map, map.tilesets!)(stack);
    const turned = rotation || flipped ? ", turned or flipped in that way," : "";
    const where = `cell ${extent.x + x},${extent.y + y} of "${filled.map((layer) => layer.name).join('", "')}"`;
    return fail(
      file.name,
      `${where} holds "${name}"${turned} which the model does not have; erase it, or move it to another layer`,
    );
  }

  const draft = gridToMap(grid, map, tileOf);
  layout.extras = draftExtras(model.tiles, draft);

  // Where a tile of the model stood in for what is drawn, that comes back afterwards.
  const replaced = grid.stacks.filter((stack): stack is Stack => !!stack?.some(Boolean) && !byStack.has(stack.join()));
  const originals = await tilesOf(replaced, layout, map.tilesets, model.tiles[0].image && files);
  const numbers = new Map<Stack | undefined, number>(replaced.map((stack, index) => [stack, index]));

  function complete(solved: MapData): TileMap {
    checkSolved(solved, grid, model);
    const moved = solved.tiles.map((tile, index) => (stacks[index] ? movedTo(layout, tile, stacks[index]) : tile));
    const tiles = [...moved, ...originals];
    checkLimit(file.name, tiles.length, "different tiles", MAX_PATTERNS);
    const restored = grid.stacks.map((stack) => (numbers.has(stack) ? moved.length + numbers.get(stack)! : undefined));
    const cells = createCells(tiles.length, grid.cells.length);
    for (let at = 0; at < cells.length; at++) cells[at] = restored[grid.cells[at]] ?? solved.cells[at];
    return tileMap({ ...solved, cells, tiles });
  }
  return { map: draft, complete };
}
