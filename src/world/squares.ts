// The finished tiles of a world, square by square, with its edits written over them.

import { createCells, type Cells } from "../model/map.js";
import { Cache, remember } from "../remember.js";
import { repeated } from "../search/patterns.js";
import { overlap, volume, type Box, type Point } from "../topology/geometry.js";
import type { Footing } from "./block.js";
import { copyCells, EditedCells, EDITS_VERSION, GENERATOR_VERSION, refuseEdits } from "./edits.js";
import type { EditedCell, EditedSquare, WorldEdits } from "./edits.js";
import { copyTiles, gridLine, indexAt, partsOf, type Tiles } from "./grid.js";
import { SQUARES_IN_A_ROW, Layers } from "./layers.js";
import type { Terms } from "./terms.js";

/** One square of the grid, with a little of those to its south and east. */
interface Square extends Tiles {
  readonly kept: readonly Box[];
}

function hashOf(cells: Cells): number {
  let hash = 0;
  for (let at = 0; at < cells.length; at++) hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) + cells[at] + 1;
  return hash >>> 0;
}

export class Squares {
  readonly layers: Layers;
  readonly edited = new EditedCells();
  /** Of the squares that have edits. */
  private readonly hashes = new Map<string, Omit<EditedSquare, "cells">>();
  private readonly side: number;
  /** A square of a strip has all of them. */
  private readonly rows: number;
  private readonly cache: Cache<Square>;
  private latest: Square | undefined;

  constructor(
    readonly terms: Terms,
    footing: Footing,
    cacheCells: number,
    private readonly shift?: Point,
  ) {
    const box = { ...footing.background, x: 0, y: 0, z: 0, depth: terms.waveDepth, ...shift };
    const background = { ...footing.background, patterns: repeated(footing.background, box).patterns };
    this.layers = new Layers(terms, { ...footing, background }, String(terms.seed));
    this.side = footing.blockSize;
    this.rows = terms.isStrip ? terms.height : this.side;
    this.cache = new Cache(Math.floor(cacheCells / (this.side * this.rows * terms.depth)));
  }

  tileAt(x: number, y: number, z: number): number {
    const { box, cells } = this.squareAt(x, y);
    return cells[indexAt(box, x, y, z)];
  }

  /** The `pending` cells lie over the world, and are not written to it. */
  read(box: Box, pending?: EditedCells): Tiles & { kept: Box[] } {
    const tiles = { box, cells: createCells(this.terms.model.tiles.length, volume(box)), kept: [] as Box[] };
    for (const part of partsOf(box, this.side, SQUARES_IN_A_ROW)) {
      const square = this.squareAt(part.x, part.y);
      copyTiles(part, square, tiles);
      tiles.kept.push(...square.kept.flatMap((piece) => overlap(part, piece) ?? []));
    }
    for (const [x, y, z, tile] of pending?.within(box) ?? []) tiles.cells[indexAt(box, x, y, z)] = tile;
    return tiles;
  }

  /** Returns the tile that was there. */
  write(cell: EditedCell): number {
    const [x, y, z, tile] = cell;
    const { box, cells } = this.squareAt(x, y);
    const before = this.tileAt(x, y, z);
    remember(this.hashes, `${box.x} ${box.y}`, () => ({ x: box.x, y: box.y, hash: hashOf(cells) }));
    this.edited.add([cell]);
    cells[indexAt(box, x, y, z)] = tile;
    return before;
  }

  /** Takes edits of this generator. It checks the first square now, and the others as they are made. */
  load({ squares }: WorldEdits): this {
    for (const { x, y, hash, cells } of squares) {
      if (cells.some((cell) => gridLine(cell[0], this.side) !== x || gridLine(cell[1], this.rows) !== y))
        refuseEdits("its blocks had another size");
      this.hashes.set(`${x} ${y}`, { x, y, hash });
      this.edited.add(copyCells(cells));
    }
    if (squares.length > 0) this.squareAt(squares[0].x, squares[0].y);
    return this;
  }

  save(): WorldEdits {
    const squares = [...this.hashes.values()].map((square) => ({ ...square, cells: copyCells(this.editsOf(square)) }));
    const shift = this.shift && { shift: { ...this.shift } };
    const { seed, isStrip, height } = this.terms;
    return {
      tilewave: EDITS_VERSION,
      generator: GENERATOR_VERSION,
      seed,
      ...(isStrip && { height }),
      ...shift,
      squares,
    };
  }

  private editsOf({ x, y }: Point): EditedCell[] {
    return this.edited.within({ x, y, z: 0, width: this.side, height: this.rows, depth: this.terms.depth });
  }

  private squareAt(x: number, y: number): Square {
    const left = gridLine(x, this.side);
    const top = gridLine(y, this.rows);
    if (this.latest?.box.x !== left || this.latest.box.y !== top) {
      this.latest = this.cache.get(`${left} ${top}`, () => this.make(left, top));
    }
    return this.latest;
  }

  private make(left: number, top: number): Square {
    const square = this.layers.square(left, top);
    const [box, { cells }] = [this.terms.shownBy(square.box), this.terms.mapOf(square)];
    const edited = this.hashes.get(`${left} ${top}`);
    if (edited && edited.hash !== hashOf(cells)) refuseEdits(`its block at ${left},${top} had other tiles`);
    for (const [x, y, z, tile] of edited ? this.editsOf(edited) : []) cells[indexAt(box, x, y, z)] = tile;
    return { box, cells, kept: square.kept };
  }
}
