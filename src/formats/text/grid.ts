import { createCells, tileMap, type TileMap } from "../../model/map.js";
import { MAX_PATTERNS, type Tile } from "../../model/model.js";
import type { GridFile } from "./separator.js";
import { checkLimit, fail, LIMITS } from "../source.js";

/** The number of a cell with nothing in it. A hole is written `""`, and has a number as any name does. */
export const EMPTY = 0;

interface Row {
  readonly cells: Uint16Array;
  readonly line: number;
}

const firstFilled = ({ cells }: Row): number => cells.findIndex((cell) => cell !== EMPTY);
const filledLength = ({ cells }: Row): number => cells.findLastIndex((cell) => cell !== EMPTY) + 1;

/** Collects the rows of a CSV or text file, and checks that they make a box. A partial map may have holes. */
export class GridBuilder {
  private readonly layers: Row[][] = [[]];
  private readonly labels = [""];
  private readonly numbers = new Map<string, number>();
  private cellCount = 0;
  private hasLayerHeading = false;

  /** `advice` says what to do if the cells are not what the file means. */
  constructor(
    private readonly file: GridFile,
    private readonly advice: string,
  ) {}

  /** An accent may be stored in its letter or after it. The first spelling names the tile, unless a label is exact. */
  numberOf(label: string, isExact = false): number {
    let number = this.numbers.get(label);
    if (number === undefined) {
      checkLimit(this.file.name, this.labels.length, "different names", MAX_PATTERNS);
      const composed = isExact ? label : label.normalize();
      number = this.numbers.get(composed) ?? this.labels.push(label) - 1;
      this.numbers.set(label, number).set(composed, number);
    }
    return number;
  }

  addRow(cells: Uint16Array, line: number): void {
    checkLimit(this.file.name, (this.cellCount += cells.length), "cells", LIMITS.cells);
    const row = { cells, line };
    if (this.file.partial || filledLength(row) > 0) this.layers.at(-1)!.push(row);
  }

  startLayer(): void {
    this.hasLayerHeading = true;
    if (this.layers.at(-1)!.length > 0) this.layers.push([]);
  }

  finish(tileOf: (label: string) => Tile): TileMap {
    const { layers } = this;
    const { name } = this.file;
    const rows = layers.flat();
    if (rows.length === 0) fail(name, "the file holds no cells");
    const [height, depth] = [layers[0].length, layers.length];
    const odd = layers.findIndex((layer) => layer.length !== height);
    if (odd >= 0) fail(name, `layer z=${odd} has ${layers[odd].length} rows, but the first has ${height}`);
    const { left, right } = this.columnsOf(rows);
    const width = right - left;

    const numbers = new Uint16Array(width * rows.length);
    rows.forEach(({ cells }, y) => numbers.set(cells.subarray(left, right), y * width));
    // Tiles are numbered as they are met, so that an empty margin leaves none behind.
    const tiles: Tile[] = [];
    const indexes = new Int32Array(this.labels.length).fill(-1);
    for (let cell = 0; cell < numbers.length; cell++) {
      const number = numbers[cell];
      if (indexes[number] < 0) indexes[number] = tiles.push(tileOf(this.labels[number])) - 1;
      numbers[cell] = indexes[number];
    }
    const cells = createCells(tiles.length, numbers.length);
    cells.set(numbers);
    return tileMap({ width, height, depth, cells, tiles, topology: depth > 1 ? "cube" : "square" });
  }

  /** Only the user can tell a header from a line of rare tiles. */
  refuseHeader(map: TileMap, headerOf: (map: TileMap) => "row" | "column" | undefined): void {
    const line = this.hasLayerHeading || this.file.partial ? undefined : headerOf(map);
    if (!line) return;
    const start = [0, 1, 2].map((at) => (line === "row" ? map.get(at, 0) : map.get(0, at)).name).join(", ");
    fail(
      `${this.file.name}:${this.layers[0][0].line}`,
      `the first ${line} (${start}…) looks like a header; remove it or, if these are tiles, put a line z=0 above the grid`,
    );
  }

  /** The columns that hold the grid. Empty ones to the left and right of a sample are margins. */
  private columnsOf(rows: readonly Row[]): { left: number; right: number } {
    const { name, partial } = this.file;
    const lengthOf = partial ? (row: Row) => row.cells.length : filledLength;
    const left = partial ? 0 : rows.reduce((least, row) => Math.min(least, firstFilled(row)), Infinity);
    const right = lengthOf(rows[0]);
    for (const row of rows) {
      if (lengthOf(row) !== right) {
        const isFirstOdd = row === rows[1] && lengthOf(rows.at(-1)!) !== right;
        const hint = isFirstOdd ? `; if line ${rows[0].line} is a title, remove it` : "";
        const counts = `${lengthOf(row) - left} cells, but line ${rows[0].line} has ${right - left}`;
        fail(`${name}:${row.line}`, `this row has ${counts}${hint}; ${this.advice}`);
      }
      const gap = partial ? -1 : row.cells.subarray(0, right).indexOf(EMPTY, left);
      if (gap >= 0) fail(`${name}:${row.line}`, `cell ${gap + 1} is empty; every cell of a sample needs a name`);
    }
    return { left, right };
  }
}
