/** Tells the names of a spreadsheet's columns or rows from tiles. */
import type { MapData } from "../model/map.js";

/** Shorter lines of names that occur once are too often real tiles, such as the two halves of a roof. */
const SHORTEST = 3;

/** Whether the first row, or the first column, names the others. */
export function startsWithHeader({ width, height, cells, tiles }: MapData, line: "row" | "column"): boolean {
  const [length, lines, step, lineStep] = line === "row" ? [width, height, 1, width] : [height, width, width, 1];
  if (length < SHORTEST || length > tiles.length || lines < 3) return false;
  const tilesOf = (index: number): number[] => Array.from({ length }, (_, at) => cells[index * lineStep + at * step]);
  const first = tilesOf(0);
  if (new Set(first).size < length) return false;

  const uses = new Uint32Array(tiles.length);
  for (let cell = 0; cell < cells.length; cell++) uses[cells[cell]]++;
  const isSingle = (tile: number): boolean => uses[tile] === 1;
  // Numbers that count from 0 or 1 may be tiles further down, though hardly all of them.
  const countsFrom = (start: number): boolean => first.every((tile, at) => tiles[tile].name === String(start + at));
  const counts = length > SHORTEST && (countsFrom(0) || countsFrom(1)) && isSingle(first[length - 1]);
  if (!counts && !first.every(isSingle)) return false;
  // In a sheet of tiles, or the pieces of one large object, other lines look the same.
  for (let index = 1; index < lines; index++)
    if (isSingle(cells[index * lineStep]) && tilesOf(index).every(isSingle)) return false;
  return true;
}
