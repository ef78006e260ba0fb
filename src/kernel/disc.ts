// The shape of a model's stamps; see assembly/stamps/example.ts.

import type { Model } from "../model/model.js";
import { eachLine } from "../topology/geometry.js";

/** So many cells beyond a stamp are compared too. */
const COMPARED_BEYOND = 1.2;
/** At this share of the radius, a misfit costs half as much as at the centre. */
const HALF_COST = 0.55;
/** A building has as many voxels to a side as a level has cells, so stamps grow with a model that is wider than this. */
const USUAL_VOXELS = 40;
const MOST_GROWTH = 3;
/** A step in z is one byte. */
const MOST_LAYERS = 127;
/** A misfit all along a column costs as much as this many in a flat map. */
const COLUMN_COST = 48;

export interface Disc {
  /** From the centre outward. `shift` is added to x where the centre lies in an odd row. */
  readonly spots: readonly { x: number; y: number; z: number; shift: number; cost: number }[];
  readonly stampedCount: number;
  /** How far the spots lie in x and y, and in z. */
  readonly reach: number;
  readonly layers: number;
}

/** An upright volume is stamped in whole columns, so that nothing floats, and in squares, so that walls stay flat. */
export const hasColumns = ({ topology, examples }: Model): boolean => topology.name === "cube" && examples!.upright;

/** Novelty trades the size of the parts that are taken whole against the number of seams between them. */
export function discOf(model: Model): Disc {
  const { grids, novelty } = model.examples!;
  const { name } = model.topology;
  const columns = hasColumns(model);
  const growth = Math.min(MOST_GROWTH, Math.max(1, Math.min(grids[0].width, grids[0].height) / USUAL_VOXELS));
  const radius = (9 - 6.5 * novelty) * (columns ? growth : 1);
  const reach = Math.floor(radius + COMPARED_BEYOND);
  const depth = Math.max(...grids.map((grid) => grid.depth));
  const layers = columns ? Math.min(MOST_LAYERS, depth - 1) : name === "cube" ? reach : 0;
  const spots: (Disc["spots"][number] & { distance: number })[] = [];
  eachLine({ x: 0, y: -reach, z: -layers, width: 1, height: 2 * reach + 1, depth: 2 * layers + 1 }, (y, z) => {
    const shift = name === "hex" ? y & 1 : 0;
    for (let x = -reach; x <= reach; x++) {
      const across = x + shift / 2;
      const distance = columns ? Math.max(Math.abs(x), Math.abs(y)) : Math.sqrt(across * across + y * y + z * z);
      const far = distance / (HALF_COST * radius);
      const cost = (columns ? COLUMN_COST / depth / growth : 1) / (1 + far * far);
      if (distance <= radius + COMPARED_BEYOND) spots.push({ x, y, z, shift, cost, distance });
    }
  });
  spots.sort((a, b) => a.distance - b.distance || Math.abs(a.z) - Math.abs(b.z));
  return { spots, stampedCount: spots.filter(({ distance }) => distance <= radius).length, reach, layers };
}
