/**
 * A level has layers, and each of their cells holds a piece: a number to which the format gives a meaning, or 0. The
 * pieces of one place, from the bottom up, are a stack. Each different stack is one tile to the solver.
 */
import { BLANK } from "../../constraints/names.js";
import { createCells, tileMap, type Cells, type MapData, type TileMap } from "../../model/map.js";
import { MAX_PATTERNS, type Tile } from "../../model/model.js";
import { checkLimit, LIMITS } from "../source.js";
import { isTransposed, padding, transpose, type Lattice } from "./lattice.js";

export type Stack = readonly number[];

/** In the editor's cells. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A whole layer, or a part of it at one height. */
export interface Block extends Box {
  readonly z?: number;
  readonly ids: Uint32Array;
}

export interface Level {
  /** For messages. */
  readonly place: string;
  readonly lattice: Lattice;
  /** The cells to read. With a depth, they are cubes. */
  readonly extent: Box & { readonly z?: number; readonly depth?: number };
  /** From the bottom up. */
  readonly layers: Iterable<readonly Block[]>;
  /** The one number of a piece that has several. */
  canonical?(piece: number): number;
}

/** The smallest box around what is drawn, if anything is. */
export function drawnBox(blocks: readonly Block[]): Box | undefined {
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
  return left > right ? undefined : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** A level in the solver's terms: transposed and padded where its stagger asks for that. */
export interface StackGrid extends Pick<MapData, "width" | "height" | "depth" | "cells" | "topology"> {
  readonly place: string;
  /** What `cells` are indexes into, in the order in which they are first met. `undefined` stands for a hole. */
  readonly stacks: readonly (Stack | undefined)[];
  /** What the editor calls a cell, such as "3,-4". */
  nameCell(cell: number): string;
}

/** A stack, as the one below it and the piece on top. */
interface Link {
  readonly below: number;
  readonly slot: number;
  readonly piece: number;
}

const [EMPTY, PADDING] = [0, 1];
const MAX_LINKS = 2 ** 21;
const MAX_PIECES = 2 ** 23;
const CACHE_SIZE = 4096;

/** Numbers stacks as they grow, a layer at a time. */
class Stacker {
  private readonly links: (Link | undefined)[] = [undefined, undefined];
  private slots = 0;
  private firstOfLayer = 0;
  /** For this layer: by the stack below and the piece, the stack that they make. */
  private readonly known = new Map<number, number>();
  /** The latest of those as `below, piece, stack`, by their hash. It is several times as fast as `known`. */
  private readonly recent = new Int32Array(3 * CACHE_SIZE);

  constructor(
    private readonly file: string,
    private readonly canonical = (piece: number): number => piece,
  ) {}

  startLayer(): void {
    this.slots++;
    this.firstOfLayer = this.links.length;
    this.known.clear();
    this.recent.fill(0);
  }

  /** Puts a run of pieces on the stacks of a run of cells. */
  add(ids: Uint32Array, tops: Int32Array): void {
    const { recent } = this;
    for (let at = 0; at < ids.length; at++) {
      const piece = ids[at] | 0;
      if (piece === 0) continue;
      const below = tops[at];
      const entry = 3 * ((piece + (piece >>> 20) + Math.imul(below, 331)) & (CACHE_SIZE - 1));
      if (recent[entry] !== below || recent[entry + 1] !== piece) {
        recent[entry] = below;
        recent[entry + 1] = piece;
        recent[entry + 2] = this.link(below, this.canonical(piece >>> 0));
      }
      tops[at] = recent[entry + 2];
    }
  }

  private link(below: number, piece: number): number {
    if (piece === 0) return below;
    const { file, known, links } = this;
    const key = piece * MAX_LINKS + below;
    if (!known.has(key)) {
      known.set(key, links.push({ below, slot: this.slots - 1, piece }) - 1);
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
        checkLimit(this.file, (stacks.length + 1) * this.slots, "different stacks times layers", MAX_PIECES);
        numbers[top] = stacks.push(top === PADDING ? undefined : this.spell(top)) - 1;
      }
      tops[at] = numbers[top];
    }
    return stacks;
  }

  /** Where chunks overlap, the last one counts. */
  private spell(top: number): Stack {
    const stack = new Array<number>(this.slots).fill(0);
    for (let at = top; at !== EMPTY; at = this.links[at]!.below) stack[this.links[at]!.slot] ||= this.links[at]!.piece;
    return stack;
  }
}

