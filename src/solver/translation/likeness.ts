// Tells the search of a model with examples where in the map it is.

import type { Bias, Scope } from "../../constraints/constraint.js";
import { UNLIKE } from "../../goals/evenness.js";
import { atlasOf } from "../../kernel/atlas.js";
import { hasColumns } from "../../kernel/disc.js";
import { edgeTilesOf } from "../../model/learned/edges.js";
import type { Band } from "../../search/problem.js";
import { boxOfSize, eachLine, modulo, volume, type Size } from "../../topology/geometry.js";

/** A larger map does not hang on its first stamps. */
const MOST_JUDGED = 1 << 14;

/** In a rigid example the first stamps can fix a layout in which much has no room, so its map is judged. */
export const mostUnevennessOf = ({ model, space, origin }: Scope): number | undefined =>
  model.kind === "learned" && !origin && volume(space) <= MOST_JUDGED ? UNLIKE : undefined;

/** Gives each line of a band its level, and says where the map ends. An endless plane has neither heights nor edges. */
export function locate(band: Band, { model, space, origin, isStrip }: Scope, size: Size): void {
  const isPlane = origin && !isStrip;
  const { kernel, span } = band;
  const { levelCount, hasEdges } = atlasOf(model);
  kernel.setTop(band.placeOf(0).y);
  eachLine(span, (y, z) => {
    const flat = isPlane ? levelCount : Math.floor(((modulo(y, size.height) + 0.5) / size.height) * levelCount);
    kernel.setLevel(band.cellAt(0, y, z), hasColumns(model) ? Math.min(z, levelCount) : flat);
  });
  if (isPlane || !hasEdges) return;
  const ends = space.wrap.y ? undefined : ([band.cellAt(0, 0, 0), band.cellAt(0, size.height - 1, 0)] as const);
  kernel.setEdges(ends, !space.wrap.x && !origin);
}

/** Keeps the tiles that only an edge of the examples ends as near to that edge of the map, unless something forces them. */
export function edgeBiases({ model, space, origin, isStrip }: Scope): Bias[] {
  const stretches = model.examples!.upright && !hasColumns(model);
  return edgeTilesOf(model).map(({ tiles, edges }) => {
    const box = { ...boxOfSize(space) };
    for (const { axis, extent, high, cells, share } of edges) {
      if (space.wrap[axis] || (origin && axis !== "z" && !(isStrip && axis === "y"))) continue;
      const stretched = stretches && axis === "y" ? Math.ceil(share * space[extent]) : 0;
      const near = Math.max(cells, stretched);
      box[extent] -= near;
      if (!high) box[axis] += near;
    }
    return { tiles, factor: 0, box };
  });
}
