import { badInput, tooLarge } from "../../arguments.js";
import { checkMap, type MapData } from "../../model/map.js";
import { pixelOfColor } from "../../model/pixels.js";
import type { Area } from "../../topology/geometry.js";
import type { Output, Shape } from "../source.js";
import { encodeChunk, MODEL_SIDE } from "./chunks.js";
import { stampsOf, type Stamps } from "./palette.js";
import { defaultPalette } from "./scene.js";

const VERSION = 150;
/** Sizes in the file are signed 32-bit numbers. */
const MAX_BYTES = 2 ** 31 - 1;
const MAX_CELLS = 2 ** 32;

/** One model of the file, in the voxels of the whole map. */
type Part = Required<Area>;

function partsOf(width: number, height: number, depth: number): Part[] {
  const spans = (length: number): number[][] =>
    Array.from({ length: Math.ceil(length / MODEL_SIDE) }, (_, nth) => [
      nth * MODEL_SIDE,
      Math.min(MODEL_SIDE, length - nth * MODEL_SIDE),
    ]);
  return spans(depth).flatMap(([z, depth]) =>
    spans(height).flatMap(([y, height]) => spans(width).map(([x, width]) => ({ x, y, z, width, height, depth }))),
  );
}

/** The solid voxels of a map, found a layer of a part at a time. */
class Voxels {
  /** The stamps of all tiles, one after another. */
  private readonly table: Uint8Array;
  private readonly starts: Int32Array;
  private readonly found = new Int32Array(MODEL_SIDE * MODEL_SIDE + 1);

  constructor(
    private readonly map: MapData,
    private readonly stamps: Stamps,
  ) {
    const volume = stamps.width * stamps.height * stamps.depth;
    this.table = new Uint8Array(volume * stamps.voxels.filter(Boolean).length);
    this.starts = new Int32Array(stamps.voxels.length);
    let start = 0;
    stamps.voxels.forEach((voxels, tile) => {
      this.table.set(voxels, (this.starts[tile] = start));
      start += volume;
    });
  }

  /** As the file stores them: x, y (counted from the south), z and palette index. Valid until the next call. */
  layer(part: Part, z: number): Int32Array {
    const { map, stamps, table, starts, found } = this;
    const { cells } = map;
    const { width, height, depth } = stamps;
    let count = 0;
    for (let y = 0; y < part.height; y++) {
      const [row, level] = [part.y + y, part.z + z];
      let cell =
        Math.floor(part.x / width) + map.width * (Math.floor(row / height) + map.height * Math.floor(level / depth));
      const inStamp = width * ((row % height) + height * (level % depth));
      const place = ((part.height - 1 - y) << 8) | (z << 16);
      for (let x = 0, column = part.x % width; x < part.width; x++) {
        const index = table[starts[cells[cell]] + inStamp + column];
        // Air is written too and then overwritten, which saves a branch that no processor could predict.
        found[count] = x | place | (index << 24);
        count += (index + 255) >> 8;
        if (++column === width) {
          column = 0;
          cell++;
        }
      }
    }
    return found.subarray(0, count);
  }

  count(part: Part): number {
    let count = 0;
    for (let z = 0; z < part.depth; z++) count += this.layer(part, z).length;
    return count;
  }
}

/** Nodes that put each part in its place. The scene stands on the ground, with its middle over the origin. */
function sceneChunks(parts: readonly Part[], width: number, height: number): Uint8Array[] {
  const nodes = parts.flatMap((part, model) => {
    const x = part.x + (part.width >> 1) - (width >> 1);
    const y = height - part.y - part.height + (part.height >> 1) - (height >> 1);
    const frame = { _t: `${x} ${y} ${part.z + (part.depth >> 1)}` };
    const id = 2 + 2 * model;
    return [encodeChunk("nTRN", [id, {}, id + 1, -1, 0, 1, frame]), encodeChunk("nSHP", [id + 1, {}, 1, model, {}])];
  });
  return [
    encodeChunk("nTRN", [0, {}, 1, -1, -1, 1, {}]),
    encodeChunk("nGRP", [1, {}, parts.length, ...parts.map((_, model) => 2 + 2 * model)]),
    ...nodes,
    encodeChunk("LAYR", [0, {}, -1]),
  ];
}

function paletteChunks({ paints }: Stamps): Uint8Array[] {
  const colors = new Int32Array(defaultPalette().buffer);
  paints.forEach((paint, index) => paint && (colors[index - 1] = pixelOfColor(paint.color)));
  const materials = paints.flatMap((paint, index) =>
    paint?.material ? [encodeChunk("MATL", [index, paint.material])] : [],
  );
  return [encodeChunk("RGBA", [...colors]), ...materials];
}

function sizeInVoxels(map: Shape, stamps: Stamps): number[] {
  const [width, height, depth] = [map.width * stamps.width, map.height * stamps.height, map.depth * stamps.depth];
  if (width * height * depth <= MAX_CELLS) return [width, height, depth];
  return tooLarge(`${width}×${height}×${depth} voxels are past the limit of ${MAX_CELLS} for a .vox file`);
}

export function checkVoxSize(map: Shape): void {
  sizeInVoxels(map, stampsOf({ ...map, width: 1, height: 1, depth: 1, cells: new Uint8Array(1) }));
}

/** Writes a MagicaVoxel file. A map of more than 256 voxels a side becomes several models that lie edge to edge. */
export function writeVox(map: MapData): Output {
  checkMap(map, "the map");
  if (map.topology === "hex" || map.topology === "graph") {
    badInput(`a .vox file needs square cells, and this map's topology is "${map.topology}"`);
  }
  const stamps = stampsOf(map);
  const [width, height, depth] = sizeInVoxels(map, stamps);
  const parts = partsOf(width, height, depth);
  const voxels = new Voxels(map, stamps);
  const counts = parts.map((part) => voxels.count(part));
  const heads = parts.map((part, model) => [
    encodeChunk("SIZE", [part.width, part.height, part.depth]),
    encodeChunk("XYZI", [counts[model]], 4 * counts[model]),
  ]);
  const tail = [...sceneChunks(parts, width, height), ...paletteChunks(stamps)];
  const solid = counts.reduce((sum, count) => sum + count, 0);
  const size = [...heads.flat(), ...tail].reduce((sum, chunk) => sum + chunk.length, 4 * solid);
  if (size > MAX_BYTES) tooLarge(`the map has ${solid} solid voxels, more than the 2 GiB of a .vox file can hold`);

  function* pieces(): Generator<Uint8Array> {
    yield Uint8Array.of(...new TextEncoder().encode("VOX "), VERSION, 0, 0, 0);
    yield encodeChunk("MAIN", [], 0, size);
    for (const [model, part] of parts.entries()) {
      yield* heads[model];
      for (let z = 0; z < part.depth; z++) {
        const layer = voxels.layer(part, z);
        yield new Uint8Array(layer.buffer, 0, layer.byteLength);
      }
    }
    yield* tail;
  }
  return { chunks: gather(pieces()) };
}

const CHUNK_BYTES = 2 ** 20;

/** Copies pieces, which may be small and may share memory, into chunks that are worth a write. */
function* gather(pieces: Iterable<Uint8Array>): Generator<Uint8Array> {
  let [chunk, length] = [new Uint8Array(2 ** 16), 0];
  for (const piece of pieces) {
    if (length + piece.length > chunk.length) {
      yield chunk.subarray(0, length);
      [chunk, length] = [new Uint8Array(Math.max(CHUNK_BYTES, piece.length)), 0];
    }
    chunk.set(piece, length);
    length += piece.length;
  }
  yield chunk.subarray(0, length);
}
