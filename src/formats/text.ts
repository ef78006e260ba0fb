import { characters } from "../model/characters.js";
import { checkMap, tileMap, type MapData, type TileMap } from "../model/map.js";
import type { Tile } from "../model/model.js";
import { countOf } from "./count.js";
import { csvCell, parseCsv, withoutQuoted } from "./csv.js";
import { GridBuilder, LAYER_HEADING } from "./grid.js";
import { classicLabels, classicOrientation, tileLabel } from "./labels.js";
import { writeRows } from "./rows.js";
import { checkLimit, LIMITS, textOf, type Output, type SourceFile } from "./source.js";

interface Line {
  readonly text: string;
  readonly number: number;
}

const MAX_ROW = 2 ** 24;
const WORD = /^-?[\p{L}\p{N}][\p{L}\p{M}\p{N}_@:-]*$/u;
const CLASSIC_LABEL = /^(.+) ([0-7])$/s;

const isCharacter = (text: string): boolean => characters(text).length === 1 && !/[\t\r\n\ufeff]/.test(text);
const isHeading = (line: string): boolean => LAYER_HEADING.test(line.trim());
const allEqual = (values: readonly unknown[]): boolean => values.every((value) => value === values[0]);

/** A row such as `grass 0, road 1, `, which is how long names are written. */
function hasCommas(row: string): boolean {
  const names = `${row.trim()} `.split(", ");
  const closed = names.pop() === "" && names.every((name) => !name.includes(","));
  return closed && (row.includes(", ") || CLASSIC_LABEL.test(names[0]));
}

/** Rows such as `1,12,7` or `sea; land; sea`: a CSV file by another name. Elsewhere a comma is a tile. */
function isSeparated(rows: readonly string[]): boolean {
  const counts: number[] = [];
  for (const row of rows) {
    const cells = row.trim().replace(/[,;]$/, "").split(/[,;]/);
    if (cells.length < 3 || !cells.every((cell) => WORD.test(cell.trim()))) return false;
    counts.push(cells.length);
  }
  return counts.length > 1 && allEqual(counts);
}

/** Rows such as `a b a`, `1 12 7` or `sea land sea`, where the spaces only keep the cells apart. */
function isSpaced(rows: readonly string[]): boolean {
  const wordsOf = (row: string): string[] => row.trim().split(/ +/);
  const haveCells = (isCell: (row: string) => boolean): boolean =>
    rows.every((row) => row.trim().includes(" ") && isCell(row)) && allEqual(rows.map((row) => wordsOf(row).length));
  const isShort = (row: string): boolean =>
    wordsOf(row).every((word) => /^-?\d+$/.test(word)) || row.trim().split(" ").every(isCharacter);
  // A drawing in letters and blanks seldom has the same run of three different small letters twice.
  const isName = (word: string): boolean => new Set(word.match(/\p{Ll}/gu)).size > 2;
  function hasNames(): boolean {
    const names = rows.slice(0, 64).flatMap(wordsOf).filter(isName);
    return new Set(names).size < names.length;
  }
  return haveCells(isShort) || (haveCells((row) => wordsOf(row).every((word) => WORD.test(word))) && hasNames());
}

/** Whether the space is a tile, as in a maze drawn with `#` and blanks, and not just left around the rows. */
function hasBlankTiles(rows: readonly string[]): boolean {
  const widths = (texts: readonly string[]): number[] => texts.map((text) => characters(text).length);
  const lastSpaced = rows.findLastIndex((row) => row.trim().includes(" "));
  // Spaces in the first row alone may be those of a title, which must not pass for a row that needs padding.
  if (lastSpaced >= 0)
    return lastSpaced > 0 || allEqual(widths(rows.map((row) => row.trimEnd()))) || allEqual(widths(rows));
  const indents = rows.map((row) => row.length - row.trimStart().length);
  if (allEqual(widths(rows.map((row) => row.trim())))) return allEqual(widths(rows)) && !allEqual(indents);
  return allEqual(widths(rows)) || !allEqual(indents);
}

