// One solve sees both sides of its map, so it never begins a wall that cannot end before a closed edge. A part does not
// see them. So a trial finds the patterns that the map's edges allow far inland, and each part has to end on those.
// Patterns that can each end may still join into a wall that cannot, so a finished part is tried against the edges too.

import { NO_PATTERN } from "../../kernel/atlas.js";
import { patternSet, type PatternSet } from "../../kernel/pattern-set.js";
import { remember } from "../../remember.js";
import { propagated } from "../../search/attempt.js";
import { paste, type PatternBox } from "../../search/patterns.js";
import { paintPart, type Problem, type WaveCanvas } from "../../search/problem.js";
import type { Wave } from "../../search/wave.js";
import { finish } from "../../task.js";
import {
  boxOfCell,
  boxOfSize,
  eachLine,
  moveBox,
  overlap,
  volume,
  type Box,
  type Size,
  type Wrapping,
} from "../../topology/geometry.js";

/** Nearer to an edge, there may be things that run along it. */
const COAST = 32;

/** The patterns that a place may have. */
export type Inland = (x: number, y: number, z: number) => PatternSet;

/** Positions near the two ends of an axis are told apart. All those between are 0. */
const zoneOf = (at: number, length: number, wraps: boolean): number =>
  wraps ? 0 : at < COAST ? at + 1 : at >= length - COAST ? at - length : 0;

/** The outermost columns and rows of a box, on the axes that do not wrap. */
function edgesOf(box: Box, wrap: Wrapping): Box[] {
  const [column, row] = [
    { ...box, width: 1 },
    { ...box, height: 1 },
  ];
  return [
    ...(wrap.x ? [] : [column, moveBox(column, box.width - 1, 0, 0)]),
    ...(wrap.y ? [] : [row, moveBox(row, 0, box.height - 1, 0)]),
  ];
}

/** Undefined if nothing limits the edges, or the trial is impossible. */
export function patternsInland(problem: Problem): Inland | undefined {
  const { model, ranking, size, wrap } = problem;
  // The trial has the edges of the map's four corners. Hex rows keep their parity.
  const trial = { ...boxOfSize(size), width: 3 * COAST, height: 3 * COAST + (size.height & 1) };
  const half = 1.5 * COAST;
  let isLimited = false;
  function paint(canvas: WaveCanvas): void {
    const allow: WaveCanvas["allow"] = (box, patterns) => {
      isLimited = true;
      canvas.allow(box, patterns);
    };
    for (const [east, south] of [0, 1, 2, 3].map((corner) => [corner & 1, corner >> 1])) {
      const quarter = { ...trial, x: east * half, y: south * half, width: half, height: half + south };
      const at = { x: east * (size.width - trial.width), y: south * (size.height - trial.height) };
      for (const edge of edgesOf(trial, wrap)) {
        const part = overlap(edge, quarter);
        const box = part && overlap(part, canvas.box);
        if (box) paintPart(problem, at, { box, allow, cut: canvas.cut });
      }
    }
  }
  const posed = { model, ranking, size: trial, wrap: { ...wrap, x: false, y: false }, paint };
  const keyIn = ({ width, height }: Size, x: number, y: number, z: number): string =>
    `${zoneOf(x, width, wrap.x)} ${zoneOf(y, height, wrap.y)} ${z}`;
  const sets = new Map<string, PatternSet>();
  function read(wave: Wave): Inland | undefined {
    if (!isLimited) return undefined;
    eachLine(trial, (y, z) => {
      for (let x = 0; x < trial.width; x++) {
        const set = remember(sets, keyIn(trial, x, y, z), () => patternSet(model.weights.length, () => false));
        wave.kernel.patternsAt(wave.cellAt(x, y, z)).forEach((word, at) => (set[at] |= word));
      }
    });
    return (x, y, z) => sets.get(keyIn(size, x, y, z))!;
  }
  return finish(propagated(posed, {}, read));
}

/** Limits the last column and row of a box, unless they are the map's own. The canvas is that of the box. */
export function paintInland({ size, northward }: Problem, inland: Inland, box: Box, canvas: WaveCanvas): void {
  const [column, row] = [box.width - 1, northward ? 0 : box.height - 1];
  const limit = (x: number, y: number, z: number): void =>
    canvas.allow(boxOfCell({ x, y, z }), inland(box.x + x, box.y + y, z));
  eachLine(canvas.box, (y, z) => {
    if (box.x + column !== size.width - 1) limit(column, y, z);
    if (y === row && box.y + row !== (northward ? 0 : size.height - 1)) for (let x = 0; x < column; x++) limit(x, y, z);
  });
}

/** Whether the last line of a core, towards the east or with the sweep, could still meet the map's edge on that side. */
export function canEnd(problem: Problem, solved: PatternBox, core: Box, axis: "x" | "y"): boolean {
  const { model, ranking, size, wrap, northward } = problem;
  const extent = axis === "x" ? "width" : "height";
  const isBackward = axis === "y" && northward;
  const last = isBackward ? core.y : core[axis] + core[extent] - 1;
  const distance = isBackward ? last : size[extent] - 1 - last;
  if (wrap[axis] || distance === 0) return true;
  // The edge is brought near by an even number of cells. Hex rows alternate, so the trial starts on an even one.
  const gap = COAST + (distance & 1);
  const start = isBackward ? last - gap : axis === "y" ? last & ~1 : last;
  const trial = { ...core, [axis]: start, [extent]: isBackward ? gap + 1 : last - start + gap + 1 };
  const edge = { ...boxOfSize(trial), [axis]: isBackward ? 0 : trial[extent] - 1, [extent]: 1 };
  const at = { x: core.x, y: core.y, [axis]: isBackward ? 0 : size[extent] - trial[extent] };
  let isLimited = false;
  paintPart(problem, at, { box: edge, allow: () => void (isLimited = true), cut: () => {} });
  if (!isLimited) return true;

  const patterns = new Uint16Array(volume(trial)).fill(NO_PATTERN);
  const line = { ...core, [axis]: last, [extent]: 1 };
  const given = { box: line, patterns: new Uint16Array(volume(line)) };
  paste(solved, given);
  paste(given, { box: trial, patterns });
  function paint(canvas: WaveCanvas): void {
    const box = overlap(edge, canvas.box);
    if (box) paintPart(problem, at, { ...canvas, box });
  }
  const posed = { model, ranking, size: trial, wrap: { ...wrap, x: false, y: false }, paint };
  return !!finish(propagated({ ...posed, pinned: { ...trial, patterns } }, {}, () => true));
}
