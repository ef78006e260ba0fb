import { badInput, tooLarge } from "../../arguments.js";
import { readWholeArea, showArea } from "../../constraints/areas.js";
import { createCells } from "../../model/map.js";
import { overlap, showSize, volume, type Area, type Box } from "../../topology/geometry.js";
import type { Space } from "../../topology/space.js";
import { copyTiles, type Tiles } from "../../world/grid.js";
import type { Chunks } from "./chunks.js";

const MAX_WINDOW_CELLS = 2 ** 30;

/** Refuses an area that reaches outside the map. */
export function readWindow(area: Area, whole: Box): Box {
  const box = readWholeArea(area, { space: whole as Box & Space }, "the window");
  const inside = overlap(box, whole);
  if (!inside || volume(inside) < volume(box))
    badInput(
      `the window of ${showArea(whole.depth > 1 || box.z ? box : { ...box, z: undefined })} reaches outside the store, which is ${showSize(whole)}`,
    );
  return box;
}

/**
 * The cells of a box, or of every `step`th row and column from its corner on, as a box at 0,0.
 * It holds one chunk at a time, and skips those that it has no use for.
 */
export async function gather(
  chunks: Chunks,
  read: (chunk: number) => Promise<Tiles>,
  box: Box,
  { tileCount, step = 1, onProgress }: { tileCount: number; step?: number; onProgress?: (done: number) => void },
): Promise<Tiles> {
  const [width, height] = [Math.ceil(box.width / step), Math.ceil(box.height / step)];
  const size = { width, height, depth: box.depth };
  if (volume(size) > MAX_WINDOW_CELLS)
    tooLarge(`a map of ${showSize(size)} is past the limit of ${MAX_WINDOW_CELLS} cells; take a window or an overview`);
  const cells = createCells(tileCount, volume(size));
  for (let top = 0, bottom = 0; top < height; top = bottom) {
    for (let left = 0, right; left < width; left = right) {
      const source = await read(chunks.at(box.x + left * step, box.y + top * step));
      const from = source.box;
      right = Math.min(width, Math.ceil((from.x + from.width - box.x) / step));
      bottom = Math.min(height, Math.ceil((from.y + from.height - box.y) / step));
      if (step === 1) copyTiles(overlap(from, box)!, source, { box, cells });
      else {
        for (let z = 0; z < box.depth; z++) {
          for (let y = top; y < bottom; y++) {
            const line = box.x - from.x + from.width * (box.y + y * step - from.y + from.height * (box.z + z));
            for (let x = left; x < right; x++) cells[x + width * (y + height * z)] = source.cells[line + x * step];
          }
        }
      }
      onProgress?.((top * width + (bottom - top) * right) / (width * height));
    }
  }
  return { box: { x: 0, y: 0, z: 0, ...size }, cells };
}
