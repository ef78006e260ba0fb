// A finished wave that is too large for a kernel, as two bytes a cell. A refill of it is solved square by square, each in
// a small wave with its surroundings pinned. So a road across the map needs no more memory than a short one.

import { NO_PATTERN } from "../kernel/atlas.js";
import type { Cuboid } from "../kernel/guides.js";
import type { Kernel, Limit, Pace, Refilled } from "../kernel/kernel.js";
import { remember } from "../remember.js";
import { avalanche } from "../seed.js";
import type { Task } from "../task.js";
import {
  boundsOf,
  boxOfSize,
  eachLine,
  isInside,
  overlap,
  volume,
  type Box,
  type Point,
} from "../topology/geometry.js";
import { Improver, type Finished } from "./improve.js";
import { paste, type PatternBox } from "./patterns.js";
import { guidedPartOf, type Problem, type Sequel } from "./problem.js";
import { Wave, type RowSink } from "./wave.js";

/** A larger square is mostly pinned cells, and a smaller one mostly surroundings. */
const SQUARE = 64;
/** So far beyond a square, cells that a later one will solve are solved on trial, to leave that a way on. */
const LOOKAHEAD = 6;

const grown = ({ x, y, z, width, height, depth }: Box, margin: number): Box => {
  // Hex rows alternate, so it starts on an even one.
  const above = margin + ((y - margin) & 1);
  return { x: x - margin, y: y - above, z, width: width + 2 * margin, height: height + above + margin, depth };
};

class Drained implements Finished {
  readonly finished: Box;
  readonly changedRows = new Set<number>();
  work = 0;
  private readonly rowCells: number;

  constructor(
    readonly kernel: Kernel,
    readonly problem: Problem,
    private readonly patterns: Uint16Array,
    private random: number,
  ) {
    this.finished = boxOfSize(problem.size);
    this.rowCells = problem.size.width * problem.size.depth;
  }

  cellAt(x: number, y: number, z: number): number {
    return x + this.problem.size.width * z + this.rowCells * y;
  }

  placeOf(cell: number): Required<Point> {
    const { width, depth } = this.problem.size;
    return { x: cell % width, y: Math.floor(cell / this.rowCells), z: Math.floor(cell / width) % depth };
  }

  cellsOf(box: Box): Cuboid[] {
    const size = overlap(box, this.finished);
    return size ? [{ first: this.cellAt(size.x, size.y, size.z), size }] : [];
  }

  patternsOfRow(y: number): Uint16Array {
    return this.patterns.subarray(y * this.rowCells, (y + 1) * this.rowCells);
  }

  /** Each small wave loads its own. */
  wishAgain(): void {}

  private squareOf(cell: number): number {
    const { x, y } = this.placeOf(cell);
    return this.cellAt(x - (x % SQUARE), y - (y % SQUARE), 0);
  }

  /** As a kernel's. */
  *refill(
    pace: Pace,
    cuboids: readonly Cuboid[],
    limits: readonly Limit[],
    accept: (made: Refilled) => boolean,
  ): Task<boolean> {
    const { patterns } = this;
    const before = this.release(cuboids);
    const squares = new Map<number, number[]>();
    for (const cell of before.keys()) remember(squares, this.squareOf(cell), () => []).push(cell);
    let left = limits;
    let finished = true;
    for (const cells of squares.values()) {
      left = left.filter(({ cell }) => patterns[cell] === NO_PATTERN);
      if (!(finished = yield* this.solve(cells, pace, left))) break;
    }
    const eachChange: Refilled["eachChange"] = (visit) =>
      before.forEach((pattern, cell) => pattern !== patterns[cell] && visit(cell, pattern, patterns[cell]));
    const kept = finished && accept({ eachChange, wishesGained: () => 0 });
    eachChange((cell, pattern) => (kept ? this.changedRows.add(this.placeOf(cell).y) : (patterns[cell] = pattern)));
    return kept;
  }

  /** Opens some cells, and returns the patterns that they had. Holes stay. */
  private release(cuboids: readonly Cuboid[]): Map<number, number> {
    const before = new Map<number, number>();
    for (const { first, size } of cuboids) {
      eachLine(boxOfSize(size), (y, z) => {
        for (let cell = first + this.cellAt(0, y, z), end = cell + size.width; cell < end; cell++) {
          if (this.patterns[cell] !== NO_PATTERN) before.set(cell, this.patterns[cell]);
          this.patterns[cell] = NO_PATTERN;
        }
      });
    }
    return before;
  }

  /** The problem of a box in which only the open cells are free. Wishes are worked out for its inner part alone. */
  private problemIn(box: Box, inner: Box): Problem {
    const { problem } = this;
    const { wishes } = problem;
    const planeOf = (source: PatternBox): Uint16Array => {
      const patterns = new Uint16Array(volume(box)).fill(NO_PATTERN);
      paste(source, { box, patterns });
      return patterns;
    };
    const wished = wishes && planeOf({ box: inner, patterns: wishes.over(inner) });
    const rowsOf = ({ y, height }: Box): Uint16Array =>
      wished!.slice(y * box.width * box.depth, (y + height) * box.width * box.depth);
    return {
      ...guidedPartOf(problem, box),
      reach: Infinity,
      pinned: { ...box, patterns: planeOf({ box: this.finished, patterns: this.patterns }) },
      wishes: wishes && { ...wishes, exact: false, over: rowsOf },
    };
  }

  private *solve(cells: readonly number[], pace: Pace, limits: readonly Limit[]): Task<boolean> {
    const { kernel, problem, patterns } = this;
    const inner = { ...boundsOf(cells.map((cell) => this.placeOf(cell))), z: 0, depth: problem.size.depth };
    const box = overlap(grown(inner, Math.max(LOOKAHEAD, problem.reach ?? 1)), this.finished)!;
    const wave = new Wave(kernel, this.problemIn(box, inner), {});
    kernel.beginSearch(avalanche(this.random++), 0, {});
    kernel.tune(pace);
    yield* wave.start();
    const within = limits.flatMap(({ cell, patterns }) => {
      const { x, y, z } = this.placeOf(cell);
      return isInside(box, x, y, z) ? { cell: wave.cellAt(x - box.x, y - box.y, z), patterns } : [];
    });
    const finished = yield* kernel.fill(within);
    this.work += kernel.work;
    if (!finished) return false;
    const solved = kernel.readRows(0, box.height);
    for (const cell of cells) {
      const { x, y, z } = this.placeOf(cell);
      const row = problem.northward ? box.y + box.height - 1 - y : y - box.y;
      patterns[cell] = solved[x - box.x + box.width * (z + box.depth * row)];
    }
    return true;
  }
}

export function sequel(problem: Problem): Sequel {
  const patterns = new Uint16Array(volume(problem.size));
  const { size } = problem;
  return {
    take: (y, rows) => patterns.set(rows, y * size.width * size.depth),
    *improve(kernel: Kernel, random: number, sink: RowSink) {
      const wave = new Drained(kernel, problem, patterns, avalanche(random));
      const site = new Improver(wave, random, 1, wave);
      const failure = yield* site.improve(problem.promises!.flatMap((make) => make(site, false)));
      for (const y of wave.changedRows) sink(y, wave.patternsOfRow(y));
      return failure;
    },
  };
}
