// Ways to choose a cell's tile from its neighbours. `joins` lists the characters that count as the same feature.
// In all of the levels' art, `_` lets what is behind show.
import type { Art } from "../picture.js";
import type { Around, Look } from "./plan.js";

export const SIZE = 8;

const SIDES = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] } as const;
export const CORNERS = { nw: [-1, -1], ne: [1, -1], sw: [-1, 1], se: [1, 1] } as const;
type Corner = keyof typeof CORNERS;

const STEPS = [...Array(SIZE).keys()];
const draw = (pixelAt: (x: number, y: number) => string): Art =>
  STEPS.map((y) => STEPS.map((x) => pixelAt(x, y)).join(""));

export const plain = (color: string): Art => draw(() => color);

/** Draws a sprite over a tile, and cuts off what does not fit. */
export const overlay = (back: Art, sprite: Art, left = 0, top = 0): Art =>
  draw((x, y) => (sprite[y - top]?.[x - left] ?? "_").replace("_", back[y][x]));

export const upon = (back: Art, { name, rows }: Look): Look => ({ name, rows: overlay(back, rows) });

const cut = (rows: Art, column: number, row: number): Art => draw((x, y) => rows[row * SIZE + y][column * SIZE + x]);

/** One cell of a sprite that covers several, named by its column and row, as in "oak-1-0". */
export function part(name: string, rows: Art, around: Around): Look {
  const [width, height] = [rows[0].length / SIZE, rows.length / SIZE];
  if (width * height === 1) return { name, rows };
  let [column, row] = [0, 0];
  while (column < width - 1 && around(-column - 1, 0) === around(0, 0)) column++;
  while (row < height - 1 && around(0, -row - 1) === around(0, 0)) row++;
  return { name: `${name}-${column}-${row}`, rows: cut(rows, column, row) };
}

/** One cell of a box of any size, named by the sides where it ends. Its picture is 3 cells wide, and 1 or 3 high. */
export function box(name: string, rows: Art, around: Around, joins: string): Look {
  const sides = rows.length > SIZE ? (["n", "s", "e", "w"] as const) : (["e", "w"] as const);
  const ends = sides.filter((side) => !joins.includes(around(SIDES[side][0], SIDES[side][1]))).join("");
  const third = (first: string, last: string): number => (ends.includes(first) ? 0 : ends.includes(last) ? 2 : 1);
  return {
    name: ends ? `${name}-${ends}` : name,
    rows: cut(rows, third("w", "e"), rows.length > SIZE ? third("n", "s") : 0),
  };
}

/**
 * One cell of an area of any shape, named by the sides and inner corners where it ends, as in "cave-n-w".
 * Its picture has five cells in a row: alone, running east, running south, a crossing, and the inside.
 * Each quarter of the tile comes from one of them.
 */
export function area(name: string, rows: Art, around: Around, joins: string): Look {
  const has = (east: number, south: number): boolean => joins.includes(around(east, south));
  const formOf = (east: number, south: number): number =>
    has(east, 0) && has(0, south) ? 3 + +has(east, south) : +has(east, 0) + 2 * +has(0, south);
  const sides = Object.entries(SIDES).filter(([, [east, south]]) => !has(east, south));
  const corners = Object.entries(CORNERS).filter(([, [east, south]]) => formOf(east, south) === 3);
  return {
    name: [name, ...[...sides, ...corners].map(([end]) => end)].join("-"),
    rows: draw((x, y) => rows[y][x + SIZE * formOf(x < SIZE / 2 ? -1 : 1, y < SIZE / 2 ? -1 : 1)]),
  };
}

/** An area that is one cell wide, named by the sides where it goes on, as in "road-ns". */
export function line(name: string, rows: Art, around: Around, joins: string): Look {
  const links = Object.entries(SIDES).filter(([, [east, south]]) => joins.includes(around(east, south)));
  const straight: Around = (east, south) => (east && south ? " " : around(east, south));
  return { name: `${name}-${links.map(([side]) => side).join("")}`, rows: area(name, rows, straight, joins).rows };
}

/** The corners of a cell that the feature surrounds. */
export const innerCorners = (around: Around, joins: string): Corner[] =>
  (Object.keys(CORNERS) as Corner[]).filter((corner) => {
    const [east, south] = CORNERS[corner];
    return [around(east, 0), around(0, south), around(east, south)].every((mark) => joins.includes(mark));
  });

/** One cell of a rounded area, named by its inner corners, as in "water-nw-ne". `bands` are colours from the rim in. */
export function rounded(name: string, bands: string, around: Around, joins: string): Look {
  const corners = innerCorners(around, joins);
  const nearness = (pixel: number, side: number): number => 0.5 + side * ((pixel + 0.5) / SIZE - 0.5);
  const depthAt = (x: number, y: number): number =>
    corners.reduce((sum, corner) => sum + nearness(x, CORNERS[corner][0]) * nearness(y, CORNERS[corner][1]), 0);
  return {
    name: corners.length === 4 ? name : [name, ...corners].join("-"),
    rows: draw((x, y) => bands[Math.min(Math.floor(depthAt(x, y) * bands.length), bands.length - 1)]),
  };
}
