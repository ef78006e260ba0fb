// Turns constraints on the tiles of a map into limits on the patterns of its wave.

import type { BoundConstraint, Scope } from "../constraints/constraint.js";
import { patternSet } from "../kernel/pattern-set.js";
import { paintPieces } from "./holes.js";
import type { Layout } from "./layout.js";
import type { Problem } from "./problem.js";

/** What a problem needs to meet the model's ground and these constraints. Their pieces become holes in the wave. */
export function termsOf(
  scope: Scope,
  layout: Layout,
  constraints: readonly BoundConstraint[],
): Pick<Problem, "paint" | "observe"> {
  return {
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
