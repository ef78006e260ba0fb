/** Reads text and CSV files. They differ in how the separator is told, and only text has titles and several levels. */
import { tileMap, type TileMap } from "../../model/map.js";
import type { Tile } from "../../model/model.js";
import { readDrawings, readExactDrawing } from "./drawing.js";
import { classicOrientation } from "../labels.js";
import { isRow, layoutOf, linesOf, splitAtGaps, splitAtTitles } from "./lines.js";
import { readNames } from "./names.js";
import {
  askFor,
  checkSeparator,
  CLASSIC_LABEL,
  isClosed,
  readDeclaration,
  separatorOfCsv,
  separatorOfText,
  type GridFile,
  type GridTextOptions,
} from "./separator.js";
import { checkLimit, fail, LIMITS, textOf, type SourceFile } from "../source.js";

/** In the classic output every name ends in the number of its orientation. A draft has open cells too. */
export const areClassic = (labels: readonly string[]): boolean =>
  labels.every((label) => CLASSIC_LABEL.test(label) || label === "?" || label === "");

function withClassicForms(map: TileMap): TileMap {
  if (!areClassic(map.tiles.map(({ name, rotation, flipped }) => (rotation || flipped ? "turned" : name)))) return map;
  const tiles = map.tiles.map((tile): Tile => {
    const [, name, index] = CLASSIC_LABEL.exec(tile.name) ?? [];
    return name === undefined ? tile : { name, ...classicOrientation(Number(index)) };
  });
  return tileMap({ ...map, tiles });
}

function readCsvBody(file: GridFile, body: string): TileMap {
  const lines = linesOf(file.name, body, layoutOf(body, file.separator));
  const separator = file.separator ?? separatorOfCsv(file, lines.filter(isRow));
  const advice = `if ${JSON.stringify(separator)} does not stand between the cells, set the option "separator"`;
  return readNames(file, lines, { separator, advice });
}

function readTextBody(file: GridFile, body: string): TileMap[] {
  const layout = file.separator === "" ? body : layoutOf(body, file.separator);
  const parts = splitAtTitles(linesOf(file.name, body, layout));
  const rows = parts.flat().filter(isRow);
  if (rows.length === 0) fail(file.name, "the file holds no cells");
  const separator = file.separator ?? separatorOfText(file, rows);
  if (separator === "") {
    // In a drawing, a quote is a tile.
    const drawn = layout === body ? parts : splitAtTitles(linesOf(file.name, body));
    return drawn.flatMap((part) => readDrawings(file, part));
  }
  const closed = separator === "," && rows.every(isClosed);
  const advice = `if each character is a tile, ${askFor(file, "")}`;
  return parts
    .flatMap((part) => splitAtGaps(part))
    .map((level) => readNames(file, level, { separator, advice, closed }))
    .map((map) => (closed ? withClassicForms(map) : map));
}

/** Every level of a file. The option `separator` comes before the file's own `sep=` line. */
export function readLevels(source: SourceFile, kind: "text" | "csv", options: GridTextOptions = {}): TileMap[] {
  const { body, declared, blank } = readDeclaration(textOf(source));
  const separator = options.separator === undefined ? declared : checkSeparator(options.separator);
  const file = { name: source.name, partial: options.partial, separator };
  if (declared === "" && separator === "") return [readExactDrawing(file, linesOf(file.name, body), blank)];
  const levels = kind === "csv" && separator !== "" ? [readCsvBody(file, body)] : readTextBody(file, body);
  const cellCount = levels.reduce((sum, { cells }) => sum + cells.length, 0);
  checkLimit(file.name, cellCount, "cells", LIMITS.cells);
  return levels;
}

export const adviseOnLevels = (count: number): string =>
  `one map is needed, but titles or empty lines divide this file into ${count} levels`;

const onlyLevel = (name: string, levels: readonly TileMap[]): TileMap =>
  levels.length === 1 ? levels[0] : fail(name, adviseOnLevels(levels.length));

/** A drawing with one character for each cell, or a grid of names. */
export const readText = (file: SourceFile, options?: GridTextOptions): TileMap =>
  onlyLevel(file.name, readLevels(file, "text", options));

/** A grid of names. */
export const readCsv = (file: SourceFile, options?: GridTextOptions): TileMap =>
  onlyLevel(file.name, readLevels(file, "csv", options));
