// Paths join some ends to each other, or each to an outlet. The land is there already. One end after the other, the
// nearest first, a way is planned over it, and a corridor along that is solved again. What counts is the way that is
// then found on the map, so the rules may bend it.

import type { Limit } from "../../kernel/kernel.js";
import type { Need } from "../../route/search.js";
import { show } from "../../arguments.js";
import { flood } from "../../topology/flood.js";
import { isInside, showPoint, type Box } from "../../topology/geometry.js";
import { placesWith, pointOfIndex } from "../../topology/space.js";
import { Claims } from "../claims.js";
import type { Failure, Goal, Proposal, Site } from "../goal.js";
import { Plots, type Crop } from "../plots.js";
import { mainlandOf } from "./mainland.js";
import type { Step } from "./planner.js";
import type { Scheme } from "./scheme.js";
import { Waiting } from "./waiting.js";
import { Ways } from "./ways.js";

/** Of the corridor, for each try at one way. A narrow one disturbs little, but rigid rules need room. */
const RADII = [2, 2, 3, 3, 4, 4, 6, 6, 8, 8, 12, 12];
/** For putting an end on the map, or taking it off. */
const RADII_OF_ENDS = [2, 4, 8];
/** An end that is only planned is cheap to replace. */
const TRIES_FOR_A_PLOT = 3;
/** For planting ends without their paths: at first, and again for each that succeeds. */
const LONE_TRIES = 9;
/** So many ends may be given up, beyond as many as there are. */
const SPARE_ENDS = 40;
/** So often it begins again, when more ends have failed than are joined. */
const FRESH_STARTS = 6;
/** Of stray paths, in one refill. Each place of a proposal takes about a kilobyte. */
const LONGEST_STRETCH = 2000;
const MOST_AT_ONCE = 100_000;
/** After so many ways that could not be laid, each end gets one try. That bounds a hopeless network. */
const FREE_REFUSALS = 200;
const REFUSALS_PER_END = 4;
const SAMPLES_OF_LAND = 64;

/** It yields each proposal, and goes on when that has been judged. */
type Steps<Value> = Generator<Proposal, Value>;

export class Network implements Goal {
  /** It ends by itself. */
  readonly effort = Infinity;
  lack = 1;
  private readonly claims: Claims;
  private readonly steps: Steps<undefined>;
  private ways!: Ways;
  private readonly waiting: Waiting;
  /** Every end, and the crop of each that was planted. */
  private readonly ends = new Map<number, Crop | undefined>();
  private isOnMainland: (place: number) => boolean = () => true;
  /** For a proposal of its own: whether the refill will do. */
  private judge: (() => boolean) | undefined;
  private loneTries = LONE_TRIES;
  private refusals = 0;
  private failures = 0;
  private freshStarts = 0;
  private wasKept = false;
  private fault: Failure | undefined;

  constructor(
    private readonly site: Site,
    private readonly scheme: Scheme,
  ) {
    this.claims = new Claims(site);
    this.claims.isPending = true;
    this.waiting = new Waiting(site.map.space);
    this.steps = scheme.isWish ? this.shorten() : this.layAll();
  }

  propose(): Proposal | undefined {
    const { value, done } = this.steps.next();
    this.claims.isPending = !done;
    return value;
  }

  limitsIn(boxes: readonly Box[]): Limit[] {
    const needs = this.claims.within(boxes);
    // A refill that is left the choice would grow branches. But a network that is yet to come needs its crossings.
    const isFinal = !this.claims.all.some(({ isPending }) => isPending);
    const simplest = isFinal ? needs.map(([place, tiles]): Need => [place, this.ways.joins.simplest(tiles)]) : [];
    return [...needs, ...simplest.filter(this.ways.isMet)].map(this.site.map.limitOf);
  }

  /** Of the refill that is being judged. */
  private get newEnds(): number[] {
    const { tiles } = this.scheme.ends;
    return this.site.map.changes.flatMap(({ place, after }) => (tiles[after] && !this.ends.has(place) ? place : []));
  }

  private get isTired(): boolean {
    return this.refusals > FREE_REFUSALS + REFUSALS_PER_END * this.ends.size;
  }

  private gainOf(tiles: Uint8Array): number {
    return this.site.map.changes.reduce((sum, { before, after }) => sum + tiles[after] - tiles[before], 0);
  }

