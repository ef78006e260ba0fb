// What `reachable` means in a world.

import { badInput, checkBoolean } from "../arguments.js";
import { Onward } from "../goals/onward.js";
import { cellsOfStretch, deadEndOf, JOINT_SPACING, jointWidthOf, type Stretch } from "../route/stretch.js";
import { modulo } from "../topology/geometry.js";
import { pointOfIndex } from "../topology/space.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { readPlayer, type ReachableOptions } from "./journey.js";

const NEEDING_AN_END = ["from", "to", "visits", "locks", "minSteps", "gates"] as const;

/** Where they start in a block. One that lies halfway between the world's joints begins and ends with joints of its own. */
function jointsOf({ space, origin }: Scope, jointWidth: number): number[] {
  const half = JOINT_SPACING / 2;
  const spacing = modulo(origin!.x, JOINT_SPACING) === half ? half : JOINT_SPACING;
  const joints: number[] = [];
  for (let x = modulo(-origin!.x, spacing); x + jointWidth <= space.width; x += spacing) joints.push(x);
  return joints;
}

export function bindEndlessWay(options: ReachableOptions, scope: Scope): BoundConstraint {
  if (!scope.isStrip)
    badInput("a World cannot take reachable unless it has a height; the way then leads eastward for ever");
  const needless = NEEDING_AN_END.find((key) => options[key] !== undefined);
  if (needless) badInput(`in a World, reachable means a way eastward for ever, so it cannot take ${needless}`);
  checkBoolean(options.traps ?? false, "traps");
  const player = readPlayer(options, scope, []);
  const jointWidth = jointWidthOf(player);
  const joints = jointsOf(scope, jointWidth);
  const stretches = joints.slice(1).map((end, index): Stretch => {
    const x = joints[index];
    return { ...player, x, jointWidth, space: { ...scope.space, width: end - x + jointWidth } };
  });
  return {
    describe: () => "reachable(eastward)",
    reach: jointWidth,
    promise: (site) => new Onward(site, stretches),
    check({ cells }, report): void {
      for (const stretch of stretches) {
        const deadEnd = deadEndOf(stretch, cellsOfStretch(stretch, cells));
        const at = deadEnd && pointOfIndex(stretch.space, deadEnd.place);
        if (at) report({ ...at, x: stretch.x + at.x }, "there is no way on");
      }
    },
  };
}