export function stackLayers(level: Level): StackGrid {
  const { place, lattice, extent } = level;
  const { z: floor = 0, depth = 1 } = extent;
  const [pad, turns] = [padding(lattice, extent.x, extent.y), isTransposed(lattice)];
  const [padX, padY] = turns ? [pad, 0] : [0, pad];
  const [columns, rows] = [extent.width + padX, extent.height + padY];
  checkLimit(place, columns * rows * depth, "cells", LIMITS.cells);
  const tops = new Int32Array(columns * rows * depth);
  tops.fill(PADDING, 0, padY * columns);
  if (padX) for (let y = 0; y < rows; y++) tops[y * columns] = PADDING;

  const stacker = new Stacker(place, level.canonical);
  for (const blocks of level.layers) {
    stacker.startLayer();
    for (const block of blocks) {
      const [left, top, z] = [block.x - extent.x, block.y - extent.y, (block.z ?? 0) - floor];
      const [start, end] = [Math.max(0, -left), Math.min(block.width, extent.width - left)];
      if (start >= end || z < 0 || z >= depth) continue;
      for (let y = Math.max(0, -top); y < Math.min(block.height, extent.height - top); y++) {
        const ids = block.ids.subarray(start + y * block.width, end + y * block.width);
        stacker.add(ids, tops.subarray(left + start + padX + (top + y + padY + z * rows) * columns));
      }
    }
  }
  const stacks = stacker.finish(tops);
  const cells = createCells(stacks.length, tops.length);
  cells.set(tops);
  const [width, height] = turns ? [rows, columns] : [columns, rows];
  const topology = lattice.stagger ? "hex" : extent.depth ? "cube" : "square";
  function nameCell(cell: number): string {
    const held = [cell % width, (Math.floor(cell / width) % height) - pad];
    const [x, y] = turns ? held.reverse() : held;
    return `${extent.x + x},${extent.y + y}${extent.depth ? `,${floor + Math.floor(cell / width / height)}` : ""}`;
  }
  return { place, width, height, depth, topology, cells: turns ? transpose(cells, columns) : cells, stacks, nameCell };
}

/** A grid of stacks as a map. All the stacks that have no tile become one hole. */
export function gridToMap(grid: StackGrid, tileOf: (stack: Stack) => Tile | undefined): TileMap {
  const numbers = new Map<Tile, number>();
  const renumbered = grid.stacks.map((stack) => {
    const tile = (stack && tileOf(stack)) ?? BLANK;
    if (!numbers.has(tile)) numbers.set(tile, numbers.size);
    return numbers.get(tile)!;
  });
  const cells = numbers.size < renumbered.length ? grid.cells.map((cell) => renumbered[cell]) : grid.cells;
  const { width, height, depth, topology } = grid;
  return tileMap({ width, height, depth, cells, tiles: [...numbers.keys()], topology });
}

/** A map in the editor's terms: what writers and painters start from. */
export interface LayerGrid {
  readonly width: number;
  readonly height: number;
  /** For each layer, indexes into `stacks`. */
  readonly planes: readonly Cells[];
  readonly stacks: readonly Stack[];
  /** 1 if the first row or column of a staggered level is a shifted one. */
  readonly parity: number;
}

/** The way back from `stackLayers`, for a level that starts at `x` and `y`. `stacks` are those of the map's tiles. */
export function unstack(map: MapData, stacks: readonly Stack[], lattice: Lattice, x = 0, y = 0): LayerGrid {
  const parity = padding(lattice, x, y);
  let [width, height] = [map.width, map.height - parity];
  let cells: Cells = map.cells.subarray(parity * width);
  if (isTransposed(lattice)) [cells, width, height] = [transpose(cells, width), height, width];
  return { width, height, planes: stacks[0].map(() => cells), stacks, parity };
}

/** The layers of `choices` with the names of `wanted` if it has them all, and otherwise its lowest ones. */
export function matchLayers<Layer extends { readonly name?: string }>(
  wanted: readonly { readonly name?: string }[],
  choices: readonly Layer[],
): (Layer | undefined)[] {
  const left = new Set(choices);
  const byName = wanted.map(({ name }) => choices.find((layer) => layer.name === name && left.delete(layer)));
  return byName.includes(undefined) ? wanted.map((_, slot) => choices[slot]) : byName;
}
