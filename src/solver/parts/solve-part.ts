import { nearness } from "../../goals/nearness.js";
import { NO_PATTERN } from "../../kernel/atlas.js";
import type { Stats } from "../../kernel/kernel.js";
import { createCells, type Cells } from "../../model/map.js";
import { attempt, Session, writeTo } from "../../search/attempt.js";
import type { PatternBox } from "../../search/patterns.js";
import { firstPlan } from "../../search/plans.js";
import { guidedPartOf, type Problem } from "../../search/problem.js";
import { remember } from "../../remember.js";
import { avalanche } from "../../seed.js";
import { finish } from "../../task.js";
import { eachLine, isInside, moveBox, volume, type Box } from "../../topology/geometry.js";
import { Layout } from "../translation/layout.js";
import { WANDER, type Part } from "./cut.js";
import { canEnd, paintInland, patternsInland, type Inland } from "./inland.js";
import type { Whole } from "./whole.js";

/** Each costs up to a part. When they are spent, the whole map is begun again by one solve. */
const TRIES = 16;
/** Between the corners of a joint. A shorter one makes steeper slopes, which are harder to meet. */
const STRIDE = 48;
/** Caution costs many parts, so it comes last, unless the first part has needed it. */
const TRIES_WITH_CAUTION = 3;

/** The trial of what fits inland has not seen the middle of the edges, so it may be wrong. */
const TRIES_INLAND = 6;
/** Something may also need more room to end than the trial gives it. */
const TRIES_TO_END = 3;
const AXES = ["x", "y"] as const;

export interface PartJob extends Part {
  /** Over its box: the finished cells, and NO_PATTERN elsewhere. */
  readonly finished: Uint16Array;
  /** That at which the first part ended. One solve would have kept it too. */
  readonly pace: number;
}

export interface PartDone {
  readonly stats: Stats;
  readonly work: number;
  /** Left out if it was stuck. */
  readonly found?: {
    /** The cells of its box that are finished now. */
    readonly finished: Uint16Array;
    /** The tiles that the windows of its box show. Later parts write over its overrun. */
    readonly shown: Box;
    readonly cells: Cells;
    readonly pace: number;
  };
}

function problemIn({ problem }: Whole, box: Box, inland: Inland | undefined): Problem {
  const { wishes } = problem;
  const part = guidedPartOf(problem, box);
  return {
    ...part,
    paint(canvas) {
      part.paint!(canvas);
      if (inland) paintInland(problem, inland, box, canvas);
    },
    // Wishes may well ask for a part that is all sea.
    mostUnevenness: wishes && Infinity,
    // A part cannot know what the rest holds, so its shares rest on their calibration.
    wishes: wishes && {
      ...wishes,
      over: (area) => wishes.over(moveBox(area, box.x, box.y, 0)),
      goals: (site) => (wishes.exact ? [nearness(site)] : []),
    },
  };
}

function tilesOf({ translation }: Whole, { box, patterns }: PatternBox): { shown: Box; cells: Cells } {
  const { model, space } = translation.spec;
  const { window } = model;
  const size = { width: box.width + window.width - 1, height: box.height + window.height - 1, depth: space.depth };
  const cells = createCells(model.tiles.length + 1, volume(size));
  const wrap = { x: false, y: false, z: space.wrap.z };
  new Layout(model, { ...space, ...size, wrap }).decode(0, patterns, cells, () => 0);
  return { shown: { ...box, ...size }, cells };
}

/** For each cell along a side, how far back the joint lies: a zigzag that ends at 0. */
function setbacks(length: number, seed: number): Uint8Array {
  const corner = (index: number): number => (index > 0 ? (avalanche(seed + index) >>> 0) % (WANDER + 1) : 0);
  return new Uint8Array(length).map((_, at) => {
    const along = (length - 1 - at) / STRIDE;
    const index = Math.floor(along);
    return corner(index) + (corner(index + 1) - corner(index)) * (along - index);
  });
}

