import { gatesOf } from "./gates.js";
import { explore, type Exploration, type Journey } from "./search.js";

/** How near a map is to what a journey asks. */
export interface Rating extends Exploration {
  /** The steps and gates that are missing, or Infinity if there is no way. */
  readonly lack: number;
  /** What is missing, in words, unless `lack` is 0. */
  readonly fault: string;
}

export function rate(journey: Journey, cells: ArrayLike<number>): Rating {
  const { minSteps, gates } = journey;
  const found = explore(journey, cells);
  const steps = found.way.length - 1;
  if (steps < 0) return { ...found, lack: Infinity, fault: "there is no way" };
  // Gates cost more to find than the way, and tend to come with its length, so they wait for that.
  if (steps < minSteps) {
    return { ...found, lack: minSteps - steps + gates, fault: `the way has ${steps} of ${minSteps} steps` };
  }
  const count = gates && gatesOf(journey, cells, found, gates).length;
  return { ...found, lack: gates - count, fault: `the way has ${count} of ${gates} gates` };
}
