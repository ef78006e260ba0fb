// A count of rare tiles, met by planting them on the finished land. The search that counts as it goes would put them
// wherever it happens to be, and needs the whole wave in memory.

import { Amount } from "../goals/amount.js";
import type { Crop } from "../goals/plots.js";
import { coreOf, tileDistancesTo, usualShareOf } from "../model/nearness.js";
import { allows } from "../model/rules.js";
import { remember } from "../remember.js";
import { sequel } from "../search/drained.js";
import { MOST_UNBANDED } from "../search/wave.js";
import { boxOfSize, isInside, volume } from "../topology/geometry.js";
import { eachNeighbour, pointOfIndex } from "../topology/space.js";
import { barredFor } from "./areas.js";
import { isSown, type BoundConstraint, type Scope } from "./constraint.js";
import type { TileFlags } from "./names.js";

/** Tiles that are denser than this are part of the land, and drawing them is cheaper than planting each. */
const LEAST_CELLS_PER_TILE = 50;
const MOST_PLANTED = 5000;
/** Each looks over all of the map, so a count for each room is left to the search. */
const MOST_CROPS = 32;
/** The edge of the map may cut what is planted this near to it. */
const MARGIN = 3;

/**
 * Ranks places first by the neighbours that would have to change or are off the map, and then by how far the ground is
 * from the tiles under the rules. Among equals, ground that is wished for without them suits less.
 */
function misfitsOf(tiles: TileFlags, { model, space }: Scope, all: readonly BoundConstraint[]): Crop["misfitAt"] {
  const listed = (flags: TileFlags): number[] => [...flags.keys()].filter((tile) => flags[tile]);
  const groups = all.flatMap(({ share, sketch }) =>
    share ? [listed(share.tiles)] : sketch?.stretched ? sketch.words : [],
  );
  const setAside = new Set(groups.filter((group) => !group.some((tile) => tiles[tile])).flat());
  const distances = tileDistancesTo(model, tiles);
  const forms = model.kind === "overlapping" ? [] : listed(tiles);
  return (cells, place) => {
    const clashes = forms.map(() => model.rules.length);
    const { x, y, z = 0 } = pointOfIndex(space, place);
    eachNeighbour(space, x, y, z, (next, side) =>
      forms.forEach((form, at) => (clashes[at] -= +allows(model.rules[side], form, cells[next]))),
    );
    const fewest = clashes.reduce((least, each) => Math.min(least, each), model.rules.length);
    const isNear = (at: number, length: number, wraps: boolean): boolean =>
      !wraps && Math.min(at, length - 1 - at) < MARGIN;
    const isAtEdge = !space.graph && (isNear(x, space.width, space.wrap.x) || isNear(y, space.height, space.wrap.y));
    return +isAtEdge + fewest + (distances[cells[place]] + +setAside.has(cells[place]) / 2) / model.rules.length ** 2;
  };
}

function appealOf(tiles: TileFlags, { space }: Scope, all: readonly BoundConstraint[]): Crop["appealAt"] {
  const biases = all.flatMap(({ bias }) => (bias?.tiles.some((flag, tile) => flag && tiles[tile]) ? bias : []));
  if (biases.length === 0) return undefined;
  return ({ x, y, z }) =>
    biases
      .filter(({ box = boxOfSize(space) }) => isInside(box, x, y, z))
      .reduce((product, { factor }) => product * (typeof factor === "number" ? factor : factor(x, y, z)), 1);
}

/** These tiles, and those that cannot come without one, as the walls of a house cannot without its door. */
function bringersOf(tiles: TileFlags, { model, names }: Scope): TileFlags {
  const bringers = names.withParts(tiles).slice();
  if (model.kind === "overlapping") return bringers;
  const all = [...model.weights.keys()];
  const without = new Set(
    coreOf(
      model,
      all.filter((tile) => !tiles[tile]),
    ),
  );
  for (const tile of coreOf(model, all)) if (!without.has(tile)) bringers[tile] = 1;
  return bringers;
}

const countsAmong = /* @__PURE__ */ new WeakMap<readonly BoundConstraint[], number>();

/** Undefined where the search had better count. */
export function planted(
  count: BoundConstraint,
  given: Pick<Crop, "name" | "tiles" | "box" | "min" | "max">,
  scope: Scope,
  all: readonly BoundConstraint[],
): BoundConstraint | undefined {
  const { tiles, box, min, max } = given;
  const counts = remember(countsAmong, all, () => all.filter(({ atLeast }) => atLeast?.count).length);
  if (counts > MOST_CROPS || min === 0) return undefined;
  const gains = isSown(tiles, all) || volume(scope.space) > MOST_UNBANDED || all.some((each) => each.joinWishes);
  const isJoined = all.some(({ joined }) => joined?.some((flag, tile) => flag && tiles[tile]));
  if (!gains || isJoined) return undefined;
  const usual = usualShareOf(scope.model, tiles) * volume(box);
  const wanted = max === Infinity ? min : Math.max(min, Math.min(max, Math.round(usual)));
  if (wanted > Math.min(MOST_PLANTED, Math.max(1, volume(box) / LEAST_CELLS_PER_TILE))) return undefined;
  const bringers = bringersOf(tiles, scope);
  let crop: Crop | undefined;
  const read = (): Crop =>
    (crop ??= {
      ...given,
      wanted,
      misfitAt: misfitsOf(tiles, scope, all),
      barred: barredFor(tiles, all, scope.space),
      appealAt: appealOf(tiles, scope, all),
    });
  return {
    ...count,
    follow: undefined,
    bias: max < Infinity && usualShareOf(scope.model, bringers) > 0 ? { tiles: bringers, box, factor: 0 } : undefined,
    crop: { tiles, read },
    promise: (site) => new Amount(site, read()),
    sequel,
  };
}
