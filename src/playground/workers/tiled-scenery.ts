// What a Tiled map has besides its tile layers: a background colour, pictures and objects. It gains them when it is
// written, so they are drawn from the file that Export would give.
import type { Files } from "../../formats/index.js";
import { Art } from "../../formats/layered/art.js";
import { lookOf, spriteOf, type LayerLook } from "../../formats/tiled/art.js";
import type { Node } from "../../formats/tiled/document.js";
import { samplesOf } from "../../formats/tiled/extras.js";
import { format } from "../../formats/tiled/format.js";
import { allLayers, locate, nestedLayers, tileLayers } from "../../formats/tiled/layout.js";
import { parseDocument } from "../../formats/tiled/open.js";
import { anchorOf, objectsIn, toScreen } from "../../formats/tiled/outlines.js";
import type { MapData, RgbaImage, Tile } from "../../index.js";
import { imageOf } from "../../model/pixels.js";
import { remember } from "../../remember.js";
import { bitmapOf, unlessRefused } from "./pictures.js";

const SHAPE_COLOR = "#f8f1de";
const SHAPE_FILL = 0.2;

const isScenery = (layer: Node): boolean => layer.type === "imagelayer" || Boolean(layer.objects?.length);

/** Tiled writes the alpha first. */
const cssColor = (text: string): string => text.trim().replace(/^#?(..)?(.{6})$/, "#$2$1");

class Scenery {
  private readonly art: Art;
  private readonly bitmaps = new Map<object, Promise<ImageBitmap>>();

  constructor(
    private readonly document: Node,
    private readonly context: OffscreenCanvasRenderingContext2D,
    private readonly files: Files,
  ) {
    this.art = new Art("the map", files);
  }

  async draw(tiles: ImageBitmap): Promise<void> {
    const { document, context } = this;
    context.imageSmoothingEnabled = false;
    context.fillStyle = cssColor(document.backgroundcolor || "#00000000");
    context.fillRect(0, 0, tiles.width, tiles.height);
    // The picture of the tiles has grown to hold layers that are moved.
    const ofTiles = tileLayers(document);
    const [left, top] = (["x", "y"] as const).map((axis) => Math.max(0, ...ofTiles.map((each) => -lookOf(each)[axis])));
    const others = [...nestedLayers(document, "imagelayer"), ...nestedLayers(document, "objectgroup")];
    for (const layer of allLayers(document)) {
      if (layer === ofTiles[0]?.layer) context.drawImage(tiles, 0, 0);
      const look = others.filter((each) => each.layer === layer).map(lookOf)[0];
      if (!look?.visible) continue;
      context.save();
      context.translate(left + look.x, top + look.y);
      if (layer.image) await this.drawPicture(layer, look);
      const objects = (layer.objects ?? []).filter(({ visible = true }) => visible);
      if (layer.draworder !== "index") objects.sort(({ y: a = 0 }, { y: b = 0 }) => a - b);
      for (const object of objects) await this.drawObject(object, layer, look);
      context.restore();
    }
  }

  private async drawPicture({ image, repeatx, repeaty }: Node, { tint }: LayerLook): Promise<void> {
    const { context } = this;
    const picture = await unlessRefused(this.files.image(image!));
    if (!picture) return;
    const repeat = repeatx ? (repeaty ? "repeat" : "repeat-x") : repeaty ? "repeat-y" : "no-repeat";
    context.globalAlpha = tint[3];
    context.fillStyle = context.createPattern(await bitmapOf(picture), repeat)!;
    const { e, f } = context.getTransform();
    context.fillRect(-e, -f, context.canvas.width, context.canvas.height);
  }

  private async drawObject(object: Node, layer: Node, { tint }: LayerLook): Promise<void> {
    const { document, context } = this;
    const { x = 0, y = 0, rotation = 0, gid } = object;
    const sprite = gid && (await unlessRefused(spriteOf(this.art, document, document.tilesets!, gid, tint)));
    const [across, down] = toScreen(document, [x, y]);
    const origin = document.orientation === "isometric" ? (document.height! * document.tilewidth!) / 2 : 0;
    context.save();
    context.translate(origin + across, down);
    context.rotate((rotation * Math.PI) / 180);
    if (gid) {
      const { tileset } = locate(document.tilesets!, gid, document);
      const own = sprite ? sprite.image : { width: tileset.tilewidth ?? 0, height: tileset.tileheight ?? 0 };
      const [width, height] = [object.width || own.width, object.height || own.height];
      const [back, up] = anchorOf(document, tileset);
      const box = [
        -back * width + (tileset.tileoffset?.x ?? 0),
        -up * height + (tileset.tileoffset?.y ?? 0),
        width,
        height,
      ] as const;
      if (sprite) {
        const { image } = sprite;
        context.drawImage(
          await remember(this.bitmaps, image, () => bitmapOf(imageOf(image.width, image.height, image.pixels))),
          ...box,
        );
      } else {
        const path = new Path2D();
        path.rect(...box);
        this.drawShape(path, layer, true);
      }
    } else this.drawShape(this.pathOf(object), layer, !object.polyline);
    context.restore();
  }

  private pathOf({ width = 0, height = 0, polygon, polyline, ellipse }: Node): Path2D {
    const [flat, path] = [new Path2D(), new Path2D()];
    const radius = this.document.tileheight! / 4;
    if (polygon ?? polyline) for (const { x = 0, y = 0 } of (polygon ?? polyline)!) flat.lineTo(x, y);
    else if (!width && !height) flat.arc(0, 0, radius, 0, 2 * Math.PI);
    else if (ellipse) flat.ellipse(width / 2, height / 2, Math.abs(width / 2), Math.abs(height / 2), 0, 0, 2 * Math.PI);
    else flat.rect(0, 0, width, height);
    if (!polyline) flat.closePath();
    path.addPath(flat, new DOMMatrix([...toScreen(this.document, [1, 0]), ...toScreen(this.document, [0, 1]), 0, 0]));
    return path;
  }

  private drawShape(path: Path2D, { color }: Node, isArea: boolean): void {
    const { context } = this;
    context.fillStyle = context.strokeStyle = color ? cssColor(color) : SHAPE_COLOR;
    context.lineWidth = Math.max(1, this.document.tileheight! / 12);
    context.stroke(path);
    context.globalAlpha = SHAPE_FILL;
    if (isArea) context.fill(path);
  }
}

/** Reads the pictures that scenery may need, so that they count among the input's files, or are known to be missing. */
export async function readScenery(tiles: readonly Tile[], files: Files): Promise<void> {
  const art = new Art("the map", files);
  for (const { map } of samplesOf(tiles)) {
    for (const { image } of allLayers(map)) if (image) await unlessRefused(files.image(image));
    for (const gid of new Set(objectsIn(map).map(({ gid }) => gid)))
      if (gid) await unlessRefused(spriteOf(art, map, map.tilesets!, gid, [1, 1, 1, 1]));
  }
}

/** `picture` is that of the map's tile layers. Undefined if the map has nothing else. */
export async function withScenery(map: MapData, picture: RgbaImage, files: Files): Promise<ImageBitmap | undefined> {
  const hasScenery = samplesOf(map.tiles).some(({ map }) => map.backgroundcolor || allLayers(map).some(isScenery));
  if (!hasScenery || !map.tiles.some(({ image }) => image)) return undefined;
  const name = "map.tmj";
  const { chunks } = await format.write!("tmj", map, files, { name });
  const bytes = new Uint8Array(await new Blob([...chunks] as BlobPart[]).arrayBuffer());
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  const scenery = new Scenery(parseDocument({ name, bytes }, files, "map"), canvas.getContext("2d")!, files);
  await scenery.draw(await bitmapOf(picture));
  return canvas.transferToImageBitmap();
}
