/**
 * Finds squares of tiles in a grid by their hash, in time that does not depend on how many are sought.
 * Places are axial here: `q` is x, less half of y on hexagons. A square then holds the same neighbours on every row.
 */

/** What `tileAt` gives for a hole, and outside the grid. */
export const NO_TILE = 0;

export interface Grid {
  readonly width: number;
  readonly height: number;
  readonly hex: boolean;
  readonly cells: ArrayLike<number>;
  /** For each value in `cells`, a number that stands for the same tile in every grid. */
  readonly numbers: Int32Array;
}

/** A cell, or the first cell of a square. */
export interface Place {
  readonly q: number;
  readonly y: number;
}

/** x less q, on this row. */
export const slant = ({ hex }: Grid, y: number): number => (hex ? y >> 1 : 0);

/** The index of a cell, or -1. */
export function indexOf(grid: Grid, q: number, y: number): number {
  const x = q + slant(grid, y);
  return x >= 0 && x < grid.width && y >= 0 && y < grid.height ? x + y * grid.width : -1;
}

export function tileAt(grid: Grid, q: number, y: number): number {
  const index = indexOf(grid, q, y);
  return index < 0 ? NO_TILE : grid.numbers[grid.cells[index]];
}

/** Spreads the bits of a number. Different numbers stay different, and 0 stays 0. */
export function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  value = Math.imul(value ^ (value >>> 15), 0x846ca68b);
  return value ^ (value >>> 16);
}

const ACROSS = 0x2c1b3c6d;
const DOWN = 0x297a2d39;

/** The hash of a square, unless it has a hole or leaves the grid. */
export function hashAt(grid: Grid, q: number, y: number, side: number): number | undefined {
  let hash = 0;
  for (let row = y; row < y + side; row++) {
    let ofRow = 0;
    for (let column = q; column < q + side; column++) {
      const tile = tileAt(grid, column, row);
      if (tile === NO_TILE) return undefined;
      ofRow = (Math.imul(ofRow, ACROSS) + tile) | 0;
    }
    hash = (Math.imul(hash, DOWN) + ofRow) | 0;
  }
  return hash;
}

/** The square around a cell, moved inwards at the grid's edges. */
export function squareAround(grid: Grid, cell: Place, side: number): Place {
  const y = Math.max(0, Math.min(cell.y - (side >> 1), grid.height - side));
  const last = grid.width - side - slant(grid, y + side - 1);
  return { q: Math.max(-slant(grid, y), Math.min(cell.q - (side >> 1), last)), y };
}

/** Sets `hashes[x]` to the hash of the `side` cells from x on. */
function hashRow({ width, cells, numbers }: Grid, y: number, side: number, hashes: Int32Array): void {
  let leaving = 1;
  for (let nth = 0; nth < side; nth++) leaving = Math.imul(leaving, ACROSS);
  let hash = 0;
  for (let x = 0, at = y * width; x < width; x++, at++) {
    hash = (Math.imul(hash, ACROSS) + numbers[cells[at]]) | 0;
    if (x >= side) hash = (hash - Math.imul(leaving, numbers[cells[at - side]])) | 0;
    if (x >= side - 1) hashes[x - side + 1] = hash;
  }
}

function addRow(hashes: Int32Array, row: Int32Array, shift: number, count: number): void {
  for (let x = 0; x < count; x++) hashes[x] = Math.imul(hashes[x], DOWN) + row[x + shift];
}

/** Visits every square whose hash is a key of `sought`. */
export function findSquares<Value>(
  grid: Grid,
  side: number,
  sought: ReadonlyMap<number, Value>,
  visit: (value: Value, q: number, y: number) => void,
): void {
  if (sought.size === 0) return;
  // Most squares are turned away by the top bits of their hash, which is faster than asking the map.
  const likely = new Uint8Array(2 ** 16);
  for (const hash of sought.keys()) likely[hash >>> 16] = 1;
  const rows = Array.from({ length: side }, () => new Int32Array(grid.width));
  const hashes = new Int32Array(grid.width);
  for (let bottom = 0; bottom < grid.height; bottom++) {
    hashRow(grid, bottom, side, rows[bottom % side]);
    const y = bottom - side + 1;
    if (y < 0) continue;
    const start = slant(grid, y);
    const count = grid.width - side + 1 - (slant(grid, bottom) - start);
    hashes.fill(0);
    for (let row = y; row <= bottom; row++) addRow(hashes, rows[row % side], slant(grid, row) - start, count);
    for (let x = 0; x < count; x++) {
      const value = likely[hashes[x] >>> 16] ? sought.get(hashes[x]) : undefined;
      if (value !== undefined) visit(value, x - start, y);
    }
  }
}
