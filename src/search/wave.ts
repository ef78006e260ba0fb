import { tooLarge } from "../arguments.js";
import { NO_PATTERN } from "../kernel/atlas.js";
import type { Cuboid } from "../kernel/guides.js";
import { bytesPerCell, type Kernel, type Tactics } from "../kernel/kernel.js";
import { eachLine, modulo, moveBox, overlap, showSize, type Box, type Point } from "../topology/geometry.js";
import { repeated, type Tiling } from "./patterns.js";
import type { Band, Problem, WaveCanvas } from "./problem.js";
import type { Task } from "../task.js";

/** Up to this many cells, the whole wave stays in memory. */
export const MOST_UNBANDED = 1 << 19;
const MAX_STATE_BYTES = 1800 << 20;
/** Rows are opened in pieces of a few milliseconds. */
const BYTES_AT_ONCE = 16 << 20;
/** More rows to look ahead, into which the sectors of a flat map reach. */
const OVERHANG = 32;

/** Takes finished rows of patterns, from row y down: x fastest, then z, then y. */
export type RowSink = (y: number, patterns: Uint16Array) => void;

export interface WaveOptions extends Tactics {
  /** Multiplies how far back in a band repairs can go, and how far ahead pins are seen. */
  readonly stretch?: number;
  /** Cautious draws try this first. */
  readonly wish?: Tiling;
}

export const rowsToSolve = ({ size, open, reach }: Problem): { y: number; height: number } =>
  open && reach !== Infinity ? open : { y: 0, height: size.height };

/** The rows of a band, top to bottom: finished ones that repairs may reopen, those being solved, and a look ahead. */
function bandShape(problem: Problem, stretch: number): { rows: number; step: number; ahead: number } {
  const { size, graph, reach = 1 } = problem;
  const { height } = rowsToSolve(problem);
  const step = Math.max(size.depth > 1 ? 16 : 64, 2 * (reach + (reach & 1)));
  const ahead = (step * stretch) / 2 + (size.depth > 1 ? 0 : OVERHANG);
  const rows = step * stretch + step + ahead;
  const whole = graph || size.width * height * size.depth <= MOST_UNBANDED || height < 2 * rows;
  return whole ? { rows: height, step: 0, ahead: 0 } : { rows, step, ahead };
}

export const isBanded = (problem: Problem): boolean => bandShape(problem, 1).step > 0;

/** Compares the most that a search can come to need. */
export function fitsInMemory(problem: Problem, stretch: number, bytes = MAX_STATE_BYTES): boolean {
  const { model, size } = problem;
  const padded = size.width + (size.width < 200 ? 1 : 64);
  const cells = padded * size.depth * (bandShape(problem, stretch).rows + 1);
  return cells * bytesPerCell(model.weights.length) <= bytes;
}

export function checkMemory(problem: Problem): void {
  if (fitsInMemory(problem, 1)) return;
  tooLarge(
    `a map of ${showSize(problem.size)} with ${problem.model.weights.length} patterns needs more than the limit of ` +
      `${MAX_STATE_BYTES >> 20} MB of solver state; make it narrower, or use a World`,
  );
}

/**
 * A problem's wave in a kernel, and the only conversion between their coordinates. The kernel holds a band of rows,
 * which moves along a large wave, so that memory does not depend on the height.
 *
 * Where y wraps, the last rows must meet first rows that have long left memory. So the band starts some rows early
 * and throws those away, which shows that something can lie above row 0, and it ends on a pinned copy of the first rows.
 *
 * Inside this class, rows count in the direction of the sweep. `turned` converts to and from the problem's own.
 */
export class Wave implements Band {
  private readonly rows: number;
  private readonly step: number;
  private readonly ahead: number;
  /** How many rows are fixed where the band has left others behind, and are copied where y wraps. */
  private readonly reach: number;
  /** The row that is the kernel's first. Negative during the early start. */
  private top: number;
  private readonly end: number;
  private firstRows: Uint16Array | undefined;
  /** Where the finished rows ended before the band last moved. */
  private finishedBefore = -Infinity;

