// What the goals of one journey share: a survey of the map as it is and as a refill would leave it, and the means to
// ask for a change that disturbs little else.

import type { Refilled } from "../../kernel/kernel.js";
import { remember } from "../../remember.js";
import type { Journey, Thing } from "../../route/journey.js";
import { placeAt, walkerOf, type Cells, type Player, type Shift } from "../../route/player.js";
import { explore, type Exploration, type Need, type Quest } from "../../route/search.js";
import { Survey } from "../../route/survey.js";
import { eachLine, type Point } from "../../topology/geometry.js";
import { nearest, pointOfIndex } from "../../topology/space.js";
import type { Proposal, Site } from "../goal.js";

/** Small boxes disturb little, but rigid rules need room. */
const LARGEST_RADIUS = 6;
/** In moves: the least that another tile costs a way. Tolls vary by as much again, which bends a way through rock. */
export const TOLL = 16;
/** Under rigid rules a layout can be a dead end, as when no room of a stage can hold its key. */
const ROUNDS = 6;
const MOVES_PER_WORK = 30;
const STEPS_OF_A_WALK = 4;

/** Tiles have the same role if the journey cannot tell them apart. */
function rolesOf({ free, solid, moves, singles, visits }: Journey): number[] {
  const things = visits ? [...singles, visits] : singles;
  const needed = moves?.tree.map(({ tiles }) => tiles) ?? [];
  const flags = [...new Set([free, solid, ...things.map(({ origins }) => origins), ...needed])];
  const roles = new Map<string, number>();
  return Array.from(free, (_, tile) => {
    const isLarge = things.some(({ origins, sizes }) => origins[tile] && sizes[tile]);
    return remember(roles, isLarge ? `only ${tile}` : flags.map((each) => each[tile]).join(""), () => roles.size);
  });
}

export function placesIn(flags: ArrayLike<number>, flag = 1): number[] {
  const places: number[] = [];
  for (let place = 0; place < flags.length; place++) if (flags[place] === flag) places.push(place);
  return places;
}

export class Level {
  readonly cells: Cells;
  readonly walker: Player;
  /** 0 for a place whose tile is given. */
  readonly tolls: Int32Array;
  /** Not to be asked while a refill is judged. */
  now: Survey;
  /** Things are moved to better places even where the promises hold. */
  isAmbitious = true;
  /** A step that gives up begins the next round, which lays the level out anew, until the last. */
  round = 0;
  readonly lastRound: number;
  private judged: { refilled: Refilled; survey: Survey } | undefined;
  private readonly shifts = new Map<number, Shift[]>();
  private readonly roles: readonly number[];

  constructor(
    readonly site: Site,
    readonly journey: Journey,
    /** Flags just one tile. */
    private readonly only: (tile: number) => Uint8Array,
  ) {
    this.cells = site.map.cells;
    this.lastRound = journey.singles.length > 0 ? ROUNDS - 1 : 0;
    this.walker = walkerOf(journey);
    this.tolls = Int32Array.from(this.cells, (_, place) => (site.map.isGiven(place) ? 0 : TOLL + site.below(TOLL)));
    this.roles = rolesOf(journey);
    this.now = new Survey(journey, this.cells, this.charge);
  }

  private readonly charge = ({ costs, reached }: Exploration): void => {
    const tried = reached.length * (this.journey.moves?.list.length ?? STEPS_OF_A_WALK);
    this.site.spend((costs.length / 8 + tried) / MOVES_PER_WORK);
  };

  /** Charges so many walks over all of the map. */
  chargeFloods(count: number): void {
    this.site.spend((count * this.cells.length * STEPS_OF_A_WALK) / MOVES_PER_WORK);
  }

  search(player: Player, quest: Quest, cells = this.cells): Exploration {
    const found = explore(player, cells, quest);
    this.charge(found);
    return found;
  }

  surveyWith(refilled: Refilled): Survey {
    if (this.judged?.refilled !== refilled) {
      const matters = this.site.map.changes.some(({ before, after }) => this.roles[before] !== this.roles[after]);
      this.judged = { refilled, survey: matters ? new Survey(this.journey, this.cells, this.charge) : this.now };
    }
    return this.judged.survey;
  }

