// How one map stands to a journey. Each answer is searched for when it is first asked, so the cells must not change
// in between, except for tiles that the journey does not tell apart.

import { remember } from "../remember.js";
import { placesWith } from "../topology/space.js";
import { gatesOf } from "./gates.js";
import { extentOf, isThing, spotsOf, type Journey, type Thing } from "./journey.js";
import { MoveLog } from "./move-log.js";
import { holdsAt, withClosed, type Cells } from "./player.js";
import { explore, type Exploration, type Locked, type Quest } from "./search.js";

/** A play from the start, in which each key opens its door. */
interface Play extends Exploration {
  /** With `traps: false`: flags the states from which the goal can be reached. */
  readonly safe?: Uint8Array;
}

export class Survey {
  private readonly answers = new Map<unknown, unknown>();

  constructor(
    readonly journey: Journey,
    readonly cells: Cells,
    /** Hears of each search. */
    private readonly onSearch?: (found: Exploration) => void,
  ) {}

  private once<Value>(question: unknown, answer: () => Value): Value {
    return remember(this.answers, question, answer) as Value;
  }

  private search(cells: Cells, quest?: Partial<Quest>): Exploration {
    const { journey, goals } = this;
    const fits = (start: number): boolean =>
      journey.body.every((part) => holdsAt(journey.space, cells, start, { ...part, tiles: journey.free }));
    const found = explore(journey, cells, { starts: this.starts.filter(fits), goals, ...quest });
    this.onSearch?.(found);
    return found;
  }

  /** Where there is one of a thing. */
  originsOf(thing: Thing): number[] {
    return this.once(thing, () => placesWith(this.cells, thing.origins));
  }

  placesOf(thing: Thing, origins = this.originsOf(thing)): number[] {
    return origins.flatMap((origin) => extentOf(this.journey, thing, this.cells, origin));
  }

  spotsOf(thing: Thing, origins?: number[]): number[] {
    return spotsOf(this.journey, this.cells, this.placesOf(thing, origins));
  }

  /** One place, or none if the map lacks the start's tile. In a large one, the player starts in the last free cell. */
  get starts(): number[] {
    const { from, free } = this.journey;
    if (!isThing(from)) return [from];
    const places = this.placesOf(from, this.originsOf(from).slice(0, 1));
    return places.filter((place) => free[this.cells[place]]).slice(-1);
  }

  get goals(): Uint8Array {
    const { to } = this.journey;
    if (!isThing(to)) return to;
    return this.once("goals", () => {
      const goals = new Uint8Array(this.cells.length);
      for (const spot of this.spotsOf(to)) goals[spot] = 1;
      return goals;
    });
  }

  /** The shortest way with all doors open. */
  get direct(): Exploration {
    const { locks, visits, forbidsTraps } = this.journey;
    if (locks.length === 0 && (visits || forbidsTraps)) return this.play;
    return this.once("direct", () => this.search(this.cells));
  }

  gates(most?: number): number[] {
    return gatesOf(this.journey, this.cells, this.goals, this.direct, most);
  }

  /** A search while only these places are shut. */
  without(places: readonly number[], everything = true): Exploration {
    return this.search(withClosed(this.journey, this.cells, places), { everything });
  }

  /** All that is in reach with all doors open. */
  get everywhere(): Exploration {
    return this.once("everywhere", () => this.without([]));
  }

  /** All that is in reach while only the door of a lock is shut. */
  before(lock: number): Exploration {
    return this.once(lock, () => this.without(this.placesOf(this.journey.locks[lock].door)));
  }

  /** For each lock: the map while its door and the later ones are shut. */
  get locked(): Locked[] {
    const { journey, cells } = this;
    return this.once("locked", () =>
      journey.locks.map(({ key }, index) => {
        const doors = journey.locks.slice(index).flatMap(({ door }) => this.placesOf(door));
        return { cells: withClosed(journey, cells, doors), keys: this.spotsOf(key) };
      }),
    );
  }

