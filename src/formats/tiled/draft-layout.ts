/** Which layers of a partly drawn map a model fills, and what its tiles are called there. */
import type { Model, Tile } from "../../model/model.js";
import { matchLayers, type Block, type Stack } from "../layered/stacks.js";
import { turnColors } from "../layered/terrain.js";
import { atlasStacks } from "./atlas.js";
import { isBlank } from "./blocks.js";
import { copyOf, type Node } from "./document.js";
import { ID_MASK, orientationOf } from "./flags.js";
import { isStaggered, mapLayers, slotsOf, tiledDataOf } from "./layout.js";
import { checkLayout, stacksIn } from "./merge.js";
import { withoutData } from "./tiles.js";

/** A layer or chunk that can be stored as JSON. */
function plain(node: Node): Node {
  const { data, chunks } = node;
  return copyOf(node, { data: data instanceof Uint32Array ? Array.from(data) : data, chunks: chunks?.map(plain) });
}

/** The layout in which these layers of the draft are to be filled, and the model's tiles as stacks on it. */
export function prepare(
  map: Node,
  filled: readonly Node[],
  model: Model,
  start: Node,
): { layout: Node; stacks: Stack[] } {
  const layers = mapLayers(map, (layer) => {
    if (filled.includes(layer)) return copyOf(withoutData(layer), start);
    // A layer of an infinite map may have no data at all, and would then read as one to fill.
    return layer.type === "tilelayer" && isBlank(map, layer)
      ? copyOf(layer, { data: undefined, chunks: [] })
      : plain(layer);
  });
  const layout = copyOf(map, { layers, tilesets: [...map.tilesets!] });
  const stacks = model.tiles.every(tiledDataOf) ? stacksIn(layout, model.tiles) : atlasStacks(map, model.tiles);
  for (const { layer } of slotsOf(layout)) Object.assign(layer, start);
  return { layout, stacks };
}

/** The layers named as the model's. Failing that, a model of one layer takes the lowest that has a tile of its own. */
export function layersToFill(map: Node, choices: Node[], blocks: Map<Node, Block[]>, model: Model): Node[] {
  const stored = tiledDataOf(model.tiles[0])?.layout;
  const wanted = stored ? slotsOf(checkLayout(stored)).map(({ layer }) => layer) : [{}];
  const matched = matchLayers(wanted, choices).filter((layer) => layer !== undefined);
  if (wanted.length > 1 || matched[0].name === wanted[0].name) return matched;
  const own = new Set(prepare(map, matched, model, {}).stacks.map((stack) => stack[0] & ID_MASK));
  const holdsOwn = (layer: Node): boolean =>
    blocks.get(layer)!.some(({ ids }) => ids.some((gid) => gid !== 0 && own.has(gid & ID_MASK)));
  return [choices.find(holdsOwn) ?? choices[0]];
}

/** For a Wang tile that is flipped or turned as its tile set does not allow: a tile of the model with the same colours. */
export function standInFor(gid: number, model: Model, byStack: Map<string, Tile>, map: Node): Tile | undefined {
  const colors = tiledDataOf(byStack.get(String(gid & ID_MASK)) ?? {})?.wang;
  if (!Array.isArray(colors) || isStaggered(map)) return undefined;
  const turned = turnColors(colors, orientationOf(gid, map)).join();
  return model.tiles.find((tile) => String(tiledDataOf(tile)?.wang) === turned);
}
