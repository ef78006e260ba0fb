/** The pictures of tiles, cut from their tile sets and placed as Tiled places them. */
import type { Art, Cutout } from "../layered/art.js";
import { fail } from "../source.js";
import type { Sprite } from "../sprites.js";
import { remember } from "../../remember.js";
import { placeOf, whole, type Node } from "./document.js";
import { orientationOf } from "./flags.js";
import { locate, type NestedLayer } from "./layout.js";

/** What a layer and its groups do to the tiles on it. */
export interface LayerLook {
  readonly visible: boolean;
  readonly x: number;
  readonly y: number;
  /** A factor for each of red, green, blue and alpha. */
  readonly tint: readonly number[];
}

/** `#rrggbb` or `#aarrggbb` as red, green, blue and alpha. */
function parseColor(node: Node, text: string): number[] {
  const [, alpha = "ff", rgb] =
    /^\s*#?([\da-f]{2})?([\da-f]{6})\s*$/i.exec(text) ?? fail(placeOf(node), `"${text.slice(0, 40)}" is not a colour`);
  return (rgb + alpha).match(/../g)!.map((byte) => parseInt(byte, 16));
}

export function lookOf({ layer, groups }: NestedLayer): LayerLook {
  let [visible, x, y, tint] = [true, 0, 0, [1, 1, 1, 1]];
  for (const node of [...groups, layer]) {
    const color = parseColor(node, node.tintcolor || "#ffffff");
    color[3] *= Math.min(1, node.opacity ?? 1);
    tint = tint.map((factor, channel) => (factor * color[channel]) / 255);
    visible &&= node.visible ?? true;
    x += node.offsetx ?? 0;
    y += node.offsety ?? 0;
  }
  return { visible, x: Math.round(x), y: Math.round(y), tint };
}

async function sheetOf(art: Art, owner: Node): Promise<Cutout["sheet"]> {
  const sheet = await art.sheet(owner.image!, () => placeOf(owner));
  // Tiled lets a file leave the size out, and Phaser does not.
  owner.imagewidth ??= sheet.width;
  owner.imageheight ??= sheet.height;
  return sheet;
}

const tilesById = new WeakMap<Node, Map<number | undefined, Node>>();

/** What a tile set says about one of its tiles. */
export const tileIn = (tileset: Node, id: number): Node | undefined =>
  remember(tilesById, tileset, () => new Map(tileset.tiles?.map((tile) => [tile.id, tile]))).get(id);

async function cutoutOf(art: Art, tileset: Node, id: number): Promise<Cutout> {
  const missing = (why: string): never =>
    fail(placeOf(tileset), `tile ${id} of the tile set "${tileset.name ?? ""}" is used, but ${why}`);
  if (tileset.image) {
    const sheet = await sheetOf(art, tileset);
    const { tilewidth: width = 1, tileheight: height = 1, margin = 0, spacing = 0 } = tileset;
    const columns = Math.max(0, Math.floor((sheet.width - margin + spacing) / (width + spacing)));
    const rows = Math.max(0, Math.floor((sheet.height - margin + spacing) / (height + spacing)));
    if (id >= columns * rows) missing(`${tileset.image} holds only ${columns * rows} tiles of ${width}×${height}`);
    const left = margin + (id % columns) * (width + spacing);
    return { sheet, left, top: margin + Math.floor(id / columns) * (height + spacing), width, height };
  }
  const tile = tileIn(tileset, id);
  if (!tile?.image) return missing("it has no picture");
  const sheet = await sheetOf(art, tile);
  const [left, top] = [whole(tile, "x", 0, sheet.width - 1, 0), whole(tile, "y", 0, sheet.height - 1, 0)];
  const width = whole(tile, "width", 1, sheet.width - left, sheet.width - left);
  return { sheet, left, top, width, height: whole(tile, "height", 1, sheet.height - top, sheet.height - top) };
}

/** The tile fills a box that stands on the cell's bottom left corner, and turns about that box's centre. */
export async function spriteOf(
  art: Art,
  layout: Node,
  tilesets: readonly Node[],
  gid: number,
  tint: readonly number[],
): Promise<Sprite> {
  const { tilewidth: cellWidth = 1, tileheight: cellHeight = 1 } = layout;
  const { tileset, id } = locate(tilesets, gid, layout);
  const cutout = await cutoutOf(art, tileset, id);
  const orientation = orientationOf(gid, layout);
  const [width, height] = tileset.tilerendersize === "grid" ? [cellWidth, cellHeight] : [cutout.width, cutout.height];
  let [scaleX, scaleY] = [width / cutout.width, height / cutout.height];
  if (tileset.fillmode === "preserve-aspect-fit") scaleX = scaleY = Math.min(scaleX, scaleY);
  // After a quarter turn the box stands on that corner again.
  const shift = orientation.rotation % 180 === 90 ? (height - width) / 2 : 0;
  const { x = 0, y = 0 } = tileset.tileoffset ?? {};
  return art.sprite(cutout, {
    ...orientation,
    centre: [width / 2 + shift + x * scaleX, cellHeight - height / 2 + shift + y * scaleY],
    scale: [scaleX, scaleY],
    tint,
    clear: tileset.transparentcolor ? parseColor(tileset, tileset.transparentcolor) : undefined,
  });
}
