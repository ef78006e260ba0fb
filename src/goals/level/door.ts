// The door of a lock bars the goal. It goes wherever the rules have room for it, at a narrow place if they can. Then
// the fewest places are walled up that lead around it. A share of the level is set aside on either side, so that no
// stage is a mere closet.

import { BACK, crossingAt, FRONT, narrowestCut } from "../../route/cut.js";
import { originsOver, type Thing } from "../../route/journey.js";
import { withClosed, type Cells } from "../../route/player.js";
import type { Need } from "../../route/search.js";
import type { Survey } from "../../route/survey.js";
import { nearest } from "../../topology/space.js";
import type { Proposal } from "../goal.js";
import { placesIn, type Level } from "./level.js";
import { Step } from "./step.js";

/** In cells, beside the door itself. */
const LONGEST_WALL = 40;
const UNPLACED = 2 * LONGEST_WALL;
/** After so many tries without a gain, it sets less aside and takes the door elsewhere. */
const TRIES_PER_SITE = 8;
const SHRINKAGE = 0.9;
/** Of a full share. While there is another round, it settles for no less. */
const LEAST_SHARE = 0.4;
/** In the last round, from this site on, any door will do that bars the goal and leaves room for its key. */
const LAST_CHOOSY_SITE = 16;
/** The door goes near the narrowest of so many places. */
const CROSSINGS = 24;
const WIDEST_CROSSING = 8;
const RADIUS = 3;

interface Setting {
  readonly origin: number;
  /** A walk from the start through the door to the goal. Its two halves do not touch. None if there is no such walk. */
  readonly halves: readonly (readonly number[])[];
}

export class Door extends Step {
  private readonly door: Thing;
  /** Marks the two shares. Undefined if they would be too small. */
  private sides: Uint8Array | undefined;
  private setting: Setting | undefined;
  private judgedSetting: Setting | undefined;
  private sites = 0;
  private stalls = 0;
  private lastLack = Infinity;
  /** Only the promise counts. */
  private isSet = false;

  constructor(
    level: Level,
    round: number,
    private readonly lock: number,
  ) {
    super(level, round);
    this.door = level.journey.locks[lock].door;
  }

  private bars(survey: Survey): boolean {
    return survey.before(this.lock).way.length === 0;
  }

  private isGood(survey: Survey): boolean {
    return this.bars(survey) && survey.keySites(this.lock).length > 0;
  }

  private chooseSides(): Uint8Array | undefined {
    const { level, lock } = this;
    const { walker, cells, now, journey } = level;
    const earlier =
      lock > 0 ? [...now.before(lock - 1).reached, ...now.placesOf(journey.locks[lock - 1].door)] : now.starts;
    const [front, back] = [earlier, now.direct.way.slice(-1)].map((starts) => level.search(walker, { starts }).reached);
    const full = front.length / (2 * (journey.locks.length + 1));
    let share = full;
    for (let site = 0; site < this.sites; site++) share *= SHRINKAGE;
    // Each later lock needs a share, and as much again to choose its door from.
    const later = journey.locks.length - lock - 1;
    for (; this.isLastRound || share > LEAST_SHARE * full; share *= SHRINKAGE) {
      const sides = new Uint8Array(cells.length);
      for (const place of back.slice(0, (2 * later + 1) * (share + 1))) sides[place] = BACK;
      for (const place of front.slice(0, earlier.length + share + 1)) sides[place] = FRONT;
      if (share < 1 || this.cutBetween(cells, sides)) return sides;
    }
    return undefined;
  }

  private cutBetween(cells: Cells, sides: Uint8Array): number[] | undefined {
    const cut = narrowestCut(this.level.walker, cells, sides, LONGEST_WALL);
    this.level.chargeFloods(1 + (cut?.length ?? LONGEST_WALL));
    return cut;
  }

  protected aim(): void {
    const { level } = this;
    this.stalls = this.lack < this.lastLack ? 0 : this.stalls + 1;
    if (this.sites === 0 || this.stalls >= TRIES_PER_SITE) {
      const isModest = this.isLastRound && this.sites >= LAST_CHOOSY_SITE;
      this.isSet = (isModest || !level.isAmbitious) && this.isGood(level.now);
      this.sides = this.chooseSides();
      this.setting = this.sites++ > 0 ? { origin: level.now.originsOf(this.door)[0], halves: [] } : undefined;
      this.stalls = 0;
    }
    this.lastLack = this.measure(level.now);
    this.setting = this.judgedSetting;
    this.isSet ||= this.lastLack === 0;
  }

  /** The places that the shortest way passes through. */
  private passed({ direct }: Survey): Set<number> {
    return new Set(direct.needs.map(([place]) => place));
  }

