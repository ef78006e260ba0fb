// Constraints that give cells their tiles outright.

import { badInput, show } from "../arguments.js";
import { characters, rowsOfText } from "../model/characters.js";
import { Palette } from "../model/learned/palette.js";
import { readSample, type Sample } from "../model/learned/sample.js";
import { checkMap, type Cells, type MapData } from "../model/map.js";
import type { RgbaImage, Tile } from "../model/model.js";
import { checkImage } from "../model/pixels.js";
import { BoxIndex } from "../topology/box-index.js";
import {
  boxOfCell,
  boxOfSize,
  eachLine,
  NO_WRAPPING,
  overlap,
  showPoint,
  volume,
  type Box,
  type Point,
  type Size,
} from "../topology/geometry.js";
import { pointIn, pointOfIndex } from "../topology/space.js";
import { eachPlace, indexIn, isInside, readArea, readPoint, showSize } from "./areas.js";
import { FREE, type BoundConstraint, type Piece, type PieceTiles, type Scope } from "./constraint.js";
import { cutPlaces } from "./edges.js";
import type { MaskShape, Of } from "./kinds.js";
import { showTile } from "./names.js";

/** Past this, looking through them costs more than looking along a line. */
const MOST_GAPS = 64;

export function tileIn({ box, tiles }: Piece, x: number, y: number, z: number): number {
  return isInside(box, x, y, z) ? tiles[x - box.x + box.width * (y - box.y + box.height * (z - box.z))] : FREE;
}

export type Pieces = BoxIndex<Piece>;

export const piecesOf = (constraints: readonly BoundConstraint[]): Pieces =>
  new BoxIndex(constraints.flatMap(({ piece }) => piece ?? []));

/** The tile that some piece gives to a place, or FREE. */
export function givenAt(pieces: Pieces, x: number, y: number, z: number): number {
  if (pieces.items.length === 0) return FREE;
  const tiles = pieces.meeting(boxOfCell({ x, y, z })).map((piece) => tileIn(piece, x, y, z));
  return tiles.find((tile) => tile !== FREE) ?? FREE;
}

/** Whether a line of a piece has a FREE place. `y` and `z` count from its corner. */
export function hasGap({ box, tiles, gaps }: Piece, y: number, z: number): boolean {
  if (gaps?.every((gap) => !isInside(gap, gap.x, y, z))) return false;
  const from = indexIn(box, { x: 0, y, z });
  return tiles.subarray(from, from + box.width).includes(FREE);
}

/** Writes a piece into the cells of a map. */
export function stamp(piece: Piece, size: Size, cells: Cells | Int32Array): void {
  const { box, tiles } = piece;
  const part = overlap(box, boxOfSize(size));
  if (!part) return;
  eachLine(part, (y, z) => {
    const from = indexIn(box, { x: part.x - box.x, y: y - box.y, z: z - box.z });
    const to = indexIn(size, { x: part.x, y, z });
    const line = tiles.subarray(from, from + part.width);
    if (!hasGap(piece, y - box.y, z - box.z)) cells.set(line, to);
    else for (let x = 0; x < line.length; x++) if (line[x] !== FREE) cells[to + x] = line[x];
  });
}

/** The narrowest copy that has room for FREE and the blank tile. Between arrays of one width, copying is a block move. */
function signedCopy({ cells, tiles }: MapData): PieceTiles {
  const copy = new (tiles.length < 1 << 7 ? Int8Array : tiles.length < 1 << 15 ? Int16Array : Int32Array)(cells.length);
  copy.set(cells);
  return copy;
}

function bindPiece(piece: Piece, { space }: Scope, description: string): BoundConstraint {
  return {
    describe: () => description,
    piece,
    check({ cells }, report): void {
      const part = overlap(piece.box, boxOfSize(space));
      if (!part) return;
      eachLine(part, (y, z) => {
        for (let x = part.x, line = indexIn(space, { x: 0, y, z }); x < part.x + part.width; x++) {
          const tile = tileIn(piece, x, y, z);
          if (tile !== FREE && tile !== cells[line + x]) report(pointIn(space, x, y, z));
        }
      });
    },
  };
}