  keep(): void {
    this.now = this.judged!.survey;
  }

  readonly isUnmet = ([place, tiles]: Need): boolean => !tiles[this.cells[place]];

  /** The start, the goal, the keys and the doors stay where they are, except for one that is `moving`. */
  anchors(moving?: Thing): Need[] {
    return this.journey.singles.flatMap((thing) =>
      thing === moving ? [] : this.now.originsOf(thing).map((place): Need => [place, thing.origins]),
    );
  }

  private pointOf(place: number): Required<Point> {
    return { z: 0, ...pointOfIndex(this.journey.space, place) };
  }

  /** A box around a place, in which the model fills in what is not asked for. */
  around(
    place: number,
    needs: readonly Need[],
    radius = 1 + this.site.below(LARGEST_RADIUS),
    moving?: Thing,
  ): Proposal {
    return { at: this.pointOf(place), radius, limits: [...this.anchors(moving), ...needs].map(this.site.map.limitOf) };
  }

  /** The places of a box with this radius, the nearest first. On a graph, as many nodes. */
  near(place: number, radius: number): number[] {
    const { space } = this.journey;
    if (space.graph) return nearest(space, place, (2 * radius + 1) ** 2);
    const shifts = remember(this.shifts, radius, () => {
      const [found, side] = [[] as Shift[], 2 * radius + 1];
      const layers = Math.min(radius, space.depth - 1);
      eachLine({ x: 0, y: -radius, z: -layers, width: side, height: side, depth: 2 * layers + 1 }, (y, z) => {
        for (let x = -radius; x <= radius; x++) found.push({ x, y, z });
      });
      const distanceOf = ({ x, y, z }: Shift): number => x * x + y * y + z * z;
      return found.sort((a, b) => distanceOf(a) - distanceOf(b));
    });
    return shifts.map((shift) => placeAt(space, place, shift)).filter((each) => each >= 0);
  }

  /** These places stay free, or solid. */
  keepShape(places: readonly number[]): Need[] {
    const { free, solid } = this.journey;
    return places.flatMap((place): Need[] => {
      const tiles = [free, solid].find((each) => each[this.cells[place]]);
      return tiles ? [[place, tiles]] : [];
    });
  }

  /** These places keep their very tiles, except for those of a thing that is `moving`. */
  keepTiles(places: readonly number[], moving?: Thing): Need[] {
    const left = moving ? this.now.placesOf(moving) : [];
    return places.filter((place) => !left.includes(place)).map((place) => [place, this.only(this.cells[place])]);
  }

  /** Asks for walls, and leaves all else as it is where the rules allow. */
  walling(wall: readonly number[], radius: number, first: readonly Need[] = []): Proposal {
    const middle = wall[wall.length >> 1];
    const others = this.near(middle, radius + 1).filter((place) => !wall.includes(place));
    const walls = wall.map((place): Need => [place, this.journey.solid]);
    return this.around(middle, [...first, ...walls, ...this.keepShape(others), ...this.keepTiles(others)], radius);
  }

  /**
   * Moves a thing to the first of some places near one that the rules allow. The kernel's count refuses the rest.
   * If it is `gentle`, no wall gives way to it.
   */
  moving(thing: Thing, place: number, radius: number, wanted: readonly number[], gentle: boolean): Proposal {
    const left = this.now.placesOf(thing);
    // What lies around a thing may occur nowhere without it. Then its old place needs as much room as its new one.
    const also = { at: this.pointOf(left[0]), radius: gentle ? Math.min(left.length, radius) : radius };
    const others = [...this.near(place, radius), ...this.near(left[0], also.radius)];
    const asked = wanted.map((each): Need => [each, thing.origins]);
    const shape = this.keepShape(others);
    const needs = [...(gentle ? [...shape, ...asked] : [...asked, ...shape]), ...this.keepTiles(others, thing)];
    return { ...this.around(place, needs, radius, thing), also, eager: !gentle };
  }
}
