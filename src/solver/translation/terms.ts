// Turns constraints on the tiles of a map into limits on the patterns of its wave.

import type { BoundConstraint, Scope } from "../../constraints/constraint.js";
import type { Kernel, Observer } from "../../kernel/kernel.js";
import { patternSet } from "../../kernel/pattern-set.js";
import { follow } from "./following.js";
import { paintPieces } from "./holes.js";
import type { Layout } from "./layout.js";
import type { Problem, Search } from "../problem.js";
import { weigher } from "./weighing.js";

/** What a problem needs to meet the model's ground and these constraints. Their pieces become holes in the wave. */
export function termsOf(
  scope: Scope,
  layout: Layout,
  constraints: readonly BoundConstraint[],
): Pick<Problem, "paint" | "observe" | "drawsOnly"> {
  const follows = constraints.some((constraint) => constraint.follow);
  const biases = constraints.flatMap(({ bias }) => bias ?? []);
  const observe = (kernel: Kernel, { band, tactics }: Search): Observer => ({
    ...(follows && follow(kernel, scope, layout, constraints, tactics)),
    weigh: weigher(kernel, scope, layout, biases, band),
  });
  return {
    observe: follows || scope.model.contexts || biases.length > 0 ? observe : undefined,
    drawsOnly: !follows,
    paint(wave): void {
      for (const { box, allowed } of [
        layout.groundLimits(),
        ...constraints.map(({ windows }) => windows ?? []),
      ].flat()) {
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
