// The first frame of an Aseprite file, with its visible layers laid over each other. The offsets are those of
// docs/ase-file-specs.md in Aseprite's source. The parser on npm needs Node's modules, unpacks without a limit, and draws nothing.
import type { RgbaImage } from "../../model/model.js";
import { imageOf } from "../../model/pixels.js";
import type { Unpack } from "../png/decode.js";
import { viewOf } from "../png/file.js";
import { checkLimit, fail, LIMITS, type SourceFile } from "../source.js";
import { paint, type Canvas } from "../sprites.js";

const CHUNK = { oldPalette: 0x0004, layer: 0x2004, cel: 0x2005, palette: 0x2019, tileset: 0x2023 };
const LAYER = { visible: 1, background: 8, reference: 64 };
const HEADER = { layerOpacity: 1, groupOpacity: 2 };
const CEL = { raw: 0, tilemap: 3 };
const TILESET = { external: 1, embedded: 2 };
const [GROUP_LAYER, TILEMAP_LAYER] = [1, 2];
const FIRST_CHUNK = 144;
/** All layers together may hold this many times the pixels of the largest picture. */
const MOST_PICTURES = 4;

/** The body of a chunk, or the whole file. Reading past its end throws a RangeError. */
class Fields {
  private readonly view: DataView;
  constructor(readonly bytes: Uint8Array) {
    this.view = viewOf(bytes);
  }
  byte = (at: number): number => this.view.getUint8(at);
  word = (at: number): number => this.view.getUint16(at, true);
  short = (at: number): number => this.view.getInt16(at, true);
  long = (at: number): number => this.view.getUint32(at, true);
  /** Where the text that starts here ends. */
  afterText = (at: number): number => at + 2 + this.word(at);
}

interface Layer {
  /** From 0 to 1, with that of its groups. A hidden layer has 0. */
  readonly opacity: number;
  readonly isBackground: boolean;
  readonly tileset?: number;
}

function chunksOf(file: Fields): (type: number) => Fields[] {
  const chunks: { type: number; body: Fields }[] = [];
  let at = FIRST_CHUNK;
  for (let left = file.long(140) || file.word(134); left > 0; left--) {
    const end = at + file.long(at);
    if (end < at + 6 || end > file.bytes.length) throw new RangeError();
    chunks.push({ type: file.word(at + 4), body: new Fields(file.bytes.subarray(at + 6, end)) });
    at = end;
  }
  return (type) => chunks.filter((chunk) => chunk.type === type).map(({ body }) => body);
}

function readLayers(chunks: readonly Fields[], headerFlags: number): Layer[] {
  const opacityAtLevel: number[] = [];
  return chunks.map((chunk) => {
    const [flags, type, level] = [chunk.word(0), chunk.word(2), chunk.word(4)];
    const hasOpacity = headerFlags & (type === GROUP_LAYER ? HEADER.groupOpacity : HEADER.layerOpacity);
    const isShown = flags & LAYER.visible && !(flags & LAYER.reference);
    const own = isShown ? (hasOpacity ? chunk.byte(12) / 255 : 1) : 0;
    opacityAtLevel[level] = own * (opacityAtLevel[level - 1] ?? 1);
    return {
      opacity: opacityAtLevel[level],
      isBackground: (flags & LAYER.background) !== 0,
      tileset: type === TILEMAP_LAYER ? chunk.long(chunk.afterText(16)) : undefined,
    };
  });
}

function readPalette([chunk]: readonly Fields[], [old]: readonly Fields[]): Int32Array {
  const colors = new Int32Array(256);
  if (chunk) {
    for (let index = chunk.long(4), at = 20; index <= chunk.long(8); index++) {
      colors[index] = chunk.long(at + 2);
      at = chunk.word(at) & 1 ? chunk.afterText(at + 6) : at + 6;
    }
  } else if (old) {
    for (let packets = old.word(0), index = 0, at = 2; packets > 0; packets--) {
      index += old.byte(at++);
      for (let left = old.byte(at++) || 256; left > 0; left--, at += 3)
        colors[index++] = old.word(at) | (old.byte(at + 2) << 16) | (255 << 24);
    }
  }
  return colors;
}

class Drawing {
  private readonly chunks: (type: number) => Fields[];
  private readonly palette: Int32Array;
  private readonly pixelBytes: number;
  private pixelsSpent = 0;

  constructor(
    private readonly name: string,
    private readonly file: Fields,
    private readonly unpack: Unpack,
  ) {
    this.chunks = chunksOf(file);
    this.palette = readPalette(this.chunks(CHUNK.palette), this.chunks(CHUNK.oldPalette));
    this.pixelBytes = file.word(12) / 8;
    if (![1, 2, 4].includes(this.pixelBytes)) throw new RangeError();
  }

