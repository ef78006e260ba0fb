// The map is not its example, moved: no large part of that lies at one offset.

import { ECHO_SIDE, Echoes } from "../model/echoes.js";
import type { Model } from "../model/model.js";
import { knownWindowsOf } from "../model/window-keys.js";
import { pointAt, type Goal, type Proposal, type Site } from "./goal.js";

/** A box goes where the most of so many places is copied. */
const CANDIDATES = 12;
const LEAST_RADIUS = 3;
const LARGEST_RADIUS = 8;

/** With no novelty, all of the example may lie at one offset. By default under a fifth may. */
const freeShareAt = (novelty: number): number => 1 / (1 + 9 * novelty);

/** Rooms recur by design, and are better moved whole than mixed. */
const FREE_AMONG_ROOMS = 0.35;

export class Newness implements Goal {
  lack: number;
  private readonly echoes: Echoes;
  /** The windows that `echoes` last saw in a refill. */
  private seen: number[] = [];

  constructor(
    private readonly site: Site,
    model: Model,
  ) {
    const { grids, novelty, lessons } = model.examples!;
    const free = Math.max(freeShareAt(novelty), lessons!.roomTiles.length > 0 ? FREE_AMONG_ROOMS : 0);
    const map = { ...site.map.box, cells: site.map.cells, hex: model.topology.name === "hex" };
    this.echoes = new Echoes(map, grids, knownWindowsOf(model, ECHO_SIDE), free);
    this.lack = this.excess;
  }

  /** Sums of squares drift by rounding. */
  private get excess(): number {
    return this.echoes.excess > 1e-9 ? Math.sqrt(this.echoes.excess) : 0;
  }

  private lookAgain(): void {
    for (const place of this.seen) this.echoes.update(place);
    this.seen = [];
  }

  propose(): Proposal {
    const { site, echoes } = this;
    this.lookAgain();
    const places = Array.from({ length: CANDIDATES }, () => site.below(site.map.cells.length));
    const place = places.reduce((best, each) => (echoes.shareAt(each) > echoes.shareAt(best) ? each : best));
    return { at: pointAt(site.map, place), radius: LEAST_RADIUS + site.below(LARGEST_RADIUS - LEAST_RADIUS + 1) };
  }

  lackWith(): number {
    const { changes, box } = this.site.map;
    this.lookAgain();
    const windows = new Set<number>();
    for (const { place } of changes) {
      for (let dy = 0; dy < ECHO_SIDE; dy++)
        for (let dx = 0; dx < ECHO_SIDE; dx++) windows.add(Math.max(0, place - dx - dy * box.width));
    }
    for (const place of (this.seen = [...windows])) this.echoes.update(place);
    return this.excess;
  }

  keep(): void {
    this.seen = [];
    this.lack = this.excess;
  }
}
