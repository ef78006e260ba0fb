/** Writes text and CSV in the plainest form that is read back as the same map. */
import { badInput, show } from "../../arguments.js";
import { TilewaveError } from "../../errors.js";
import { characters } from "../../model/characters.js";
import { checkMap, type MapData } from "../../model/map.js";
import { headerOfDrawing, headerOfNames } from "./headers.js";
import { classicLabel, exactLabel } from "../labels.js";
import { cellOf } from "./names.js";
import { writeRows } from "./rows.js";
import { CLASSIC_LABEL } from "./separator.js";
import { LIMITS, type Output } from "../source.js";
import { areClassic, readText } from "./read.js";

/** Characters that cannot make a separator, a title or a heading, and never combine. */
const HARMLESS = /^(?![",;=`|\p{RI}])[!-~\p{LC}\p{Ideo}\p{So}]$/u;

function checkNames(map: MapData): void {
  checkMap(map, "the map");
  const broken = map.tiles.find(({ name }) => /\p{Surrogate}/u.test(name));
  if (broken) badInput(`the name ${show(broken.name)} holds half of a character, which UTF-8 cannot store`);
}

/** The map with one tile for each label, as a reader will see it. */
function asRead(map: MapData, labels: readonly string[]): MapData {
  const tiles = labels.map((name) => ({ name, rotation: 0, flipped: false }));
  const numbers = new Map(labels.map((label, tile) => [label, tile]));
  if (numbers.size === labels.length) return { ...map, tiles };
  const same = labels.map((label) => numbers.get(label)!);
  return { ...map, tiles, cells: map.cells.map((tile) => same[tile]) };
}

function writeNames(map: MapData, labels: readonly string[], separator: string, rowEnd: string): Output {
  const cells = labels.map((label) => cellOf(label, map.width === 1 && rowEnd === "\n"));
  const heading = headerOfNames(asRead(map, labels)) && ((): string => "z=0\n");
  return { chunks: writeRows(map, cells, separator, rowEnd, heading) };
}

export function writeCsv(map: MapData): Output {
  checkNames(map);
  return writeNames(map, map.tiles.map(exactLabel), ",", "\n");
}

/** The text output of the classic program: `grass 0, road 1, ` on each row. */
export const writeClassicText = (map: MapData): Output => writeNames(map, map.tiles.map(classicLabel), ", ", ", \n");

function* writeDrawing(map: MapData, declaration: string): Generator<Uint8Array | string> {
  const marks = map.tiles.map(({ name }) => name || " ");
  yield declaration;
  yield* writeRows(map, marks, "", "\n");
}

function joined(chunks: Iterable<Uint8Array | string>): Uint8Array {
  const pieces = Array.from(chunks, (chunk) => (typeof chunk === "string" ? new TextEncoder().encode(chunk) : chunk));
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
  return bytes;
}

function readsBack(map: MapData, declaration: string): boolean {
  try {
    const read = readText({ name: "", bytes: joined(writeDrawing(map, declaration)) });
    const sameSize = read.width === map.width && read.height === map.height && read.depth === map.depth;
    return sameSize && read.cells.every((tile, cell) => read.tiles[tile].name === map.tiles[map.cells[cell]].name);
  } catch (error) {
    if (!(error instanceof TilewaveError)) throw error;
    // A map that is too large to be read is written as plainly as any.
    return error.code === "too-large";
  }
}

/** The first line that a drawing of the map needs, or nothing if no drawing gives the map back. */
function declarationOf(map: MapData, labels: readonly string[]): string | undefined {
  if (!labels.every((label) => characters(label).length <= 1)) return undefined;
  if (labels.every((label) => HARMLESS.test(label))) return headerOfDrawing(asRead(map, labels)) ? "sep=none\n" : "";
  if (map.cells.length > LIMITS.cells) return "";
  return ["", "sep=none\n", "sep=none, blank=hole\n"].find((declaration) => readsBack(map, declaration));
}

function wantsClassicForm({ tiles, cells, topology }: MapData, labels: readonly string[]): boolean {
  // Names that end in a digit would be read as the classic form, so they get its number as well.
  const endInDigit = labels.some((label) => CLASSIC_LABEL.test(label));
  const canBeClassic = topology !== "hex" && tiles.every(({ part, rotation }) => !part && rotation % 90 === 0);
  if (canBeClassic) return endInDigit || tiles.some(({ rotation, flipped }) => rotation || flipped);
  return endInDigit && cells.every((tile) => areClassic([labels[tile]]));
}

/** One character for each cell where the names allow it. Otherwise a comma follows each name. */
export function writeText(map: MapData): Output {
  checkNames(map);
  const labels = map.tiles.map(exactLabel);
  const declaration = declarationOf(map, labels);
  if (declaration !== undefined) return { chunks: writeDrawing(map, declaration) };
  return wantsClassicForm(map, labels) ? writeClassicText(map) : writeNames(map, labels, ", ", ", \n");
}
