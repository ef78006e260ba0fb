import type { Refilled } from "../kernel/kernel.js";
import type { Goal, Proposal, Site } from "./goal.js";

/** It makes at most so many tries, or on a long map one for so many columns. It ends after so many in a row without a gain. */
const MOST_TRIES = 200;
const COLUMNS_PER_TRY = 4;
const PATIENCE = 40;

/** Goals of one priority, which pull against each other. What they lack is added up. */
export class AnyOf implements Goal {
  /** What they lack is a matter of degree, and not worth a long wait. */
  readonly effort = 0.15;
  readonly yields = true;
  private tries = 0;

  constructor(
    private readonly site: Site,
    private readonly goals: readonly Goal[],
  ) {}

  get lack(): number {
    return this.goals.reduce((sum, { lack }) => sum + Math.max(0, lack), 0);
  }

  /** Each has a say in step with what it lacks. */
  propose(stalls: number): Proposal | undefined {
    if (stalls > PATIENCE || this.tries++ > Math.max(MOST_TRIES, this.site.rows.width / COLUMNS_PER_TRY))
      return undefined;
    let left = (this.lack * this.site.below(1000)) / 1000;
    return this.goals.find(({ lack }) => (left -= Math.max(0, lack)) < 0)?.propose(0);
  }

  lackWith(refilled: Refilled): number {
    return this.goals.reduce((sum, goal) => sum + Math.max(0, goal.lackWith(refilled)), 0);
  }

  keep(): void {
    for (const goal of this.goals) goal.keep();
  }
}
