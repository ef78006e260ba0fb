// In some part of a map, each tile is about as common as in that part of the examples.

import type { Model } from "../model/model.js";
import { eachLine, isInside, volume, type Box, type Size } from "../topology/geometry.js";
import { placeIn, pointAt, somePlaceIn, type Goal, type Proposal, type Site } from "./goal.js";

/** The distance that chance alone gives between levels by one hand. */
const FREE = 0.05;
/** Against copying. */
const WEIGHT = 4;
/** A box goes to that of so many places whose tile is the most overdone. */
const CANDIDATES = 4;
const LEAST_RADIUS = 2;
const LARGEST_RADIUS = 9;

function addUp(counts: Float64Array, { width, height }: Size, cells: ArrayLike<number>, box: Box): void {
  eachLine(box, (y, z) => {
    for (let x = box.x; x < box.x + box.width; x++) counts[cells[x + width * (y + height * z)]]++;
  });
}

export class Proportions implements Goal {
  lack: number;
  private readonly box: Box;
  private readonly shares: Float64Array;
  private counts: Float64Array;
  private judged!: Float64Array;

  /** The wave must hold all of the map. */
  constructor(
    private readonly site: Site,
    { tiles, examples }: Model,
    partOf: (size: Size) => Box,
  ) {
    const { cells, space } = site.map;
    const wanted = new Float64Array(tiles.length + 1);
    for (const grid of examples!.grids) addUp(wanted, grid, grid.cells, partOf(grid));
    const total = wanted.reduce((sum, count) => sum + count);
    this.shares = wanted.map((count) => count / total);
    this.box = partOf(space);
    addUp((this.counts = new Float64Array(tiles.length + 1)), space, cells, this.box);
    this.lack = this.lackOf(this.counts);
  }

  /** By Hellinger's distance, which minds a rare tile more than its share alone would. */
  private lackOf(counts: Float64Array): number {
    const common = counts.reduce((sum, count, tile) => sum + Math.sqrt(count * this.shares[tile]), 0);
    return WEIGHT * (Math.sqrt(Math.max(0, 1 - common / Math.sqrt(volume(this.box)))) - FREE);
  }

  propose(): Proposal {
    const { site, counts, shares } = this;
    const [{ at }] = Array.from({ length: CANDIDATES }, () => {
      const at = somePlaceIn(this.box, site);
      const tile = site.map.cells[placeIn(site.map, at.x, at.y, at.z)];
      return { at, room: shares[tile] / counts[tile] };
    }).sort((a, b) => a.room - b.room);
    return { at, radius: LEAST_RADIUS + site.below(LARGEST_RADIUS - LEAST_RADIUS + 1) };
  }

  lackWith(): number {
    const { map } = this.site;
    this.judged = this.counts.slice();
    for (const { place, before, after } of map.changes) {
      const { x, y, z } = pointAt(map, place);
      if (!isInside(this.box, x, y, z)) continue;
      this.judged[before]--;
      this.judged[after]++;
    }
    return this.lackOf(this.judged);
  }

  keep(): void {
    this.lack = this.lackOf((this.counts = this.judged));
  }
}