  private halvesOf(survey: Survey, sides: Uint8Array, cells: Cells): number[][] {
    const { level } = this;
    const { walker, journey } = level;
    const covered = survey.placesOf(this.door);
    const goals = new Uint8Array(cells.length);
    for (const place of covered) goals[place] = 1;
    const [front, back] = [FRONT, BACK].map((side) => placesIn(sides, side));
    const there = level
      .search(walker, { starts: survey.starts, goals }, withClosed(journey, cells, back))
      .way.slice(0, -1);
    if (there.length === 0 || covered.some((place) => sides[place])) return [];
    const behind = [...front, ...there.flatMap((place) => nearest(journey.space, place, 2))];
    const on = level.search(walker, { starts: covered, goals: survey.goals }, withClosed(journey, cells, behind)).way;
    return on.length > 1 ? [there, on.slice(1)] : [];
  }

  /** A player who jumps cannot take every walk, so it keeps to the way if it can. */
  private settingOf(survey: Survey, sides: Uint8Array, origin: number): Setting {
    const { journey, cells } = this.level;
    if (journey.moves) {
      const passed = this.passed(survey);
      const rest = [...sides.keys()].filter((place) => !passed.has(place));
      const halves = this.halvesOf(survey, sides, withClosed(journey, cells, rest));
      if (halves.length > 0) return { origin, halves };
    }
    return { origin, halves: this.halvesOf(survey, sides, cells) };
  }

  /** What is left to wall up. Undefined if that would not do. */
  private cutOf(survey: Survey, { halves }: Setting): number[] | undefined {
    const { walker, cells } = this.level;
    if (halves.length === 0 || halves.flat().some((place) => !walker.free[cells[place]])) return undefined;
    const marked = this.sides!.slice();
    [FRONT, BACK].forEach((side, half) => halves[half].forEach((place) => (marked[place] = side)));
    if (this.isGood(survey)) return [];
    const cut = this.cutBetween(withClosed(walker, cells, survey.placesOf(this.door)), marked);
    return cut?.length ? cut : undefined;
  }

  protected measure(survey: Survey): number {
    if (this.isSet) return +!this.bars(survey);
    if (!this.sides) return UNPLACED;
    const [origin] = survey.originsOf(this.door);
    this.judgedSetting = this.setting?.origin === origin ? this.setting : this.settingOf(survey, this.sides, origin);
    return this.cutOf(survey, this.judgedSetting)?.length ?? UNPLACED;
  }

  override keep(): void {
    super.keep();
    this.setting = this.judgedSetting;
    this.isSet ||= this.lack === 0;
  }

  protected next(): Proposal | undefined {
    if (!this.sides) return undefined;
    const cut = this.cutOf(this.level.now, this.setting!);
    return cut && this.stalls % 4 < 3 ? this.wallUp(cut) : this.move(this.sides);
  }

  private narrowestFirst(places: readonly number[]): number[][] {
    const { journey, cells } = this.level;
    return places
      .map((place) => crossingAt(journey, cells, place, WIDEST_CROSSING))
      .sort((a, b) => a.length - b.length);
  }

  private wallUp(cut: readonly number[]): Proposal {
    const { level } = this;
    const { journey, site, cells } = level;
    const walk = this.setting!.halves.flat();
    const place = cut[site.below(cut.length)];
    const part = level.near(place, 1).filter((each) => cut.includes(each));
    // Of cuts that tie, it is the first from the start. That may be the step before a doorway, which is easier to shut.
    const beside = nearest(journey.space, place, 2).filter((each) => journey.free[cells[each]]);
    const [doorway] = this.narrowestFirst(beside).filter((row) => !row.some((each) => walk.includes(each)));
    const wall = doorway && doorway.length <= Math.min(part.length, WIDEST_CROSSING - 1) ? doorway : part;
    return level.walling(
      wall,
      1 + site.below(RADIUS),
      walk.map((each): Need => [each, journey.free]),
    );
  }

  /** Asks for the door at each place of a box, the narrowest first, and then in each thin wall. */
  private move(sides: Uint8Array): Proposal {
    const { level, door } = this;
    const { journey, site, now, cells } = level;
    const passed = journey.moves && site.below(4) > 0 ? [...this.passed(now)] : now.everywhere.reached;
    const between = passed.filter((place) => !sides[place] && journey.free[cells[place]]);
    const places = between.length > 0 ? between : now.direct.way;
    const [[place]] = this.narrowestFirst(Array.from({ length: CROSSINGS }, () => places[site.below(places.length)]));
    const radius = RADIUS + site.below(RADIUS);
    const left = now.placesOf(door);
    const near = level.near(place, radius).filter((each) => !sides[each] && !left.includes(each));
    const isFree = (each: number): boolean => journey.free[cells[each]] > 0;
    const walked = level.search(level.walker, { starts: now.starts }).costs;
    const isReached = (each: number): boolean => walked[each] >= 0;
    const doorways = this.narrowestFirst(near.filter(isReached)).map(([each]) => each);
    const walls = near.filter((each) => !isFree(each) && nearest(journey.space, each, 2).filter(isReached).length > 1);
    const ordered = [...doorways, ...walls];
    const wanted = new Set(ordered.flatMap((each) => originsOver(journey, door, each)));
    return level.moving(door, place, radius, [...wanted], this.stalls % 2 === 0);
  }
}
