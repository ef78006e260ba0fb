/** Draws a level whose cells are not plain rectangles that hold their art. */
import { badInput } from "../../arguments.js";
import type { Painter } from "../../model/render/image.js";
import type { Files } from "../source.js";
import { bandPainter, paint, type Canvas, type Sprite } from "../sprites.js";
import { Art } from "./art.js";
import { geometryOf } from "./geometry.js";
import type { LayerGrid } from "./stacks.js";
import { spritesOf, type Legend } from "./tiles.js";

export async function levelPainter(grid: LayerGrid, legend: Legend, files: Files, scale: number): Promise<Painter> {
  const geometry = geometryOf(legend.lattice, grid.width, grid.height, grid.parity);
  const art = new Art(legend.place, files);
  const sprites: (Sprite | undefined)[][] = [];
  for (const stack of grid.stacks) sprites.push(await spritesOf(stack, legend, art));

  // The picture grows to hold layers that are moved.
  const margin = (moves: number[]): number => Math.max(0, ...moves);
  const [left, top] = [margin(legend.layers.map(({ x = 0 }) => -x)), margin(legend.layers.map(({ y = 0 }) => -y))];
  const width = left + geometry.width + margin(legend.layers.map(({ x = 0 }) => x));
  const height = top + geometry.height + margin(legend.layers.map(({ y = 0 }) => y));
  if (!(Math.min(width, height) >= 1)) badInput("the cells of this map are too small to draw");
  const all = sprites.flat().filter((sprite) => sprite !== undefined);
  const highest = all.reduce((least, { y }) => Math.min(least, y), 0);
  const lowest = all.reduce((most, { y, image }) => Math.max(most, y + image.height), 0);

  function drawBand(band: Canvas, bandTop: number): void {
    for (const [slot, cells] of grid.planes.entries()) {
      for (let index = 0; index < geometry.lines; index++) {
        const line = geometry.line(index);
        const y = top + line.top - bandTop;
        if (y + lowest <= 0 || y + highest >= band.height) continue;
        for (let nth = 0; nth < line.count; nth++) {
          const sprite = sprites[cells[line.cell + nth * line.cellStep]][slot];
          if (sprite) paint(band, sprite, left + line.left + nth * line.step, y);
        }
      }
    }
  }
  const [a, b, c, d, e, f] = geometry.matrix.map((value) => value * scale);
  return { ...bandPainter(width, height, scale, drawBand), matrix: [a, b, c, d, e + left * scale, f + top * scale] };
}
