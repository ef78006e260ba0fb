/** Turns the layers of a map into one grid of numbered stacks. */
import { createCells, type Cells } from "../../model/map.js";
import { MAX_PATTERNS } from "../../model/model.js";
import { checkLimit, fail, LIMITS, type Files } from "../source.js";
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

/** A layer of an infinite map with nothing on it has no chunks, and empty data or none. */
export const isBlank = (map: Node, { data, chunks }: Node): boolean =>
  map.infinite === true && !chunks && !(data as ArrayLike<unknown> | undefined)?.length;

/** The blocks of each layer. All sizes are checked before any is decoded. */
export function readBlocks(file: string, map: Node, layers: readonly Node[], files: Files): Block[][] {
  let cells = 0;
  const boxes = layers.map((layer) => {
    return (layer.chunks ?? (isBlank(map, layer) ? [] : [layer])).map((holder) => {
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
      ids: decodeIds(file, layers[index], holder, box.width * box.height, files),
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
const CACHE_SIZE = 4096;

/** Numbers stacks as they grow, a layer at a time. */
class Stacker {
  private readonly links: (Link | undefined)[] = [undefined, undefined];
  private slots = 0;
  private firstOfLayer = 0;
  /** For this layer: by the stack below and the gid, the stack that they make. */
  private readonly known = new Map<number, number>();
  /** The latest of those as `below, gid, stack`, by their hash. It is several times as fast as `known`. */
  private readonly recent = new Int32Array(3 * CACHE_SIZE);

  constructor(
    private readonly file: string,
    private readonly map: Node,
  ) {}

  startLayer(): void {
    this.slots++;
    this.firstOfLayer = this.links.length;
    this.known.clear();
    this.recent.fill(0);
  }

  /** Puts a run of gids on the stacks of a run of cells. */
  add(ids: Uint32Array, tops: Int32Array): void {
    const { recent } = this;
    for (let at = 0; at < ids.length; at++) {
      const gid = ids[at] | 0;
      if (gid === 0) continue;
      const below = tops[at];
      const entry = 3 * ((gid + (gid >>> 20) + Math.imul(below, 331)) & (CACHE_SIZE - 1));
      if (recent[entry] !== below || recent[entry + 1] !== gid) {
        recent[entry] = below;
        recent[entry + 1] = gid;
        recent[entry + 2] = this.link(below, canonical(gid >>> 0, this.map));
      }
      tops[at] = recent[entry + 2];
    }
  }

  private link(below: number, gid: number): number {
    if (gid === 0) return below;
    const { file, known, links } = this;
    const key = gid * MAX_LINKS + below;
    if (!known.has(key)) {
      known.set(key, links.push({ below, slot: this.slots - 1, gid }) - 1);
      checkLimit(file, links.length - this.firstOfLayer, "different stacks of tiles", MAX_PATTERNS);
      checkLimit(file, links.length, "tiles in different stacks", MAX_LINKS);
    }
    return known.get(key)!;
  }

  /** Renumbers the stacks that cells end in from 0, in place, and spells them out. */
  finish(tops: Int32Array): (Stack | undefined)[] {
    const numbers = new Int32Array(this.links.length).fill(-1);
    const stacks: (Stack | undefined)[] = [];
    for (let at = 0; at < tops.length; at++) {
      const top = tops[at];
      if (numbers[top] < 0) {
        checkLimit(this.file, stacks.length + 1, "different stacks of tiles", MAX_PATTERNS);
        checkLimit(this.file, (stacks.length + 1) * this.slots, "different stacks times layers", MAX_GIDS);
        numbers[top] = stacks.push(top === PADDING ? undefined : this.spell(top)) - 1;
      }
      tops[at] = numbers[top];
    }
    return stacks;
  }

  /** Where chunks overlap, the last one counts. */
  private spell(top: number): Stack {
    const stack = new Array<number>(this.slots).fill(0);
    for (let at = top; at !== EMPTY; at = this.links[at]!.below) stack[this.links[at]!.slot] ||= this.links[at]!.gid;
    return stack;
  }
}

/** The grid in the solver's terms: transposed and padded where the map's stagger asks for it. */
export function stackLayers(file: string, map: Node, layers: readonly (readonly Block[])[], extent: Box): StackGrid {
  const pad = padding(map, extent.x, extent.y);
  const [padX, padY] = isTransposed(map) ? [pad, 0] : [0, pad];
  const [width, height] = [extent.width + padX, extent.height + padY];
  checkLimit(file, width * height, "cells", LIMITS.cells);
  const tops = new Int32Array(width * height);
  tops.fill(PADDING, 0, padY * width);
  if (padX) for (let y = 0; y < height; y++) tops[y * width] = PADDING;

  const stacker = new Stacker(file, map);
  for (const blocks of layers) {
    stacker.startLayer();
    for (const block of blocks) {
      const [left, top] = [block.x - extent.x, block.y - extent.y];
      const [start, end] = [Math.max(0, -left), Math.min(block.width, extent.width - left)];
      for (let y = Math.max(0, -top); y < Math.min(block.height, extent.height - top) && start < end; y++) {
        const ids = block.ids.subarray(start + y * block.width, end + y * block.width);
        stacker.add(ids, tops.subarray(left + start + padX + (top + y + padY) * width));
      }
    }
  }
  const stacks = stacker.finish(tops);
  const cells = createCells(stacks.length, tops.length);
  cells.set(tops);
  return isTransposed(map)
    ? { width: height, height: width, cells: transpose(cells, width), stacks }
    : { width, height, cells, stacks };
}
