/** The tags that Tiled's files give to tiles, as docs/reference/tiled.md lists them. */
import type { Tile } from "../../model/model.js";
import { remember } from "../../remember.js";
import { checkLimit } from "../source.js";
import { placeOf, type Node } from "./document.js";
import { locate, slotsOf, type Stack } from "./layout.js";
import { colorsOf, wangSetsOf } from "./wang-sets.js";

/** Summed over the stacks of a map. */
const MAX_TAGS = 2 ** 25;

/** Its class, and its properties that are true. */
const marksOf = (node: Node): (string | undefined)[] => [
  node.class,
  ...(node.properties ?? []).map(({ name, value }) => (value === true ? name : undefined)),
];

/** As `atlas.ts` writes it. It is a tag and not the tile's name, since several tiles may share it. */
function givenNameOf({ properties }: Node): string | undefined {
  const value = properties?.find(({ name }) => name === "name")?.value;
  return typeof value === "string" ? value : undefined;
}

/** By the id of a tile. */
function tagsIn(tileset: Node): Map<number | undefined, Set<string | undefined>> {
  const tags = new Map<number | undefined, Set<string | undefined>>();
  function add(id: number | undefined, words: (string | undefined)[]): void {
    for (const word of words) remember(tags, id, () => new Set()).add(word);
  }
  // Only Tiled 1.9 writes the class of a tile as `class`.
  for (const tile of tileset.tiles ?? []) add(tile.id, [givenNameOf(tile), tile.type, ...marksOf(tile)]);
  for (const set of wangSetsOf(tileset)) {
    const placeCount = colorsOf(set, { wangid: Array<number>(8).fill(1) }).filter(Boolean).length;
    for (const tile of set.wangtiles!) {
      const colors = colorsOf(set, tile);
      for (const number of new Set(colors)) {
        const name = set.colors?.[number - 1]?.name;
        const isAll = colors.filter((color) => color === number).length === placeCount;
        if (name) add(tile.tileid, [name, isAll ? `all:${name}` : undefined]);
      }
    }
  }
  return tags;
}

/** `labels` holds what names call each tile set. */
export function stackTagger(layout: Node, labels: Map<Node, string>): (stack: Stack) => string[] {
  const tilesets = [...labels.keys()];
  const layers = slotsOf(layout).map(({ layer }) => layer);
  const known = new Map<Node, ReturnType<typeof tagsIn>>();
  let count = 0;
  return (stack) => {
    const words = stack.flatMap((gid, slot) => {
      if (gid === 0) return [];
      const { tileset, id } = locate(tilesets, gid, layout);
      const own = remember(known, tileset, () => tagsIn(tileset)).get(id) ?? [];
      const [layer, label] = [layers[slot], `${labels.get(tileset)}:${id}`];
      // With one layer, a name already says as much.
      return layers.length > 1
        ? [...own, layer.name, ...marksOf(layer), label, `${layer.name ?? ""}/${label}`]
        : [...own];
    });
    checkLimit(placeOf(layout), (count += words.length), "tags on different stacks", MAX_TAGS);
    return [...new Set(words)].filter((word): word is string => !!word);
  };
}

/** Drops the tags that are among these names, so that the name of a stack means that stack alone. */
export function withoutNames({ tags: all = [], ...tile }: Tile, names: ReadonlySet<string>): Tile {
  const tags = all.filter((tag) => !names.has(tag));
  return tags.length > 0 ? { ...tile, tags } : tile;
}
