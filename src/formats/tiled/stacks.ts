/** Turns the layers of a map into one grid of numbered stacks. */
import { createCells, type Cells } from "../../model/map.js";
import { MAX_PATTERNS } from "../../model/model.js";
import { checkLimit, fail, LIMITS } from "../source.js";
import { placeOf, whole, type Node } from "./document.js";
import { decodeIds } from "./layer-data.js";
import { canonical } from "./flags.js";
import { isTransposed, padding, transpose, type Stack } from "./layout.js";

interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A whole layer, or one chunk of it. */
export interface Block extends Box {
  readonly ids: Uint32Array;
}

const FARTHEST = 2 ** 30;

/** The blocks of each layer. All sizes are checked before any is decoded. */
export function readBlocks(file: string, map: Node, layers: readonly Node[]): Block[][] {
  let cells = 0;
  const boxes = layers.map((layer) => {
    const blank = map.infinite && !(layer.data as ArrayLike<unknown> | undefined)?.length;
    return (layer.chunks ?? (blank ? [] : [layer])).map((holder) => {
      const [x, y] = [whole(holder, "x", -FARTHEST, FARTHEST, 0), whole(holder, "y", -FARTHEST, FARTHEST, 0)];
      const width = whole(holder, "width", 0, FARTHEST, map.width);
      const height = whole(holder, "height", 0, FARTHEST, map.height);
      checkLimit(file, (cells += width * height), "cells in all layers", LIMITS.cells);
      return { holder, x, y, width, height };
    });
  });
  return boxes.map((ofLayer, index) =>
    ofLayer.map(({ holder, ...box }) => ({
      ...box,
      ids: decodeIds(file, layers[index], holder, box.width * box.height),
    })),
  );
}

/** The whole of a finite map; of an infinite one, the smallest box around what is drawn. */
export function extentOf(map: Node, blocks: readonly Block[]): Box {
  if (!map.infinite)
    return { x: 0, y: 0, width: whole(map, "width", 1, FARTHEST), height: whole(map, "height", 1, FARTHEST) };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, ids } of blocks) {
    for (let at = 0; at < ids.length; at++) {
      if (ids[at] === 0) continue;
      const column = x + (at % width);
      const row = y + Math.floor(at / width);
      left = Math.min(left, column);
      right = Math.max(right, column);
      top = Math.min(top, row);
      bottom = Math.max(bottom, row);
    }
  }
  if (left > right) fail(placeOf(map), "this infinite map has no tiles, so it has no size; draw two opposite corners");
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

export interface StackGrid {
  readonly width: number;
  readonly height: number;
  /** Indexes into `stacks`. */
  readonly cells: Cells;
  /** In the order in which they are first met. `undefined` stands for the cells of the extra row (see `padding`). */
  readonly stacks: readonly (Stack | undefined)[];
}

/** A stack, as the one below it and the gid on top. */
interface Link {
  readonly below: number;
  readonly slot: number;
  readonly gid: number;
}

const [EMPTY, PADDING] = [0, 1];
const MAX_LINKS = 2 ** 21;
const MAX_GIDS = 2 ** 23;

/** The grid in the solver's terms: transposed and padded where the map's stagger asks for it. */
export function stackLayers(file: string, map: Node, layers: readonly (readonly Block[])[], extent: Box): StackGrid {
  const pad = padding(map, extent.x, extent.y);
  const [padX, padY] = isTransposed(map) ? [pad, 0] : [0, pad];
  const [width, height] = [extent.width + padX, extent.height + padY];
  checkLimit(file, width * height, "cells", LIMITS.cells);
  const tops = new Uint32Array(width * height);
  tops.fill(PADDING, 0, padY * width);
  if (padX) for (let y = 0; y < height; y++) tops[y * width] = PADDING;

  const links: (Link | undefined)[] = [undefined, undefined];
  for (const [slot, blocks] of layers.entries()) {
    const known: Map<number, number>[] = [];
    const before = links.length;
    const link = (below: number, spelling: number): number => {
      const gid = canonical(spelling, map);
      const top = gid === 0 ? below : (known[below].get(gid | 0) ?? links.push({ below, slot, gid }) - 1);
      checkLimit(file, links.length - before, "different stacks of tiles", MAX_PATTERNS);
      checkLimit(file, links.length, "tiles in different stacks", MAX_LINKS);
      known[below].set(gid | 0, top).set(spelling | 0, top);
      return top;
    };
    for (const block of blocks) {
      const [left, top] = [block.x - extent.x, block.y - extent.y];
      const [start, end] = [Math.max(0, -left), Math.min(block.width, extent.width - left)];
      for (let y = Math.max(0, -top); y < Math.min(block.height, extent.height - top) && start < end; y++) {
        const row = left + padX + (top + y + padY) * width;
        for (let x = start; x < end; x++) {
          const gid = block.ids[x + y * block.width];
          if (gid === 0) continue;
          const below = tops[row + x];
          tops[row + x] = (known[below] ??= new Map()).get(gid | 0) ?? link(below, gid);
        }
      }
    }
  }

  const numbers = new Int32Array(links.length).fill(-1);
  const stacks: (Stack | undefined)[] = [];
  for (let at = 0; at < tops.length; at++) {
    const top = tops[at];
    if (numbers[top] < 0) {
      checkLimit(file, stacks.length + 1, "different stacks of tiles", MAX_PATTERNS);
      checkLimit(file, (stacks.length + 1) * layers.length, "different stacks times layers", MAX_GIDS);
      numbers[top] = stacks.push(top === PADDING ? undefined : unlink(links, top, layers.length)) - 1;
    }
    tops[at] = numbers[top];
  }
  const cells = createCells(stacks.length, tops.length);
  cells.set(tops);
  return isTransposed(map)
    ? { width: height, height: width, cells: transpose(cells, width), stacks }
    : { width, height, cells, stacks };
}

function unlink(links: readonly (Link | undefined)[], top: number, slots: number): Stack {
  const stack = new Array<number>(slots).fill(0);
  for (let at = top; at !== EMPTY; at = links[at]!.below) stack[links[at]!.slot] ||= links[at]!.gid;
  return stack;
}
