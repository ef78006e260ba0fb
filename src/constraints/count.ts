import { badInput, checkInteger } from "../arguments.js";
import { INSIDE, NEAR, type Quota } from "../kernel/board.js";
import { boxOfSize, eachLine, overlap, type Box } from "../topology/geometry.js";
import { pointIn, pointOfIndex } from "../topology/space.js";
import { eachPlace, inArea, indexIn, readArea } from "./areas.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import type { Of } from "./kinds.js";
import { allBut, showNames } from "./names.js";

function marksOf(box: Box, { model, space }: Scope): Pick<Quota, "first" | "marks"> {
  const [x, y, z] = [model.window.width - 1, model.window.height - 1, model.window.depth - 1];
  const grown = {
    x: box.x - x,
    y: box.y - y,
    z: box.z - z,
    width: box.width + x,
    height: box.height + y,
    depth: box.depth + z,
  };
  const near = overlap(grown, boxOfSize(space))!;
  const first = indexIn(space, near);
  const end = indexIn(space, { x: box.x + box.width, y: box.y + box.height - 1, z: box.z + box.depth - 1 });
  const marks = new Uint8Array(end - first);
  function mark(part: Box, value: number): void {
    eachLine(part, (y, z) => {
      const start = indexIn(space, { x: part.x, y, z }) - first;
      marks.fill(value, start, start + part.width);
    });
  }
  mark(near, NEAR);
  mark(box, NEAR | INSIDE);
  return { first, marks };
}

export function bindCount(count: Of<"count">, scope: Scope): BoundConstraint {
  const { space, names } = scope;
  const tiles = names.flags(count.names, "count");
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
      : { follow: (board) => board.count({ tiles, min, max, ...marksOf(box, scope) }) }),
    check({ cells }, report): void {
      let found = 0;
      let at = pointIn(space, box.x, box.y, box.z);
      eachPlace(box, space, (place) => tiles[cells[place]] && ++found === max + 1 && (at = pointOfIndex(space, place)));
      if (found < min || found > max) report(at, `there ${found === 1 ? "is" : "are"} ${found}`);
    },
  };
}
