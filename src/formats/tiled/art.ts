/** The pictures of tiles, cut from their tile sets and placed as Tiled places them. */
import type { RgbaImage } from "../../model/model.js";
import { referredFrom } from "../place.js";
import { checkLimit, fail, LIMITS, type Files } from "../source.js";
import type { Canvas, Sprite } from "../sprites.js";
import { placeOf, whole, type Node } from "./document.js";
import { orientationOf } from "./flags.js";
import { locate, type NestedLayer, type Stack } from "./layout.js";

interface Cutout {
  readonly sheet: RgbaImage;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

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

/** The cosine and sine of each turn that Tiled has. */
const SIN_60 = Math.sqrt(3) / 2;
const COSINES = [1, SIN_60, 0.5, 0, -0.5, -SIN_60, -1, -SIN_60, -0.5, 0, 0.5, SIN_60];
const cosine = (degrees: number): number => COSINES[(degrees / 30) % 12];
const sine = (degrees: number): number => cosine(degrees + 270);

/** Cuts the tiles of one map, and loads only the pictures that they use. */
export class Art {
  private readonly sheets = new Map<string, RgbaImage>();
  private readonly sprites = new Map<string, Sprite>();
  private readonly collections = new Map<Node, Map<number | undefined, Node>>();
  private pixels = 0;

  constructor(
    private readonly layout: Node,
    private readonly tilesets: readonly Node[],
    private readonly files: Files,
  ) {}

  /** One for each layer that shows something. */
  async spritesOf(stack: Stack, looks: readonly LayerLook[]): Promise<(Sprite | undefined)[]> {
    const sprites: (Sprite | undefined)[] = [];
    for (const [slot, { visible, x, y, tint }] of looks.entries()) {
      const gid = stack[slot];
      if (!gid || !visible) continue;
      const key = `${gid} ${tint}`;
      if (!this.sprites.has(key)) this.sprites.set(key, await this.draw(gid, tint));
      const sprite = this.sprites.get(key)!;
      sprites[slot] = { image: sprite.image, x: sprite.x + x, y: sprite.y + y };
    }
    return sprites;
  }

  /** An empty picture, counted against the limit for all the art of a map. */
  blank(width: number, height: number): Canvas {
    this.spend(width * height);
    return { width, height, pixels: new Int32Array(width * height) };
  }

  private spend(pixels: number): void {
    const limit = 4 * LIMITS.pixels;
    if ((this.pixels += pixels) > limit) checkLimit(placeOf(this.layout), this.pixels, "pixels of tile art", limit);
  }

  private async sheet(owner: Node): Promise<RgbaImage> {
    const path = owner.image!;
    if (!this.sheets.has(path)) {
      const sheet = await referredFrom(() => placeOf(owner), this.files.image(path));
      this.spend(sheet.width * sheet.height);
      this.sheets.set(path, sheet);
    }
    const sheet = this.sheets.get(path)!;
    // Tiled lets a file leave the size out, and Phaser does not.
    owner.imagewidth ??= sheet.width;
    owner.imageheight ??= sheet.height;
    return sheet;
  }

  private async cut(tileset: Node, id: number): Promise<Cutout> {
    const missing = (why: string): never =>
      fail(placeOf(tileset), `tile ${id} of the tile set "${tileset.name ?? ""}" is used, but ${why}`);
    if (tileset.image) {
      const sheet = await this.sheet(tileset);
      const { tilewidth: width = 1, tileheight: height = 1, margin = 0, spacing = 0 } = tileset;
      const columns = Math.max(0, Math.floor((sheet.width - margin + spacing) / (width + spacing)));
      const rows = Math.max(0, Math.floor((sheet.height - margin + spacing) / (height + spacing)));
      if (id >= columns * rows) missing(`${tileset.image} holds only ${columns * rows} tiles of ${width}×${height}`);
      const left = margin + (id % columns) * (width + spacing);
      return { sheet, left, top: margin + Math.floor(id / columns) * (height + spacing), width, height };
    }
    if (!this.collections.has(tileset)) {
      this.collections.set(tileset, new Map(tileset.tiles?.map((tile) => [tile.id, tile])));
    }
    const tile = this.collections.get(tileset)!.get(id);
    if (!tile?.image) return missing("it has no picture");
    const sheet = await this.sheet(tile);
    const [left, top] = [whole(tile, "x", 0, sheet.width - 1, 0), whole(tile, "y", 0, sheet.height - 1, 0)];
    const width = whole(tile, "width", 1, sheet.width - left, sheet.width - left);
    return { sheet, left, top, width, height: whole(tile, "height", 1, sheet.height - top, sheet.height - top) };
  }

  private async draw(gid: number, tint: readonly number[]): Promise<Sprite> {
    const { tilewidth: cellWidth = 1, tileheight: cellHeight = 1 } = this.layout;
    const { tileset, id } = locate(this.tilesets, gid, this.layout);
    const cutout = await this.cut(tileset, id);
    const { rotation, flipped } = orientationOf(gid, this.layout);
    const [cos, sin] = [cosine(rotation), sine(rotation)];

    // The tile fills a box that stands on the cell's bottom left corner, and turns about that box's centre.
    const toGrid = tileset.tilerendersize === "grid";
    const [boxWidth, boxHeight] = toGrid ? [cellWidth, cellHeight] : [cutout.width, cutout.height];
    let [scaleX, scaleY] = [boxWidth / cutout.width, boxHeight / cutout.height];
    if (tileset.fillmode === "preserve-aspect-fit") scaleX = scaleY = Math.min(scaleX, scaleY);
    // After a quarter turn the box stands on that corner again.
    const shift = cos === 0 ? (boxHeight - boxWidth) / 2 : 0;
    const centreX = boxWidth / 2 + shift + (tileset.tileoffset?.x ?? 0) * scaleX;
    const centreY = cellHeight - boxHeight / 2 + shift + (tileset.tileoffset?.y ?? 0) * scaleY;
    const width = Math.ceil(Math.abs(cos) * boxWidth + Math.abs(sin) * boxHeight);
    const height = Math.ceil(Math.abs(sin) * boxWidth + Math.abs(cos) * boxHeight);
    const [x, y] = [Math.round(centreX - width / 2), Math.round(centreY - height / 2)];

    const image = this.blank(width, height);
    const key = tileset.transparentcolor ? parseColor(tileset, tileset.transparentcolor) : [];
    const [source, target] = [cutout.sheet.data, new Uint8ClampedArray(image.pixels.buffer)];
    for (let row = 0, to = 0; row < height; row++) {
      for (let column = 0; column < width; column++, to += 4) {
        const dx = x + column + 0.5 - centreX;
        const dy = y + row + 0.5 - centreY;
        const u = Math.floor(((dx * cos + dy * sin) / scaleX) * (flipped ? -1 : 1) + cutout.width / 2);
        const v = Math.floor((dy * cos - dx * sin) / scaleY + cutout.height / 2);
        if (!(u >= 0 && v >= 0 && u < cutout.width && v < cutout.height)) continue;
        const from = 4 * (cutout.left + u + (cutout.top + v) * cutout.sheet.width);
        if (source[from] === key[0] && source[from + 1] === key[1] && source[from + 2] === key[2]) continue;
        for (let channel = 0; channel < 4; channel++) target[to + channel] = source[from + channel] * tint[channel];
      }
    }
    return { image, x, y };
  }
}
