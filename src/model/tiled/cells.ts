// Splits a module into cells, each of which the tile set then treats as a tile of the module's name.

import { badInput, checkInteger, checkKeys, checkList, tooLarge } from "../../arguments.js";
import { boxOfSize, eachLine, volume } from "../../topology/geometry.js";
import { checkDepth, type Topology } from "../../topology/topology.js";
import { Palette } from "../learned/palette.js";
import { readSample } from "../learned/sample.js";
import type { Part, RgbaImage } from "../model.js";
import { imageOf, pixelsOf } from "../pixels.js";
import { readTags } from "../tags.js";
import type { BySide, Socket, TileOptions } from "./options.js";

/** A rule between two modules is tried on every pair of their cells. */
const MAX_CELLS = 1024;

export interface Cell {
  readonly name: string;
  readonly tags: readonly string[];
  readonly options: TileOptions;
  /** As the module is drawn. */
  readonly part?: Part;
}

export const socketsBySide = (
  sockets: TileOptions["sockets"],
  { sides }: Topology,
): BySide<Socket | readonly Socket[]> =>
  typeof sockets === "object" ? sockets : Object.fromEntries(sides.map((side) => [side, sockets]));

export function cellsOf(name: string, options: TileOptions, topology: Topology): Cell[] {
  const label = `tile "${name}"`;
  const tags = readTags(options.tags ?? [], `the tags of ${label}`);
  const { size = {}, map, parts = [] } = options;
  if ((options.size ?? map ?? options.parts) === undefined) return [{ name, tags, options }];
  if (options.size && map) badInput(`${label} has a map, so leave out size`);
  checkKeys(size, `the size of ${label}`, ["width", "height", "depth"]);
  const palette = new Palette();
  const drawn = map === undefined ? undefined : readSample(map, `the map of ${label}`, palette);
  const [width, height, depth] = (["width", "height", "depth"] as const).map((axis) =>
    checkInteger((drawn ?? size)[axis] ?? 1, `the ${axis} of ${label}`, 1),
  );
  const box = boxOfSize({ width, height, depth: checkDepth(depth, topology) });
  if (volume(box) > MAX_CELLS) tooLarge(`${label} is past the limit of ${MAX_CELLS} cells`);

  const cells: Cell[] = [];
  const indexOf = (x: number, y: number, z: number): number => x + width * (y + height * z);
  eachLine(box, (y, z) => {
    for (let x = 0; x < width; x++) {
      const at = indexOf(x, y, z);
      const tile = drawn && (palette.tiles[drawn.cells[at]] ?? badInput(`the map of ${label} has a hole`));
      cells[at] = { name, tags, options, part: { ...box, x, y, z, ...(tile && { tile }) } };
    }
  });
  for (const part of checkList(parts, `the parts of ${label}`)) {
    const where = `a part of ${label}`;
    checkKeys(part, where, ["x", "y", "z", "sockets", "tags", "color"]);
    const along = (axis: "x" | "y" | "z", length: number): number =>
      checkInteger(part[axis] ?? 0, `the ${axis} of ${where}`, 0, length - 1);
    const at = indexOf(along("x", width), along("y", height), along("z", depth));
    const cell = cells[at];
    const { color = cell.options.color, sockets = {} } = part;
    cells[at] = {
      ...cell,
      tags: readTags(cell.tags.concat(part.tags ?? []), `the tags of ${where}`),
      options: {
        ...options,
        color,
        sockets: { ...socketsBySide(cell.options.sockets, topology), ...socketsBySide(sockets, topology) },
      },
    };
  }
  return cells;
}

/** What a part shows of its module's image. Every layer shows the same. */
export function imageOfPart(image: RgbaImage, part: Part | undefined, name: string): RgbaImage {
  if (!part) return image;
  const [width, height] = [image.width / part.width, image.height / part.height];
  if (width % 1 || height % 1)
    badInput(`the image of tile "${name}" does not divide into ${part.width}×${part.height} cells`);
  const pixels = pixelsOf(image).subarray(part.x * width + part.y * height * image.width);
  const pixelAt = (_: number, at: number): number => pixels[(at % width) + Math.floor(at / width) * image.width];
  return imageOf(width, height, new Int32Array(width * height).map(pixelAt));
}
