// Tells a level that is seen from the side from one that is seen from above.

import { boxOfSize, eachLine } from "../../topology/geometry.js";
import type { PatternGrid } from "../model.js";

/** A side view's rows differ this many times as much as its columns. It is likely one if it is long, or has a sky and a ground. */
const ROWS_OVER_COLUMNS = { likely: 1.8, other: 8 };
const LEAST_LAYERING = 0.01;
const LONG = 4;
const SKY_AND_GROUND = 0.7;
const STRIPS = 8;

/** How much more often two cells of one strip are alike than two cells of the whole grid. */
function layering(grid: PatternGrid, stripOf: (x: number, y: number) => number, tileCount: number): number {
  const counts = Array.from({ length: STRIPS + 1 }, () => new Float64Array(tileCount));
  eachLine(boxOfSize(grid), (y) => {
    for (let x = 0; x < grid.width; x++) {
      const tile = grid.cells[x + grid.width * y];
      if (tile < 0) continue;
      counts[stripOf(x, y)][tile]++;
      counts[STRIPS][tile]++;
    }
  });
  const total = (strip: Float64Array): number => strip.reduce((sum, count) => sum + count, 0);
  const alike = (strip: Float64Array): number =>
    strip.reduce((sum, count) => sum + count * count, 0) / (total(strip) || 1);
  const whole = counts.pop()!;
  return (counts.reduce((sum, strip) => sum + alike(strip), 0) - alike(whole)) / (total(whole) || 1);
}

/** The share of the top row that has no like in the bottom row. */
function contrast({ cells, width }: PatternGrid): number {
  const counts = new Map<number, number>();
  for (const tile of cells.subarray(-width)) counts.set(tile, (counts.get(tile) ?? 0) + 1);
  const unmatched = cells
    .subarray(0, width)
    .filter((tile) => counts.set(tile, (counts.get(tile) ?? 0) - 1).get(tile)! < 0);
  return unmatched.length / width;
}

export function isSideView(grid: PatternGrid, tileCount: number): boolean {
  const rows = layering(grid, (_, y) => Math.floor((y * STRIPS) / grid.height), tileCount);
  const columns = layering(grid, (x) => Math.floor((x * STRIPS) / grid.width), tileCount);
  const likely = grid.width >= LONG * grid.height || contrast(grid) > SKY_AND_GROUND;
  return rows > LEAST_LAYERING && rows > (likely ? ROWS_OVER_COLUMNS.likely : ROWS_OVER_COLUMNS.other) * columns;
}