  constructor(
    readonly kernel: Kernel,
    readonly problem: Problem,
    private readonly options: WaveOptions,
  ) {
    const { size, wrap, graph, northward, reach = 1 } = problem;
    ({ rows: this.rows, step: this.step, ahead: this.ahead } = bandShape(problem, options.stretch ?? 1));
    const seam = wrap.y && this.step > 0;
    this.reach = reach;
    const { y, height } = rowsToSolve(problem);
    const first = northward ? size.height - y - height : y;
    this.top = seam ? -this.step : first;
    this.end = first + height + (seam ? reach : 0);
    const band = { width: size.width, height: this.rows, depth: size.depth };
    kernel.createWave(band, seam ? { ...wrap, y: false } : wrap, graph, northward);
  }

  private turned(y: number): number {
    return this.problem.northward ? this.problem.size.height - 1 - y : y;
  }

  private boxOfRows(from: number, to: number): Box {
    const { width, depth } = this.problem.size;
    return { x: 0, y: Math.min(this.turned(from), this.turned(to - 1)), z: 0, width, height: to - from, depth };
  }

  private get bottom(): number {
    return Math.min(this.top + this.rows, this.end);
  }

  get span(): Box {
    return this.boxOfRows(this.top, this.bottom);
  }

  /** The rows of the problem that are in memory. */
  get box(): Box {
    return this.boxOfRows(Math.max(0, this.top), Math.min(this.bottom, this.problem.size.height));
  }

  /** Once the search has finished, the rows that can change without touching any that are undecided. */
  get finished(): Box {
    return this.finishedFrom(this.top);
  }

  /** Those that were finished since the band last moved, and the last before them, into which repairs mostly reach. */
  get fresh(): Box {
    return this.finishedFrom(Math.max(this.top, this.finishedBefore - this.step / 4));
  }

  private get finishedEnd(): number {
    return this.bottom - (this.bottom < this.end ? this.ahead + this.reach : 0);
  }

  private finishedFrom(row: number): Box {
    // The last rows will follow a background, so the first ones, which they must meet, have to keep it.
    const first = this.options.wish && this.end > this.problem.size.height ? Math.max(row, this.reach) : row;
    return this.boxOfRows(first, this.finishedEnd);
  }

  /** The share of the wave that the sweep has passed. */
  get progress(): number {
    return Math.max(0, this.top + this.kernel.sweptRows) / (this.end + 1);
  }

  cellAt(x: number, y: number, z: number): number {
    return this.kernel.cellAt(x, this.turned(y) - this.top, z);
  }

  placeOf(cell: number): Required<Point> {
    const { x, y, z } = this.kernel.placeOf(cell);
    return { x, y: this.turned(modulo(y + this.top, this.problem.size.height)), z };
  }

  patternsOfRow(y: number): Uint16Array {
    const row = this.turned(y) - this.top;
    return this.kernel.readRows(row, row + 1);
  }

  cellsOf(box: Box, within = this.span): Cuboid[] {
    const { size, wrap, northward } = this.problem;
    const cuboids: Cuboid[] = [];
    for (let turnsX = -wrap.x; turnsX <= +wrap.x; turnsX++) {
      for (let turnsY = -wrap.y; turnsY <= +wrap.y; turnsY++) {
        for (let turnsZ = -wrap.z; turnsZ <= +wrap.z; turnsZ++) {
          const part = overlap(moveBox(box, turnsX * size.width, turnsY * size.height, turnsZ * size.depth), within);
          if (part)
            cuboids.push({
              first: this.cellAt(part.x, northward ? part.y + part.height - 1 : part.y, part.z),
              size: part,
            });
        }
      }
    }
    return cuboids;
  }

  /** Sets the kernel to work on the first rows. */
  start(): Task<void> {
    return this.open(0, 0);
  }

  /** Hands over the finished rows. False if they were the last. */
  drain(sink: RowSink): boolean {
    const { kernel, top, step, end } = this;
    const { height } = this.problem.size;
    const last = this.bottom === end;
    if (top >= 0) {
      const patterns = kernel.readRows(0, last ? Math.min(end, height) - top : step);
      if (top === 0 && end > height) this.firstRows = patterns.slice(0, (patterns.length / step) * this.reach);
      this.pour(top, patterns, sink);
    }
    // A hole that was cut in the copy of the first rows is a hole in them.
    if (last && end > height) this.pour(0, kernel.readRows(height - top, end - top), sink);
    return !last;
  }

  private pour(y: number, patterns: Uint16Array, sink: RowSink): void {
    const { northward, size } = this.problem;
    const length = northward ? size.width * size.depth : patterns.length;
    for (let at = 0; at < patterns.length; at += length) sink(this.turned(y++), patterns.subarray(at, at + length));
  }

