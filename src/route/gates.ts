// A gate is a place of the shortest way at which a closed door would leave no way.

import { mover, placeAt, type Cells, type Player } from "./player.js";
import type { Exploration } from "./search.js";

/** A gate is at least so many moves from both ends, since the doorstep of either is no place for a lock. */
const GATE_MARGIN = 10;

/**
 * The first `most` gates, in the order of the way. One flood finds them all. The way is shut, and opens a place at a
 * time from its start. A place is no gate if the flood has landed on the way beyond it before it opens. A longer move
 * may also pass through the way further on, so failing that, a second search tries the moves that are held up.
 */
export function gatesOf(
  player: Player,
  cells: Cells,
  goals: Uint8Array,
  { way }: Exploration,
  most = Infinity,
): number[] {
  const { space, moves } = player;
  /** For each place: its step of the way, or -1. */
  const steps = new Int32Array(cells.length).fill(-1);
  way.forEach((place, step) => (steps[place] = step));
  const progressAt = (place: number): number => (goals[place] ? way.length : steps[place]);

  let from = -1;
  let visit: (place: number, used: readonly number[]) => void;
  const moveFrom = mover(player, undefined, (place, _, move) =>
    visit(place, moves ? moves.list[move].map((each) => steps[placeAt(space, from, each)]) : [steps[place]]),
  );
  function eachMove(start: number, visitor: typeof visit): void {
    [from, visit] = [start, visitor];
    moveFrom(start, cells);
  }

  /** For each step: the last one whose move cannot do without its place. */
  const lastUses = Int32Array.from(way.keys());
  for (let step = 1; step < way.length; step++) {
    let taken: readonly number[] | undefined;
    eachMove(way[step - 1], (place, used) => place === way[step] && (taken ??= used));
    for (const each of taken!) if (each >= 0) lastUses[each] = Math.max(lastUses[each], step);
  }

  const flooded = new Uint8Array(cells.length);
  /** Flooded places with a move that waits for a step to open, each with the last such step. */
  const held = new Map<number, number>();
  const waiting: number[][] = [];
  let landed = 0;
  function flood(open: number): void {
    const pending = [way[open], ...(waiting[open] ?? [])];
    flooded[way[open]] = 1;
    while (pending.length > 0) {
      held.delete(pending.at(-1)!);
      eachMove(pending.pop()!, (place, used) => {
        if (flooded[place]) return;
        const last = Math.max(...used);
        if (used.every((step) => step <= open || step === steps[place])) landed = Math.max(landed, progressAt(place));
        if (last <= open) flooded[place] = +!!pending.push(place);
        else if (last !== held.get(from)) (waiting[last] ??= []).push(from);
        if (last > open) held.set(from, last);
      });
    }
  }

  function hasBypass(shut: number): boolean {
    const seen = new Set(held.keys());
    let found = false;
    for (const start of seen) {
      eachMove(start, (place, used) => {
        if (flooded[place] || used.includes(shut)) return;
        found ||= progressAt(place) >= lastUses[shut];
        seen.add(place);
      });
      if (found) break;
    }
    return found;
  }

  const gates: number[] = [];
  for (let step = 0; step < way.length - GATE_MARGIN && gates.length < most; step++) {
    const isPassed = landed > step && landed >= lastUses[step];
    if (step >= GATE_MARGIN && !isPassed && !hasBypass(step)) gates.push(way[step]);
    flood(step);
  }
  return gates;
}
