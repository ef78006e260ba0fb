// Where a player can get on a map. It is the one search of the route query, of `verify` and of mending.

import type { Box, Point } from "../topology/geometry.js";
import { linksOf } from "../topology/links.js";
import { moved, type Space } from "../topology/space.js";

/** A move needs one of some tiles at an offset from its start. */
export interface Condition {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly tiles: Uint8Array;
}

/** The options of a way, checked against a map. Tiles are flags, and places are numbered as in a map's `cells`. */
export interface Journey {
  /** For messages. */
  readonly name: string;
  readonly space: Space;
  readonly from: Point;
  readonly start: number;
  readonly goal: Box;
  /** 1 for each place of the goal. */
  readonly goals: Uint8Array;
  readonly free: Uint8Array;
  /** After the blank tile comes one more: a door, which is solid and on no map. */
  readonly solid: Uint8Array;
  /** The last condition of each is where it ends. Without them, the player walks. */
  readonly moves?: readonly (readonly Condition[])[];
  readonly minSteps: number;
  readonly gates: number;
}

/** A way needs one of some tiles at a place. */
export type Need = readonly [place: number, tiles: Uint8Array];

type Cells = ArrayLike<number>;

/** For each place, what it costs to pretend that it has another tile. 0 forbids that. */
type Tolls = ArrayLike<number>;

/** -1 off the map. Offsets are those of an even row, so that a move has one shape all over a hex map. */
function placeAt({ width, height, depth, wrap, topology }: Space, from: number, { x, y, z }: Condition): number {
  const line = (from / width) | 0;
  const row = line % height;
  const toX = moved(from - line * width + x + (topology.name === "hex" ? row & y & 1 : 0), width, wrap.x);
  const toY = moved(row + y, height, wrap.y);
  const toZ = moved(((line / height) | 0) + z, depth, wrap.z);
  return (toX | toY | toZ) < 0 ? -1 : toX + width * (toY + height * toZ);
}

/** Gives a function that visits the end of each move from a place. */
export function mover(
  { space, free, moves }: Journey,
  cells: Cells,
  tolls: Tolls | undefined,
  visit: (place: number, toll: number, move: number) => void,
): (from: number) => void {
  const links = linksOf(space);
  const tollAt = (place: number, tiles: Uint8Array): number =>
    place < 0 ? Infinity : tiles[cells[place]] ? 0 : tolls?.[place] || Infinity;
  return (from) => {
    for (let link = links.first[from]; !moves && links.sides[link] >= 0; link++) {
      const toll = tollAt(from + links.moves[link], free);
      if (toll < Infinity) visit(from + links.moves[link], toll, 0);
    }
    moves?.forEach((conditions, move) => {
      let place = 0;
      let toll = 0;
      for (const condition of conditions) {
        toll += tollAt((place = placeAt(space, from, condition)), condition.tiles);
        if (toll === Infinity) return;
      }
      visit(place, toll, move);
    });
  };
}

export interface Exploration {
  /** For each place, its moves and tolls from the start, or -1. */
  readonly costs: Int32Array;
  /** The cheapest first. */
  readonly reached: number[];
  /** The cheapest way to the goal, or no places. */
  readonly way: number[];
  /** What the moves of that way need. */
  readonly needs: Need[];
}

/** Dijkstra's search, which without tolls is breadth-first. It ends at the goal unless it is to see `everything`. */
export function explore(journey: Journey, cells: Cells, tolls?: Tolls, everything?: boolean): Exploration {
  const { space, free, moves, start } = journey;
  const costs = new Int32Array(cells.length).fill(-1);
  const sources = new Int32Array(cells.length);
  const lastMoves = new Int32Array(cells.length);
  const byCost: number[][] = [];
  const reached: number[] = [];
  let cost = -1;
  let from = -1;
  let end = -1;
  function arrive(place: number, toll: number, move: number): void {
    const total = cost + 1 + toll;
    if (costs[place] >= 0 && costs[place] <= total) return;
    costs[place] = total;
    sources[place] = from;
    lastMoves[place] = move;
    (byCost[total] ??= []).push(place);
  }
  const moveFrom = mover(journey, cells, tolls, arrive);
  if (free[cells[start]]) arrive(start, 0, 0);
  while (++cost < byCost.length && (end < 0 || everything)) {
    for (from of byCost[cost] ?? []) {
      if (costs[from] < cost) continue;
      if (end < 0 && journey.goals[from]) end = from;
      reached.push(from);
      moveFrom(from);
    }
  }
  const way: number[] = [];
  const needs: Need[] = [];
  for (; end >= 0; end = sources[end]) {
    way.push(end);
    if (!moves || end === start) needs.push([end, free]);
    else for (const each of moves[lastMoves[end]]) needs.push([placeAt(space, sources[end], each), each.tiles]);
  }
  return { costs, reached, way: way.reverse(), needs };
}