  lackWith(): number {
    if (this.judge) return !this.claims.areBroken && this.judge() ? 0 : this.lack + 1;
    if (!this.ways || this.scheme.isWish) return this.lack;
    return this.lack + +(this.claims.areBroken || this.newEnds.length > 0);
  }

  keep(): void {
    this.wasKept = true;
    for (const place of this.judge ? this.newEnds : []) this.addEnd(place, this.ways.formsOfEnd(place));
  }

  failure(): Failure {
    return this.fault!;
  }

  private *refill(proposal: Proposal, judge: () => boolean): Steps<boolean> {
    [this.judge, this.wasKept] = [judge, false];
    yield proposal;
    this.judge = undefined;
    return this.wasKept;
  }

  private *layAll(): Steps<undefined> {
    const { site, scheme, waiting } = this;
    const ways = this.begin();
    if (ways.straysFrom([...waiting.keys()], 1).length > 0) yield* this.layAtOnce(RADII[0]);
    const plots = scheme.crops.map((crop) => new Plots(site, crop, this.claims, this.isOnMainland));
    let spare = SPARE_ENDS + waiting.size + scheme.crops.reduce((sum, { wanted }) => sum + wanted, 0);
    for (let isShort = true; isShort;) {
      for (const [at, crop] of scheme.crops.entries()) yield* this.plant(crop, plots[at]);
      const failed = yield* this.joinAll();
      const stuck: number[] = [];
      for (const end of failed)
        if (this.ends.has(end) && (stuck.length > 0 || spare-- <= 0 || !(yield* this.giveUp(end)))) stuck.push(end);
      if (stuck.length > 0 && !ways.joins.areGuessed) return void (this.fault = this.faultAt(stuck[0]));
      if (stuck.length > 0) ways.prepare(false);
      for (const end of stuck) waiting.add(end);
      // An end that nobody asked for, and that no way has cleared, must be joined after all.
      const onMap = failed.length > 0 ? [] : placesWith(site.map.cells, scheme.ends.tiles);
      const leftOver = onMap.filter((place) => !this.ends.has(place));
      for (const place of leftOver) this.addEnd(place, ways.formsOfEnd(place));
      isShort = failed.length + leftOver.length > 0;
    }
    if (!scheme.strays) yield* this.clearStrays();
    this.lack = 0;
  }

  /** One stretch at a time, so that one which the rules need does not keep the others. */
  private *clearStrays(): Steps<void> {
    const { site, ways } = this;
    const tried = new Set<number>();
    const isBetter = (): boolean => this.newEnds.length === 0 && this.gainOf(ways.joins.plain) < 0;
    for (const first of placesWith(site.map.cells, ways.joins.plain)) {
      if (tried.has(first) || !ways.isStray(first)) continue;
      const strays = [first, ...ways.straysFrom([first], LONGEST_STRETCH)];
      for (const place of strays) tried.add(place);
      yield* this.refill(ways.proposal([], strays, RADII[0]), isBetter);
    }
  }

  private *shorten(): Steps<undefined> {
    this.begin();
    for (const radius of RADII_OF_ENDS) if (this.waiting.size < 2 || (yield* this.layAtOnce(radius))) break;
    // What it has laid is held by another constraint.
    this.claims.clear();
    this.lack = 0;
  }

  private begin(): Ways {
    const { site, scheme } = this;
    const { cells, space } = site.map;
    const ways = (this.ways = new Ways(site, scheme, this.claims));
    for (const place of scheme.ends.places) this.addEnd(place, this.claims.get(place)!);
    const isUnasked = this.unaskedEnds();
    for (const place of placesWith(cells, scheme.ends.tiles))
      if (!isUnasked(place)) this.addEnd(place, ways.formsOfEnd(place));
    if (scheme.outlets) ways.joined = new Set(scheme.outlets.places);
    else {
      const samples = Array.from({ length: SAMPLES_OF_LAND }, () => site.below(cells.length));
      this.isOnMainland = mainlandOf(space, samples, (place) => ways.planner.isPassable(place));
    }
    return ways;
  }