  draw(): RgbaImage {
    const canvas = this.canvas(this.file.word(8), this.file.word(10));
    if (canvas.pixels.length === 0) throw new RangeError();
    const layers = readLayers(this.chunks(CHUNK.layer), this.file.long(14));
    // A cel's z-index moves it past so many layers.
    const cels = this.chunks(CHUNK.cel).sort(
      (a, b) => a.word(0) + a.short(9) - b.word(0) - b.short(9) || a.short(9) - b.short(9),
    );
    for (const cel of cels) {
      const layer = layers[cel.word(0)];
      if (!layer) throw new RangeError();
      const opacity = (layer.opacity * cel.byte(6)) / 255;
      if (opacity === 0) continue;
      const image = cel.word(7) === CEL.tilemap ? this.tilemap(cel, layer) : this.image(cel, layer);
      if (opacity < 1) {
        const { pixels } = image;
        pixels.forEach((color, at) => (pixels[at] = (color & 0xffffff) | (Math.round((color >>> 24) * opacity) << 24)));
      }
      paint(canvas, { image, x: cel.short(2), y: cel.short(4) }, 0, 0);
    }
    return imageOf(canvas.width, canvas.height, canvas.pixels);
  }

  private canvas(width: number, height: number): Canvas & { pixels: Int32Array<ArrayBuffer> } {
    checkLimit(this.name, width * height, "pixels", LIMITS.pixels);
    this.pixelsSpent += width * height;
    checkLimit(this.name, this.pixelsSpent, "pixels in all layers", MOST_PICTURES * LIMITS.pixels);
    return { width, height, pixels: new Int32Array(width * height) };
  }

  private pixels(width: number, height: number, data: Uint8Array, isPacked: boolean, layer: Layer): Canvas {
    const canvas = this.canvas(width, height);
    const { pixelBytes, palette } = this;
    const stored = viewOf(isPacked ? this.unpack(this.name, data, width * height * pixelBytes) : data);
    const clear = layer.isBackground ? -1 : this.file.byte(28);
    for (let at = 0; at < width * height; at++) {
      const first = stored.getUint8(at * pixelBytes);
      if (pixelBytes === 4) canvas.pixels[at] = stored.getInt32(4 * at, true);
      else if (pixelBytes === 2) canvas.pixels[at] = (first * 0x010101) | (stored.getUint8(2 * at + 1) << 24);
      else if (first !== clear) canvas.pixels[at] = palette[first];
    }
    return canvas;
  }

  private image(cel: Fields, layer: Layer): Canvas {
    return this.pixels(cel.word(16), cel.word(18), cel.bytes.subarray(20), cel.word(7) !== CEL.raw, layer);
  }

  private tilemap(cel: Fields, layer: Layer): Canvas {
    const set = this.chunks(CHUNK.tileset).find((chunk) => chunk.long(0) === layer.tileset);
    if (!set) throw new RangeError();
    if (!(set.long(4) & TILESET.embedded)) fail(this.name, "a layer's tiles are in another file; export it as PNG");
    const [count, wide, high] = [set.long(8), set.word(12), set.word(14)];
    if (wide * high === 0) throw new RangeError();
    const start = set.afterText(32) + (set.long(4) & TILESET.external ? 8 : 0);
    const packed = set.bytes.subarray(start + 4, start + 4 + set.long(start));
    const tiles = this.pixels(wide, high * count, packed, true, layer).pixels;

    const [columns, rows] = [cel.word(16), cel.word(18)];
    const [idMask, flipX, flipY, flipDiagonal] = [22, 26, 30, 34].map(cel.long);
    const canvas = this.canvas(columns * wide, rows * high);
    const cells = viewOf(this.unpack(this.name, cel.bytes.subarray(48), 4 * columns * rows));
    for (let y = 0; y < canvas.height; y++) {
      for (let x = 0; x < canvas.width; x++) {
        const cell = cells.getUint32(4 * (Math.floor(x / wide) + Math.floor(y / high) * columns), true);
        const across = cell & flipX ? wide - 1 - (x % wide) : x % wide;
        const down = cell & flipY ? high - 1 - (y % high) : y % high;
        const inTile = cell & flipDiagonal ? down + across * wide : across + down * wide;
        canvas.pixels[x + y * canvas.width] = tiles[(cell & idMask) * wide * high + inTile];
      }
    }
    return canvas;
  }
}

export function decodeAseprite(unpack: Unpack, { name, bytes }: SourceFile): RgbaImage {
  try {
    return new Drawing(name, new Fields(bytes), unpack).draw();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return fail(name, "the Aseprite file is damaged or cut short");
  }
}
