/** Tells what stands between the cells of a grid. The separator "" makes each character a cell. */
import { badInput, show } from "../../arguments.js";
import { characters } from "../../model/characters.js";
import { hasWord, isWord, type Line } from "./lines.js";
import { fail } from "../source.js";

export interface GridTextOptions {
  /** What stands between the cells: one character, "tab", "space", or "none" for a drawing. */
  readonly separator?: string;
  /** Lets cells be empty, which makes them holes. */
  readonly partial?: boolean;
}

/** A file that is being read. */
export interface GridFile extends GridTextOptions {
  readonly name: string;
}

const SPELLINGS = new Map([
  ["none", ""],
  ["space", " "],
  ["tab", "\t"],
  ["\\t", "\t"],
]);
/** The rows from which the separator is told. A row below them that disagrees is still an error. */
const TOP = 256;
/** In code units. The longest emoji have 15. */
const MAX_CHARACTER = 32;
const DECLARATION = /^"?sep=(none|space|tab|[^"\r\n])(, blank=hole)?"?[ \t]*(?=[\r\n])/i;
/** Quoted, or a letter or digit with at most a sign or brackets before it. */
const NAME = /^(?:""+$|(?:[[({]+ *|\S)?[\p{L}\p{N}])/u;
export const CLASSIC_LABEL = /^(.+) ([0-7])$/s;

export function checkSeparator(given: string): string {
  const separator = typeof given === "string" ? (SPELLINGS.get(given.toLowerCase()) ?? given) : undefined;
  if (separator !== undefined && /^[^"\r\n]?$/.test(separator)) return separator;
  return badInput(`separator must be "none", "space", "tab" or one character other than a quote, not ${show(given)}`);
}

/** What a first line such as `sep=;` says, and the text with that line left empty. */
export function readDeclaration(text: string): { body: string; declared?: string; blank: string } {
  const [line = "", separator, holes] = DECLARATION.exec(text) ?? [];
  const declared = separator === undefined ? undefined : checkSeparator(separator);
  return { body: declared === undefined ? text : text.slice(line.length), declared, blank: holes ? "" : " " };
}

function spelt(separator: string): string {
  return [...SPELLINGS].find(([, value]) => value === separator)?.[0] ?? separator;
}

/** How to ask for a separator. A partly drawn map is read without options. */
export const askFor = ({ partial }: GridFile, separator: string): string =>
  partial
    ? `start the file with a line sep=${spelt(separator)}`
    : `set the option "separator" to "${spelt(separator)}"`;

const cellsOf = (row: string, separator: string): string[] =>
  row
    .split(separator)
    .map((cell) => cell.trim())
    .filter((cell) => cell !== "");

function isBox(rows: readonly string[], separator: string): boolean {
  const counts = new Set(rows.map((row) => cellsOf(row, separator).length));
  return counts.size === 1 && !counts.has(1);
}

function twoReadings(file: GridFile, { number }: Line, first: string, second: string): never {
  const reading = (separator: string): string => (separator ? `names between ${show(separator)}` : "a drawing");
  return fail(
    `${file.name}:${number}`,
    `the rows can be read as ${reading(first)} or as ${reading(second)}; ${askFor(file, first)} or to "${spelt(second)}"`,
  );
}

/** Of semicolon, comma and tab, those that are used, with the one in the most rows first. Failing those, bar or space. */
function candidatesOf(rows: readonly string[]): string[] {
  const rowsWith = (separator: string): number => rows.filter((row) => row.includes(separator)).length;
  const usual = ["\t", ";", ","].filter(rowsWith).sort((a, b) => rowsWith(b) - rowsWith(a));
  return usual.length > 0 ? usual : ["|", " "].filter(rowsWith).slice(0, 1);
}

/** Tabs and spaces beside a comma or semicolon only line the columns up. */
const tightRows = (rows: readonly Line[]): string[] =>
  rows.map(({ layout }) =>
    layout
      .split(/([,;])/)
      .map((piece) => piece.trim())
      .join(""),
  );

export function separatorOfCsv(file: GridFile, allRows: readonly Line[]): string {
  const rows = tightRows(allRows.slice(0, TOP));
  const [first = ",", second] = candidatesOf(rows);
  // A comma between digits is then a decimal point.
  const plain = rows.map((row) => (first === "," ? row : row.replace(/\d,\d/g, "0")));
  return second && isBox(plain, first) && isBox(plain, second) ? twoReadings(file, allRows[0], first, second) : first;
}

/** A row such as `grass 0, road 1, `, which is how long names are written. */
export function isClosed({ layout, text }: Line): boolean {
  const names = `${layout.trim()} `.split(", ");
  const closed = names.pop() === "" && names.every((name) => !name.includes(","));
  return closed && (layout.includes(", ") || CLASSIC_LABEL.test(text.trim().slice(0, -1)));
}

const isCharacter = (text: string): boolean => text.length <= MAX_CHARACTER && characters(text).length === 1;

function holdsNames({ layout }: Line, separator: string): boolean {
  const cells = cellsOf(layout, separator);
  return cells.length > 1 && cells.every((cell) => NAME.test(cell) || isCharacter(cell));
}

/** A row such as `a b a` or `#,.,#`. */
const alternates = ({ text }: Line, separator: string): boolean =>
  text
    .trim()
    .split(separator)
    .every((cell, at, cells) => isCharacter(cell.trim()) || (at === cells.length - 1 && cell === ""));

/** Equally long rows whose gaps do not line up may be a drawing in letters, unless most cells are words that recur. */
function mayBeLetters(rows: readonly Line[], separator: string): boolean {
  const texts = rows.map(({ text }) => text);
  const gaps = new Set(texts.map((text) => text.replace(/[\p{L}\p{M}]/gu, "x")));
  const words = texts.flatMap((text) => cellsOf(text, separator));
  return (
    texts.every((text) => text.length === texts[0].length) &&
    gaps.size > 1 &&
    words.every((word) => /^\p{L}+$/u.test(word)) &&
    (2 * new Set(words).size > words.length || 2 * words.filter(isWord).length < words.length)
  );
}

/** Text holds names if its rows have words, or single characters, with a separator between them. */
export function separatorOfText(file: GridFile, allRows: readonly Line[]): string {
  const rows = allRows.slice(0, TOP);
  if (rows.every(isClosed)) return ",";
  const areMost = (some: readonly Line[]): boolean => 2 * some.length > rows.length;
  const tight = tightRows(rows);
  const [likeliest] = candidatesOf(tight);
  if (likeliest === undefined) return "";
  if (likeliest === "\t") return separatorOfCsv(file, rows);
  for (const separator of new Set([likeliest, " "])) {
    const named = rows.filter((row) => holdsNames(row, separator));
    const worded = named.filter(hasWord);
    const areAll = named.length === rows.length;
    const isPlain = areAll && (worded.length > 0 || areMost(rows.filter((row) => alternates(row, separator))));
    if (areAll && (!isPlain || mayBeLetters(rows, separator)) && isBox(tight, separator))
      twoReadings(file, rows[0], separator, "");
    if (isPlain || areMost(worded)) return separator === " " ? separator : separatorOfCsv(file, rows);
  }
  return "";
}
