/** The lines of a text or CSV grid: which of them are rows, and where one level ends and the next begins. */
import { checkLimit, countOf, LIMITS } from "../source.js";

export interface Line {
  readonly text: string;
  /** The text with all that is in quotes turned into quotes, so that only its separators are left. */
  readonly layout: string;
  readonly number: number;
}

export const MAX_ROW = 2 ** 24;
const MAX_WORD = 64;
const WORD = /^["'([#-]*[\p{L}\p{M}\p{N}]+(?:[_@:./'-][\p{L}\p{M}\p{N}]+)*["')\].:!]?$/u;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/gu;
/** A spreadsheet may quote it, and fill its row with empty cells. */
const LAYER_HEADING = /^[\s,;]*"?z ?= ?\d+"?[\s,;]*$/i;
const TITLE = /^(?:(;|\/\/) .*|(?:title|author): .*|level \d+)$/i;
/** Text that is copied from Markdown stands between two of these. */
const FENCE = /^```[a-z]*$/;
/** Lower parts are not levels. */
const FEWEST_ROWS = 3;

export const isBlank = ({ text }: Line): boolean => text.trim() === "";
export const isLayerHeading = ({ text }: Line): boolean => LAYER_HEADING.test(text);
export const isRow = (line: Line): boolean => !isBlank(line) && !isLayerHeading(line);
export const looksLikeTitle = (text: string): boolean =>
  FENCE.test(text) || (TITLE.test(text.trim()) && text.search(LETTER_OR_DIGIT) >= 0);

/** A number, or different letters side by side. A run of one letter is as likely a wall. */
export const isWord = (text: string): boolean =>
  text.length <= MAX_WORD && WORD.test(text) && (/\p{N}/u.test(text) || new Set(text.match(LETTER_OR_DIGIT)).size > 1);

export const hasWord = ({ text }: Line): boolean =>
  text.search(LETTER_OR_DIGIT) >= 0 && text.split(/[\s,;|]+/).some(isWord);

/** Quotes count only where a cell may begin. A doubled one ends one quoted piece and begins the next. */
export function layoutOf(text: string, separator = ","): string {
  if (!text.includes('"')) return text;
  const code = separator.charCodeAt(0).toString(16).padStart(4, "0");
  return text.replace(new RegExp(`(?<![^\\s,;|"\\u${code}])"[^"]*"`, "g"), (quoted) => '"'.repeat(quoted.length));
}

/** Splits the text where its layout has line ends. */
export function linesOf(name: string, text: string, layout = text): Line[] {
  const lines: Line[] = [];
  const ends = /\r\n?|\n/g;
  for (let start = 0, number = 1; start < text.length; number++) {
    const found = ends.exec(layout);
    const end = found?.index ?? text.length;
    checkLimit(name, lines.length + 1, "rows", LIMITS.elements);
    checkLimit(`${name}:${number}`, end - start, "characters in a row", MAX_ROW);
    const line = { text: text.slice(start, end), layout: layout.slice(start, end), number };
    lines.push(line);
    if (line.text.includes("\n")) number += countOf(line.text, "\n");
    start = found ? ends.lastIndex : end;
  }
  return lines;
}

/** The runs of lines between those that `isBreak` picks, without the runs that hold no row. */
function splitAt(lines: readonly Line[], isBreak: (line: Line) => boolean): Line[][] {
  const runs: Line[][] = [[]];
  for (const line of lines) {
    if (!isBreak(line)) runs.at(-1)!.push(line);
    else if (runs.at(-1)!.length > 0) runs.push([]);
  }
  return runs.filter((run) => run.some(isRow));
}

/** The parts between titles. A mark that the rows also use is a tile or a separator, and starts no title. */
export function splitAtTitles(lines: readonly Line[]): Line[][] {
  const titles = new Set(lines.filter(({ text }) => looksLikeTitle(text)));
  if (titles.size === 0) return [[...lines]];
  const used = [";", "//", "`"].filter((mark) => lines.some((line) => !titles.has(line) && line.layout.includes(mark)));
  return splitAt(lines, (line) => titles.has(line) && !used.some((mark) => line.text.trimStart().startsWith(mark)));
}

/** The levels between empty lines. Those in double-spaced text, or between layers, divide nothing. */
export function splitAtGaps(lines: readonly Line[], isGap = isBlank): (readonly Line[])[] {
  const levels = splitAt(lines, isGap);
  const areLevels = levels.length > 1 && levels.every((level) => level.length >= FEWEST_ROWS);
  return areLevels && !lines.some(isLayerHeading) ? levels : [lines];
}
