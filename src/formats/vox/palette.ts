/** Gives every tile of a map its voxels, as indexes into one palette. */
import { badInput, tooLarge } from "../../arguments.js";
import type { MapData } from "../../model/map.js";
import type { Tile } from "../../model/model.js";
import { colorOfPixel, readColor } from "../../model/pixels.js";
import { tileStamps } from "../../model/render/stamps.js";
import type { Size } from "../../topology/geometry.js";
import { orient, type Paint, type VoxBlock, type VoxData } from "./block.js";

export interface Stamps extends Size {
  /** For each tile that the map uses, its palette indexes: x fastest, then y, then z. */
  readonly voxels: readonly Uint8Array[];
  /** By palette index. */
  readonly paints: readonly (Paint | undefined)[];
}

/** The tile's own voxels, turned as it is. They may have been through a saved map, so they are checked. */
function ownBlock(tile: Tile): VoxBlock | undefined {
  const block = (tile.data as Partial<VoxData> | null | undefined)?.vox;
  if (!block) return undefined;
  const { width, height, depth, voxels, paints } = block;
  const sound =
    [width, height, depth].every((side) => Number.isInteger(side) && side > 0) &&
    Array.isArray(voxels) &&
    Array.isArray(paints) &&
    voxels.length === width * height * depth &&
    voxels.every((voxel) => voxel === 0 || paints[voxel - 1]);
  if (!sound) badInput(`data.vox of tile "${tile.name}" must be what readVoxTile gives`);
  if (![0, 90, 180, 270].includes(tile.rotation)) badInput(`voxels cannot turn by ${tile.rotation}°`);
  return orient(
    { ...block, paints: paints.map((paint) => ({ ...paint, color: readColor(paint?.color, tile.name) })) },
    tile,
  );
}

/** What `toImage` draws for each of the chosen tiles, as a layer of voxels. */
function pictureBlocks({ tiles, topology }: MapData, chosen: readonly number[]): VoxBlock[] {
  const { width, height, of } = tileStamps(tiles, topology);
  return chosen.map((tile) => {
    const pixels = of(tile);
    const numbers = new Map<number, number>();
    const voxels = Array.from(pixels, (pixel) => {
      if (pixel >>> 24 === 0) return 0;
      if (!numbers.has(pixel)) numbers.set(pixel, numbers.size + 1);
      return numbers.get(pixel)!;
    });
    return {
      width,
      height,
      depth: 1,
      voxels,
      paints: Array.from(numbers.keys(), (pixel) => ({ color: colorOfPixel(pixel) })),
    };
  });
}

const keyOf = ({ color, index, material }: Paint): string => JSON.stringify([color, material, index]);

/** Paints keep their index where it is free. They are told apart by it only while there is room for that. */
function placePaints(all: readonly Paint[]): { paints: (Paint | undefined)[]; indexOf: (paint: Paint) => number } {
  const crowded = new Set(all.map(keyOf)).size > 255;
  const key = (paint: Paint): string => keyOf(crowded ? { ...paint, index: undefined } : paint);
  const distinct = [...new Map(all.map((paint) => [key(paint), paint])).values()];
  if (distinct.length > 255) tooLarge(`the map has ${distinct.length} colours, and a .vox file holds at most 255`);
  const paints = new Array<Paint | undefined>(256).fill(undefined);
  const homeless = distinct.filter((paint) => {
    const { index = 0 } = paint;
    return !(index > 0 && index in paints && (paints[index] ??= paint) === paint);
  });
  for (const paint of homeless) paints[paints.indexOf(undefined, 1)] = paint;
  const indexes = new Map(paints.map((paint, index) => [paint && key(paint), index]));
  return { paints, indexOf: (paint) => indexes.get(key(paint))! };
}

export function stampsOf(map: MapData): Stamps {
  const { tiles, cells } = map;
  const isUsed = new Uint8Array(tiles.length);
  for (let at = 0; at < cells.length; at++) isUsed[cells[at]] = 1;
  const used = [...tiles.keys()].filter((tile) => isUsed[tile]);
  const blocks = tiles.map(ownBlock);
  const sized = blocks.find(Boolean);
  const plain = used.filter((tile) => !blocks[tile]);
  // Beside tiles that have voxels, one that has none is a solid block of its colour, or else air.
  const painted = !sized
    ? pictureBlocks(map, plain)
    : plain.map((tile): VoxBlock => {
        const { color = "#0000" } = tiles[tile];
        const paint = { color: readColor(color, tiles[tile].name) };
        return paint.color.endsWith("00")
          ? { ...sized, voxels: sized.voxels.map(() => 0), paints: [] }
          : { ...sized, voxels: sized.voxels.map(() => 1), paints: [paint] };
      });
  plain.forEach((tile, index) => (blocks[tile] = painted[index]));

  const { width, height, depth } = blocks[used[0]]!;
  const { paints, indexOf } = placePaints(used.flatMap((tile) => blocks[tile]!.paints));
  const voxels: Uint8Array[] = [];
  for (const tile of used) {
    const block = blocks[tile]!;
    if (block.width !== width || block.height !== height || block.depth !== depth) {
      badInput(`the tiles "${tiles[used[0]].name}" and "${tiles[tile].name}" have voxels of different sizes`);
    }
    const indexes = [0, ...block.paints.map(indexOf)];
    voxels[tile] = Uint8Array.from(block.voxels, (voxel) => indexes[voxel]);
  }
  return { width, height, depth, voxels, paints };
}
