/** The tags that Tiled's files give to tiles, as docs/reference/tiled.md lists them. */
import { remember } from "../../remember.js";
import { terrainTags } from "../layered/terrain.js";
import { wordFor } from "../settings.js";
import { saysPassable, saysSolid } from "../solid.js";
import type { Node } from "./document.js";
import { colorsOf, wangSetsOf } from "./wang-sets.js";

const LAYER_TYPES: unknown[] = ["tilelayer", "objectgroup", "group"];

/** Only Tiled 1.9 writes the class of a tile or an object as `class`. */
export const classOf = (node: Node): string | undefined =>
  node.class || (!LAYER_TYPES.includes(node.type) && node.type) || undefined;

const flagsOf = ({ properties = [] }: Node, wanted: boolean): (string | undefined)[] =>
  properties.filter(({ value }) => value === wanted).map(({ name }) => name);

/** Its class, and its properties that are true. */
export const marksOf = (node: Node): (string | undefined)[] => [classOf(node), ...flagsOf(node, true)];

/** Those that `atlas.ts` writes, which say nothing about the game. */
const OWN_PROPERTIES: unknown[] = ["name", "rotation", "flipped"];
const SETTING_TYPES = ["string", "int", "float", "bool"];

/** Such as `key.color=red`, or `color=red` without an owner. The members of a class go by their path. */
export function settingsOf(properties: readonly Node[] = [], owner?: string): string[] {
  return properties.flatMap(({ name, type = "string", value }) => {
    const path = [owner, name].filter(Boolean).join(".");
    if (Array.isArray(value)) return settingsOf(value, path);
    return SETTING_TYPES.includes(type) ? [wordFor(value)].flat().map((word) => `${path}=${word}`) : [];
  });
}

/**
 * Whether the file says that a tile or an object blocks the player, or that it does not. `layers` are its layer and the
 * groups around that. A word of its own counts for more than its shapes or its layer.
 */
export function solidityOf(node: Node, layers: readonly Node[]): boolean | undefined {
  const isPassable = (one: Node): boolean => [one.name, ...marksOf(one)].some(saysPassable);
  const isSolid = (one: Node): boolean => [one.name, ...marksOf(one)].some(saysSolid);
  if (flagsOf(node, false).some(saysSolid) || isPassable(node) || saysPassable(givenNameOf(node))) return false;
  if (isSolid(node)) return true;
  if (layers.some(isPassable)) return false;
  const shapes = node.objectgroup?.objects?.filter((shape) => !shape.point) ?? [];
  return shapes.length > 0 ? !shapes.every(isPassable) : layers.some(isSolid) || undefined;
}

/** As `atlas.ts` writes it. It is a tag and not the tile's name, since several tiles may share it. */
function givenNameOf({ properties }: Node): string | undefined {
  const value = properties?.find(({ name }) => name === "name")?.value;
  return typeof value === "string" ? value : undefined;
}

/** By the id of a tile. */
export function tagsIn(tileset: Node): Map<number | undefined, Set<string | undefined>> {
  const tags = new Map<number | undefined, Set<string | undefined>>();
  function add(id: number | undefined, words: (string | undefined)[]): void {
    for (const word of words) remember(tags, id, () => new Set()).add(word);
  }
  for (const tile of tileset.tiles ?? []) {
    const properties = tile.properties?.filter(({ name }) => !OWN_PROPERTIES.includes(name));
    add(tile.id, [givenNameOf(tile), ...marksOf(tile), ...settingsOf(properties, classOf(tile))]);
  }
  for (const set of wangSetsOf(tileset)) {
    const used = colorsOf(set, { wangid: Array<number>(8).fill(1) });
    for (const tile of set.wangtiles!) {
      const colors = colorsOf(set, tile).filter((_, place) => used[place]);
      add(
        tile.tileid,
        terrainTags(colors, (color) => set.colors?.[color - 1]?.name),
      );
    }
  }
  return tags;
}
