/** Rows of names with a separator between them: how a name is written as one cell, and read again. */
import type { TileMap } from "../../model/map.js";
import { EMPTY, GridBuilder } from "./grid.js";
import { headerOfNames } from "./headers.js";
import { tileOfExactLabel } from "../labels.js";
import { isBlank, isLayerHeading, looksLikeTitle, type Line } from "./lines.js";
import type { GridFile } from "./separator.js";
import { fail } from "../source.js";

const NUMBER = /^-?\d+(?:\.\d+)?$/;
/** What a spreadsheet would run as a formula or a reader take for a heading, after any apostrophes that guard it. */
const NOT_TEXT = /^'*(?:\s*[=+\-@＝＋－＠\t\r]|sep=|z ?= ?\d+[\s,;]*$)/i;
const OPENS_LIST = /^\s*[[({]/;

const needsGuard = (text: string): boolean => NOT_TEXT.test(text) && !NUMBER.test(text);
const unguarded = (cell: string): string => (cell[0] === "'" && needsGuard(cell.slice(1)) ? cell.slice(1) : cell);

/** A label as one cell. An apostrophe keeps a spreadsheet from running it, and the reader takes that off again. */
export function cellOf(label: string, isAlone = false): string {
  const text = needsGuard(label) ? `'${label}` : label;
  const needsQuotes =
    /^$|^\s|\s$|[",;\p{Cc}]/u.test(text) ||
    (isAlone && /[| ]/.test(text)) ||
    OPENS_LIST.test(text) ||
    text.startsWith("```") ||
    looksLikeTitle(`${text}, a`) ||
    text !== text.normalize();
  return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Rows such as `[1, 2],` come from a program's source. */
function refuseLists({ name }: GridFile, lines: readonly Line[], separator: string): void {
  const rows = lines.filter(({ layout }) => layout.trim().includes(separator));
  const lists = rows.filter(({ layout }) => {
    const start = layout.trim();
    return OPENS_LIST.test(start) && start.search(/[\])}]/) > start.indexOf(separator);
  });
  if (2 * lists.length > rows.length)
    fail(`${name}:${lists[0].number}`, "the rows are in brackets, which would become part of the names; remove them");
}

/** Outside quotes these are left by terminals and fixed-width exports, and would make a second tile of a name. */
function refuseControls({ name }: GridFile, lines: readonly Line[], separator: string): void {
  for (const { layout, number } of lines) {
    const control = layout.match(/[^\P{Cc}\t]/gu)?.find((found) => found !== separator);
    if (control)
      fail(`${name}:${number}`, `this row holds the control character ${JSON.stringify(control)}; remove it`);
  }
}

/** Spaces around a cell are stray, and spaces inside quotes are not. */
function splitRow({ name }: GridFile, { text, layout, number }: Line, separator: string, grid: GridBuilder): number[] {
  const row: number[] = [];
  for (let start = 0, end; start <= layout.length; start = end + 1) {
    end = layout.indexOf(separator, start);
    if (end < 0) end = layout.length;
    const cell = text.slice(start, end).trim();
    if (cell === "") {
      if (separator !== " ") row.push(EMPTY);
    } else if (cell[0] !== '"') row.push(grid.numberOf(cell));
    else if (cell.length > 1 && !/[^"]/.test(layout.slice(start, end).trim()) && cell.endsWith('"'))
      row.push(grid.numberOf(cell.slice(1, -1).replaceAll('""', '"'), true));
    else if (cell.includes('"', 1)) fail(`${name}:${number}`, `cell ${row.length + 1} goes on after its closing quote`);
    else fail(`${name}:${number}`, `the quote that opens cell ${row.length + 1} is never closed`);
  }
  return row;
}

export interface NameRows {
  readonly separator: string;
  /** What to do if that is the wrong separator. */
  readonly advice: string;
  /** A separator also follows the last cell of each row. */
  readonly closed?: boolean;
}

export function readNames(file: GridFile, lines: readonly Line[], { separator, advice, closed }: NameRows): TileMap {
  refuseLists(file, lines, separator);
  refuseControls(file, lines, separator);
  const grid = new GridBuilder(file, advice);
  for (const line of lines) {
    if (isLayerHeading(line)) grid.startLayer();
    else if (!isBlank(line) || (separator === "\t" && line.text.includes(separator))) {
      const row = splitRow(file, line, separator, grid);
      if (closed && row.at(-1) === EMPTY) row.pop();
      grid.addRow(new Uint16Array(row), line.number);
    }
  }
  const map = grid.finish((cell) => tileOfExactLabel(unguarded(cell)));
  grid.refuseHeader(map, headerOfNames);
  return map;
}