  /** Drops the drained rows, and sets the kernel to work on the next. */
  advance(): Task<void> {
    const { rows, step } = this;
    this.finishedBefore = this.finishedEnd;
    this.kernel.scroll(step, this.reach);
    this.top += step;
    return this.open(rows - step, rows - step - this.ahead);
  }

  /** Rows count from the kernel's first. */
  private *open(first: number, sweepFrom: number): Task<void> {
    const { kernel, top, problem, options } = this;
    const { model, size, pinned, wishes } = problem;
    const last = this.bottom - top;
    const rowsAtOnce = Math.ceil(BYTES_AT_ONCE / (size.width * size.depth * bytesPerCell(model.weights.length)));
    const known = kernel.beginRows(first, last, this.startName());
    for (let from = known ? last : first, to: number; from < last; from = to) {
      if (from > first) yield;
      to = Math.min(last, from + rowsAtOnce);
      kernel.openRows(from, to);
      if (top + from < 0) this.paintRows(top + from, Math.min(0, top + to), size.height);
      this.paintRows(Math.max(0, top + from), Math.min(size.height, top + to), 0);
      const box = this.boxOfRows(top + from, top + to);
      if (pinned) kernel.pinRows(from, to, this.inSweepOrder(repeated(pinned, box).patterns));
      if (options.wish)
        kernel.loadPlane("background", from, to, this.inSweepOrder(repeated(options.wish, box).patterns));
      if (wishes) kernel.loadPlane("wishes", from, to, this.inSweepOrder(wishes.over(box)));
    }
    if (top + last > size.height) this.pinFirstRows(Math.max(first, size.height - top), last);
    kernel.sweepRows(sweepFrom, this.bottom === this.end ? last : last - this.ahead);
    kernel.dropConstraints();
    if (wishes) kernel.guides.useGroups(wishes.groups, wishes.exact ? sweepFrom : -1);
    problem.attach?.(this, options.holeLevel !== undefined);
  }

  /** Loads the wishes for the rows in memory again. */
  wishAgain(): void {
    const { kernel, span, problem } = this;
    kernel.loadPlane("wishes", 0, span.height, this.inSweepOrder(problem.wishes!.over(span)));
    kernel.guides.useGroups(problem.wishes!.groups, -1);
  }

  /** Where all the rows are opened at once, and get nothing but paint. */
  private startName(): string | undefined {
    const { paint, northward, pinned, wishes } = this.problem;
    const limits = this.step || pinned || wishes || this.options.wish ? undefined : paint?.limits?.();
    return limits && `${limits} ${northward}`;
  }

  /** The rows stand for those that are so many `later` in the sweep. */
  private paintRows(from: number, to: number, later: number): void {
    if (from < to) this.problem.paint?.(this.canvas(this.boxOfRows(from + later, to + later), later));
  }

  /** Adds limits to the rows that are in memory. */
  paintNow(paint: (canvas: WaveCanvas) => void): void {
    paint(this.canvas(this.box, 0));
  }

  private canvas(wanted: Box, earlier: number): WaveCanvas {
    const shift = this.problem.northward ? earlier : -earlier;
    const eachRun = (box: Box, visit: (cell: number, length: number) => void): void => {
      const part = overlap(box, wanted);
      if (part) eachLine(part, (y, z) => visit(this.cellAt(part.x, y + shift, z), part.width));
    };
    return {
      box: wanted,
      allow: (box, patterns) => eachRun(box, (cell, length) => this.kernel.restrict(cell, length, patterns)),
      cut: (box) => eachRun(box, (cell, length) => this.kernel.cut(cell, length)),
    };
  }

  /** Turns rows that run from north to south, in place. */
  private inSweepOrder(patterns: Uint16Array): Uint16Array {
    const { northward, size } = this.problem;
    if (!northward) return patterns;
    for (let at = 0; at < patterns.length; at += size.width) patterns.subarray(at, at + size.width).reverse();
    return patterns.reverse();
  }

  private pinFirstRows(from: number, to: number): void {
    const { kernel, top } = this;
    const { width, height, depth } = this.problem.size;
    const patterns = this.firstRows!.subarray(...[from, to].map((row) => (top + row - height) * width * depth));
    kernel.pinRows(from, to, patterns);
    patterns.forEach((pattern, index) => {
      const line = Math.floor(index / width);
      if (pattern === NO_PATTERN) kernel.cut(kernel.cellAt(index % width, from, line), 1);
    });
  }
}
