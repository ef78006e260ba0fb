import type { Cells } from "../../route/player.js";
import type { Need, Quest } from "../../route/search.js";
import type { Proposal } from "../goal.js";
import { TOLL, type Level } from "./level.js";

/** After so many tries at one gap, the next plan goes another way. */
const TRIES_PER_GAP = 3;

/** The way between some places that needs the fewest other tiles. It asks for those, a gap at a time. */
export class Plan {
  /** None if no tiles give a way. */
  readonly needs: readonly Need[];
  /** The tries that it has left, the next last. */
  private readonly gaps: Need[];

  constructor(
    private readonly level: Level,
    quest: Quest,
    cells?: Cells,
  ) {
    this.needs = level.search(level.journey, { tolls: level.tolls, ...quest }, cells).needs;
    this.gaps = this.needs.filter(level.isUnmet).flatMap((need) => Array<Need>(TRIES_PER_GAP).fill(need));
  }

  get unmet(): number {
    return this.needs.filter(this.level.isUnmet).length;
  }

  get isSpent(): boolean {
    while (this.gaps.length > 0 && !this.level.isUnmet(this.gaps.at(-1)!)) this.gaps.pop();
    return this.gaps.length === 0;
  }

  /** Not once it is spent. `others` are asked for after its own needs. */
  dig(others: readonly Need[] = []): Proposal {
    const [place] = this.gaps.pop()!;
    this.level.tolls[place] += TOLL;
    return { ...this.level.around(place, [...this.needs, ...others]), eager: true };
  }
}
