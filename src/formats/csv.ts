import { checkMap, type MapData, type TileMap } from "../model/map.js";
import { EMPTY, GridBuilder, LAYER_HEADING } from "./grid.js";
import { tileLabel, tileOfLabel } from "./labels.js";
import { writeRows } from "./rows.js";
import { fail, textOf, type Output, type SourceFile } from "./source.js";

/** In order of precedence: where semicolons separate the cells, a comma may be a decimal point. */
const SEPARATORS = ["\t", ";", ","];
/** These count only if every row has one, and no row has one of the others. */
const RARE_SEPARATORS = ["|", " "];
/** The characters from which the separator is told. */
const TOP = 2 ** 16;
const NUMBER = /^-?\d+(?:\.\d+)?$/;
/** What a spreadsheet would run as a formula or a reader take for a heading, after any apostrophes that guard it. */
const NOT_TEXT = /^'*(?:\s*[=+\-@＝＋－＠\t\r]|sep=|z ?= ?\d+$)/i;

const needsGuard = (text: string): boolean => NOT_TEXT.test(text) && !NUMBER.test(text);
const unguarded = (cell: string): string => (cell[0] === "'" && needsGuard(cell.slice(1)) ? cell.slice(1) : cell);

/** A name as one cell. An apostrophe keeps a spreadsheet from running it, and the reader takes that off again. */
export function csvCell(name: string, isAlone = false): string {
  const text = needsGuard(name) ? `'${name}` : name;
  const seemsSeparated = isAlone && RARE_SEPARATORS.some((separator) => text.includes(separator));
  return seemsSeparated || /^\s|\s$|[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Stands a word in for whatever is in quotes, so that only the layout of the text is left. */
export const withoutQuoted = (text: string): string => text.replace(/"[^"]*"/g, "quoted");

/** The first separator that stands between two cells near the top of the file, outside quotes. */
function separatorOf(text: string): string {
  const top = withoutQuoted(text.slice(0, TOP));
  const rows = top.split(/[\r\n]+/).filter((row) => row.trim() !== "");
  // The last row may be cut short.
  if (text.length > TOP && rows.length > 1) rows.pop();
  const used = SEPARATORS.filter((separator) => rows.some((row) => row.trim().includes(separator)));
  const inEvery = used.filter((separator) => rows.slice(0, -1).every((row) => row.includes(separator)));
  const [first, second] = inEvery.length > 0 ? inEvery : used;
  if (!first) {
    const cells = rows.map((row) => row.trim()).filter((row) => !LAYER_HEADING.test(row));
    return RARE_SEPARATORS.find((separator) => cells.every((row) => row.slice(1).includes(separator))) ?? ",";
  }
  // Tabs beside another separator only line the columns up.
  return first === "\t" && second ? second : first;
}

const [QUOTE, SPACE, TAB, CR, LF] = Array.from('" \t\r\n', (character) => character.charCodeAt(0));

/**
 * Spaces around a cell are stray and spaces inside quotes are not, which is why this splits the text itself.
 * With `closed`, a separator also follows the last cell of a row.
 */
export function parseCsv(name: string, text: string, partial: boolean, closed = false): TileMap {
  const grid = new GridBuilder(name, partial);
  const declared = /^"?sep=(.)"?[ \t]*(?=[\r\n])/i.exec(text);
  const separator = (declared?.[1] ?? separatorOf(text)).charCodeAt(0);
  const isPadding = (code: number): boolean => (code === SPACE || code === TAB) && code !== separator;
  const endsCell = (code: number): boolean => code === separator || code === LF || code === CR || Number.isNaN(code);
  let at = declared?.[0].length ?? 0;
  let line = 1;
  let row: number[] = [];

  function quotedCell(): string {
    const start = at + 1;
    let end = text.indexOf('"', start);
    while (end >= 0 && text.charCodeAt(end + 1) === QUOTE) end = text.indexOf('"', end + 2);
    if (end < 0) fail(`${name}:${line}`, `the quote that opens cell ${row.length + 1} is never closed`);
    const cell = text.slice(start, end);
    line += cell.split("\n").length - 1;
    for (at = end + 1; isPadding(text.charCodeAt(at));) at++;
    if (!endsCell(text.charCodeAt(at)))
      fail(`${name}:${line}`, `cell ${row.length + 1} goes on after its closing quote`);
    return cell.replaceAll('""', '"');
  }

  function plainCell(): string {
    const start = at;
    while (!endsCell(text.charCodeAt(at))) at++;
    return text.slice(start, at).trim();
  }

  for (; at <= text.length; at++) {
    while (isPadding(text.charCodeAt(at))) at++;
    const cell = text.charCodeAt(at) === QUOTE ? quotedCell() : plainCell();
    row.push(grid.numberOf(cell));
    if (text.charCodeAt(at) === separator) continue;
    if (text.charCodeAt(at) === CR && text.charCodeAt(at + 1) === LF) at++;
    if (closed && row.length > 1 && row.at(-1) === EMPTY) row.pop();
    if (row.length > 1 || row[0] !== EMPTY) grid.addRow(row, line);
    row = [];
    line++;
  }
  const map = grid.finish((cell) => tileOfLabel(unguarded(cell)));
  grid.refuseHeader(map);
  return map;
}

/** A grid of names, separated by commas, semicolons or tabs. With `partial`, an empty cell is a hole. */
export function readCsv(file: SourceFile, { partial = false } = {}): TileMap {
  return parseCsv(file.name, textOf(file), partial);
}

export function writeCsv(map: MapData): Output {
  checkMap(map, "the map");
  const cells = map.tiles.map((tile) => csvCell(tileLabel(tile), map.width === 1));
  return { chunks: writeRows(map, cells, ",", "\n") };
}
