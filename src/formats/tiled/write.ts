import { badInput, checkChoice, checkKeys, show } from "../../arguments.js";
import { checkMap, type MapData } from "../../model/map.js";
import { cameFrom } from "../editor-data.js";
import { joinText, type Output, type Shape } from "../source.js";
import { atlasGrid } from "./atlas.js";
import type { Node } from "./document.js";
import { embedded } from "./embed.js";
import { layoutsOf, samplesOf } from "./extras.js";
import { furnish } from "./furnish.js";
import { encodeIds } from "./layer-data.js";
import { slotsOf, tileLayers } from "./layout.js";
import { checkLayout } from "./merge.js";
import { toJson, toXml } from "./serialize.js";
import { detachInstances } from "./templates.js";
import { tiledGrid, type TiledGrid } from "./tiled-grid.js";

const TILESET_CHOICES = ["embed", "refer"] as const;

export interface TiledWriteOptions {
  /** The path that the map will have. Its references to tile sets and pictures are made relative to that. */
  readonly name?: string;
  /** For art that did not come from Tiled: enlarges the tiles, as in `toImage`. */
  readonly scale?: number;
  /** What becomes of tile sets and templates that have files of their own. By default TMJ embeds them, and TMX refers to them. */
  readonly tilesets?: (typeof TILESET_CHOICES)[number];
}

/** Tiled's JSON reader needs what its XML reader would assume. */
function withDefaults(layers: Node[] = [], width: number, height: number): Node[] {
  return layers.map((layer) => ({
    ...{ name: "", x: 0, y: 0, opacity: 1, visible: true },
    ...(layer.type === "tilelayer" && { width, height }),
    ...layer,
    ...(layer.type === "group" && { layers: withDefaults(layer.layers, width, height) }),
    ...(layer.type === "objectgroup" && { objects: (layer.objects ?? []).map(visibleObject) }),
  }));
}

/** An instance of a template takes from there whatever it does not state. */
const visibleObject = (object: Node): Node =>
  object.template || "visible" in object ? object : { visible: true, ...object };

function documentOf({ layout, width, height, planes, stacks }: TiledGrid): Node {
  for (const [slot, { layer }] of slotsOf(layout).entries()) {
    const data = encodeIds(
      planes[slot],
      width,
      stacks.map((stack) => stack[slot]),
    );
    const { startx: x = 0, starty: y = 0 } = layer;
    Object.assign(
      layer,
      { x: 0, y: 0, width, height },
      layout.infinite ? { chunks: [{ x, y, width, height, data }] } : { data },
    );
  }
  // Only an infinite map may have a layer without data.
  for (const { layer } of layout.infinite ? [] : tileLayers(layout)) {
    if (layer.chunks?.length !== 0) continue;
    const data = encodeIds(planes[0], width, new Array<number>(stacks.length).fill(0));
    Object.assign(layer, { x: 0, y: 0, width, height, data, chunks: undefined });
  }
  const { tilesets = [], layers, ...header } = layout;
  return {
    ...header,
    type: "map",
    version: header.version ?? "1.8",
    renderorder: header.renderorder ?? "right-down",
    width,
    height,
    tilesets,
    templates: undefined,
    layers: withDefaults(layers, width, height),
  };
}

/** The tile layers that a map gets, which include those of its samples that were not learned. */
export function layerCountOf(map: Shape): number {
  if (!cameFrom("tiled", map)) return map.depth;
  const trees = [...layoutsOf(map.tiles).map(checkLayout), ...samplesOf(map.tiles).map((sample) => sample.map)];
  return Math.max(...trees.map((tree) => tileLayers(tree).length));
}

function write(
  map: MapData,
  options: TiledWriteOptions,
  usual: TiledWriteOptions["tilesets"],
  serialize: (document: Node, name: string) => Output["chunks"],
): Output {
  checkKeys(options, "options", ["name", "scale", "tilesets"]);
  const { name = "map", scale = 1 } = options;
  if (typeof name !== "string") badInput(`name must be a path, not ${show(name)}`);
  const embeds = checkChoice(options.tilesets ?? usual, "tilesets", TILESET_CHOICES) === "embed";
  checkMap(map, "the map");
  if (cameFrom("tiled", map)) {
    const grid = tiledGrid(map);
    furnish(grid.layout, map);
    if (embeds) detachInstances(grid.layout);
    const document = documentOf(grid);
    return { chunks: serialize(embeds ? embedded(document) : document, name) };
  }
  const { grid, atlas } = atlasGrid(map, name, scale);
  return { chunks: serialize(documentOf(grid), name), sideFiles: [{ name: atlas.name, image: atlas.image }] };
}

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** Writes a map in Tiled's XML format. Art that did not come from Tiled goes into a picture beside it. */
export const writeTmx = (map: MapData, options: TiledWriteOptions = {}): Output =>
  write(map, options, "refer", (document, name) => joinText([DECLARATION], toXml(document, "map", name)));

/** Writes a map in Tiled's JSON format. Art that did not come from Tiled goes into a picture beside it. */
export const writeTmj = (map: MapData, options: TiledWriteOptions = {}): Output =>
  write(map, options, "embed", (document, name) => joinText(toJson(document, name), ["\n"]));
