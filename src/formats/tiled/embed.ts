/** Makes a map stand alone, for engines such as Phaser that read neither tile set files nor compressed layers. */
import type { MapData } from "../../model/map.js";
import type { Files } from "../source.js";
import { copyOf, whole, type Node } from "./document.js";
import { layoutsOf, withLayouts } from "./extras.js";
import { decodeIds } from "./layer-data.js";
import { mapLayers } from "./layout.js";
import { checkLayout } from "./merge.js";
import { loadTilesets } from "./open.js";

/** Layouts that version 0.1 stored have only the path of such a tile set, and too little else to embed it. */
const isOnlyPath = ({ source, type }: Node): boolean => Boolean(source) && type !== "tileset";

function uncompressed(layer: Node, map: Node): Node {
  if (!layer.compression) return layer;
  const side = (holder: Node, key: "width" | "height"): number => whole(holder, key, 0, 2 ** 30, map[key]);
  const unpacked = (holder: Node): Node =>
    holder.data
      ? copyOf(holder, { data: decodeIds("the map", layer, holder, side(holder, "width") * side(holder, "height")) })
      : holder;
  return copyOf(unpacked(layer), { chunks: layer.chunks?.map(unpacked), encoding: undefined, compression: undefined });
}

function inlined(tileset: Node): Node {
  if (isOnlyPath(tileset)) return tileset;
  const { firstgid, image, tiles = image ? undefined : [] } = tileset;
  return { firstgid, ...tileset, tiles, source: undefined, type: undefined, version: undefined };
}

export const embedded = (map: Node): Node => ({
  ...map,
  // Phaser looks for the properties of tiles elsewhere in a map of version 1.0.
  version: Number(map.version) > 1 ? map.version : "1.8",
  tilesets: map.tilesets?.map(inlined),
  layers: mapLayers(map, (layer) => uncompressed(layer, map)),
});

/** Tiled lets a file leave the size of a picture out, and Phaser does not. Without the picture, nothing can be done. */
async function withSize(owner: Node, files: Files): Promise<Node> {
  if (typeof owner?.image !== "string" || (owner.imagewidth && owner.imageheight)) return owner;
  const image = await files.image(owner.image).catch(() => undefined);
  return copyOf(owner, { imagewidth: image?.width, imageheight: image?.height });
}

/** The map with those tile sets read from their files that its tiles know only by path, or without their size. */
export async function withWholeTilesets(map: MapData, files: Files): Promise<MapData> {
  async function completed(tree: Node): Promise<Node> {
    if (!Array.isArray(tree?.tilesets)) return tree;
    const isWhole = !tree.tilesets.some((tileset) => isOnlyPath(tileset ?? {}));
    const tilesets = isWhole ? tree.tilesets : await loadTilesets(checkLayout(tree), files);
    return { ...tree, tilesets: await Promise.all(tilesets.map((tileset) => withSize(tileset, files))) };
  }
  const layouts = new Map<Node, Node>();
  for (const layout of layoutsOf(map.tiles)) layouts.set(layout, await completed(layout));
  return withLayouts(map, layouts);
}
