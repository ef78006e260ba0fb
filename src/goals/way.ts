// A player can make a journey. Where there is no way, it plans the one that needs the fewest other tiles, and asks for
// those. Where the way is too short or has too few gates, it asks for a wall on it. The model fills in the rest of each
// box, so that the result looks like any other part of the map.

import type { Limit } from "../kernel/kernel.js";
import type { Cells } from "../model/map.js";
import { rate, type Rating } from "../route/rating.js";
import { explore, type Exploration, type Journey, type Need } from "../route/search.js";
import { nearest, pointOfIndex } from "../topology/space.js";
import type { Failure, Goal, Proposal, Site } from "./goal.js";

/** In moves: the least that another tile costs a way. Tolls vary by as much again, which bends a way through rock. */
const TOLL = 16;
/** Small boxes disturb little, but rigid rules need room. */
const LARGEST_RADIUS = 6;
/** After so many tries at one gap, the plan goes another way. */
const TRIES_PER_GAP = 3;
/** Detours are planned only after so many stalls. One costs a search, and looks less like the example than chance. */
const LEFT_TO_CHANCE = 30;
/** In cells. A larger wall makes a longer detour, which fewer boxes have room for. */
const LARGEST_WALL = 24;
/** More than any way can lack. */
const NO_WAY = 2 ** 40;
const MOVES_PER_WORK = 30;
const STEPS_OF_A_WALK = 4;

export class Way implements Goal {
  /** To give up is worse than to be slow. */
  readonly effort = 3;
  lack = 0;
  private readonly cells: Cells;
  /** 0 for a place whose tile is given. */
  private readonly tolls: Int32Array;
  private rating!: Rating;
  /** While there is no way: what the planned one needs, and the tries that it has left, the next last. */
  private planned: readonly Need[] = [];
  private gaps: Need[] = [];
  private hopeless = false;
  private judged!: Rating;

  constructor(
    private readonly site: Site,
    private readonly journey: Journey,
  ) {
    this.cells = site.map.cells;
    this.tolls = Int32Array.from(this.cells, (_, place) => (site.map.isGiven(place) ? 0 : TOLL + site.below(TOLL)));
    this.adopt(this.rated());
  }

  private adopt(rating: Rating): void {
    this.rating = rating;
    this.lack = this.lackOf(rating);
  }

  /** Charges a search to the budget. */
  private paid<Found extends Exploration>(found: Found): Found {
    const tried = found.reached.length * (this.journey.moves?.length ?? STEPS_OF_A_WALK);
    this.site.spend((this.cells.length / 8 + tried) / MOVES_PER_WORK);
    return found;
  }

  private rated(): Rating {
    return this.paid(rate(this.journey, this.cells));
  }

  private readonly isUnmet = ([place, tiles]: Need): boolean => !tiles[this.cells[place]];

  private lackOf({ lack }: Rating): number {
    return lack < Infinity ? lack : NO_WAY + this.planned.filter(this.isUnmet).length;
  }

  get limits(): Limit[] {
    return this.rating.needs.map(this.site.map.limitOf);
  }

  propose(stalls: number): Proposal | undefined {
    if (this.rating.lack === Infinity) this.findGap();
    if (this.hopeless || this.rating.lack === 0) return undefined;
    return this.rating.lack < Infinity ? this.obstruct(stalls) : this.dig();
  }

  private around(place: number, needs: readonly Need[]): Proposal {
    const { site, journey } = this;
    const at = { z: 0, ...pointOfIndex(journey.space, place) };
    return { at, radius: 1 + site.below(LARGEST_RADIUS), limits: needs.map(site.map.limitOf) };
  }

  /** What the cheapest way around a wall needs. */
  private cheapest(wall: readonly number[]): Need[] {
    const [closed, raised] = [Int32Array.from(this.cells), this.tolls.slice()];
    for (const place of wall) {
      closed[place] = this.journey.solid.length - 1;
      raised[place] = 0;
    }
    return this.paid(explore(this.journey, closed, raised)).needs;
  }

  /** Leaves a gap to try, unless there is a way after all, or none can be made. */
  private findGap(): void {
    while (this.gaps.length > 0 && !this.isUnmet(this.gaps.at(-1)!)) this.gaps.pop();
    if (this.gaps.length > 0) return;
    this.planned = this.cheapest([]);
    this.hopeless = this.planned.length === 0;
    this.gaps = this.planned.filter(this.isUnmet).flatMap((need) => Array<Need>(TRIES_PER_GAP).fill(need));
    this.adopt(this.gaps.length === 0 ? this.rated() : this.rating);
  }

  private dig(): Proposal {
    const [place] = this.gaps.pop()!;
    this.tolls[place] += TOLL;
    return this.around(place, this.planned);
  }

  private obstruct(stalls: number): Proposal {
    const { site, journey, rating } = this;
    const place = rating.way[site.below(rating.way.length)];
    // In solid rock no other way opens by chance, so once chance has had its turn, every other try plans one.
    const plans = stalls > LEFT_TO_CHANCE && site.below(2);
    const wall = nearest(journey.space, place, plans ? site.below(LARGEST_WALL) : 1);
    return this.around(place, [
      ...wall.map((each): Need => [each, journey.solid]),
      ...(plans ? this.cheapest(wall) : []),
    ]);
  }

  /** Whether a search is needed. Judging by the needs alone lets one search serve all the gaps of a plan. */
  private mayHaveChanged(): boolean {
    const { journey, rating, planned, isUnmet } = this;
    if (rating.lack === Infinity) return planned.length > 0 && !planned.some(isUnmet);
    return journey.minSteps + journey.gates > 0 || rating.needs.some(isUnmet);
  }

  lackWith(): number {
    this.judged = this.mayHaveChanged() ? this.rated() : this.rating;
    return this.lackOf(this.judged);
  }

  keep(): void {
    this.adopt(this.judged);
  }

  failure(): Failure {
    const { name, from } = this.journey;
    const fault = this.hopeless ? "no tiles give a way" : this.rating.fault;
    return { status: this.hopeless ? "impossible" : "gave-up", at: from, reason: `${name} does not hold: ${fault}` };
  }
}
