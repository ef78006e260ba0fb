// Each tile is about as common as in the examples, in the whole map and in the ground row of a side view. That
// also keeps the other goals from being met by a blank map.

import { boxOfSide } from "../model/lessons/frame.js";
import type { Model } from "../model/model.js";
import { boxOfSize, eachLine, isInside, volume, type Box, type Size } from "../topology/geometry.js";
import { pointAt, somePlaceIn, type Goal, type Proposal, type Site } from "./goal.js";

/** The distance that chance alone gives between levels by one hand. */
const FREE = 0.05;
/** Against copying. */
const WEIGHTS = { whole: 2, ground: 0.5 };
const LEAST_RADIUS = 2;
const LARGEST_RADIUS = 9;

interface Part {
  readonly box: Box;
  /** For each tile: the root of its share in the examples, and its count in the map. */
  readonly roots: Float64Array;
  readonly weight: number;
  counts: Float64Array;
}

function addUp(
  counts: Float64Array,
  { width, height, cells }: Size & { cells: ArrayLike<number> },
  box: Box,
): Float64Array {
  eachLine(box, (y, z) => {
    for (let x = box.x; x < box.x + box.width; x++) counts[cells[x + width * (y + height * z)]]++;
  });
  return counts;
}

/** Hellinger's distance, which minds a rare tile more than its share alone would. */
function distanceOf({ roots, box }: Part, counts: Float64Array): number {
  let common = 0;
  for (let tile = 0; tile < roots.length; tile++) common += roots[tile] * Math.sqrt(counts[tile]);
  return Math.sqrt(Math.max(0, 1 - common / Math.sqrt(volume(box))));
}

export class Proportions implements Goal {
  private readonly parts: Part[];
  private judged: Float64Array[] = [];

  constructor(
    private readonly site: Site,
    { tiles, examples }: Model,
  ) {
    const { cells, space } = site.map;
    const partOf = (boxOf: (size: Size) => Box, weight: number): Part => {
      const wanted = new Float64Array(tiles.length);
      for (const grid of examples!.grids) addUp(wanted, grid, boxOf(grid));
      const total = wanted.reduce((sum, count) => sum + count);
      const counts = addUp(new Float64Array(tiles.length + 1), { ...space, cells }, boxOf(space));
      return { box: boxOf(space), roots: wanted.map((count) => Math.sqrt(count / total)), counts, weight };
    };
    const hasGround = examples!.upright && examples!.lessons!.frame.south && !space.wrap.y;
    this.parts = [
      partOf(boxOfSize, WEIGHTS.whole),
      ...(hasGround ? [partOf((size) => boxOfSide(size, "south"), WEIGHTS.ground)] : []),
    ];
  }

  private lackOf(part: Part, counts = part.counts): number {
    return part.weight * Math.max(0, distanceOf(part, counts) - FREE);
  }

  get lack(): number {
    return this.parts.reduce((sum, part) => sum + this.lackOf(part), 0);
  }

  propose(): Proposal {
    const { site } = this;
    const unmet = this.parts.filter((part) => this.lackOf(part) > 0);
    const at = somePlaceIn(unmet[site.below(unmet.length)].box, site);
    return { at, radius: LEAST_RADIUS + site.below(LARGEST_RADIUS - LEAST_RADIUS + 1) };
  }

  lackWith(): number {
    const { map } = this.site;
    this.judged = this.parts.map(({ counts }) => counts.slice());
    for (const { place, before, after } of map.changes) {
      const { x, y, z } = pointAt(map, place);
      this.parts.forEach(({ box }, at) => {
        if (!isInside(box, x, y, z)) return;
        this.judged[at][before]--;
        this.judged[at][after]++;
      });
    }
    return this.parts.reduce((sum, part, at) => sum + this.lackOf(part, this.judged[at]), 0);
  }

  keep(): void {
    this.parts.forEach((part, at) => (part.counts = this.judged[at]));
  }
}
