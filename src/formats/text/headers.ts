/** Tells a title, or the names of a spreadsheet's columns or rows, from tiles. */
import type { MapData } from "../../model/map.js";

/** Fewer names that occur nowhere else are too often real tiles, such as the two halves of a roof. */
const FEWEST = 3;
/** A longer row of a drawing is no title. */
const MAX_TITLE = 256;

/** Whether the first row, or the first column, has only names that occur once, or numbers that count up. */
function namesOthers({ width, height, cells, tiles }: MapData, line: "row" | "column"): boolean {
  const [length, lines, step, lineStep] = line === "row" ? [width, height, 1, width] : [height, width, width, 1];
  if (length < FEWEST || lines < FEWEST) return false;
  const tilesOf = (index: number): number[] =>
    Array.from({ length }, (_, at) => cells[index * lineStep + at * step]).filter((tile) => tiles[tile].name !== "");
  const first = tilesOf(0);
  if (first.length === 0 || new Set(first).size < first.length) return false;

  const uses = new Uint32Array(tiles.length);
  for (let cell = 0; cell < cells.length; cell++) uses[cells[cell]]++;
  const isSingle = (tile: number): boolean => uses[tile] === 1;
  // Numbers that count from 0 or 1 may be tiles further down, though hardly all of them.
  const countsFrom = (start: number): boolean => first.every((tile, at) => tiles[tile].name === String(start + at));
  const counts = first.length > FEWEST && (countsFrom(0) || countsFrom(1)) && isSingle(first.at(-1)!);
  if (!counts && !first.every(isSingle)) return false;
  // In a sheet of tiles, or the pieces of one large object, other lines look the same.
  for (let index = 1; index < lines; index++)
    if (isSingle(cells[index * lineStep]) && tilesOf(index).every(isSingle)) return false;
  return true;
}

export const headerOfNames = (map: MapData): "row" | "column" | undefined =>
  map.depth > 1 ? undefined : (["row", "column"] as const).find((line) => namesOthers(map, line));

/** Whether most characters of a row are letters or digits that no row below it has. */
function isProse({ width, cells, tiles }: MapData, y: number): boolean {
  const used = new Set(cells.subarray(y * width, (y + 1) * width));
  const own = new Set([...used].filter((tile) => /[\p{L}\p{N}]/u.test(tiles[tile].name)));
  for (let cell = (y + 1) * width; cell < cells.length && own.size >= FEWEST; cell++) own.delete(cells[cell]);
  return own.size >= FEWEST && 2 * own.size > used.size;
}

export const headerOfDrawing = (map: MapData): "row" | undefined =>
  map.depth === 1 && map.height >= FEWEST && map.width <= MAX_TITLE && isProse(map, 0) && !isProse(map, 1)
    ? "row"
    : undefined;