/** Editors strip the spaces at the ends of lines, so short rows get them back. */
function addPadded(lines: readonly Line[], add: (cells: string[], line: Line) => void): void {
  const drawn = lines.filter(({ text }) => !isHeading(text) && text.trim() !== "").map(({ text }) => text.trimEnd());
  const indent = drawn.reduce((least, text) => Math.min(least, text.length - text.trimStart().length), Infinity);
  const width = drawn.reduce((most, text) => Math.max(most, characters(text).length - indent), 0);
  const first = lines.findIndex(({ text }) => text.trim() !== "");
  const last = lines.findLastIndex(({ text }) => text.trim() !== "");
  for (const line of lines.slice(first, last + 1)) {
    const cells = Array.from(characters(line.text.trimEnd().slice(indent)));
    while (cells.length < width) cells.push(" ");
    add(cells, line);
  }
}

/** In the classic output every name ends in the number of its orientation. */
function withClassicForms(map: TileMap): TileMap {
  if (!map.tiles.every(({ name }) => CLASSIC_LABEL.test(name) || name === "?" || name === "")) return map;
  const tiles = map.tiles.map((tile): Tile => {
    const [, name, index] = CLASSIC_LABEL.exec(tile.name) ?? [];
    return name === undefined ? tile : { name, ...classicOrientation(Number(index)) };
  });
  return tileMap({ ...map, tiles });
}

const drawnRows = (text: string): string[] =>
  text.split(/\r\n?|\n/).filter((row) => row.trim() !== "" && !isHeading(row));

/** A grid with one character for each cell, or with names as `writeText` separates them. */
export function readText(file: SourceFile, { partial = false } = {}): TileMap {
  const text = textOf(file);
  checkLimit(file.name, Math.max(countOf(text, "\n"), countOf(text, "\r")), "rows", LIMITS.elements);
  const rows = drawnRows(text);
  for (const row of rows) checkLimit(file.name, row.length, "characters in a row", MAX_ROW);
  const layout = drawnRows(withoutQuoted(text));
  const closed = layout.every(hasCommas);
  if (closed || layout.every((row) => row.trim().includes("\t")) || isSeparated(layout)) {
    const map = parseCsv(file.name, text, partial, closed);
    return closed ? withClassicForms(map) : map;
  }
  const grid = new GridBuilder(file.name, partial);
  const lines = text.split(/\r\n?|\n/).map((line, index) => ({ text: line, number: index + 1 }));
  function add(cells: readonly string[], line: Line): void {
    if (isHeading(line.text)) grid.startLayer();
    else if (cells.length > 0)
      grid.addRow(
        cells.map((cell) => grid.numberOf(cell)),
        line.number,
      );
  }
  if (isSpaced(rows)) for (const line of lines) add(line.text.match(/\S+/g) ?? [], line);
  else if (hasBlankTiles(rows)) addPadded(lines, add);
  else for (const line of lines) add(Array.from(characters(line.text.trim())), line);
  return grid.finish();
}

const withCommas = (map: MapData, labels: readonly string[]): Output => ({
  chunks: writeRows(
    map,
    labels.map((label) => csvCell(label)),
    ", ",
    ", \n",
  ),
});

/** The text output of the classic program: `grass 0, road 1, ` on each row. */
export const writeClassicText = (map: MapData): Output => withCommas(map, classicLabels(map.tiles));

/** One character for each cell where the names allow it. Otherwise a comma follows each name. */
export function writeText(map: MapData): Output {
  checkMap(map, "the map");
  const { tiles, topology } = map;
  const labels = tiles.map(tileLabel);
  // The cells outside a mask have no name.
  const marks = labels.map((label) => label || " ");
  if (marks.every(isCharacter)) return { chunks: writeRows(map, marks, "", "\n") };
  if (tiles.some(({ part }) => part)) return withCommas(map, labels);
  const isTurned = tiles.some((tile) => tile.rotation || tile.flipped);
  // Names that end in a digit could be read back as the classic form, so they get its number as well.
  const isClassic = isTurned || labels.some((label) => CLASSIC_LABEL.test(label));
  return isClassic && topology !== "hex" ? writeClassicText(map) : withCommas(map, labels);
}
