import { badInput, checkKeys } from "../../arguments.js";
import { tileMap, type MapData, type TileMap } from "../../model/map.js";
import type { Model, Tile } from "../../model/model.js";
import { fail, type Files, type SourceFile } from "../source.js";
import { atlasStacks } from "./atlas.js";
import { copyOf, type Node } from "./document.js";
import { ID_MASK } from "./flags.js";
import {
  checkGrid,
  isStaggered,
  isTransposed,
  mapLayers,
  padding,
  slotsOf,
  tiledDataOf,
  tileLayers,
  type Stack,
  type TiledData,
} from "./layout.js";
import { checkLayout, matchLayers, stacksIn } from "./merge.js";
import { loadTilesets, parseDocument } from "./open.js";
import { chooseLayers, gridToMap } from "./read-map.js";
import { extentOf, isBlank, readBlocks, stackLayers, type Block } from "./stacks.js";
import { isTiledTransposed } from "./tiled-grid.js";
import { reference, stackNamer, withoutData } from "./tiles.js";

/** A partly drawn Tiled map. */
export interface TiledDraft {
  /** What is drawn, as the model's own tiles. The cells to fill hold the tile named "". */
  readonly map: TileMap;
  /** Ties a solved map of the same size to the draft: written for Tiled, it keeps the draft's other layers and objects. */
  complete(solved: MapData): TileMap;
}

export interface TiledDraftOptions {
  /** The tile layers or groups that may be filled, by name. */
  readonly layers?: readonly string[];
}

/** A layer or chunk that can be stored as JSON. */
function plain(node: Node): Node {
  const { data, chunks } = node;
  return copyOf(node, { data: data instanceof Uint32Array ? Array.from(data) : data, chunks: chunks?.map(plain) });
}

/** The layout in which these layers of the draft are to be filled, and the model's tiles as stacks on it. */
function prepare(map: Node, filled: readonly Node[], model: Model, start: Node): { layout: Node; stacks: Stack[] } {
  const layers = mapLayers(map, (layer) => {
    if (filled.includes(layer)) return copyOf(withoutData(layer), start);
    // A layer of an infinite map may have no data at all, and would then read as one to fill.
    return layer.type === "tilelayer" && isBlank(map, layer)
      ? copyOf(layer, { data: undefined, chunks: [] })
      : plain(layer);
  });
  const layout = copyOf(map, { layers, tilesets: map.tilesets!.map(reference) });
  const stacks = model.tiles.every(tiledDataOf) ? stacksIn(layout, model.tiles) : atlasStacks(map, model.tiles);
  for (const { layer } of slotsOf(layout)) Object.assign(layer, start);
  return { layout, stacks };
}

/** The layers with the names of the model's. Failing that, a model of one layer takes the lowest that holds a tile of its own. */
function layersToFill(map: Node, choices: Node[], blocks: Map<Node, Block[]>, model: Model): Node[] {
  const stored = tiledDataOf(model.tiles[0])?.layout;
  const wanted = stored ? slotsOf(checkLayout(stored)).map(({ layer }) => layer) : [{}];
  const matched = matchLayers(wanted, choices).filter((layer) => layer !== undefined);
  if (wanted.length > 1 || matched[0].name === wanted[0].name) return matched;
  const own = new Set(prepare(map, matched, model, {}).stacks.map((stack) => stack[0] & ID_MASK));
  const holdsOwn = (layer: Node): boolean =>
    blocks.get(layer)!.some(({ ids }) => ids.some((gid) => gid !== 0 && own.has(gid & ID_MASK)));
  return [choices.find(holdsOwn) ?? choices[0]];
}

/** Reads a partly drawn TMX or TMJ map in the terms of the model that is to complete it. */
export async function readTiledDraft(
  file: SourceFile,
  files: Files,
  model: Model,
  options: TiledDraftOptions = {},
): Promise<TiledDraft> {
  checkKeys(options, "options", ["layers"]);
  if (!Array.isArray(model?.tiles)) badInput("readTiledDraft needs the model that is to complete the map");
  const map = parseDocument(file, "map");
  checkGrid(map);
  const grids = isStaggered(map) ? ["hex"] : ["square", "eight"];
  if (
    !grids.includes(model.topology.name) ||
    (model.tiles.every(tiledDataOf) && isTransposed(map) !== isTiledTransposed(model))
  ) {
    const hint = "to use a Wang set on this grid, read it from the map itself";
    fail(file.name, `the cells of this ${map.orientation} map do not touch as those of the model do; ${hint}`);
  }
  const choices = chooseLayers(file.name, map, options.layers);
  const all = tileLayers(map).map(({ layer }) => layer);
  const blocks = new Map(readBlocks(file.name, map, all).map((ofLayer, index) => [all[index], ofLayer]));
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

  const byStack = new Map(stacks.map((stack, tile) => [stack.join(), model.tiles[tile]]));
  function tileOf(stack: Stack): Tile | undefined {
    if (!stack.some(Boolean)) return undefined;
    const tile = byStack.get(stack.join());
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

  return {
    map: gridToMap(grid, map, tileOf),
    complete(solved) {
      if (solved.width !== grid.width || solved.height !== grid.height || solved.tiles.length !== stacks.length) {
        badInput(
          `complete needs a map of ${grid.width}×${grid.height} cells from the model that the draft was read for`,
        );
      }
      const tiles = solved.tiles.map((tile, index): Tile => {
        const data: TiledData = {
          tiled: {
            ...tiledDataOf(tile),
            layout,
            gids: stacks[index],
            turned: { rotation: tile.rotation, flipped: tile.flipped },
          },
        };
        return { ...tile, data };
      });
      return tileMap({ ...solved, tiles });
    },
  };
}
