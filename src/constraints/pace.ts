// Steers a count so that it grows evenly over the search and ends within its limits. Without this, all of a
// surplus or a shortfall would be made up in the last cells.

/** The plan reaches its limits a little before the end, to leave room for mistakes. */
const HASTE = 1.02;
/** How fast a lasting lag turns into a lasting push, and how large that gets. Pushes are in nats. */
const LEARNING = 20;
const MOST_LEARNED = 8;
const MOST_PUSH = 40;

/** Close to the exponential, and the same in every engine. */
function growth(push: number): number {
  let factor = 1 + push / 64;
  for (let doubling = 0; doubling < 6; doubling++) factor *= factor;
  return factor;
}

/** Keeps a count on one side of a straight line from 0 to `goal`. `sign` is 1 for a minimum and -1 for a maximum. */
export class Pace {
  /** How far the count is on the wrong side, in units of what passes for chance. */
  lag = 0;
  private learned = 0;
  private furthest = 0;

  constructor(
    private readonly goal: number,
    private readonly sign: 1 | -1,
  ) {}

  /** A factor of at least 1, for a count of `reached` when the share `done` of the area is settled. */
  factor(reached: number, done: number): number {
    const { goal } = this;
    const due = Math.min(1, done * HASTE);
    // Large counts may wander, as clumps make them. Small ones must keep to their moment.
    const slack = ((0.1 * goal * goal) / (goal + 8)) * (due + 0.05) * (1 - due) + 0.002;
    const lag = (this.lag = (this.sign * (goal * due - reached)) / slack);
    if (done > this.furthest) {
      const lesson = Math.max(-2, Math.min(2, lag)) * (done - this.furthest) * LEARNING;
      this.learned = Math.max(0, Math.min(MOST_LEARNED, this.learned + lesson));
      this.furthest = done;
    }
    const push = this.learned + lag + lag * lag * lag;
    return push > 0 ? growth(Math.min(MOST_PUSH, push)) : 1;
  }
}
