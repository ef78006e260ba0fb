// There is a way from the start to the goal. The model fills in the rest of each box that is dug through, so that the
// result looks like any other part of the map.

import { isThing } from "../../route/journey.js";
import type { Need } from "../../route/search.js";
import type { Survey } from "../../route/survey.js";
import type { Failure, Proposal } from "../goal.js";
import { Plan } from "./plan.js";
import { bring, furthestOf } from "./placing.js";
import { Step } from "./step.js";

/** After so many vain tries of the last round, an end that is a tile may move to wherever there is a way. */
const TRIES_BEFORE_MOVING = 100;

export class Way extends Step {
  /** What the last way that was found needs. While all of it holds, no search is needed. */
  private needs: readonly Need[] = [];
  private judgedNeeds = this.needs;
  private plan: Plan | undefined;
  private isHopeless = false;

  protected measure(survey: Survey): number {
    const { plan, level } = this;
    this.judgedNeeds = this.needs;
    if (this.needs.length > 0 && !this.needs.some(level.isUnmet)) return 0;
    // Judging by the plan alone lets one search serve all of its gaps.
    const unmet = plan?.unmet ?? 0;
    if (unmet > 0) return 1 + unmet;
    const { from, to } = level.journey;
    const ends = [from, to]
      .filter(isThing)
      .flatMap((end) => survey.originsOf(end).map((at): Need => [at, end.origins]));
    if (survey.direct.way.length === 0) return 1;
    this.judgedNeeds = [...ends, ...survey.direct.needs];
    return 0;
  }

  override keep(): void {
    super.keep();
    this.needs = this.judgedNeeds;
    if (this.lack === 0) this.plan = undefined;
  }

  protected aim(): void {
    const { level } = this;
    if (this.plan && !this.plan.isSpent) return;
    this.plan = undefined;
    if (this.measure(level.now) === 0) this.needs = this.judgedNeeds;
    else if (!this.isMoving) this.plan = new Plan(level, { starts: level.now.starts, goals: level.now.goals });
  }

  private get isMoving(): boolean {
    const { singles, from, to } = this.level.journey;
    const isMovable = singles.some((thing) => thing === from || thing === to);
    return isMovable && this.isLastRound && this.vainTries > TRIES_BEFORE_MOVING && this.vainTries % 4 > 0;
  }

  protected next(): Proposal | undefined {
    const { level, plan } = this;
    const { journey, now, site } = level;
    const { from, to } = journey;
    if (plan && !plan.isSpent) return plan.dig();
    if (!this.isLastRound) return undefined;
    if (isThing(to) && now.direct.reached.length > 1) return bring(level, to, furthestOf(now.direct.reached, 2), true);
    if (isThing(from)) return bring(level, from, [site.below(level.cells.length)], false);
    if (plan?.needs.length === 0) this.isHopeless = !isThing(to);
    return this.isHopeless ? undefined : level.around(now.starts[0], plan?.needs ?? []);
  }

  override failure(): Failure | undefined {
    const { name, at } = this.level.journey;
    if (!this.isHopeless) return super.failure();
    return { status: "impossible", at, reason: `${name} does not hold: no tiles give a way` };
  }
}
