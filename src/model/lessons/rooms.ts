// A grid of rooms or screens. Its walls make tiles change at the same places in every period.

import { tooLarge } from "../../arguments.js";
import type { Space } from "../../topology/space.js";
import type { PatternGrid } from "../model.js";
import { UNPAINTED } from "../learned/palette.js";
import type { RoomAxis, Rooms } from "./data.js";
import type { SampleFacts } from "./sample-facts.js";

/** Shorter periods are textures, which windows hold by themselves. */
const SHORTEST = 5;
export const LONGEST_ROOM = 256;
/** There is a flag for each tile at each place of a room. */
const MOST_FLAGS = 1 << 24;
/** With fewer, too few rooms show what may lie at each phase, and maps would be copies. */
const LEAST_ROOMS = 6;
const LEAST_IN_A_ROW = 3;
/** The share of the variance that a period must explain: with one on the other axis too, and alone. */
const LEAST_FIT = { grid: 0.45, row: 0.8 };
/** At some phase, at least this share of the cells must change. Scattered things can line up by chance. */
const LEAST_WALL = 0.25;
/** The share of the cells that change between lines which count as alike. */
const NEARLY_PLAIN = 0.06;
/** A multiple of the period fits about as well as the period does. */
const NEARLY_BEST = 0.8;

/** For each position along an axis: the share of the cells there that differ from the next. */
function changesAlong({ width, height, depth, cells }: PatternGrid, axis: "x" | "y"): Float64Array {
  const [step, length] = axis === "x" ? [1, width] : [width, height];
  const changes = new Float64Array(length - 1);
  for (let line = 0, at = 0; line < height * depth; line++) {
    for (let x = 0; x < width; x++, at++) {
      const position = axis === "x" ? x : line % height;
      if (position < length - 1 && cells[at] !== cells[at + step] && cells[at] !== UNPAINTED)
        changes[position] += length / cells.length;
    }
  }
  return changes;
}

function meansByPhase(profiles: readonly Float64Array[], period: number): Float64Array {
  const [sums, counts] = [new Float64Array(period), new Float64Array(period)];
  for (const profile of profiles) {
    profile.forEach((value, position) => {
      sums[position % period] += value;
      counts[position % period]++;
    });
  }
  return sums.map((sum, phase) => sum / (counts[phase] || 1));
}

/** The variance that is left beside the means of the phases. */
function varianceWith(profiles: readonly Float64Array[], period: number): number {
  const means = meansByPhase(profiles, period);
  let [sum, count] = [0, -period];
  for (const profile of profiles) {
    profile.forEach((value, position) => (sum += (value - means[position % period]) ** 2));
    count += profile.length;
  }
  return sum / count;
}

function bestPeriod(profiles: readonly Float64Array[]): { length: number; fit: number; count: number } {
  const longest = profiles.reduce((most, { length }) => Math.max(most, length + 1), 0);
  const variance = varianceWith(profiles, 1);
  const fits = [0, 0];
  while (fits.length <= Math.min(LONGEST_ROOM, longest / 2))
    fits.push(1 - varianceWith(profiles, fits.length) / variance || 0);
  const length = fits.findIndex((fit) => fit > 0 && fit >= NEARLY_BEST * Math.max(...fits));
  return length < SHORTEST || Math.max(...meansByPhase(profiles, length)) < LEAST_WALL
    ? { length, fit: 0, count: 1 }
    : { length, fit: fits[length], count: longest / length };
}

function periodOf(profiles: readonly Float64Array[], length: number): RoomAxis {
  const means = meansByPhase(profiles, length);
  // A phase can be repeated where it is like those beside it.
  const unrest = means.map((change, phase) => means.at(phase - 1)! + change + means[(phase + 1) % length]);
  // Of equal phases, one in the middle stretches the room and not its wall.
  const costs = unrest.map((value, phase) => value + Math.abs(phase / length - 0.5) / 50);
  const plain = costs.indexOf(Math.min(...costs));
  const hasMargin = unrest[plain] > NEARLY_PLAIN && means[0] <= NEARLY_PLAIN;
  return { length, rest: (profiles[0].length + 1) % length, ...(!hasMargin && { plain }) };
}

export function findRooms({ grids, counts }: SampleFacts, given?: { width?: number; height?: number }): Rooms {
  const [across, down] = (["x", "y"] as const).map((axis) => grids.map((grid) => changesAlong(grid, axis)));
  let { width, height } = given ?? {};
  if (!given) {
    const [x, y] = [bestPeriod(across), bestPeriod(down)];
    const isGrid = Math.min(x.fit, y.fit) >= LEAST_FIT.grid && x.count * y.count * grids.length >= LEAST_ROOMS;
    [width, height] = [x, y].map(({ length, fit, count }) =>
      isGrid || (fit >= LEAST_FIT.row && count >= LEAST_IN_A_ROW) ? length : undefined,
    );
  }
  if ((width ?? 1) * (height ?? 1) * counts.length > MOST_FLAGS)
    return given ? tooLarge(`the cells of a room times the kinds of tile may be ${MOST_FLAGS} at most`) : {};
  return { ...(width && { x: periodOf(across, width) }), ...(height && { y: periodOf(down, height) }) };
}

/** The phase of each position of a map. Undefined if no room fits. */
function phasesAlong(period: RoomAxis | undefined, extent: number, wraps: boolean): number[] | undefined {
  if (!period) return Array<number>(extent).fill(0);
  const { length, rest, plain } = period;
  const closing = wraps ? 0 : rest;
  const count = Math.floor((extent - closing) / length);
  if (count < 1) return undefined;
  const spare = extent - closing - count * length;
  if (plain === undefined) {
    const last = extent - spare - 1;
    return Array.from({ length: extent }, (_, at) => Math.max(0, Math.min(last, at - (spare >> 1))) % length);
  }
  const phases: number[] = [];
  for (let room = 0; phases.length < extent; room++) {
    const stretch = room < count ? Math.floor(((room + 1) * spare) / count) - Math.floor((room * spare) / count) : 0;
    for (let phase = 0; phase < length; phase++)
      for (let times = phase === plain ? stretch : 0; times >= 0; times--) phases.push(phase);
  }
  return phases.slice(0, extent);
}

export interface Phases {
  readonly across: readonly number[];
  readonly down: readonly number[];
}

export function phasesOf({ x, y }: Rooms, { width, height, wrap }: Space): Phases | undefined {
  const [across, down] = [phasesAlong(x, width, wrap.x), phasesAlong(y, height, wrap.y)];
  return across && down && { across, down };
}

/** For each pair of phases, x fastest: the tiles that the examples have there, with all that lies in those grounds. */
export function tilesByPhase({ grids, groundOf }: SampleFacts, { x, y }: Rooms): Uint8Array[] {
  const [across, down] = [x?.length ?? 1, y?.length ?? 1];
  const seen = Array.from({ length: across * down }, () => new Uint8Array(groundOf.length + 1));
  for (const { cells, width, height } of grids) {
    cells.forEach((tile, at) => {
      const phase = ((at % width) % across) + across * ((Math.floor(at / width) % height) % down);
      if (tile !== UNPAINTED) seen[phase][groundOf[tile]] = 1;
    });
  }
  return seen.map((grounds) => grounds.map((_, tile) => grounds[groundOf[tile]] || grounds[tile]));
}