/**
 * The finished cells that a part must meet. A map is a little different where it meets them, which would show along a
 * straight line. So the joint wanders back into the finished parts, and each try has another.
 */
function pinsFor({ problem, rim }: Whole, { box, core, finished }: PartJob, seeds: readonly number[]): Uint16Array {
  const pins = finished.slice();
  const [west, behind] = [setbacks(core.height + WANDER, seeds[0]), setbacks(core.width + WANDER, seeds[1])];
  const [left, right] = [core.x - box.x, core.x - box.x + core.width];
  const first = problem.northward ? box.y + box.height - core.y - core.height : core.y - box.y;
  for (let row = Math.max(rim, first - WANDER); row < Math.min(box.height - rim, first + core.height); row++) {
    const from = Math.max(rim, left - west[row - first + WANDER]);
    const y = problem.northward ? box.height - 1 - row : row;
    for (let line = y * box.depth; line < (y + 1) * box.depth; line++) {
      for (let x = from; x < (row < first ? Math.min(right, box.width - rim) : left); x++)
        if (first - row <= behind[x - left + WANDER]) pins[line * box.width + x] = NO_PATTERN;
    }
  }
  return pins;
}

const inlands = new WeakMap<Whole, { inland?: Inland }>();

/** Depends on nothing but the options and the job. */
export function solvePart(whole: Whole, job: PartJob): PartDone {
  const { spec } = whole.translation;
  const session = new Session(`${spec.seed} part ${job.index}`);
  const { stats } = session;
  const { box, core, finished } = job;
  const { inland } = remember(inlands, whole, () => ({ inland: patternsInland(whole.problem) }));
  const lessons = spec.model.examples?.lessons;
  // Rooms do not fit an edge that is brought near. Without lessons or constraints, edges have only a ground.
  const triesToEnd = (lessons ? lessons.roomTiles.length === 0 : spec.constraints.length > 0) ? TRIES_TO_END : 0;
  const isCareful = job.index === 0 || firstPlan(whole.problem, spec).paces[job.pace].cautious;
  for (let tried = 0; tried < (isCareful ? TRIES_WITH_CAUTION : TRIES); tried++, stats.restarts++) {
    const patterns = pinsFor(whole, job, session.nextSeedBits());
    const problem = {
      ...problemIn(whole, box, tried < TRIES_INLAND ? inland : undefined),
      pinned: { ...box, patterns },
    };
    const { paces } = firstPlan(problem, spec);
    const mayTakeCare = isCareful || tried >= TRIES - TRIES_WITH_CAUTION;
    // Scanline order has a look of its own, and the first part may have come to it by bad luck.
    const first = Math.min(job.pace, paces.length - (isCareful ? 2 : 3));
    const plan = { paces: paces.slice(first).filter(({ cautious }) => mayTakeCare || !cautious) };
    const solved = { box, patterns: new Uint16Array(patterns.length) };
    const ending = finish(attempt(problem, plan, session, writeTo(solved.patterns, problem)));
    if (ending.outcome !== "finished") continue;
    if (tried < triesToEnd && !AXES.every((axis) => canEnd(whole.problem, solved, core, axis))) continue;
    const tiles = tilesOf(whole, solved);
    // The overrun goes, but not what was finished there before.
    const isKept = (at: number, x: number, y: number): boolean =>
      isInside(core, x, y, 0) || finished[at] !== NO_PATTERN;
    eachLine(box, (y, z) => {
      const line = box.width * (z + box.depth * (y - box.y)) - box.x;
      for (let x = box.x; x < box.x + box.width; x++) {
        if (!isKept(line + x, x, y)) solved.patterns[line + x] = NO_PATTERN;
        else if (isInside(core, x, y, 0)) x = core.x + core.width - 1;
      }
    });
    const found = { finished: solved.patterns, pace: first + ending.pace, ...tiles };
    return { stats, work: session.work, found };
  }
  return { stats, work: session.work };
}
