// Turns constraints on the tiles of a map into limits on the patterns of its wave.

import type { BoundConstraint, Scope } from "../constraints/constraint.js";
import type { Kernel, Observer } from "../kernel/kernel.js";
import { patternSet } from "../kernel/pattern-set.js";
import { biasedDraw } from "./following/draw.js";
import { LiveBoard } from "./following/live-board.js";
import { paintPieces } from "./holes.js";
import type { Layout } from "./layout.js";
import type { Problem, Search } from "./problem.js";

/** What a problem needs to meet the model's ground and these constraints. Their pieces become holes in the wave. */
export function termsOf(
  scope: Scope,
  layout: Layout,
  constraints: readonly BoundConstraint[],
): Pick<Problem, "paint" | "observe" | "drawsOnly"> {
  const follows = constraints.some(({ follow }) => follow);
  function observe(kernel: Kernel, search: Search): Observer {
    const board = follows ? new LiveBoard(kernel, scope, layout, constraints, search) : undefined;
    const biases = [...constraints, ...(board?.followers ?? [])].flatMap(({ bias }) => bias ?? []);
    return {
      review: board?.review.bind(board),
      draw: biases.length > 0 || scope.model.contexts ? biasedDraw(kernel, scope, layout, biases, search) : undefined,
    };
  }
  return {
    observe: follows || scope.model.contexts || constraints.some(({ bias }) => bias) ? observe : undefined,
    drawsOnly: !follows,
    paint(wave): void {
      for (const { box, allowed } of layout.groundLimits()) {
        wave.allow(
          box,
          patternSet(allowed.length, (pattern) => allowed[pattern]),
        );
      }
      if (constraints.length === 0) return;
      const canvas = layout.canvasOver(wave);
      for (const constraint of constraints) constraint.paint?.(canvas);
      paintPieces(scope, layout, constraints, wave);
    },
  };
}
