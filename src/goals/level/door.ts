// The door of a lock bars the goal. It goes on a narrow place of the way, and then the fewest other places are walled
// up that lead around it. A share of the level is set aside on either side, so that no stage is a mere closet.

import { BACK, crossingAt, FRONT, narrowestCut } from "../../route/cut.js";
import { originsOver, type Thing } from "../../route/journey.js";
import { withClosed } from "../../route/player.js";
import type { Need } from "../../route/search.js";
import type { Survey } from "../../route/survey.js";
import type { Proposal } from "../goal.js";
import type { Level } from "./level.js";
import { Step } from "./step.js";

/** In cells, beside the door itself. */
const LONGEST_WALL = 60;
const UNPLACED = 2 * LONGEST_WALL;
/** After so many tries without a gain it chooses another lane, and sets less aside. */
const TRIES_PER_LANE = 12;
const SHRINKAGE = 0.8;
/** From this lane on, any door will do that bars the goal and leaves room for the keys. */
const LAST_CHOOSY_LANE = 12;
/** The door goes to the narrowest of so many places. */
const CROSSINGS = 6;
const WIDEST_CROSSING = 12;

interface Lane {
  /** A walk from the start to the goal, on which no place is next to any but the ones before and after it. */
  readonly places: readonly number[];
  /** Those of them that are in neither share. */
  readonly sites: readonly number[];
  /** Marks the shares. */
  readonly sides: Uint8Array;
}

export class Door extends Step {
  private readonly door: Thing;
  /** Undefined once only the promise counts. */
  private lane: Lane | undefined;
  private isDone = false;
  private lanes = 0;
  private stalls = 0;
  private lastLack = Infinity;

  constructor(
    level: Level,
    private readonly lock: number,
  ) {
    super(level);
    this.door = level.journey.locks[lock].door;
  }

  /** When it is set, it also leaves a place for its key. The keys see to that from then on. */
  private bars(survey: Survey): boolean {
    return survey.before(this.lock).way.length === 0 && (this.isDone || survey.keySites(this.lock).length > 0);
  }

  /** Where the player jumps, it keeps to the cells that the way passes through. */
  private walk(): number[] {
    const { level } = this;
    const { walker, cells, now, site, journey } = level;
    const quest = { starts: now.starts, goals: now.goals };
    const { way, needs } = now.direct;
    const other = this.lanes > 0 ? now.without([way[site.below(way.length)]], false).needs : [];
    const passed = new Set((other.length > 0 ? other : needs).map(([place]) => place));
    const rest = [...Array(cells.length).keys()].filter((place) => !passed.has(place));
    const near = level.search(walker, quest, withClosed(journey, cells, rest)).way;
    return near.length > 0 ? near : level.search(walker, quest).way;
  }

  private chooseLane(): Lane {
    const { level, lock } = this;
    const { walker, cells, now, journey } = level;
    const places = this.walk();
    const earlier =
      lock > 0 ? [...now.before(lock - 1).reached, ...now.placesOf(journey.locks[lock - 1].door)] : now.starts;
    const [fromFront, fromBack] = [earlier, places.slice(-1)].map((starts) => level.search(walker, { starts }).reached);
    let share = fromFront.length / (2 * (journey.locks.length + 1));
    for (let lane = 0; lane < this.lanes; lane++) share *= SHRINKAGE;
    // Each later lock needs a share, and as much again to choose its door from.
    const later = journey.locks.length - lock - 1;
    for (; ; share *= SHRINKAGE) {
      const sides = new Uint8Array(cells.length);
      for (const place of fromBack.slice(0, (2 * later + 1) * (share + 1))) sides[place] = BACK;
      for (const place of fromFront.slice(0, earlier.length + share + 1)) sides[place] = FRONT;
      const first = places.findLastIndex((place) => sides[place] === FRONT) + 1;
      const sites = places.slice(
        first,
        places.findIndex((place) => sides[place] === BACK),
      );
      const isRoomy = sites.length > 2 && narrowestCut(walker, cells, sides, LONGEST_WALL);
      if (isRoomy || share < 1) return { places, sites, sides };
    }
  }

  protected aim(): void {
    const { level } = this;
    this.stalls = this.lack < this.lastLack ? 0 : this.stalls + 1;
    if (!this.lane || this.stalls >= TRIES_PER_LANE) {
      const isContent = (this.lanes > LAST_CHOOSY_LANE || !level.isAmbitious) && this.bars(level.now);
      this.lane = isContent ? undefined : this.chooseLane();
      this.lanes++;
      this.stalls = 0;
    }
    this.lastLack = this.measure(level.now);
    if (this.lastLack === 0) [this.lane, this.isDone] = [undefined, true];
  }

  /** What is left to wall up, if the door is on its lane. */
  private cutOf(survey: Survey, { places, sites, sides }: Lane): number[] | undefined {
    const { walker, cells, site } = this.level;
    const covered = survey.placesOf(this.door);
    const step = places.indexOf(sites.find((place) => covered.includes(place)) ?? -1);
    if (step < 0 || places.some((place) => !walker.free[cells[place]])) return undefined;
    if (this.bars(survey)) return [];
    const marked = sides.slice();
    places.forEach((place, at) => (marked[place] = at < step ? FRONT : BACK));
    const cut = narrowestCut(walker, withClosed(walker, cells, covered), marked, LONGEST_WALL);
    site.spend((cells.length * (1 + (cut?.length ?? LONGEST_WALL))) / 30);
    return cut?.length === 0 ? undefined : cut;
  }

  protected measure(survey: Survey): number {
    return this.lane ? (this.cutOf(survey, this.lane)?.length ?? UNPLACED) : +!this.bars(survey);
  }

  override keep(): void {
    super.keep();
    if (this.lack === 0) [this.lane, this.isDone] = [undefined, true];
  }

  protected next(): Proposal | undefined {
    const { level, door } = this;
    const { journey, cells, site, now } = level;
    const lane = this.lane!;
    if (lane.sites.length === 0) return level.around(now.direct.way[site.below(now.direct.way.length)], []);
    const open = lane.places.map((place): Need => [place, journey.free]);
    const cut = this.cutOf(now, lane);
    if (cut && this.stalls % 4 < 3) {
      const near = level.near(cut[site.below(cut.length)], 1);
      const wall = near.filter((place) => cut.includes(place));
      return level.walling(wall, 1 + site.below(3), open);
    }
    const widthAt = (place: number): number => crossingAt(journey, cells, place, WIDEST_CROSSING).length;
    const narrowestFirst = (places: number[]): number[] => places.sort((a, b) => widthAt(a) - widthAt(b));
    const [place] = narrowestFirst(Array.from({ length: CROSSINGS }, () => lane.sites[site.below(lane.sites.length)]));
    const radius = 2 + site.below(3);
    const near = narrowestFirst(level.near(place, radius).filter((each) => lane.sites.includes(each)));
    const wanted = near.flatMap((each) => originsOver(journey, door, each));
    return level.moving(door, place, radius, wanted, this.stalls % 2 === 0, open);
  }
}
