// Fills a map that wraps without ever having to close a seam. Some rules conserve a quantity, such as the height
// between cliffs, and no local repair can make the two ends of a large map agree on it. So this repeats a small
// periodic fill, which is valid from the start, and then solves blocks of it again inside their pinned rims.

import { HOLE } from "../kernel/kernel.js";
import { boxOfSize, eachLine, volume, type Box, type Size } from "../topology/geometry.js";
import type { Plan, Session } from "./attempt.js";
import type { RowSink } from "./band.js";
import { fillOnce } from "./periodic.js";
import type { Problem } from "./problem.js";
import type { Task } from "./task.js";

const LONGEST_PERIOD = 64;
const PERIODS_TRIED = 4;
/** Between the rims of blocks. Even, like the shifts, because hex rows alternate. */
const PITCH = 48;
/** Two passes would leave the cells where their rims cross as they were. */
const SHIFTS = [0, 16, 32];

/** Only a map that wraps and has no limit on any cell can be repeated. */
export function canRework({ size, wrap, graph, observe, pins, paint }: Problem): boolean {
  let free = (wrap.x || wrap.y) && !graph && !observe && !pins && size.width * size.height > LONGEST_PERIOD ** 2;
  const limit = (): void => void (free = false);
  if (free) paint?.({ box: boxOfSize(size), allow: limit, cut: limit });
  return free;
}

/** Longest first. On an axis that wraps, a period divides the length. */
function periodsOf(length: number, wraps: boolean, step: number): number[] {
  const periods: number[] = [];
  for (let period = LONGEST_PERIOD; period > 0; period -= step) {
    if (!wraps || length % period === 0) periods.push(period);
  }
  return periods;
}

/** Patterns on a torus, in the order of a wave: x fastest, then z, then y. */
class Sheet {
  private readonly width: number;
  private readonly height: number;
  private readonly patterns: Uint16Array;

  /** An axis of the map that does not wrap is rounded up to whole periods. */
  constructor(
    private readonly size: Size,
    period: Size,
  ) {
    this.width = Math.ceil(size.width / period.width) * period.width;
    this.height = Math.ceil(size.height / period.height) * period.height;
    this.patterns = new Uint16Array(this.width * this.height * size.depth);
  }

  /** Covers the torus with blocks, a pitch apart. */
  *blocks({ width, height }: Size, pitchX: number, pitchY: number, shift: number): Generator<Box> {
    const block = boxOfSize({
      ...this.size,
      width: Math.min(width, this.width),
      height: Math.min(height, this.height),
    });
    for (let y = 0; y < this.height; y += pitchY) {
      for (let x = 0; x < this.width; x += pitchX) yield { ...block, x: x + shift, y: y + shift };
    }
  }

  /** Copies a box out of the torus, or `patterns` into it. */
  copy(box: Box, patterns?: Uint16Array): Uint16Array {
    const { width, height, size } = this;
    const part = patterns ?? new Uint16Array(volume(box));
    let index = 0;
    eachLine(box, (y, z) => {
      const line = width * (z + size.depth * (y % height));
      for (let x = box.x; x < box.x + box.width; x++, index++) {
        if (patterns) this.patterns[line + (x % width)] = part[index];
        else part[index] = this.patterns[line + (x % width)];
      }
    });
    return part;
  }
}

function rimOf(torus: Sheet, box: Box): Uint16Array {
  const pins = torus.copy(box);
  for (let line = box.depth; line < (box.height - 1) * box.depth; line++) {
    pins.fill(HOLE, line * box.width + 1, (line + 1) * box.width - 1);
  }
  return pins;
}

/** False, with nothing written, if no periodic fill was found. */
export function* rework(problem: Problem, plan: Plan, session: Session, sink: RowSink): Task<boolean> {
  const { model, ranking, size, wrap } = problem;
  const fill = (part: Size, pins?: Uint16Array): Task<Uint16Array | undefined> =>
    fillOnce({ model, ranking, size: part, wrap: { x: !pins, y: !pins, z: wrap.z }, pins }, plan, session);

  const widths = periodsOf(size.width, wrap.x, 1);
  const heights = periodsOf(size.height, wrap.y, model.topology.name === "hex" ? 2 : 1);
  for (let tries = 0; tries < PERIODS_TRIED; tries++) {
    const period = { ...size, width: widths[tries] ?? widths.at(-1), height: heights[tries] ?? heights.at(-1) };
    const repeated = yield* fill(period);
    if (!repeated) continue;
    const torus = new Sheet(size, period);
    for (const box of torus.blocks(period, period.width, period.height, 0)) yield void torus.copy(box, repeated);
    for (const shift of SHIFTS) {
      for (const box of torus.blocks({ ...size, width: PITCH + 1, height: PITCH + 1 }, PITCH, PITCH, shift)) {
        const patterns = yield* fill(box, rimOf(torus, box));
        if (patterns) torus.copy(box, patterns);
        yield;
      }
    }
    for (let y = 0; y < size.height; y++) yield sink(y, torus.copy({ ...boxOfSize(size), y, height: 1 }));
    return true;
  }
  return false;
}