  /** A path that a fixed end forces has to stop somewhere, and may bring an end of weight 0 with it. */
  private unaskedEnds(): (place: number) => boolean {
    const { site, scheme } = this;
    const { model, ends, crops, isWish, asksForEnds } = scheme;
    if (model.kind !== "tiled" || crops.length > 0 || isWish || asksForEnds) return () => false;
    let fixed: Uint8Array | undefined;
    return (place) =>
      model.weights[site.map.cells[place]] === 0 &&
      !site.map.isGiven(place) &&
      !(fixed ??= scheme.barredFor(ends.tiles.map((flag) => 1 - flag)))[place];
  }

  private addEnd(place: number, tiles: Uint8Array, crop?: Crop): void {
    this.ends.set(place, crop);
    this.waiting.add(place);
    this.ways.claim(place, tiles);
  }

  /** Makes up the number of a crop. An end whose sides need a path can come only together with that. */
  private *plant(crop: Crop, plots: Plots): Steps<void> {
    const { cells, space } = this.site.map;
    const counts = ([place, planted]: [number, Crop | undefined]): boolean => {
      const { x, y, z = 0 } = pointOfIndex(space, place);
      return planted === crop || (crop.tiles[cells[place]] > 0 && isInside(crop.box, x, y, z));
    };
    let [found, stalls] = [[...this.ends].filter(counts).length, 0];
    for (let place: number | undefined; found < crop.wanted && (place = plots.choose(stalls)) !== undefined;) {
      const plot = place;
      const radius = RADII_OF_ENDS[stalls % RADII_OF_ENDS.length];
      const isPlanted = (): boolean => this.gainOf(crop.tiles) === 1 && crop.tiles[cells[plot]] > 0;
      if (this.loneTries > 0) {
        const isKept = yield* this.refill(this.ways.proposal([[plot, crop.tiles]], [], radius), isPlanted);
        this.loneTries += isKept ? LONE_TRIES : -1;
        stalls = isKept ? 0 : stalls + 1;
        if (!isKept) continue;
      }
      this.addEnd(plot, this.ways.joins.both(this.claims.get(plot) ?? crop.tiles, crop.tiles), crop);
      found++;
    }
  }

  private adopt(way: readonly Step[]): void {
    this.ways.adopt(way);
    this.waiting.delete(way[0][0]);
    if (!this.scheme.outlets) this.waiting.approach(way.map(([place]) => place));
  }

  private nextEnd(): number | undefined {
    const { waiting } = this;
    if (!this.scheme.outlets && this.ways.joined.size === 0 && waiting.size > 0) {
      const ends = [...waiting.keys()];
      waiting.forgetWays();
      const onMainland = ends.filter(this.isOnMainland);
      const likely = onMainland.length > 0 ? onMainland : ends;
      this.adopt([[likely[this.site.below(likely.length)], -1]]);
    }
    return waiting.nearest();
  }

  /** Where ends have forced paths that lead anywhere, those may have no place to stop but at another end. */
  private *layAtOnce(radius: number): Steps<boolean> {
    const { ways, claims, waiting } = this;
    const [claimed, joined, ends] = [[...claims], new Set(ways.joined), [...waiting.keys()]];
    const strays = ways.straysFrom([...waiting.keys()], MOST_AT_ONCE);
    if (strays.length === MOST_AT_ONCE) return false;
    for (let end; (end = this.nextEnd()) !== undefined;) {
      const way = ways.plan(end, waiting.get(end)!.near);
      if (way) this.adopt(way);
      else waiting.delete(end);
    }
    const needs = [...claims];
    const proposal = ways.proposal(needs, strays, radius);
    claims.clear();
    for (const [place, tiles] of claimed) claims.set(place, tiles);
    waiting.forgetWays();
    for (const end of ends) waiting.add(end);
    ways.joined = joined;
    const isBetter = (): boolean => (this.scheme.isWish ? this.gainOf(this.scheme.paths) < 0 : needs.every(ways.isMet));
    return yield* this.refill(proposal, () => this.newEnds.length === 0 && isBetter());
  }

