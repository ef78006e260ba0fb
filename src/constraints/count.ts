import { badInput, checkInteger } from "../arguments.js";
import { isOrigin } from "../model/modules.js";
import { pointIn, pointOfIndex } from "../topology/space.js";
import { boxOfCell, volume, type Area, type Box, type Point, type Size } from "../topology/geometry.js";
import { eachPlace, inArea, readArea } from "./areas.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { allBut, showNames, type Names, type TileFlags } from "./names.js";
import { planted } from "./planting.js";

export interface CountOptions {
  readonly min?: number;
  readonly max?: number;
  /** The whole map by default. */
  readonly area?: Area;
}

export interface CountConstraint<Name extends string = string> extends CountOptions {
  readonly kind: "count";
  readonly names: Names<Name>;
}

export const COUNT: Kind<CountConstraint> = {
  name: "count",
  bind: bindCount,
  keys: "names min max area",
  whyGlobal: "has to see all of its area at once",
};

/** There are exactly so many of these tiles, or a number within limits. */
export const count = /* @__PURE__ */ withKind(
  COUNT,
  <const Name extends string>(names: Names<Name>, amount: number | CountOptions): CountConstraint<Name> => ({
    kind: "count",
    names,
    ...(typeof amount === "object" ? amount : { min: amount, max: amount }),
  }),
);

/** An upper bound on how many of these tiles a box can hold, since modules neither overlap nor leave the map. */
function mostThatFit(tiles: TileFlags, box: Box, { model, space }: Scope): number {
  const single = boxOfCell(box);
  const sizes = model.tiles.filter((_, at) => tiles[at]).map((tile) => (isOrigin(tile) && tile.part) || single);
  const least = (measure: (size: Size) => number): number =>
    sizes.reduce((found, size) => Math.min(found, measure(size)), volume(space));
  // A block of the least width, height and depth holds one origin at most.
  const blocks = (axis: keyof Point, extent: keyof Size): number => {
    const side = least((size) => size[extent]);
    const room = space.wrap[axis] ? Infinity : Math.max(0, space[extent] - box[axis] - side + 1);
    return Math.ceil(Math.min(box[extent], room) / side);
  };
  return Math.min(volume(space) / least(volume), blocks("x", "width") * blocks("y", "height") * blocks("z", "depth"));
}

function bindCount(count: CountConstraint, scope: Scope): BoundConstraint {
  const { space, names } = scope;
  const tiles = names.origins(count.names, "count");
  if (count.min === undefined && count.max === undefined) badInput("count needs a number, or min or max or both");
  const min = checkInteger(count.min ?? 0, "the min of count", 0);
  const max = (count.max ?? Infinity) === Infinity ? Infinity : checkInteger(count.max, "the max of count", min);
  const box = readArea(count.area, scope, "count");
  // The kernel counts origins as if they took no room, and would search for minutes.
  const [least, most] = names.hasModules && min > mostThatFit(tiles, box, scope) ? [Infinity, Infinity] : [min, max];
  const amount =
    min === max ? `exactly ${min}` : max === Infinity ? `at least ${min}` : min ? `${min} to ${max}` : `at most ${max}`;
  const name = `count(${showNames(count.names)}, ${amount}${inArea(count.area)})`;
  const bound: BoundConstraint = {
    describe: () => name,
    atLeast: { tiles, count: min },
    instead: (all) => planted(bound, { name, tiles, box, min: least, max: most }, scope, all),
    ...(max === 0
      ? { paint: (canvas) => canvas.allow(box, allBut(tiles)) }
      : { follow: (board) => board.count(tiles, names.withParts(tiles), least, most, box) }),
    check({ cells }, report): void {
      let found = 0;
      let at = pointIn(space, box.x, box.y, box.z);
      eachPlace(box, space, (place) => tiles[cells[place]] && ++found === max + 1 && (at = pointOfIndex(space, place)));
      if (found < min || found > max) report(at, `there ${found === 1 ? "is" : "are"} ${found}`);
    },
  };
  return bound;
}