  get play(): Play {
    return this.once("play", () => {
      const { cells, goals, locked } = this;
      if (!this.journey.forbidsTraps) return this.search(cells, { everything: true, locked });
      const log = new MoveLog(cells.length * (locked.length + 1));
      const found = this.search(cells, { everything: true, locked, onMove: log.add });
      return { ...found, safe: log.leadingTo(found.reached.filter((state) => goals[state % cells.length])) };
    });
  }

  /** For each step between the ends, the places at which a shortest way can be. To shut one such row lengthens it. */
  get rungs(): number[][] {
    return this.once("rungs", () => {
      const log = new MoveLog(this.cells.length);
      const { costs, reached, way } = this.search(this.cells, { onMove: log.add });
      const ends = reached.filter((place) => this.goals[place]);
      const isOnWay = log.leadingTo(ends, (from, to) => costs[from] < costs[to]);
      const rungs = way.map((): number[] => []);
      for (const place of reached) if (isOnWay[place]) rungs[costs[place]].push(place);
      return rungs.slice(1, -1);
    });
  }

  /** The first state of the play at one of some places, or -1. */
  stateAt(places: readonly number[]): number {
    const { costs } = this.play;
    for (let first = 0; first < costs.length; first += this.cells.length)
      for (const place of places) if (costs[first + place] >= 0) return first + place;
    return -1;
  }

  /** For each number of keys: the places that the player first gets to with so many. A key lies before its door. */
  get stages(): number[][] {
    return this.once("stages", () => {
      const { cells, locked, play } = this;
      const stages = Array.from({ length: locked.length + 1 }, (): number[] => []);
      for (const state of play.reached) {
        const place = state % cells.length;
        if (locked.length > 0 && this.stateAt([place]) !== state) continue;
        const key = locked.findIndex(({ keys }) => keys.includes(place));
        stages[Math.min(Math.floor(state / cells.length), key < 0 ? Infinity : key)].push(place);
      }
      return stages;
    });
  }

  /** Where the key of a lock may lie: in reach between its door and the one before, and with a way on from there. */
  keySites(lock: number): number[] {
    const { journey, cells, goals } = this;
    const log = new MoveLog(cells.length);
    const { reached } = this.search(cells, { everything: true, onMove: log.add });
    const safe = log.leadingTo(reached.filter((place) => goals[place]));
    const others = journey.singles.filter((thing) => thing !== journey.locks[lock].key);
    const taken = new Set(others.flatMap((thing) => this.placesOf(thing)));
    return this.before(lock).reached.filter(
      (place) => safe[place] && !taken.has(place) && !this.isEarly(lock, spotsOf(journey, cells, [place])),
    );
  }

  private isEarly(lock: number, spots: readonly number[]): boolean {
    return lock > 0 && spots.some((spot) => this.before(lock - 1).costs[spot] >= 0);
  }

  /** Whether the goal can be reached if the last of so many keys opens all doors. */
  hasWayWith(keys: number): boolean {
    const { locked, cells } = this;
    return (keys === locked.length ? this.play : this.search(cells, { locked: locked.slice(0, keys) })).way.length > 0;
  }

  /** Whether the player gets so many keys. */
  getsKeys(count: number): boolean {
    return this.play.costs.subarray(count * this.cells.length).some((cost) => cost >= 0);
  }

  /** Whether the key of a lock can be had while the door before it is shut. */
  isKeyEarly(lock: number): boolean {
    return this.isEarly(lock, this.locked[lock].keys);
  }

  /** The origins of what is to be visited and cannot be. */
  get missed(): number[] {
    const { visits } = this.journey;
    if (!visits) return [];
    return this.once("missed", () =>
      this.originsOf(visits).filter((origin) => this.stateAt(this.spotsOf(visits, [origin])) < 0),
    );
  }

  /** The states in which the player stands, and cannot get to the goal. */
  get traps(): number[] {
    const { journey, cells } = this;
    const { space, footing, forbidsTraps } = journey;
    if (!forbidsTraps) return [];
    return this.once("traps", () => {
      const { reached, safe } = this.play;
      return reached.filter(
        (state) => !safe![state] && (!footing || holdsAt(space, cells, state % cells.length, footing)),
      );
    });
  }
}
