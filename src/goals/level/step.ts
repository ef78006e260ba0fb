import type { Refilled } from "../../kernel/kernel.js";
import { faultOf } from "../../route/faults.js";
import type { Survey } from "../../route/survey.js";
import type { Failure, Goal, Proposal } from "../goal.js";
import type { Level } from "./level.js";

/** It gives up after so many tries in a row that set no record, and one more for so many cells. */
const PATIENCE = 240;
const CELLS_PER_TRY = 100;
/** While there is another round, it gives up so many times sooner. */
const HASTE = 6;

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

  /** Without a `round`, it takes part in whichever succeeds. */
  constructor(
    protected readonly level: Level,
    protected readonly round?: number,
  ) {}

  private get isDue(): boolean {
    return (this.round ?? this.level.round) === this.level.round;
  }

  protected get isLastRound(): boolean {
    return this.level.round === this.level.lastRound;
  }

  /** What `lack` is on a map. */
  protected abstract measure(survey: Survey): number;
  /** May change what is aimed at, and so the measure. It is called before each try, and the first measure. */
  protected abstract aim(): void;
  protected abstract next(): Proposal | undefined;

  private attempt(): Proposal | undefined {
    const { level } = this;
    this.hasBegun = true;
    this.aim();
    this.lack = this.measure(level.now);
    this.vainTries = this.lack < this.record ? 0 : this.vainTries + 1;
    this.record = Math.min(this.record, this.lack);
    const patience = (this.patience + level.cells.length / CELLS_PER_TRY) / (this.isLastRound ? 1 : HASTE);
    return this.lack > 0 && this.vainTries <= patience ? this.next() : undefined;
  }

  propose(): Proposal | undefined {
    const proposal = this.isDue ? this.attempt() : undefined;
    if (this.isDue && !proposal && this.lack > 0 && !this.isLastRound) this.level.round++;
    if (!this.isDue) this.lack = 0;
    return proposal;
  }

  lackWith(refilled: Refilled): number {
    const survey = this.level.surveyWith(refilled);
    return (this.judged = this.hasBegun && this.isDue ? this.measure(survey) : this.lack);
  }

  keep(): void {
    this.level.keep();
    this.lack = this.judged;
  }

  /** None if it only fell short of what it was aiming at beyond the promises. */
  failure(): Failure | undefined {
    const { journey, now } = this.level;
    const fault = faultOf(now);
    return fault && { status: "gave-up", at: fault.at, reason: `${journey.name} does not hold: ${fault.text}` };
  }
}
