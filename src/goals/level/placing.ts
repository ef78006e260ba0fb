// The start, the goal and the keys go where they make a good level: far apart, and off the way. That is no promise,
// so it asks for less with each try, until any place will do that keeps the promises.

import { isThing, type Thing } from "../../route/journey.js";
import type { Survey } from "../../route/survey.js";
import { linksOf } from "../../topology/links.js";
import type { Proposal } from "../goal.js";
import type { Level } from "./level.js";
import { Step } from "./step.js";

/** Under rigid rules, a thing may fit only one cell of a room. */
const RADIUS = 4;
/** At first it wants one of the best places in so many. */
const CHOOSINESS = 8;
const TRIES_PER_HALVING = 5;

/** The last part of a list that a search gave. */
export const furthestOf = (places: readonly number[], parts: number): number[] =>
  places.slice(-Math.ceil(places.length / parts));

/** Tries to move a thing to one of some places, of which the last are the best. */
export function bring(level: Level, thing: Thing, wanted: readonly number[], gentle: boolean): Proposal {
  const place = wanted[level.site.below(wanted.length)];
  const near = new Set(level.near(place, RADIUS));
  return level.moving(thing, place, RADIUS, wanted.filter((each) => near.has(each)).reverse(), gentle);
}

export class Placing extends Step {
  private ranked: readonly number[] = [];
  /** Undefined once any place will do. */
  private wanted: readonly number[] | undefined;
  private tries = 0;

  constructor(
    level: Level,
    private readonly thing: Thing,
    /** The places where it may go, the best last. */
    private readonly rank: () => readonly number[],
    private readonly holds: (survey: Survey) => boolean = () => true,
  ) {
    super(level);
  }

  protected aim(): void {
    if (this.tries % TRIES_PER_HALVING === 0) this.ranked = this.rank();
    const parts = CHOOSINESS >> (this.tries++ / TRIES_PER_HALVING);
    const isChoosy = parts > 0 && this.ranked.length > 0 && this.level.isAmbitious;
    this.wanted = isChoosy ? furthestOf(this.ranked, parts) : undefined;
    if (this.measure(this.level.now) === 0) this.wanted = undefined;
  }

  protected measure(survey: Survey): number {
    const { wanted } = this;
    const isWanted = !wanted || survey.spotsOf(this.thing).some((spot) => wanted.includes(spot));
    return +!(isWanted && this.holds(survey));
  }

  override keep(): void {
    super.keep();
    if (this.lack === 0) this.wanted = undefined;
  }

  protected next(): Proposal | undefined {
    const wanted = this.wanted ?? this.ranked;
    return wanted.length > 0 ? bring(this.level, this.thing, wanted, this.tries % 3 > 0) : undefined;
  }
}

const placesIn = (flags: Uint8Array): number[] => [...flags.keys()].filter((place) => flags[place]);

/** The largest region of free places. */
function mainlandOf(level: Level): number[] {
  const { cells, journey } = level;
  const { first, moves, sides } = linksOf(journey.space);
  const seen = new Uint8Array(cells.length);
  let largest: number[] = [];
  for (let start = 0; start < cells.length; start++) {
    if (seen[start] || !journey.free[cells[start]]) continue;
    const region = [start];
    seen[start] = 1;
    for (const place of region) {
      for (let link = first[place]; sides[link] >= 0; link++) {
        const next = place + moves[link];
        if (!seen[next] && journey.free[cells[next]]) seen[next] = +!!region.push(next);
      }
    }
    if (region.length > largest.length) largest = region;
  }
  return largest;
}

/** The places of the largest region by their distance from some others. Walls on the way to it are as if dug through. */
function byDistance(level: Level, starts: readonly number[] | undefined): number[] {
  const { walker, tolls, site } = level;
  const mainland = new Set(mainlandOf(level));
  if (mainland.size === 0) return [];
  const origin = starts ?? [[...mainland][site.below(mainland.size)]];
  const isApart = !origin.some((place) => mainland.has(place));
  const { reached } = level.search(walker, { starts: origin, tolls: isApart ? tolls : undefined });
  return reached.filter((place) => mainland.has(place));
}

export function placingOfEnds(level: Level): Placing[] {
  const { from, to } = level.journey;
  return [
    ...(isThing(from)
      ? [new Placing(level, from, () => byDistance(level, isThing(to) ? undefined : placesIn(to)))]
      : []),
    ...(isThing(to) ? [new Placing(level, to, () => byDistance(level, level.now.starts))] : []),
  ];
}

export function placingOfKey(level: Level, lock: number): Placing {
  const { journey } = level;
  function rank(): number[] {
    const { now } = level;
    const sites = new Set(now.keySites(lock));
    const { reached } = level.search(level.walker, { starts: now.direct.way });
    return reached.filter((place) => sites.has(place));
  }
  const holds = (survey: Survey): boolean => !survey.isKeyEarly(lock) && survey.hasWayWith(lock + 1);
  return new Placing(level, journey.locks[lock].key, rank, holds);
}
