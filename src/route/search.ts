// Where a player can get on a map. It is the one search of the route query, of `verify` and of mending.

import { mover, placeAt, type Cells, type Player, type Tolls } from "./player.js";

/** A way needs one of some tiles at a place. */
export type Need = readonly [place: number, tiles: Uint8Array];

/** The map as it is until the player gets to one of the places in `keys`. */
export interface Locked {
  readonly cells: Cells;
  readonly keys: readonly number[];
}

export interface Quest {
  readonly starts: readonly number[];
  /** 1 for each place of the goal. The search ends at the first, unless it is to see `everything`. */
  readonly goals?: Uint8Array;
  readonly everything?: boolean;
  readonly tolls?: Tolls;
  /** The stages that come before the last. */
  readonly locked?: readonly Locked[];
  /** Hears of each move from one state to another. */
  readonly onMove?: (from: number, to: number) => void;
}

/** A state is a place, plus the number of places for each key that the player has. Without locks it is just a place. */
export interface Exploration {
  /** For each state, its moves and tolls from the start, or -1. */
  readonly costs: Int32Array;
  /** States, the cheapest first. */
  readonly reached: number[];
  /** The places of the cheapest way to the goal, or none. */
  readonly way: number[];
  /** What the moves of that way need, from its end back. */
  readonly needs: Need[];
  /** What the ways to some states need. */
  needsOf(states: readonly number[]): Need[];
}

/** Dijkstra's search, which without tolls is breadth-first. */
export function explore(player: Player, cells: Cells, quest: Quest): Exploration {
  const { space, free, moves, body } = player;
  const { starts, goals, everything, tolls, locked = [], onMove } = quest;
  const places = cells.length;
  const costs = new Int32Array(places * (locked.length + 1)).fill(-1);
  const sources = new Int32Array(costs.length);
  const lastMoves = new Int32Array(moves ? costs.length : 0);
  const hasKey = new Uint8Array(locked.length > 0 ? places : 0);
  for (const { keys } of locked) for (const place of keys) hasKey[place] = 1;
  const byCost: number[][] = [];
  const reached: number[] = [];
  let cost = -1;
  let from = -1;
  let stage = 0;
  let end = -1;
  function arrive(place: number, toll: number, move: number): void {
    let next = stage;
    while (next < locked.length && hasKey[place] && locked[next].keys.includes(place)) next++;
    const state = place + next * places;
    if (from >= 0) onMove?.(from, state);
    const total = cost + 1 + toll;
    if (costs[state] >= 0 && costs[state] <= total) return;
    costs[state] = total;
    sources[state] = from;
    if (moves) lastMoves[state] = move;
    (byCost[total] ??= []).push(state);
  }
  const moveFrom = mover(player, tolls, arrive);
  for (const start of starts) arrive(start, 0, 0);
  while (++cost < byCost.length && (end < 0 || everything)) {
    for (from of byCost[cost] ?? []) {
      if (costs[from] < cost) continue;
      stage = from < places ? 0 : (from / places) | 0;
      const place = from - stage * places;
      if (end < 0 && goals?.[place]) end = from;
      reached.push(from);
      moveFrom(place, stage < locked.length ? locked[stage].cells : cells);
    }
  }

  function needsOf(states: readonly number[]): Need[] {
    const needs: Need[] = [];
    const seen = new Set<number>();
    for (let state of states) {
      for (; state >= 0 && !seen.has(state); state = sources[state]) {
        if (states.length > 1) seen.add(state);
        const source = sources[state] % places;
        if (moves && source >= 0)
          for (const each of moves.list[lastMoves[state]]) needs.push([placeAt(space, source, each), each.tiles]);
        else for (const part of body) needs.push([placeAt(space, state % places, part), free]);
      }
    }
    // A tall player's head may be off the map at the start.
    return needs.filter(([place]) => place >= 0);
  }
  const way: number[] = [];
  for (let state = end; state >= 0; state = sources[state]) way.push(state % places);
  return { costs, reached, way: way.reverse(), needs: needsOf([end]), needsOf };
}
