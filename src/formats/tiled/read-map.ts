import { badInput, checkKeys } from "../../arguments.js";
import type { TileMap } from "../../model/map.js";
import { readTags } from "../../model/tags.js";
import { gridToMap, stackLayers } from "../layered/stacks.js";
import { readLevelOptions, type LevelOptions } from "../layered/tiles.js";
import { fail, type Files, type SourceFile } from "../source.js";
import { extentOf, levelOf, readBlocks } from "./blocks.js";
import { copyOf, type Node } from "./document.js";
import { readExtras, type SampleExtras } from "./extras.js";
import { checkGrid, mapLayers, tileLayers } from "./layout.js";
import { withObjects, withSolids } from "./object-tiles.js";
import { isJson, loadTilesets, parseDocument } from "./open.js";
import { holdersIn, objectsIn, traitsOf } from "./outlines.js";
import { numbersInClasses } from "./references.js";
import { loadTemplates } from "./templates.js";
import { sampleOf } from "./things.js";
import { layoutFor, tiledTiles, withoutData } from "./tiles.js";

export interface TiledMapOptions extends LevelOptions {
  /** The names or classes of the objects that become part of their tiles, so that constraints can name them. */
  readonly objects?: readonly string[];
}

/** The map's tile layers: all of them, or those that have one of these names or lie in a group that has. */
export function chooseLayers(file: string, map: Node, names: readonly string[] | undefined): Node[] {
  if (names !== undefined && !(Array.isArray(names) && names.length > 0)) badInput("layers must be a list of names");
  const all = tileLayers(map);
  if (all.length === 0) fail(file, "the map has no tile layer");
  const known = new Set(all.flatMap(({ layer, groups }) => [...groups, layer].map(({ name }) => name ?? "")));
  for (const name of names ?? []) {
    if (!known.has(name)) fail(file, `there is no tile layer "${name}"; the layers are "${[...known].join('", "')}"`);
  }
  return all
    .filter(({ layer, groups }) => !names || [...groups, layer].some(({ name }) => names.includes(name ?? "")))
    .map(({ layer }) => layer);
}

/** JSON does not say which members of a class are references. One that is named after the object with that id is. */
function typeReferences(map: Node): void {
  const byId = new Map<unknown, Node>(objectsIn(map).map((object) => [object.id, object]));
  for (const member of holdersIn(map).flatMap(({ properties }) => numbersInClasses(properties))) {
    const { name, class: kind } = traitsOf(byId.get(member.value) ?? {});
    if ([name, kind].some((word) => word && word.toLowerCase() === member.name?.toLowerCase())) member.type = "object";
  }
}

/** Reads a TMX or TMJ map, to be used as a sample. */
export async function readTiledMap(file: SourceFile, files: Files, options: TiledMapOptions = {}): Promise<TileMap> {
  checkKeys(options, "options", ["layers", "objects", "empty", "images"]);
  const words = readTags(options.objects ?? [], "objects");
  const { holes, images } = readLevelOptions(options);
  const map = parseDocument(file, files, "map");
  checkGrid(map);
  if (isJson(file)) typeReferences(map);
  const layers = chooseLayers(file.name, map, options.layers);
  const blocks = readBlocks(file.name, map, layers, files);
  const extent = extentOf(map, blocks.flat());
  const grid = stackLayers(levelOf(file.name, map, blocks, extent));

  const tilesets = await loadTilesets(map, files);
  const slots = mapLayers(map, (layer) => (layers.includes(layer) ? withoutData(layer) : undefined));
  const layout = layoutFor(map, tilesets, slots);
  const stacks = grid.stacks.filter((stack) => stack !== undefined).filter((stack) => !holes || stack.some(Boolean));
  const tiles = await tiledTiles(stacks, layout, images ? files : undefined);
  const tileOf = new Map(stacks.map((stack, index) => [stack, tiles[index]]));
  const sample = gridToMap(grid, (stack) => tileOf.get(stack));
  const templates = await loadTemplates(map, files);
  layout.extras = readExtras(copyOf(map, { tilesets, templates, startx: extent.x, starty: extent.y }), layers, sample);
  const extras = layout.extras?.samples[0] as SampleExtras | undefined;
  if (!extras?.cells) return sample;
  const furnished = sampleOf(extras);
  return withObjects(withSolids(sample, furnished), furnished, words);
}
