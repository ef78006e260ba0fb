/** The part of an editor's canvas that its author has not got to is no terrain. */
import { createCells, tileMap, type MapData } from "../model/map.js";

/** The name of the tile for a cell with nothing on any layer. */
export const EMPTY = "empty";

/** Where this share of the box around the drawn cells is drawn, empty cells are no part of the level's look. */
const FULLY_PAINTED = 0.95;
/** A smaller box is a thing in empty space, and not a level. */
const LEAST_SIDE = 6;
/** In a level that has empty space of its own, a margin must be this share of the canvas. */
const WIDE = 1 / 4;
/** So many cells of such a margin are kept, since the level may need space around it. */
const KEPT = 2;

type Range = readonly [first: number, end: number];

/** The map without its unpainted margin. Empty rows at the top are taken for sky. */
export function withoutMargin(map: MapData): MapData {
  const { width, height, cells, tiles } = map;
  // In LDtk, an empty cell with a tag is the value 0 of a layer, which mostly means floor or air.
  const empty = tiles.findIndex(({ name, tags }) => name === EMPTY && !tags);
  if (empty < 0 || map.depth > 1) return map;
  let [left, top, right, bottom, painted] = [width, height, 0, 0, 0];
  cells.forEach((tile, cell) => {
    if (tile === empty) return;
    const [x, y] = [cell % width, Math.floor(cell / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
    painted++;
  });
  if (Math.min(right - left, bottom - top) < LEAST_SIDE) return map;
  const hasOnlySky = right - left === width && bottom === height;
  if (painted >= FULLY_PAINTED * (right - left) * (bottom - top) && !hasOnlySky)
    return cropped(map, [left, right], [top, bottom]);
  const unused = (margin: number, side: number): number => (margin >= WIDE * side ? Math.max(0, margin - KEPT) : 0);
  return cropped(
    map,
    [unused(left, width), width - unused(width - right, width)],
    [0, height - unused(height - bottom, height)],
  );
}

function cropped(map: MapData, [left, right]: Range, [first, bottom]: Range): MapData {
  // Odd rows of hexagons are shifted, and must stay odd.
  const top = map.topology === "hex" ? first + (first & 1) : first;
  const [width, height] = [right - left, bottom - top];
  if (width === map.width && height === map.height) return map;
  const cells = createCells(map.tiles.length, width * height);
  for (let y = top; y < bottom; y++)
    cells.set(map.cells.subarray(left + y * map.width, right + y * map.width), (y - top) * width);
  return tileMap({ ...map, width, height, cells });
}
