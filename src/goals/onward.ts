// A player can run on eastward through each stretch of a block. Dead ends are mended from west to east: by letting the
// model draw their surroundings again, and if that does not help, by asking for what the cheapest way on needs.

import { explore, type Exploration, type Need } from "../route/search.js";
import { cellsOfStretch, deadEndOf, placesIn, standsAt, type DeadEnd, type Stretch } from "../route/stretch.js";
import { placeAt } from "../route/player.js";
import { pointOfIndex } from "../topology/space.js";
import type { Failure, Goal, Proposal, Site } from "./goal.js";

/** In moves: the least that another tile costs a way. Tolls vary by as much again, so that plans differ. */
const TOLL = 16;
/** What the model draws by itself looks most like its example, so it gets so many tries before each plan. */
const TRIES_BY_CHANCE = 2;
const [LEAST_RADIUS, RADII] = [2, 5];
/** Some dead ends take hundreds of tries, and a new draw of the block seldom has such a one. */
const MOST_STALLS = 16;
const PLACES_PER_WORK = 2;

export class Onward implements Goal {
  private deadEnds: (DeadEnd | undefined)[];
  private judged: (DeadEnd | undefined)[] = [];

  constructor(
    private readonly site: Site,
    private readonly stretches: readonly Stretch[],
  ) {
    this.deadEnds = stretches.map((stretch) => this.search(stretch));
  }

  private readonly pay = ({ reached }: Exploration): void => this.site.spend(reached.length / PLACES_PER_WORK);

  private search(stretch: Stretch): DeadEnd | undefined {
    return deadEndOf(stretch, cellsOfStretch(stretch, this.site.map.cells), this.pay);
  }

  private inBlock({ x, space }: Stretch, place: number): number {
    return x + (place % space.width) + this.site.map.space.width * Math.floor(place / space.width);
  }

  get lack(): number {
    return lackOf(this.deadEnds);
  }

  /** What the cheapest way from a dead end needs, from its start on. With nowhere to get to, it asks for a landing. */
  private plan(stretch: Stretch, cells: Int32Array, start: number): Need[] {
    const { site, stretches } = this;
    const { space, jointWidth, free, footing, body } = stretch;
    const joint = standsAt(stretch, cells, start) ? space.width - jointWidth : 0;
    const landings = placesIn(stretch, joint, jointWidth).filter((place) => standsAt(stretch, cells, place));
    if (joint === 0 || landings.length === 0) {
      const column = placesIn(stretch, joint, 1);
      const place = column[site.below(column.length)];
      const conditions = [...body.map((part) => ({ ...part, tiles: free })), ...(footing ? [footing] : [])];
      return conditions.map((each): Need => [placeAt(space, place, each), each.tiles]).filter(([at]) => at >= 0);
    }
    const goals = new Uint8Array(cells.length);
    for (const place of landings) goals[place] = 1;
    // The block's first and last joint lie in its pinned rim.
    const isPinned = (x: number): boolean =>
      (stretch === stretches[0] && x < jointWidth) || (stretch === stretches.at(-1) && x >= joint);
    const tolls = cells.map((_, place) =>
      isPinned(place % space.width) || site.map.isGiven(this.inBlock(stretch, place)) ? 0 : TOLL + site.below(TOLL),
    );
    const found = explore(stretch, cells, { starts: [start], goals, tolls });
    this.pay(found);
    return found.needs.reverse();
  }

  propose(stalls: number): Proposal | undefined {
    if (stalls > MOST_STALLS) return undefined;
    const { site } = this;
    const held = [...this.deadEnds.keys()].filter((index) => this.deadEnds[index]);
    const index = held[site.below(held.length)];
    const [stretch, { place }] = [this.stretches[index], this.deadEnds[index]!];
    const cells = cellsOfStretch(stretch, site.map.cells);
    const needs = site.below(stalls + 1) < TRIES_BY_CHANCE ? [] : this.plan(stretch, cells, place);
    const [gap] = needs.find(([at, tiles]) => !tiles[cells[at]]) ?? [place];
    return {
      at: { z: 0, ...pointOfIndex(site.map.space, this.inBlock(stretch, gap)) },
      radius: LEAST_RADIUS + site.below(RADII),
      limits: needs.map(([at, tiles]) => site.map.limitOf([this.inBlock(stretch, at), tiles])),
    };
  }

  lackWith(): number {
    const { changes, space } = this.site.map;
    this.judged = this.stretches.map((stretch, index) => {
      const isWithin = (x: number): boolean => x >= stretch.x && x < stretch.x + stretch.space.width;
      return changes.some(({ place }) => isWithin(place % space.width)) ? this.search(stretch) : this.deadEnds[index];
    });
    return lackOf(this.judged);
  }

  keep(): void {
    this.deadEnds = this.judged;
  }

  failure(): Failure {
    const index = this.deadEnds.findIndex(Boolean);
    const at = pointOfIndex(this.site.map.space, this.inBlock(this.stretches[index], this.deadEnds[index]!.place));
    return { status: "gave-up", at, reason: "no way on was found" };
  }
}

const lackOf = (deadEnds: readonly (DeadEnd | undefined)[]): number =>
  deadEnds.reduce((sum, deadEnd) => sum + (deadEnd?.lack ?? 0), 0);
