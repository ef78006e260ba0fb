import type { Refilled } from "../../kernel/kernel.js";
import { faultOf } from "../../route/faults.js";
import type { Survey } from "../../route/survey.js";
import type { Failure, Goal, Proposal } from "../goal.js";
import type { Level } from "./level.js";

/** It gives up after so many tries in a row that set no record, and one more for so many cells. */
const PATIENCE = 240;
const CELLS_PER_TRY = 100;

/** One step towards a fair level. Until its turn comes it minds nothing, since it builds on the steps before it. */
export abstract class Step implements Goal {
  /** To give up is worse than to be slow, as long as there is progress. */
  readonly effort: number = 10;
  lack = 1;
  protected readonly patience: number = PATIENCE;
  /** Tries since the last record. Unlike the improver's stalls, it is not reset by a gain that only makes up a loss. */
  protected vainTries = 0;
  private hasBegun = false;
  private record = Infinity;
  private judged = 1;

  constructor(protected readonly level: Level) {}

  /** What `lack` is on a map. */
  protected abstract measure(survey: Survey): number;
  /** May change what is aimed at, and so the measure. It is called before each try, and the first measure. */
  protected abstract aim(): void;
  protected abstract next(): Proposal | undefined;

  propose(): Proposal | undefined {
    this.hasBegun = true;
    this.aim();
    this.lack = this.measure(this.level.now);
    this.vainTries = this.lack < this.record ? 0 : this.vainTries + 1;
    this.record = Math.min(this.record, this.lack);
    const isSpent = this.vainTries > this.patience + this.level.cells.length / CELLS_PER_TRY;
    return this.lack > 0 && !isSpent ? this.next() : undefined;
  }

  lackWith(refilled: Refilled): number {
    const survey = this.level.surveyWith(refilled);
    return (this.judged = this.hasBegun ? this.measure(survey) : this.lack);
  }

  keep(): void {
    this.level.keep();
    this.lack = this.judged;
  }

  failure(): Failure {
    const { journey, now } = this.level;
    const { at = journey.at, text = "the search ran out of tries" } = faultOf(now) ?? {};
    return { status: "gave-up", at, reason: `${journey.name} does not hold: ${text}` };
  }
}
