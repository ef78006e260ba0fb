// Steers a count so that it grows evenly over the search and ends within its limits. Without this, all of a
// surplus or a shortfall would be made up in the last cells.

import { growthOf } from "../math";
import { allocateZeroed } from "../memory";

/** The count reaches its goal this much sooner than the search ends, to leave room for mistakes. */
const HEAD_START: f64 = 1.02;
/** How fast a lasting lag turns into a lasting push, and how large that gets. Pushes are in nats. */
const LEARNING: f64 = 20;
const MOST_LEARNED: f64 = 8;
const MOST_PUSH: f64 = 40;

/** Keeps a count on one side of a straight line from 0 to `goal`. */
@unmanaged
export class Steering {
  goal: f64;
  /** 1 for a minimum, -1 for a maximum. */
  sign: f64;
  /** How far the count is on the wrong side, in units of what passes for chance. */
  lag: f64;
  learned: f64;
  furthest: f64;

  static create(goal: i32, sign: f64): Steering {
    const steering = changetype<Steering>(allocateZeroed(offsetof<Steering>()));
    steering.goal = goal;
    steering.sign = sign;
    return steering;
  }

  /** A factor of at least 1, for a count of `reached` when the share `done` of the area is settled. */
  factor(reached: f64, done: f64): f64 {
    const goal = this.goal;
    const due = min<f64>(1, done * HEAD_START);
    // Large counts may wander, as clumps make them. Small ones must keep to their moment.
    const slack = ((0.1 * goal * goal) / (goal + 8)) * (due + 0.05) * (1 - due) + 0.002;
    const lag = (this.sign * (goal * due - reached)) / slack;
    this.lag = lag;
    if (done > this.furthest) {
      const lesson = max<f64>(-2, min<f64>(2, lag)) * (done - this.furthest) * LEARNING;
      this.learned = max<f64>(0, min(MOST_LEARNED, this.learned + lesson));
      this.furthest = done;
    }
    const push = this.learned + lag + lag * lag * lag;
    return push > 0 ? growthOf(min(MOST_PUSH, push), 6) : 1;
  }
}
