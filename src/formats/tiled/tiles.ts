import type { RgbaImage, Tile } from "../../model/model.js";
import { imageOf } from "../../model/pixels.js";
import { advisingOnPictures, type Files } from "../source.js";
import { EMPTY } from "../margin.js";
import { paint, type Canvas } from "../sprites.js";
import { Art, lookOf } from "./art.js";
import { copyOf, type Node } from "./document.js";
import { orientationOf, transposed, type Orientation } from "./flags.js";
import { isTransposed, locate, slotsOf, transpose, type Stack, type TiledData } from "./layout.js";
import { withoutReferences } from "./references.js";
import { stackTagger, withoutNames } from "./tags.js";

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

/** Names stacks, as docs/reference/tiled.md describes. */
export function stackNamer(layout: Node, tilesets: readonly Node[]): (stack: Stack) => Orientation & { name: string } {
  const labels = tilesetLabels(tilesets);
  return (stack) => {
    const drawn = stack.filter((gid) => gid !== 0);
    const parts = stack.slice(0, stack.findLastIndex((gid) => gid !== 0) + 1).map((gid) => {
      if (gid === 0) return "";
      const { tileset, id } = locate(tilesets, gid, layout);
      const { rotation, flipped } = orientationOf(gid, layout);
      const turn = drawn.length > 1 && (rotation || flipped) ? `@${flipped ? "f" : ""}${rotation}` : "";
      return `${labels.get(tileset)}:${id}${turn}`;
    });
    const orientation = orientationOf(drawn.length === 1 ? drawn[0] : 0, layout);
    return { name: parts.join("+") || EMPTY, ...(isTransposed(layout) ? transposed(orientation) : orientation) };
  };
}

const toTileImage = ({ width, height, pixels }: Canvas, layout: Node): RgbaImage =>
  isTransposed(layout) ? imageOf(height, width, transpose(pixels, width)) : imageOf(width, height, pixels);

/** A tile for each stack. Without `files` they have no pictures. */
export async function tilesOf(
  stacks: readonly Stack[],
  layout: Node,
  tilesets: readonly Node[],
  files: Files | undefined,
): Promise<Tile[]> {
  const nameOf = stackNamer(layout, tilesets);
  const tagsOf = stackTagger(layout, tilesetLabels(tilesets));
  const art = files && new Art(layout, tilesets, advisingOnPictures(files));
  const looks = slotsOf(layout).map(lookOf);
  const { tilewidth: width = 1, tileheight: height = 1 } = layout;
  const tiles: Tile[] = [];
  for (const gids of stacks) {
    const image = art?.blank(width, height);
    let overhangs = false;
    for (const sprite of (await art?.spritesOf(gids, looks)) ?? []) {
      if (!sprite) continue;
      paint(image!, sprite, 0, 0);
      const { x, y } = sprite;
      overhangs ||= x < 0 || y < 0 || x + sprite.image.width > width || y + sprite.image.height > height;
    }
    const { name, ...turned } = nameOf(gids);
    const data: TiledData = { tiled: { layout, gids, turned, overhangs } };
    tiles.push({ name, ...turned, tags: tagsOf(gids), ...(image && { image: toTileImage(image, layout) }), data });
  }
  const names = new Set(tiles.map(({ name }) => name));
  return tiles.map((tile) => withoutNames(tile, names));
}
