// A gate is a place of the shortest way at which a closed door would leave no way.

import { explore, mover, type Exploration, type Journey } from "./search.js";

/** A gate is at least so many moves from both ends, since the doorstep of either is no place for a lock. */
const GATE_MARGIN = 10;

export function exploreWithDoor(journey: Journey, cells: ArrayLike<number>, door: number): Exploration {
  const closed = new Int32Array(cells);
  closed[door] = journey.solid.length - 1;
  return explore(journey, closed);
}

/**
 * The first `most` gates, in the order of the way. One flood finds them all: it spreads from each place of the way in
 * turn without crossing the way, and a place is a gate unless the flood has met a later one already.
 */
export function gatesOf(
  journey: Journey,
  cells: ArrayLike<number>,
  { way, needs }: Exploration,
  most = Infinity,
): number[] {
  // The way is blanked out, at a toll of 1 a place. So a move that only ends on it pays 1, and one that uses it more.
  const blank = journey.solid.length - 2;
  const flooded = new Int32Array(cells);
  const tolls = new Int32Array(cells.length);
  /** One more than its step for a place of the way, as for the last at any goal, and -1 for one that is flooded. */
  const steps = new Int32Array(cells.length);
  const uses = new Int32Array(cells.length);
  for (const [place] of needs) uses[place]++;
  way.forEach((place, step) => {
    flooded[place] = blank;
    tolls[place] = 1;
    steps[place] = step + 1;
  });
  const pending: number[] = [];
  let met = 0;
  const spreadFrom = mover(journey, flooded, tolls, (place, toll) => {
    if (toll > tolls[place]) return;
    if (!steps[place]) pending.push(place);
    met = Math.max(met, (steps[place] ||= journey.goals[place] ? way.length : -1));
  });
  // A longer move may cross the way or stand on the door, which the flood does not see. It then only names suspects.
  const exact = !journey.moves?.some((conditions) => conditions.length > 1);
  const gates: number[] = [];
  for (let step = 0; step < way.length - GATE_MARGIN && gates.length < most; step++) {
    const place = way[step];
    const suspect = step >= GATE_MARGIN && (met <= step + 1 || uses[place] > 1);
    if (suspect && (exact || !exploreWithDoor(journey, cells, place).way.length)) gates.push(place);
    for (pending.push(place); pending.length > 0;) spreadFrom(pending.pop()!);
  }
  return gates;
}
