import { copyOf, type Node } from "./document.js";

/** The Wang sets of a tile set, with the two forms from before Tiled 1.5 in today's terms. */
export function wangSetsOf(tileset: Node): Node[] {
  const sets = (tileset.wangsets ?? []).map((set) => {
    const { cornercolors = [], edgecolors = [] } = set;
    if (set.colors?.length) return set;
    const shifted = (color: number, place: number): number => color && color + (place % 2 ? edgecolors.length : 0);
    const wangtiles = set.wangtiles?.map((tile) => copyOf(tile, { wangid: tile.wangid?.map(shifted) }));
    return copyOf(set, { colors: [...edgecolors, ...cornercolors], wangtiles });
  });
  const wangtiles = (tileset.tiles ?? []).flatMap((tile) => {
    if (!tile.terrain) return [];
    const [northwest, northeast, southwest, southeast] = tile.terrain.map((terrain) => terrain + 1);
    return copyOf(tile, { tileid: tile.id, wangid: [0, northeast, 0, southeast, 0, southwest, 0, northwest] });
  });
  const terrains = copyOf(tileset, { name: "Terrains", type: "corner", colors: tileset.terrains, wangtiles });
  return [...sets, terrains].filter((set) => set.wangtiles?.length);
}

/** A tile's eight colours, with 0 at the places that its set does not use. */
export function colorsOf(set: Node, { wangid = [] }: Node): number[] {
  const type = set.type?.trim().toLowerCase();
  return wangid.map((color, place) => (type === (place % 2 ? "edge" : "corner") ? 0 : color));
}
