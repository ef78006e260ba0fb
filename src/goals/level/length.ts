// The way is long enough, and has enough gates. It first moves the ends and closes doorways, which keeps the rooms.
// Then it leaves more to the model, and at last it digs detours.

import { crossingAt } from "../../route/cut.js";
import { isThing } from "../../route/journey.js";
import { withClosed } from "../../route/player.js";
import type { Need } from "../../route/search.js";
import type { Survey } from "../../route/survey.js";
import { nearest } from "../../topology/space.js";
import type { Proposal } from "../goal.js";
import { bring, furthestOf } from "./placing.js";
import { Plan } from "./plan.js";
import { Step } from "./step.js";

const LEFT_TO_DOORWAYS = 6;
/** After that, one try in so many is gentle. Between fixed ends, doorways have had their chance. */
const TRIES_PER_GENTLE = { moving: 4, fixed: 32 };
/** Detours are planned only after so many stalls. One costs a search, and looks less like the example than chance. */
const LEFT_TO_CHANCE = 30;
/** A wall goes across the narrowest of so many places of the way. */
const RUNGS = 6;
const WIDEST_DOORWAY = 4;
/** In cells. A larger wall makes a longer detour, which fewer boxes have room for. */
const LARGEST_WALL = 24;
/** An end moves to one of the furthest places in so many. */
const CHOOSINESS = 16;

export class Length extends Step {
  /** Each step is harder to win than the last, and a long run of ties may lead to the next. */
  protected override readonly patience = 4000;
  override readonly effort = 2;

  protected aim(): void {}

  protected measure(survey: Survey): number {
    const { minSteps, gates } = this.level.journey;
    const steps = survey.direct.way.length - 1;
    if (steps < 0) return Infinity;
    // Gates cost more to find than the way, and tend to come with its length, so they wait for that.
    return steps < minSteps ? minSteps - steps + gates : gates && gates - survey.gates(gates).length;
  }

  protected next(): Proposal {
    const { site, journey } = this.level;
    const odds = TRIES_PER_GENTLE[journey.singles.length > 0 ? "moving" : "fixed"];
    const isGentle = this.vainTries < LEFT_TO_DOORWAYS || site.below(odds) === 0;
    return (isGentle && (this.moveEnd() ?? this.closeDoorway())) || this.obstruct();
  }

  /** The narrowest of a few rows of places through which all shortest ways go. */
  private narrowRung(widthOf: (rung: readonly number[]) => number): readonly number[] {
    const { now, site } = this.level;
    if (now.rungs.length === 0) return now.direct.way.slice(-1);
    const some = Array.from({ length: RUNGS }, () => now.rungs[site.below(now.rungs.length)]);
    return some.reduce((best, rung) => (widthOf(rung) < widthOf(best) ? rung : best));
  }

  private moveEnd(): Proposal | undefined {
    const { level } = this;
    const { journey, site, now } = level;
    const { way } = now.direct;
    const [end, other, player] = site.below(2)
      ? [journey.to, way[0], journey]
      : [journey.from, way.at(-1)!, level.walker];
    if (!isThing(end)) return undefined;
    const { reached, costs } = level.search(player, { starts: [other] });
    const wanted = furthestOf(reached, CHOOSINESS).filter((place) => costs[place] >= way.length);
    return wanted.length > 0 ? bring(level, end, wanted, true) : undefined;
  }

  private closeDoorway(): Proposal | undefined {
    const { level } = this;
    const { journey, cells, now } = level;
    const doorwaysAt = (rung: readonly number[]): number[] => [
      ...new Set(
        rung.slice(0, WIDEST_DOORWAY + 1).flatMap((place) => crossingAt(journey, cells, place, WIDEST_DOORWAY + 1)),
      ),
    ];
    const wall = doorwaysAt(this.narrowRung((rung) => doorwaysAt(rung).length));
    const leavesWay = wall.length <= WIDEST_DOORWAY && now.without(wall, false).way.length > 0;
    return leavesWay ? level.walling(wall, wall.length) : undefined;
  }

  private obstruct(): Proposal {
    const { level } = this;
    const { site, journey, cells, now } = level;
    const place = now.direct.way[site.below(now.direct.way.length)];
    // In solid rock no other way opens by chance, so once chance has had its turn, every other try plans one.
    const plans = this.vainTries > LEFT_TO_CHANCE && site.below(2);
    const wall = nearest(journey.space, place, plans ? site.below(LARGEST_WALL) : 1);
    const walls = wall.map((each): Need => [each, journey.solid]);
    if (!plans) return level.around(place, walls);
    const tolls = level.tolls.slice();
    for (const each of wall) tolls[each] = 0;
    const detour = new Plan(level, { starts: now.starts, goals: now.goals, tolls }, withClosed(journey, cells, wall));
    return level.around(place, [...walls, ...detour.needs]);
  }
}
