/** Text with one character for each cell. */
import { characters } from "../../model/characters.js";
import type { TileMap } from "../../model/map.js";
import { GridBuilder } from "./grid.js";
import { headerOfDrawing } from "./headers.js";
import { hasWord, isBlank, isLayerHeading, isRow, splitAtGaps, type Line } from "./lines.js";
import { askFor, type GridFile } from "./separator.js";
import { checkLimit, fail, LIMITS } from "../source.js";

const ADVICE = 'if the cells are names, say what stands between them with the option "separator"';
/** Other kinds of space, such as the wide one of East Asian text, are tiles like any character. */
const SPACES = " \t\u00a0";

const allEqual = (values: readonly number[]): boolean => values.every((value) => value === values[0]);
const most = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0);
const widthOf = (text: string): number => characters(text).length;
const indentOf = ({ text }: Line): number => text.search(/[^ \t\u00a0]|$/);

function endOf({ text }: Line): number {
  let end = text.length;
  while (end > 0 && SPACES.includes(text[end - 1])) end--;
  return end;
}

const drawnPart = (line: Line): string => line.text.slice(indentOf(line), endOf(line));

/** Whether the space is a tile, as in a maze drawn with `#` and blanks, and not just left around the rows. */
function hasBlankTiles(lines: readonly Line[]): boolean {
  const rows = lines.filter(isRow);
  if (rows.some((row) => drawnPart(row).includes(" "))) return true;
  if (rows.every((row) => drawnPart(row) === row.text)) return false;
  const isFull = allEqual(rows.map(({ text }) => widthOf(text)));
  const isStepped = !allEqual(rows.map(indentOf));
  return allEqual(rows.map((row) => widthOf(drawnPart(row)))) ? isFull && isStepped : isFull || isStepped;
}

/** `cut` gives the drawn part of a line. With `blank`, short rows are filled up, since editors strip the ends of lines. */
function readRows(file: GridFile, lines: readonly Line[], cut: (line: Line) => string, blank?: string): TileMap {
  const grid = new GridBuilder(file, ADVICE);
  const rows = lines.map((line) => (isLayerHeading(line) ? undefined : characters(cut(line))));
  const width = blank === undefined ? 0 : most(rows.map((row) => row?.length ?? 0));
  checkLimit(file.name, width * rows.filter((row) => row !== undefined).length, "cells", LIMITS.cells);
  rows.forEach((row, index) => {
    if (row === undefined) return grid.startLayer();
    const line = lines[index];
    const control = /\p{Cc}/u.exec(cut(line))?.[0];
    if (control) fail(`${file.name}:${line.number}`, `a drawing cannot hold ${JSON.stringify(control)}; ${ADVICE}`);
    const cells = new Uint16Array(Math.max(width, row.length));
    for (let x = 0; x < row.length; x++) cells[x] = grid.numberOf(row[x]);
    if (row.length < width) cells.fill(grid.numberOf(" "), row.length);
    grid.addRow(cells, line.number);
  });
  const map = grid.finish((name) => ({ name: name === " " ? (blank ?? name) : name, rotation: 0, flipped: false }));
  if (cut !== wholeLine) grid.refuseHeader(map, headerOfDrawing);
  return map;
}

const wholeLine = ({ text }: Line): string => text;

/** Below `sep=none` every line is a row, and every space is `blank`. */
export const readExactDrawing = (file: GridFile, lines: readonly Line[], blank: string): TileMap =>
  readRows(file, lines.slice(1, lines.findLastIndex(({ text }) => text !== "") + 1), wholeLine, blank);

/** Rows of unequal length prove nothing, so among them a word is taken for a title or for names. */
function refuseWords(file: GridFile, rows: readonly Line[]): void {
  if (allEqual(rows.map(({ text }) => widthOf(text))) || allEqual(rows.map(endOf))) return;
  const worded = rows.find(hasWord);
  if (!worded) return;
  const advice = `start a title with "; " or, if each character is a tile, ${askFor(file, "")}`;
  fail(`${file.name}:${worded.number}`, `this line has words, and the rows differ in length; ${advice}`);
}

function refuseGap(file: GridFile, gap: Line | undefined): void {
  const advice = `put a title such as "; 2" above each level or, for one level, ${askFor(file, "")}`;
  if (gap) fail(`${file.name}:${gap.number}`, `this empty line may end a level or be a row of blanks; ${advice}`);
}

/** The levels of a part of a file that has no titles in it. */
export function readDrawings(file: GridFile, part: readonly Line[]): TileMap[] {
  const longest = most(part.filter(isRow).map(({ text }) => widthOf(text)));
  // Spaces as wide as the drawing are a row of it.
  const isBlankRow = (line: Line): boolean => isBlank(line) && line.text !== "" && widthOf(line.text) === longest;
  const isGap = (line: Line): boolean => isBlank(line) && !isBlankRow(line);
  const lines = part.slice(
    part.findIndex((line) => !isGap(line)),
    part.findLastIndex((line) => !isGap(line)) + 1,
  );
  const levels = splitAtGaps(lines, isGap);
  if (!lines.some(isBlankRow) && !levels.some(hasBlankTiles)) {
    const isDrawn = (line: Line): boolean => !isBlank(line);
    return levels.map((level) => readRows(file, level.filter(isDrawn), drawnPart));
  }
  const isDoubleSpaced = lines.length > 3 && lines.every((line, at) => isGap(line) === (at % 2 === 1));
  const rows = isDoubleSpaced ? lines.filter((line) => !isGap(line)) : lines;
  if (file.separator === undefined) {
    refuseWords(file, rows.filter(isRow));
    refuseGap(file, rows.find(isGap));
  }
  const indent = rows.filter(isRow).reduce((least, row) => Math.min(least, indentOf(row)), Infinity);
  return [readRows(file, rows, (line) => line.text.slice(indent, endOf(line)), " ")];
}
