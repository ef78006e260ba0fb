// The easiest way to have all loot in reach is to have none. So what was lost on the way is put back, within reach.

import type { Thing } from "../../route/journey.js";
import { holdsAt } from "../../route/player.js";
import type { Survey } from "../../route/survey.js";
import type { Proposal } from "../goal.js";
import type { Level } from "./level.js";
import { Step } from "./step.js";

/** Of what the map had at first. The last few are not worth their searches. */
const RESTOCKED = 0.75;
const MOST_VAIN_TRIES = 24;
const RADIUS = 2;

export class Restock extends Step {
  private readonly loot: Thing;
  private wanted: number;

  constructor(level: Level) {
    super(level);
    this.loot = level.journey.visits!;
    this.wanted = Math.ceil(RESTOCKED * level.now.originsOf(this.loot).length);
  }

  private sites(): number[] {
    const { now, cells, journey } = this.level;
    const { space, footing } = journey;
    const places = now.stages.flat().filter((place) => !this.loot.origins[cells[place]]);
    // Chests stand, and coins may float.
    return footing && this.vainTries % 3 < 2 ? places.filter((place) => holdsAt(space, cells, place, footing)) : places;
  }

  protected aim(): void {
    const { now } = this.level;
    const isLoot = now.originsOf(this.loot).length * 2 < now.play.reached.length;
    if (!isLoot || this.vainTries >= MOST_VAIN_TRIES) this.wanted = 0;
  }

  protected measure(survey: Survey): number {
    return Math.max(0, this.wanted - survey.originsOf(this.loot).length);
  }

  protected next(): Proposal {
    const { level, loot } = this;
    const sites = this.sites();
    const place = sites[level.site.below(sites.length || 1)] ?? level.now.starts[0];
    return level.around(place, [[place, loot.origins], ...level.keepShape(level.near(place, RADIUS))], RADIUS);
  }
}
