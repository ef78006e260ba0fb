// The cells in which a world differs from what it generates, and their stored form.

import { badInput, checkInteger, checkKeys, checkList, show } from "../arguments.js";
import { remember } from "../remember.js";
import { readSeed, type Seed } from "../seed.js";
import { boundsOf, boxOfCell, isInside, type Box, type Point } from "../topology/geometry.js";
import { partsOf, squareName } from "./grid.js";
import type { Section } from "./terms.js";

/** Goes up whenever the same model, options and seed come to give another world. Store it with saved regions. */
export const GENERATOR_VERSION = 3;
export const EDITS_VERSION = 1;
/** Past this, there is no room for the cells around an edit. */
export const FURTHEST_EDIT = 2 ** 53 - 4096;
const FURTHEST_CELL = FURTHEST_EDIT + 2048;

/** The last is 1 for a cell that an edit has pinned or kept, and 0 for one that only made way. */
export type EditedCell = readonly [x: number, y: number, z: number, tile: number, held: number];

export const boxOfEdited = ([x, y, z]: EditedCell): Box => boxOfCell({ x, y, z });
export const boundsOfEdited = (cells: readonly EditedCell[]): Box => boundsOf(cells.map(boxOfEdited));
export const copyCells = (cells: readonly EditedCell[]): EditedCell[] => cells.map((cell) => [...cell]);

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
  /** Of a strip. Without it, the world was endless in y too. */
  readonly height?: number;
  /** How far the background was moved to suit edits of an earlier generator. */
  readonly shift?: Point;
  readonly squares: readonly EditedSquare[];
}

export const refuseEdits = (why: string): never =>
  badInput(`these edits were made in another world: ${why}. Give it the model, the seed and the options that it had`);

/** Checks what can be checked without making the world. */
export function checkEdits(
  edits: WorldEdits,
  seed: Seed | undefined,
  { height, depth }: Section,
  tileCount: number,
): void {
  if (typeof edits?.tilewave !== "number") badInput(`edits must be what world.edits gave, not ${show(edits)}`);
  if (edits.tilewave !== EDITS_VERSION) {
    badInput(`the edits are of format version ${edits.tilewave}, and this tilewave reads version ${EDITS_VERSION}`);
  }
  if (checkInteger(edits.generator, "edits.generator", 1) > GENERATOR_VERSION)
    badInput(`the edits are of generator version ${edits.generator}, past ${GENERATOR_VERSION}; update tilewave`);
  checkKeys(edits, "edits", ["tilewave", "generator", "seed", "height", "shift", "squares"]);
  const own = readSeed(edits.seed ?? badInput("the edits have no seed"));
  if (seed !== undefined && String(seed) !== String(own)) refuseEdits(`its seed was ${show(own)}`);
  // The cells of an earlier generator are mended into any world that has their rows.
  if (edits.generator === GENERATOR_VERSION && (edits.height ?? Infinity) !== height)
    refuseEdits(`its height was ${show(edits.height ?? Infinity)}`);
  if (edits.shift) for (const axis of ["x", "y"] as const) checkInteger(edits.shift[axis], `edits.shift.${axis}`);
  for (const square of checkList(edits.squares, "edits.squares")) {
    checkKeys(square, "a square of the edits", ["x", "y", "hash", "cells"]);
    for (const key of ["x", "y", "hash"] as const) checkInteger(square[key], `the ${key} of an edited square`);
    for (const cell of checkList(square.cells, "the cells of an edited square")) {
      const [x, y, z, tile, held] = checkList(cell, "an edited cell");
      for (const at of [x, y]) checkInteger(at, "the place of an edited cell", -FURTHEST_CELL, FURTHEST_CELL);
      if (height < Infinity) checkInteger(y, `the y of an edited cell in a world of ${height} rows`, 0, height - 1);
      checkInteger(z, "the z of an edited cell", 0, depth - 1);
      checkInteger(tile, "the tile of an edited cell", 0, tileCount - 1);
      checkInteger(held, "the last number of an edited cell", 0, 1);
    }
  }
}

const BUCKET_SIDE = 8;

/** Finds the cells of a box at a cost that depends on the box alone. */
export class EditedCells {
  private readonly buckets = new Map<string, Map<string, EditedCell>>();

  /** Each takes the place of any that was there. */
  add(cells: Iterable<EditedCell>): this {
    for (const cell of cells) {
      const [x, y, z] = cell;
      remember(this.buckets, squareName({ x, y }, BUCKET_SIDE), () => new Map()).set(`${x} ${y} ${z}`, cell);
    }
    return this;
  }

  within(box: Box): EditedCell[] {
    return [...partsOf(box, BUCKET_SIDE)]
      .flatMap((part) => [...(this.buckets.get(squareName(part, BUCKET_SIDE))?.values() ?? [])])
      .filter(([x, y, z]) => isInside(box, x, y, z));
  }

  all(): EditedCell[] {
    return [...this.buckets.values()].flatMap((bucket) => [...bucket.values()]);
  }
}
