// A level needs room. Under some rules no refill joins one region to another, so after a round has failed in a small
// one, the whole map is drawn again a few times, and the one with the largest region stays.

import { Components } from "../../topology/components.js";
import type { Proposal } from "../goal.js";
import { placesIn, type Level } from "./level.js";
import { Step } from "./step.js";

/** Of all free places. */
const ENOUGH = 0.8;
const DRAWS = 6;

/** The largest region of free places. */
export function mainlandOf({ journey, cells }: Level): number[] {
  const { labels, sizes } = new Components(journey.space, cells, { tiles: journey.free, gap: 0 }).label();
  const largest = sizes.reduce((best, size, label) => (size > sizes[best] ? label : best), 0);
  return largest > 0 ? placesIn(labels, largest) : [];
}

export class Mainland extends Step {
  private draws = 0;
  private isOver = false;

  protected aim(): void {
    this.isOver = this.draws++ === DRAWS || this.measure() === 0;
  }

  protected measure(): number {
    if (this.isOver) return 0;
    const { cells, journey } = this.level;
    let free = 0;
    for (let place = 0; place < cells.length; place++) free += journey.free[cells[place]];
    const { length } = mainlandOf(this.level);
    return length >= ENOUGH * free ? 0 : cells.length - length;
  }

  override keep(): void {
    super.keep();
    this.isOver ||= this.lack === 0;
  }

  protected next(): Proposal {
    return { box: this.level.site.rows };
  }
}
