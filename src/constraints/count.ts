import { badInput, checkInteger } from "../arguments.js";
import { pointIn, pointOfIndex } from "../topology/space.js";
import { eachPlace, inArea, readArea } from "./areas.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import type { Of } from "./kinds.js";
import { allBut, showNames } from "./names.js";

export function bindCount(count: Of<"count">, scope: Scope): BoundConstraint {
  const { space, names } = scope;
  const tiles = names.origins(count.names, "count");
  if (count.min === undefined && count.max === undefined) badInput("count needs a number, or min or max or both");
  const min = checkInteger(count.min ?? 0, "the min of count", 0);
  const max = (count.max ?? Infinity) === Infinity ? Infinity : checkInteger(count.max, "the max of count", min);
  const box = readArea(count.area, scope, "count");
  const amount =
    min === max ? `exactly ${min}` : max === Infinity ? `at least ${min}` : min ? `${min} to ${max}` : `at most ${max}`;
  return {
    describe: () => `count(${showNames(count.names)}, ${amount}${inArea(count.area)})`,
    ...(max === 0
      ? { paint: (canvas) => canvas.allow(box, allBut(tiles)) }
      : { follow: (board) => board.count(tiles, min, max, box) }),
    check({ cells }, report): void {
      let found = 0;
      let at = pointIn(space, box.x, box.y, box.z);
      eachPlace(box, space, (place) => tiles[cells[place]] && ++found === max + 1 && (at = pointOfIndex(space, place)));
      if (found < min || found > max) report(at, `there ${found === 1 ? "is" : "are"} ${found}`);
    },
  };
}
