// Tells the search of a model with examples where in the map it is.

import type { Bias, Scope } from "../../constraints/constraint.js";
import { PLAIN, UNLIKE } from "../../goals/evenness.js";
import { atlasOf } from "../../kernel/atlas.js";
import { hasColumns } from "../../kernel/disc.js";
import { axisOf } from "../../model/lessons/frame.js";
import { depthOfRow, isTallSideView } from "../../model/lessons/horizon.js";
import { phasesOf, type Phases } from "../../model/lessons/rooms.js";
import { flagsOf } from "../../model/lessons/sample-facts.js";
import type { Model } from "../../model/model.js";
import type { Band } from "../../search/problem.js";
import { boxOfSize, eachLine, modulo, volume, type Size } from "../../topology/geometry.js";

/** A larger map does not hang on its first stamps. */
const MOST_JUDGED = 1 << 14;

/** About what share of a map a bias asks to change. Stamps bring other tiles along, in a mix that nothing foretells. */
function stirOf({ weights }: Model, { tiles, sample, factor }: Bias): number {
  if (sample !== undefined) return Infinity;
  const [some, all] = [tiles, undefined].map((only) =>
    weights.reduce((sum, weight, at) => sum + weight * (only?.[at] ?? 1), 0),
  );
  return (some / all) * (typeof factor === "number" ? Math.abs(1 - factor) : 1);
}

/** In a rigid example the first stamps can fix a layout in which much has no room, so its map is judged. */
export const mostUnevennessOf = ({ model, space, origin }: Scope, biases: readonly Bias[]): number | undefined =>
  model.kind === "learned" && !origin && volume(space) <= MOST_JUDGED && !isTallSideView(model, space)
    ? Math.min(
        PLAIN,
        biases.reduce((most, bias) => most + stirOf(model, bias), UNLIKE),
      )
    : undefined;

/** Where the rooms of a map begin, or those of a world. Undefined if it is too small for one. */
function roomsIn({ model, space, origin, isStrip }: Scope): Phases | undefined {
  const { room } = atlasOf(model);
  const { x, y } = room.width * room.height > 1 ? model.examples!.lessons!.rooms : {};
  const phases = phasesOf({ x: origin ? undefined : x, y: origin && !isStrip ? undefined : y }, space);
  if (!origin || !phases) return phases;
  return {
    across: phases.across.map((_, at) => modulo(origin.x + at, room.width)),
    down: isStrip ? phases.down : phases.down.map((_, at) => modulo(origin.y + at, room.height)),
  };
}

/** Gives each cell of a band its level, and says where the map ends. An endless plane has neither heights nor edges. */
export function locate(band: Band, scope: Scope, size: Size): void {
  const { model, space, origin, isStrip } = scope;
  const isPlane = origin && !isStrip;
  const { kernel, span } = band;
  const { levelCount, heightCount, room, hasEdges } = atlasOf(model);
  const phases = isPlane && heightCount > 1 ? undefined : roomsIn(scope);
  const horizon = space.wrap.y ? undefined : model.examples!.lessons?.horizon;
  const middle = (model.window.height - 1) / 2;
  kernel.setTop(band.placeOf(0).y);
  eachLine(span, (y, z) => {
    const row = modulo(y, size.height);
    const rise = Math.min(heightCount - 1, Math.floor(depthOfRow(horizon, row + middle, space.height) * heightCount));
    const flat = phases ? room.width * (phases.down[row] + room.height * rise) : levelCount;
    kernel.setLevel(band.cellAt(span.x, y, z), hasColumns(model) ? Math.min(z, levelCount) : flat);
  });
  if (phases && room.width > 1)
    for (let x = 0; x < span.width; x++) kernel.setColumnLevel(x, phases.across[modulo(span.x + x, size.width)]);
  if (isPlane || !hasEdges) return;
  const ends = space.wrap.y
    ? undefined
    : ([band.cellAt(span.x, 0, 0), band.cellAt(span.x, size.height - 1, 0)] as const);
  // The kernel has both sides or neither. At the false one, a part of a map has only its rim or its overrun.
  const hasSide = span.x === 0 || span.x + span.width === size.width;
  kernel.setEdges(ends, hasSide && !space.wrap.x && !origin);
}

/** Keeps what a side of the examples cuts off near that side of the map, unless something forces it. */
export function cutOffBiases({ model, space, origin, isStrip }: Scope): Bias[] {
  const { lessons, upright, grids } = model.examples!;
  const cutOffs = lessons?.cutOffs.filter(({ side }) => !origin || (isStrip && axisOf(side) === "y")) ?? [];
  return cutOffs.map(({ side, tiles, depth }) => {
    const [axis, extent] = axisOf(side) === "x" ? (["x", "width"] as const) : (["y", "height"] as const);
    const stretch = upright && axis === "y" && !hasColumns(model) ? space.height / grids[0].height : 1;
    const near = space.wrap[axis] ? 0 : Math.ceil((depth + 1) * Math.max(1, stretch));
    const box = {
      ...boxOfSize(space),
      [extent]: space[extent] - near,
      [axis]: side === "west" || side === "north" ? near : 0,
    };
    return { tiles: flagsOf(tiles, model), factor: 0, box };
  });
}
