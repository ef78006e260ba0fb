// Stamps can join into a wall of a shape that the rules have no end for, which would run on to the edge of the map.
// A line of one pattern that is far longer than any in the examples is therefore cleared, as if it broke a rule.
// That is only a wish, since a constraint may ask for just such a line, so the clearings are bounded.

import { firstPattern, hasPattern } from "../bitset";
import { SET } from "../cell";
import { isDecided } from "../queue";
import { exhaustive, retreat } from "../search/choices";
import { restored } from "../search/incumbent";
import { addCentre, clear } from "../search/repair";
import { countRepair, decisions } from "../search/stats";
import { isAtRest } from "../trail";
import { cellAt, cellBytes, firstCell, rowBytes, rows } from "../wave";
import { longestRun } from "./example";

/** The cells that may be cleared: so many, and this share of the decisions. Below 1, a line that returns cannot loop. */
const FREE_CELLS: f64 = 1000;
const SHARE: f64 = 0.25;
/** It takes in the rest of a wall's width. */
const RADIUS = 5;

/** The line that was found: its first cell or 0, its end, and the step along it. */
export let overlong: usize = 0;
let end: usize = 0;
let stride: usize = 0;
let cleared: f64 = 0;

export function resetRuns(): void {
  overlong = 0;
  cleared = 0;
}

export function dropRun(): void {
  overlong = 0;
}


@inline
function holds(cell: usize, pattern: i32): bool {
  return cell >= firstCell && cell < cellAt(0, rows, 0) && hasPattern(cell + SET, pattern) && isDecided(cell);
}


@inline
function measure(cell: usize, pattern: i32, step: usize, longest: usize): void {
  if (!longest || !(holds(cell - longest * step, pattern) || holds(cell + longest * step, pattern))) return;
  let first = cell;
  let last = cell;
  while (holds(first - step, pattern)) first -= step;
  while (holds(last + step, pattern)) last += step;
  if (last - first < longest * step) return;
  overlong = first;
  end = last + step;
  stride = step;
}

/** One cell in four is enough to notice a line. They are picked by a hash, so that they lie in every row and column. */
@inline
export function isWatched(cell: usize): bool {
  return u32(cell - firstCell) * 0x9e3779b1 < 1 << 30;
}

/** For a cell that has just been decided. What a refill has put back must stay. */
export function watchRuns(cell: usize): void {
  const pattern = firstPattern(cell + SET);
  if (overlong || pattern < 0 || exhaustive || restored || cleared > FREE_CELLS + SHARE * decisions) return;
  measure(cell, pattern, cellBytes, longestRun(pattern, 0));
  measure(cell, pattern, rowBytes, longestRun(pattern, 1));
}

export function clearRun(): void {
  assert(isAtRest(), "a retreat would lose what is pending");
  countRepair(0);
  const choice = retreat();
  if (choice) addCentre(choice);
  for (let cell = overlong; cell < end; cell += stride) if (isDecided(cell)) addCentre(cell);
  cleared += clear(RADIUS);
  overlong = 0;
}
