// The cells in which a world differs from what it generates, and their stored form.

import { badInput, checkInteger, checkKeys, checkList, show } from "../arguments.js";
import { isInside } from "../constraints/areas.js";
import { remember } from "../remember.js";
import { readSeed, type Seed } from "../seed.js";
import type { Box } from "../topology/geometry.js";
import { gridLine, partsOf } from "./grid.js";

/** Goes up whenever the same model, options and seed come to give another world. Store it with saved regions. */
export const GENERATOR_VERSION = 2;
const FORMAT_VERSION = 1;

/** The last is 1 for a cell that an edit has pinned or kept, and 0 for one that only made way. */
export type EditedCell = readonly [x: number, y: number, z: number, tile: number, held: number];

export interface EditedSquare {
  readonly x: number;
  readonly y: number;
  /** Of its cells before any edit. It tells whether a world is the one that was edited. */
  readonly hash: number;
  readonly cells: readonly EditedCell[];
}

/** A world's edits, as JSON data. */
export interface WorldEdits {
  /** The version of this format. */
  readonly tilewave: number;
  readonly generator: number;
  readonly seed: Seed;
  readonly squares: readonly EditedSquare[];
}

export const refuseEdits = (why: string): never =>
  badInput(`these edits were made in another world: ${why}. Give it the model, the seed and the options that it had`);

/** Checks what can be checked without a world. */
export function readEdits(edits: WorldEdits, seed: Seed | undefined): WorldEdits {
  if (typeof edits?.tilewave !== "number") badInput(`edits must be what world.edits gave, not ${show(edits)}`);
  if (edits.tilewave !== FORMAT_VERSION) {
    badInput(`the edits are of format version ${edits.tilewave}, and this tilewave reads version ${FORMAT_VERSION}`);
  }
  checkKeys(edits, "edits", ["tilewave", "generator", "seed", "squares"]);
  if (edits.generator !== GENERATOR_VERSION) {
    badInput(
      `the edits were made under generator version ${show(edits.generator)}, and this is version ${GENERATOR_VERSION}, ` +
        "whose worlds are different; open them with the tilewave that made them",
    );
  }
  const own = readSeed(edits.seed ?? badInput("the edits have no seed"));
  if (seed !== undefined && String(seed) !== String(own)) refuseEdits(`its seed was ${show(own)}`);
  checkList(edits.squares, "edits.squares");
  return edits;
}

const BUCKET_SIDE = 8;

export const keyOf = (x: number, y: number, side: number): string => `${gridLine(x, side)} ${gridLine(y, side)}`;

/** Finds the cells of a box at a cost that depends on the box alone. */
export class EditedCells {
  private readonly buckets = new Map<string, Map<string, EditedCell>>();

  set(cell: EditedCell): void {
    remember(this.buckets, keyOf(cell[0], cell[1], BUCKET_SIDE), () => new Map()).set(cell.slice(0, 3).join(), cell);
  }

  within(box: Box): EditedCell[] {
    return [...partsOf(box, BUCKET_SIDE)]
      .flatMap(({ x, y }) => [...(this.buckets.get(keyOf(x, y, BUCKET_SIDE))?.values() ?? [])])
      .filter(([x, y, z]) => isInside(box, x, y, z));
  }

  all(): EditedCell[] {
    return [...this.buckets.values()].flatMap((bucket) => [...bucket.values()]);
  }
}

interface Entry extends Omit<EditedSquare, "cells"> {
  readonly cells: EditedCells;
}

export class Edits {
  private readonly squares = new Map<string, Entry>();

  constructor(private readonly blockSize: number) {}

  load({ squares }: WorldEdits, depth: number, tileCount: number): void {
    for (const square of squares) {
      checkKeys(square, "a square of the edits", ["x", "y", "hash", "cells"]);
      const [left, top, hash] = (["x", "y", "hash"] as const).map((key) =>
        checkInteger(square[key], `the ${key} of an edited square`),
      );
      if (left % this.blockSize || top % this.blockSize) refuseEdits("its blocks had another size");
      this.open(left, top, () => hash);
      for (const cell of checkList(square.cells, "the cells of an edited square")) {
        const [x, y, z, tile, held] = checkList(cell, "an edited cell");
        this.set([
          checkInteger(x, "the x of an edited cell", left, left + this.blockSize - 1),
          checkInteger(y, "the y of an edited cell", top, top + this.blockSize - 1),
          checkInteger(z, "the z of an edited cell", 0, depth - 1),
          checkInteger(tile, "the tile of an edited cell", 0, tileCount - 1),
          checkInteger(held, "the last number of an edited cell", 0, 1),
        ]);
      }
    }
  }

  /** For the square that holds a place. */
  at(x: number, y: number): Entry | undefined {
    return this.squares.get(keyOf(x, y, this.blockSize));
  }

  /** Call for a square, by its corner, before any of its cells is set. */
  open(x: number, y: number, hashOf: () => number): void {
    remember(this.squares, `${x} ${y}`, () => ({ x, y, hash: hashOf(), cells: new EditedCells() }));
  }

  set(cell: EditedCell): void {
    this.at(cell[0], cell[1])!.cells.set(cell);
  }

  toData(seed: Seed): WorldEdits {
    const squares = Array.from(this.squares.values(), (square) => ({
      ...square,
      cells: square.cells.all().map((cell): EditedCell => [...cell]),
    }));
    return { tilewave: FORMAT_VERSION, generator: GENERATOR_VERSION, seed, squares };
  }
}