/** `gapsOf` names areas to free first, so that their tiles need not be known to the model. */
function readPiece(
  sample: Sample,
  corner: Required<Point>,
  scope: Scope,
  label: string,
  gapsOf: (size: Size) => Box[] = () => [],
): Piece {
  const { names, space } = scope;
  const isOwn = (sample as MapData)?.tiles === names.tiles;
  if (isOwn) checkMap(sample as MapData, label);
  const palette = new Palette();
  const grid = isOwn ? (sample as MapData) : readSample(sample, label, palette);
  const cells = isOwn ? signedCopy(sample as MapData) : (grid.cells as Int32Array);
  const box = { ...corner, width: grid.width, height: grid.height, depth: grid.depth };
  const gaps = gapsOf(box);
  for (const gap of gaps) eachPlace(gap, box, (place) => (cells[place] = FREE));
  const numbers = palette.tiles.map((tile) => names.find(tile));
  const refuse = (tile: Tile): never =>
    badInput(
      `${label} has the tile ${showTile(tile)}, which the model lacks${names.has(tile.name) ? " as one cell in that form; use pin" : ""}`,
    );
  for (let at = 0; !isOwn && at < cells.length; at++) {
    const tile = cells[at];
    if (tile === FREE) continue;
    cells[at] = numbers[tile] ?? refuse(palette.tiles[tile]);
  }
  // No rule holds inside a piece, so nothing else would notice.
  const own = { ...space, ...box, wrap: showSize(box) === showSize(space) ? space.wrap : NO_WRAPPING };
  for (const place of cutPlaces({ ...scope, space: own }, cells))
    badInput(`${label} has a broken module at ${showPoint(pointOfIndex(own, place))}`);
  return { box, tiles: cells, gaps: isOwn && gaps.length <= MOST_GAPS ? gaps : undefined };
}

export function bindKeep({ piece: sample, at }: Of<"keep">, scope: Scope): BoundConstraint {
  const piece = readPiece(sample, readPoint(at, scope, "keep"), scope, "the piece of keep");
  const { box } = piece;
  const { space, origin } = scope;
  const description = `keep(${showSize(box)} at ${showPoint(at)})`;
  if (box.z + box.depth > space.depth || (!origin && volume(overlap(box, boxOfSize(space))!) < volume(box))) {
    badInput(`${description} reaches outside the map, which is ${showSize(space)}`);
  }
  return bindPiece(piece, scope, description);
}

export function bindInpaint({ map, areas = [] }: Of<"inpaint">, scope: Scope): BoundConstraint {
  const { space } = scope;
  const piece = readPiece(map, boxOfSize(space), scope, "the map of inpaint", (size) => {
    if (showSize(size) !== showSize(space)) {
      badInput(`the map of inpaint is ${showSize(size)}, not ${showSize(space)}; use keep to place a smaller one`);
    }
    return [areas].flat().map((area) => readArea(area, scope, "inpaint"));
  });
  return bindPiece(piece, scope, "the part that inpaint keeps");
}

const OUTSIDE: readonly unknown[] = [false, 0, " ", ".", "0"];

function readShape(shape: MaskShape, space: Size): (x: number, y: number, z: number) => unknown {
  if (typeof shape === "function") return shape;
  const misfit = (what: string): never => badInput(`the mask has ${what}, but the map is ${showSize(space)}`);
  if (typeof shape === "object" && shape !== null && !Array.isArray(shape)) {
    const { width, height, data } = checkImage(shape as RgbaImage, "the mask");
    if (width !== space.width || height !== space.height) misfit(`${width}×${height} pixels`);
    return (x, y) => data[4 * (x + width * y) + 3];
  }
  const given: unknown = typeof shape === "string" ? rowsOfText(shape) : shape;
  const list = (value: unknown): unknown[] =>
    Array.isArray(value) ? value : badInput(`the mask must be an image, rows or a function, but has ${show(value)}`);
  const [first] = list(given);
  const layered =
    Array.isArray(first) && (Array.isArray(first[0]) || (space.depth > 1 && typeof first[0] === "string"));
  if (layered && list(given).length !== space.depth) misfit(`${list(given).length} layers`);
  const layers = (layered ? list(given) : [given]).map((rows) => {
    if (list(rows).length !== space.height) misfit(`${list(rows).length} rows`);
    return list(rows).map((row) => {
      // Editors strip the spaces at the end of a line.
      const cells = typeof row === "string" ? characters(row.trimEnd()) : list(row);
      if (cells.length > space.width || (Array.isArray(row) && cells.length < space.width))
        misfit(`a row of ${cells.length}`);
      return cells;
    });
  });
  return (x, y, z) => !OUTSIDE.includes(layers[layered ? z : 0][y][x] ?? 0);
}

export function bindMask({ shape }: Of<"mask">, scope: Scope): BoundConstraint {
  const { space, names } = scope;
  const inside = readShape(shape, space);
  const box = boxOfSize(space);
  const tiles = new Int32Array(volume(box));
  eachLine(box, (y, z) => {
    const line = indexIn(box, { x: 0, y, z });
    for (let x = 0; x < box.width; x++) tiles[line + x] = inside(x, y, z) ? FREE : names.blank;
  });
  return { ...bindPiece({ box, tiles }, scope, "the mask"), masks: true };
}
