import type { Tile } from "../../model/model.js";
import { remember } from "../../remember.js";
import type { Stack } from "../layered/stacks.js";
import { tilesOf, withoutNames, type Legend, type Piece } from "../layered/tiles.js";
import type { Files } from "../source.js";
import { lookOf, spriteOf, tileIn } from "./art.js";
import { copyOf, placeOf, type Node } from "./document.js";
import { orientationOf } from "./flags.js";
import { latticeOf, locate, slotsOf, type TiledData } from "./layout.js";
import { withoutReferences } from "./references.js";
import { marksOf, solidityOf, tagsIn } from "./tags.js";

/** The layout for new maps in the style of this one: its grid, its tile sets and these layers, with nothing on them. */
export function layoutFor(map: Node, tilesets: readonly Node[], layers: Node[]): Node {
  const staggerindex = map.staggerindex && "odd";
  const emptied = { ...withoutReferences({ ...map, layers }), nextobjectid: 1 };
  return copyOf(map, { ...emptied, tilesets: [...tilesets], infinite: false, staggerindex });
}

export const withoutData = (layer: Node): Node =>
  copyOf(layer, {
    data: undefined,
    chunks: undefined,
    encoding: undefined,
    compression: undefined,
    startx: undefined,
    starty: undefined,
  });

/** Tile sets that share a name are told apart by a number. */
function tilesetLabels(tilesets: readonly Node[]): Map<Node, string> {
  const uses = new Map<string, number>();
  return new Map(
    tilesets.map((tileset) => {
      const name = tileset.name || "tiles";
      uses.set(name, (uses.get(name) ?? 0) + 1);
      return [tileset, uses.get(name) === 1 ? name : `${name}#${uses.get(name)}`];
    }),
  );
}

/** What gids mean on the slots of a layout, as docs/reference/tiled.md describes. */
export function legendOf(layout: Node, tilesets: readonly Node[]): Legend {
  const [labels, slots] = [tilesetLabels(tilesets), slotsOf(layout)];
  const looks = slots.map(lookOf);
  const tags = new Map<Node, ReturnType<typeof tagsIn>>();
  function pieceOf(gid: number, slot: number): Piece {
    const { tileset, id } = locate(tilesets, gid, layout);
    return {
      label: `${labels.get(tileset)}:${id}`,
      ...orientationOf(gid, layout),
      tags: [...(remember(tags, tileset, () => tagsIn(tileset)).get(id) ?? [])],
      isSolid: solidityOf(tileIn(tileset, id) ?? {}, [...slots[slot].groups, slots[slot].layer]),
    };
  }
  return {
    place: placeOf(layout),
    lattice: latticeOf(layout),
    layers: slots.map(({ layer }, slot) => ({ ...looks[slot], name: layer.name ?? "", tags: marksOf(layer) })),
    pieceOf,
    spriteOf: async (gid, slot, art) =>
      looks[slot].visible ? spriteOf(art, layout, tilesets, gid, looks[slot].tint) : undefined,
  };
}

/** A tile for each stack. Without `files` they have no pictures. */
export async function tiledTiles(stacks: readonly Stack[], layout: Node, files: Files | undefined): Promise<Tile[]> {
  const tiles = await tilesOf(stacks, legendOf(layout, layout.tilesets!), files);
  const names = new Set(tiles.map(({ name }) => name));
  return tiles.map(({ overhangs, ...tile }, nth) => {
    const turned = { rotation: tile.rotation, flipped: tile.flipped };
    const data: TiledData = { tiled: { layout, gids: stacks[nth], turned, overhangs } };
    return withoutNames({ ...tile, data }, names);
  });
}
