import { tooLarge } from "../arguments.js";
import { showSize } from "../constraints/areas.js";
import { bytesPerCell, HOLE, type Kernel } from "../kernel/kernel.js";
import { onlyPattern, type PatternSet } from "../kernel/pattern-set.js";
import { eachLine, modulo, overlap, volume, type Box, type Point } from "../topology/geometry.js";
import type { Task } from "./task.js";
import type { Problem, WaveCanvas } from "./problem.js";

/** Up to this many cells, the whole wave stays in memory. */
const MOST_UNBANDED = 1 << 19;
const MAX_STATE_BYTES = 1800 << 20;
/** Rows are opened in pieces of a few milliseconds. */
const BYTES_AT_ONCE = 16 << 20;

/** Takes finished rows of patterns, from row y down: x fastest, then z, then y. */
export type RowSink = (y: number, patterns: Uint16Array) => void;

/** The rows of a band, top to bottom: finished ones that repairs may reopen, those being solved, and a look ahead. */
function bandShape(
  { size, graph, observe, drawsOnly }: Problem,
  reach: number,
): { rows: number; step: number; ahead: number } {
  const step = size.depth > 1 ? 16 : 64;
  const ahead = (step * reach) / 2;
  const rows = step * reach + step + ahead;
  const whole = graph || (observe && !drawsOnly) || volume(size) <= MOST_UNBANDED || size.height < 2 * rows;
  return whole ? { rows: size.height, step: 0, ahead: 0 } : { rows, step, ahead };
}

/** Compares the most that a search can come to need. */
export function fitsInMemory(problem: Problem, reach: number, bytes = MAX_STATE_BYTES): boolean {
  const { model, size } = problem;
  const padded = size.width + (size.width < 200 ? 1 : 64);
  const cells = padded * size.depth * (bandShape(problem, reach).rows + 1);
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
 * Moves a kernel's rows down a problem's wave, so that memory does not depend on the height.
 *
 * Where y wraps, the last rows must meet a first row that has long left memory. So the band starts some rows
 * early and throws those away, which shows that something can lie above row 0, and it ends on a pinned copy of row 0.
 *
 * Inside this class, rows count in the direction of the sweep. `turned` converts to and from the wave's own.
 */
export class Band {
  private readonly rows: number;
  private readonly step: number;
  private readonly ahead: number;
  /** The row of the wave that is the kernel's first. Negative during the early start. */
  private top: number;
  private readonly end: number;
  private firstRow: Uint16Array | undefined;

  /** `reach` multiplies how far repairs can go back, and how far ahead pins are seen. */
  constructor(
    private readonly kernel: Kernel,
    private readonly problem: Problem,
    reach: number,
  ) {
    const { size, wrap, graph } = problem;
    ({ rows: this.rows, step: this.step, ahead: this.ahead } = bandShape(problem, reach));
    const seam = wrap.y && this.step > 0;
    this.top = seam ? -this.step : 0;
    this.end = size.height + +seam;
    kernel.createWave(
      { width: size.width, height: this.rows, depth: size.depth },
      seam ? { ...wrap, y: false } : wrap,
      graph,
      problem.northward,
    );
  }

  private turned(y: number): number {
    return this.problem.northward ? this.problem.size.height - 1 - y : y;
  }

  private boxOfRows(from: number, to: number): Box {
    const { width, depth } = this.problem.size;
    return { x: 0, y: Math.min(this.turned(from), this.turned(to - 1)), z: 0, width, height: to - from, depth };
  }

  /** The rows of the wave that are in memory. */
  get box(): Box {
    return this.boxOfRows(Math.max(0, this.top), Math.min(this.top + this.rows, this.problem.size.height));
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

  /** Sets the kernel to work on the first rows. */
  start(): Task<void> {
    return this.open(0, 0);
  }

  /** Hands over the finished rows. False if they were the last. */
  drain(sink: RowSink): boolean {
    const { kernel, top, rows, step, end } = this;
    const { height } = this.problem.size;
    const last = top + rows >= end;
    if (top >= 0) {
      const patterns = kernel.readRows(0, last ? height - top : step);
      if (top === 0 && !last) this.firstRow = patterns.slice(0, patterns.length / step);
      this.pour(top, patterns, sink);
    }
    // A hole that was cut in the copy of row 0 is a hole in row 0.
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
    this.kernel.scroll(step);
    this.top += step;
    return this.open(rows - step, rows - step - this.ahead);
  }

  private *open(first: number, sweepFrom: number): Task<void> {
    const { kernel, top, rows, end } = this;
    const { model, size, pins, paint } = this.problem;
    const { height } = size;
    const last = Math.min(rows, end - top);
    const rowCells = size.width * size.depth;
    const rowsAtOnce = Math.ceil(BYTES_AT_ONCE / (rowCells * bytesPerCell(model.weights.length)));
    kernel.beginRows(first, last);
    for (let from = first, to: number; from < last; from = to) {
      if (from > first) yield;
      to = Math.min(last, from + rowsAtOnce);
      kernel.openRows(from, to);
      if (top + from < 0)
        paint?.(this.canvas(this.boxOfRows(height + top + from, height + Math.min(0, top + to)), height));
      if (top + to > 0 && top + from < height)
        paint?.(this.canvas(this.boxOfRows(Math.max(0, top + from), Math.min(height, top + to))));
      if (pins) kernel.pinRows(from, to, pins.subarray((top + from) * rowCells, (top + to) * rowCells));
    }
    if (top + last > height) this.pinFirstRow(height);
    kernel.sweepRows(sweepFrom, top + rows >= end ? last : rows - this.ahead);
  }

  /** Adds limits to the rows that are in memory. */
  paintNow(paint: (canvas: WaveCanvas) => void): void {
    paint(this.canvas(this.box));
  }

  /** Takes limits on some rows of the wave, and applies them so many rows `earlier` in the sweep. */
  private canvas(wanted: Box, earlier = 0): WaveCanvas {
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

  private pinFirstRow(y: number): void {
    const { model, size } = this.problem;
    const sets: PatternSet[] = [];
    this.firstRow!.forEach((pattern, index) => {
      const cell = this.cellAt(index % size.width, this.turned(y), Math.floor(index / size.width));
      if (pattern === HOLE) this.kernel.cut(cell, 1);
      else this.kernel.restrict(cell, 1, (sets[pattern] ??= onlyPattern(model.weights.length, pattern)));
    });
  }
}
