// The steps that make a level fair, in the order in which they are taken. None may undo one before it.

import type { Limit } from "../../kernel/kernel.js";
import { faultOf } from "../../route/faults.js";
import type { Journey } from "../../route/journey.js";
import type { Survey } from "../../route/survey.js";
import type { Goal, Site } from "../goal.js";
import { Door } from "./door.js";
import { Length } from "./length.js";
import { Level } from "./level.js";
import { Mainland } from "./mainland.js";
import { Traps, Visits } from "./mending.js";
import { placingOfEnds, placingOfKey } from "./placing.js";
import { Restock } from "./restock.js";
import { Step } from "./step.js";
import { Way } from "./way.js";

/** A step that is met when its turn comes, and only holds what is there. */
abstract class Guard extends Step {
  protected aim(): void {}

  protected next(): undefined {
    return undefined;
  }
}

/** No stage loses more than half of its places. */
class Stages extends Guard {
  private sizes: readonly number[] | undefined;

  protected measure({ stages }: Survey): number {
    this.sizes ??= stages.map(({ length }) => length);
    return this.sizes.filter((size, stage) => 2 * stages[stage].length < size).length;
  }
}

/** Has the refills of later goals ask for all that the level rests on. */
class Foundations extends Guard {
  protected measure(): number {
    return 0;
  }

  get limits(): Limit[] {
    const { now, journey, site } = this.level;
    const { locks, visits } = journey;
    const found = locks.length > 0 ? now.play : now.direct;
    const visited = visits ? now.originsOf(visits).map((origin) => now.stateAt(now.spotsOf(visits, [origin]))) : [];
    return [...this.level.anchors(), ...found.needs, ...found.needsOf(visited)].map(site.map.limitOf);
  }
}

/** `only` flags just one tile. In an edit, a level that is fair already is left as it is. */
export function levelGoals(site: Site, journey: Journey, only: (tile: number) => Uint8Array, isEdit: boolean): Goal[] {
  const level = new Level(site, journey, only);
  const { locks, visits, forbidsTraps, minSteps, gates } = journey;
  level.isAmbitious = !isEdit || !!faultOf(level.now);
  const stepsOf = (round: number): Step[] => [
    ...(round > 0 && !isEdit ? [new Mainland(level, round)] : []),
    ...placingOfEnds(level, round),
    new Way(level, round),
    ...(minSteps + gates > 0 ? [new Length(level, round)] : []),
    ...locks.map((_, lock) => new Door(level, round, lock)),
    ...locks.map((_, lock) => placingOfKey(level, round, lock)),
    ...(locks.length > 0 ? [new Stages(level, round)] : []),
    ...(visits ? [new Visits(level, round)] : []),
    ...(forbidsTraps ? [new Traps(level, round)] : []),
  ];
  return [
    ...Array.from({ length: level.lastRound + 1 }, (_, round) => stepsOf(round)).flat(),
    ...(visits ? [new Restock(level)] : []),
    new Foundations(level),
  ];
}
