import { checkInteger } from "../arguments.js";
import type { Tile } from "../model/model.js";
import { boxOfSize, isInside, modulo, showPoint, volume, type Point } from "../topology/geometry.js";
import { linksOf } from "../topology/links.js";
import { pointOfIndex, type Space } from "../topology/space.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { showNames, type Names } from "./names.js";

export interface MinDistanceConstraint<Name extends string = string> {
  readonly kind: "minDistance";
  readonly names: Names<Name>;
  readonly distance: number;
  readonly from?: Names<Name>;
}

export const MIN_DISTANCE: Kind<MinDistanceConstraint> = {
  name: "minDistance",
  bind: bindMinDistance,
  keys: "names distance from",
};

/** These tiles lie at least so many steps from each other or, with `from`, from those tiles. */
export const minDistance = /* @__PURE__ */ withKind(
  MIN_DISTANCE,
  <const Name extends string>(
    names: Names<Name>,
    distance: number,
    options?: { readonly from?: Names<Name> },
  ): MinDistanceConstraint<Name> => ({ kind: "minDistance", names, distance, ...options }),
);

/** Gives a function that lists the other places within `radius` steps of one. A list lasts until the next call. */
function surroundings(space: Space, radius: number): (centre: number) => Int32Array {
  const { first, moves, sides } = linksOf(space);
  const queue = new Int32Array(volume(space));
  const visits = new Int32Array(queue.length);
  let visit = 0;
  return (centre) => {
    visits[(queue[0] = centre)] = ++visit;
    let size = 1;
    for (let steps = 0, at = 0; steps < radius && at < size; steps++) {
      for (const ringEnd = size; at < ringEnd; at++) {
        for (let link = first[queue[at]]; sides[link] >= 0; link++) {
          const next = queue[at] + moves[link];
          if (visits[next] !== visit) visits[(queue[size++] = next)] = visit;
        }
      }
    }
    return queue.subarray(1, size);
  };
}

/** Leaves out the places that the module of a tile at `centre` covers. */
function beyondModule(near: Int32Array, space: Space, centre: number, tile: Tile | undefined): Int32Array {
  const part = tile?.part;
  if (!part) return near;
  const from = pointOfIndex(space, centre);
  return near.filter((place) => {
    const to = pointOfIndex(space, place);
    const along = (axis: keyof Point, length: number): number => {
      const offset = (to[axis] ?? 0) - (from[axis] ?? 0) + part[axis];
      return space.wrap[axis] ? modulo(offset, length) : offset;
    };
    return !isInside(boxOfSize(part), along("x", space.width), along("y", space.height), along("z", space.depth));
  });
}

function bindMinDistance(constraint: MinDistanceConstraint, { space, names }: Scope): BoundConstraint {
  const { from } = constraint;
  const distance = checkInteger(constraint.distance, "the distance of minDistance", 1);
  const groups = [constraint.names, ...(from === undefined ? [] : [from])].map((each) =>
    names.flags(each, "minDistance"),
  );
  const last = groups.length - 1;
  const hasParts = names.tiles.some(({ part }, tile) => part && groups[0][tile] | groups[last][tile]);
  return {
    describe: () =>
      `minDistance(${showNames(constraint.names)}, ${distance}${last ? ` from ${showNames(from!)}` : ""})`,
    reach: distance - 1,
    follow: (board) => board.keepApart(groups[0], groups[1], distance - 1, hasParts),
    check({ cells }, report): void {
      const around = surroundings(space, distance - 1);
      cells.forEach((tile, place) => {
        const other = groups[0][tile]
          ? beyondModule(around(place), space, place, names.tiles[tile]).find((near) => groups[last][cells[near]] > 0)
          : undefined;
        if (other !== undefined)
          report(pointOfIndex(space, place), `${showPoint(pointOfIndex(space, other))} is too near`);
      });
    },
  };
}
