// The start, the goal and the keys go where they make a good level: far apart, and off the way. That is no promise,
// so it asks for less with each try, until any place will do that keeps the promises.

import { isThing, type Thing } from "../../route/journey.js";
import type { Survey } from "../../route/survey.js";
import type { Proposal } from "../goal.js";
import { placesIn, type Level } from "./level.js";
import { mainlandOf } from "./mainland.js";
import { Step } from "./step.js";

/** Under rigid rules, a thing may fit only one cell of a room. */
const RADIUS = 4;
/** At first it wants one of the best places in so many. */
const CHOOSINESS = 8;
const TRIES_PER_HALVING = 6;

/** The last part of a list that a search gave. */
export const furthestOf = (places: readonly number[], parts: number): number[] =>
  places.slice(-Math.ceil(places.length / parts));

/** Tries to move a thing to the best of the places that are near one of the `best`. Each list has its best last. */
export function bring(
  level: Level,
  thing: Thing,
  best: readonly number[],
  gentle: boolean,
  all = best,
  radius = RADIUS,
): Proposal {
  const place = best[level.site.below(best.length)];
  const near = new Set(level.near(place, radius));
  return level.moving(thing, place, radius, all.filter((each) => near.has(each)).reverse(), gentle);
}

/** What a place lacks that breaks a promise. Any other lacks less, by its rank. */
const UNFIT = 2;

export class Placing extends Step {
  private ranked: readonly number[] = [];
  private ranks = new Map<number, number>();
  /** The rank that is good enough. Undefined once any place will do. */
  private wanted: number | undefined;
  private tries = 0;

  constructor(
    level: Level,
    round: number,
    private readonly thing: Thing,
    /** The places where it may go, the best last. */
    private readonly rank: () => readonly number[],
    private readonly holds: (survey: Survey) => boolean = () => true,
  ) {
    super(level, round);
  }

  protected aim(): void {
    if (this.tries === 0) {
      this.ranked = this.rank();
      this.ranks = new Map(this.ranked.map((place, rank) => [place, rank]));
    }
    const { length } = this.ranked;
    const parts = CHOOSINESS >> Math.min(CHOOSINESS, this.tries++ / TRIES_PER_HALVING);
    const isChoosy = parts > 0 && length > 0 && this.level.isAmbitious;
    this.wanted = isChoosy ? length - Math.ceil(length / parts) : undefined;
    if (this.measure(this.level.now) === 0) this.wanted = undefined;
  }

  /** A thing may bring walls of its own. */
  private isCutOff(survey: Survey): boolean {
    const { level, thing, ranked } = this;
    return (
      !isSpanning(level) &&
      2 * level.search(level.walker, { starts: survey.spotsOf(thing) }).reached.length < ranked.length
    );
  }

  protected measure(survey: Survey): number {
    if (!this.holds(survey)) return UNFIT;
    if (this.wanted === undefined) return 0;
    const rank = Math.max(-1, ...survey.spotsOf(this.thing).map((spot) => this.ranks.get(spot) ?? -1));
    if (rank < 0 || this.isCutOff(survey)) return UNFIT - 1;
    return rank >= this.wanted ? 0 : 1 - (rank + 1) / (this.ranked.length + 1);
  }

  override keep(): void {
    super.keep();
    if (this.lack === 0) this.wanted = undefined;
  }

  protected next(): Proposal | undefined {
    const { level, thing, ranked, wanted, tries } = this;
    return ranked.length > 0
      ? bring(level, thing, ranked.slice(wanted), tries % 2 > 0, ranked, RADIUS + ((tries >> 1) % 3))
      : undefined;
  }
}

const isSpanning = ({ round, journey }: Level): boolean => round === 0 && !!journey.footing;

/**
 * Places by their distance from some others. Those of the largest region need no digging. But a region says little of
 * where a player can jump, so the first round of a side view takes any place, as the crow flies.
 */
function byDistance(level: Level, starts: readonly number[] | undefined): number[] {
  const { walker, tolls, site, cells } = level;
  const mainland = mainlandOf(level);
  if (mainland.length === 0) return [];
  const origin = starts ?? [mainland[site.below(mainland.length)]];
  const spans = isSpanning(level);
  const within = new Set(spans ? [...tolls.keys()].filter((place) => walker.free[cells[place]]) : mainland);
  const isApart = !origin.some((place) => within.has(place));
  const { reached } = spans
    ? level.search({ ...walker, free: walker.free.map(() => 1) }, { starts: origin })
    : level.search(walker, { starts: origin, tolls: isApart ? tolls : undefined });
  return reached.filter((place) => within.has(place));
}

export function placingOfEnds(level: Level, round: number): Placing[] {
  const { from, to } = level.journey;
  // A new round needs another layout, so its start lies far from the last.
  const shunned = (): number[] | undefined => (!isThing(to) ? placesIn(to) : round > 0 ? level.now.starts : undefined);
  return [
    ...(isThing(from) ? [new Placing(level, round, from, () => byDistance(level, shunned()))] : []),
    ...(isThing(to) ? [new Placing(level, round, to, () => byDistance(level, level.now.starts))] : []),
  ];
}

export function placingOfKey(level: Level, round: number, lock: number): Placing {
  const { journey } = level;
  function rank(): number[] {
    const { now } = level;
    const sites = new Set(now.keySites(lock));
    const { reached } = level.search(level.walker, { starts: now.direct.way });
    return reached.filter((place) => sites.has(place));
  }
  const holds = (survey: Survey): boolean => !survey.isKeyEarly(lock) && survey.hasWayWith(lock + 1);
  return new Placing(level, round, journey.locks[lock].key, rank, holds);
}