  /** Returns the ends that it could not join. */
  private *joinAll(): Steps<number[]> {
    const { waiting, ways, ends } = this;
    let failed: number[] = [];
    for (let end; (end = this.nextEnd()) !== undefined;) {
      if (yield* this.join(end)) continue;
      waiting.delete(end);
      failed.push(end);
      const joined = ends.size - waiting.size - failed.length;
      if (this.scheme.outlets || this.isTired || ++this.failures <= joined || this.freshStarts++ >= FRESH_STARTS)
        continue;
      // The fault may lie with the part that is joined, so another end comes first.
      ways.joined.clear();
      for (const each of ends.keys()) waiting.add(each);
      [failed, this.failures] = [[], 0];
    }
    // Later ways may have passed them.
    return failed.filter((end) => {
      const way = ways.trace(end);
      if (way) this.adopt(way);
      return !way;
    });
  }

  private *join(end: number): Steps<boolean> {
    const { ways } = this;
    const isOnMap = ways.isMet([end, this.claims.get(end)!]);
    const radii = RADII.slice(0, this.ends.get(end) && !isOnMap ? TRIES_FOR_A_PLOT : undefined);
    let way;
    for (let tries = 0; !(way = ways.trace(end)); tries++) {
      const planned =
        tries < (this.isTired ? 1 : radii.length) ? ways.plan(end, this.waiting.get(end)!.near, tries) : undefined;
      if (!planned) return false;
      const needs = ways.needsOf(planned);
      const strays = ways.straysFrom([end, planned.at(-1)![0]], LONGEST_STRETCH);
      let unmet: readonly Need[] = needs;
      const arrives = (): boolean => {
        unmet = needs.filter((need) => !ways.isMet(need));
        return this.newEnds.length === 0 && ways.trace(end) !== undefined;
      };
      if (yield* this.refill(ways.proposal(needs, strays, radii[tries]), arrives)) continue;
      this.refusals++;
      for (const [place] of unmet) ways.planner.refuse(place);
    }
    this.adopt(way);
    return true;
  }

  /** Takes an end off the map with the rest of its building, unless it is fixed there. */
  private *giveUp(end: number): Steps<boolean> {
    const { scheme, claims, ways, ends } = this;
    if (scheme.ends.places.includes(end)) return false;
    const parts = new Set([end]);
    const isPart = (next: number): boolean => ends.has(next) && !ways.joined.has(next) && !parts.has(next);
    flood(this.site.map.space, [end], (next) => isPart(next) && parts.add(next));
    const others = scheme.ends.tiles.map((flag) => 1 - flag);
    const needs = [...parts].map((place): Need => [place, others]);
    const claimed = [...parts].map((place): Need => [place, claims.get(place)!]);
    const isGone = (): boolean => needs.every(ways.isMet);
    for (const place of parts) claims.delete(place);
    for (const radius of RADII_OF_ENDS) if (!isGone()) yield* this.refill(ways.proposal(needs, [], radius), isGone);
    for (const [place, tiles] of claimed) {
      if (!isGone()) claims.set(place, tiles);
      else if (ends.delete(place)) this.waiting.delete(place);
    }
    return isGone();
  }

  private faultAt(end: number): Failure {
    const { scheme, ways } = this;
    const { cells, space } = this.site.map;
    const [first] = ways.joined;
    const named = (place: number): string =>
      (scheme.ends.tiles[cells[place]] ? `the ${show(scheme.model.tiles[cells[place]].name)} at ` : "") +
      showPoint(pointOfIndex(space, place));
    const isCutOff = !scheme.outlets && this.isWalledOff(end, first);
    const goal = scheme.outlets ? "an outlet" : named(first);
    return {
      status: isCutOff ? "impossible" : "gave-up",
      at: pointOfIndex(space, end),
      reason: `${scheme.name} does not hold: no path ${isCutOff ? "can lead" : "was found"} from ${named(end)} to ${goal}`,
    };
  }

  /** Both are ends on any map, and the limits on places leave no way between them. */
  private isWalledOff(end: number, other: number): boolean {
    const { scheme } = this;
    const { tiles, places } = scheme.ends;
    const fixed = scheme.barredFor(tiles.map((flag) => 1 - flag));
    if (![end, other].every((place) => fixed[place] || places.includes(place))) return false;
    const closed = scheme.barredFor(scheme.paths.map((flag, tile) => flag | tiles[tile]));
    for (const place of places) closed[place] = 0;
    flood(this.site.map.space, [end], (next) => !closed[next] && (closed[next] = 1));
    return !closed[other];
  }
}
