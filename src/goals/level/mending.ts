// Nothing is out of reach that is to be visited, and no place is a trap. Both are mended alike, a fault at a time: by
// digging the cheapest way to or from it, and in turn by letting the model draw its surroundings again.

import type { Cells } from "../../route/player.js";
import type { Need } from "../../route/search.js";
import type { Survey } from "../../route/survey.js";
import type { Proposal } from "../goal.js";
import { Plan } from "./plan.js";
import { Step } from "./step.js";

/** A plan's gaps weigh less than one fault. */
const MOST_GAPS = 1000;
/** So many boxes are left to the model between two plans. */
const TRIES_BY_CHANCE = 2;

abstract class Mending extends Step {
  private plan: Plan | undefined;
  /** The state that is being worked on. */
  private fault = -1;
  private chances = 0;

  /** States of the play. */
  protected abstract faultsOf(survey: Survey): readonly number[];
  protected abstract planFor(fault: number): Plan;
  /** What to ask for where no way could be dug. */
  protected abstract removalOf(fault: number): Need[];

  protected measure(survey: Survey): number {
    const { length } = this.faultsOf(survey);
    return length && length + Math.min(this.plan?.unmet ?? Infinity, MOST_GAPS - 1) / MOST_GAPS;
  }

  protected aim(): void {
    const { now, site } = this.level;
    const faults = this.faultsOf(now);
    if (this.plan?.isSpent) [this.plan, this.chances] = [undefined, TRIES_BY_CHANCE];
    if (faults.includes(this.fault) && (this.plan || this.chances-- > 0)) return;
    this.fault = faults[site.below(faults.length || 1)];
    this.plan = faults.length > 0 ? this.planFor(this.fault) : undefined;
  }

  protected next(): Proposal {
    const { level, plan, fault } = this;
    const { needs } = level.now.play;
    if (plan && !plan.isSpent) return plan.dig(needs);
    return level.around(fault % level.cells.length, [...needs, ...this.removalOf(fault)]);
  }

  /** No way is planned through a door that is shut in the stage. */
  protected planIn(stage: number, starts: readonly number[], goals: Uint8Array): Plan {
    const { level } = this;
    const cells: Cells = level.now.locked[stage]?.cells ?? level.cells;
    const tolls = level.tolls.map((toll, place) => (cells[place] === level.journey.free.length - 1 ? 0 : toll));
    return new Plan(level, { starts, goals, tolls }, cells);
  }
}

export class Visits extends Mending {
  private readonly others = this.level.journey.visits!.origins.map((flag) => 1 - flag);

  protected faultsOf({ missed }: Survey): readonly number[] {
    return missed;
  }

  protected planFor(origin: number): Plan {
    const { now, cells, journey } = this.level;
    const goals = new Uint8Array(cells.length);
    for (const spot of now.spotsOf(journey.visits!, [origin])) goals[spot] = 1;
    return this.planIn(journey.locks.length, now.stages.flat(), goals);
  }

  protected removalOf(origin: number): Need[] {
    return [[origin, this.others]];
  }
}

export class Traps extends Mending {
  protected faultsOf({ traps }: Survey): readonly number[] {
    return traps;
  }

  protected planFor(state: number): Plan {
    const { now, cells } = this.level;
    const place = state % cells.length;
    const first = state - place;
    return this.planIn(first / cells.length, [place], now.play.safe!.subarray(first, first + cells.length));
  }

  protected removalOf(state: number): Need[] {
    const { cells, journey, site } = this.level;
    return site.below(2) ? [[state % cells.length, journey.solid]] : [];
  }
}
