/**
 * Godot has six layouts for each shape but the square, and they differ only in how cells are numbered. This relates
 * those numbers to the cells of a lattice. A GridMap's y, which points up, becomes z.
 */
import { hexMetrics } from "../layered/geometry.js";
import type { Lattice, Point } from "../layered/lattice.js";
import type { Entries } from "./syntax.js";
import { choiceIn, sizeIn } from "./values.js";

export const SHAPES = ["square", "isometric", "half-offset", "hexagon"] as const;
// prettier-ignore
export const LAYOUTS = ["stacked", "stacked-offset", "stairs-right", "stairs-down", "diamond-right", "diamond-down"] as const;

type TileLayout = (typeof LAYOUTS)[number];

export interface Grid {
  readonly shape: (typeof SHAPES)[number] | "cube";
  readonly layout: TileLayout;
  /** Its columns are shifted, and not its rows. */
  readonly isVertical: boolean;
  /** Of a cell, in pixels. */
  readonly size: Point;
}

export type Place = readonly [x: number, y: number, z: number];

export const plainGrid = (shape: Grid["shape"], size: Point): Grid => ({
  shape,
  layout: "stacked",
  isVertical: false,
  size,
});

/** From the properties of a TileSet. */
export function readGrid(properties: Entries): Grid {
  const shape = choiceIn(properties, "tile_shape", SHAPES);
  const layout = choiceIn(properties, "tile_layout", LAYOUTS);
  const isVertical = choiceIn(properties, "tile_offset_axis", [false, true]);
  const size = sizeIn(properties, "tile_size", [16, 16], 1);
  return shape === "square" ? plainGrid(shape, size) : { shape, layout, isVertical, size };
}

/** The same, as lines of a new one. */
export const gridLines = ({ shape, layout, isVertical, size }: Grid): string[] => [
  `tile_shape = ${SHAPES.indexOf(shape as never)}`,
  `tile_layout = ${LAYOUTS.indexOf(layout)}`,
  `tile_offset_axis = ${Number(isVertical)}`,
  `tile_size = Vector2i(${size.join(", ")})`,
];

/** How much of a cell's length its straight sides have. */
const SIDES = { isometric: 0, hexagon: 0.5, "half-offset": 1 };

export function latticeOf({ shape, layout, isVertical, size: [width, height] }: Grid): Lattice {
  if (shape === "square" || shape === "cube") return { width, height };
  if (shape === "isometric" && layout.startsWith("diamond")) return { width, height, isIsometric: true };
  const length = (isVertical ? width : height) & ~1;
  const side = length - 2 * Math.round((length * (1 - SIDES[shape])) / 2);
  const shifted = layout === "stacked-offset" ? "even" : "odd";
  return { width, height, stagger: { axis: isVertical ? "x" : "y", shifted, side } };
}

/** The grid whose cells lie as those of a lattice do. */
export function gridFor(lattice: Lattice): Grid {
  const { stagger, isIsometric } = lattice;
  const plain = plainGrid("square", [lattice.width, lattice.height]);
  if (!stagger) return isIsometric ? { ...plain, shape: "isometric", layout: "diamond-down" } : plain;
  const { width, height, side, slope } = hexMetrics(lattice);
  const [shape, isVertical] = [side ? "hexagon" : "isometric", stagger.axis === "x"] as const;
  // Godot's hexagons have one form, so their length is what sets their lines as far apart. More would leave gaps.
  const length = Math.max(1, Math.floor((2 * (side + slope)) / (1 + SIDES[shape])));
  const layout = stagger.shifted === "even" ? "stacked-offset" : "stacked";
  return { shape, layout, isVertical, size: isVertical ? [length, height] : [width, length] };
}

/** The corners of a cell, from its middle. */
export function outlineOf({ shape, isVertical, size: [width, height] }: Grid): Point[] {
  const side = SIDES[shape as keyof typeof SIDES];
  // prettier-ignore
  const right = shape === "square" ? [[1, -1], [1, 1]] : side ? [[0, -1], [1, -side], [1, side]] : [[0, -1], [1, 0]];
  return [...right, ...right.map(([x, y]) => [-x, -y])]
    .map((corner) => (isVertical ? corner.toReversed() : corner))
    .map(([x, y]) => [(x * width) / 2, (y * height) / 2]);
}

type Move = (x: number, y: number) => Point;

/** With shifted rows: from a cell to its place along its row in half cells, and its row; and back. */
const ROWS: Record<TileLayout, readonly [there: Move, back: Move]> = {
  stacked: [(x, y) => [2 * x + (y & 1), y], (halves, row) => [halves >> 1, row]],
  "stacked-offset": [(x, y) => [2 * x + 1 - (y & 1), y], (halves, row) => [halves >> 1, row]],
  "stairs-right": [(x, y) => [2 * x + y, y], (halves, row) => [(halves - row) >> 1, row]],
  "stairs-down": [(x, y) => [x, 2 * y + x], (halves, row) => [halves, (row - halves) >> 1]],
  "diamond-right": [(x, y) => [x + y, y - x], (halves, row) => [(halves - row) >> 1, (halves + row) >> 1]],
  "diamond-down": [(x, y) => [x - y, y + x], (halves, row) => [(halves + row) >> 1, (row - halves) >> 1]],
};

/** By the number of a layout, the one that it is with x and y exchanged: what led right leads down. */
const EXCHANGED = [0, 1, 3, 2, 5, 4];

type Convert = (x: number, y: number, z: number) => Place;

function conversion(from: TileLayout, to: TileLayout, isVertical: boolean): Convert {
  const rowsOf = (layout: TileLayout): readonly Move[] =>
    ROWS[isVertical ? LAYOUTS[EXCHANGED[LAYOUTS.indexOf(layout)]] : layout];
  const [there, back] = [rowsOf(from)[0], rowsOf(to)[1]];
  return (x, y) => {
    const [first, second] = back(...(isVertical ? there(y, x) : there(x, y)));
    return isVertical ? [second, first, 0] : [first, second, 0];
  };
}

export function conversionsOf(grid: Grid): { toLattice: Convert; toGodot: Convert } {
  const { shape, layout, isVertical } = grid;
  // The layout that numbers cells as the lattice does.
  const own = latticeOf(grid).isIsometric ? "diamond-down" : layout === "stacked-offset" ? layout : "stacked";
  if (own !== layout)
    return { toLattice: conversion(layout, own, isVertical), toGodot: conversion(own, layout, isVertical) };
  const same: Convert = shape === "cube" ? (x, y, z) => [x, z, y] : (x, y) => [x, y, 0];
  return { toLattice: same, toGodot: same };
}
