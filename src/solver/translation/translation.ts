import { wishesOf, type BoundConstraint, type MapWishes } from "../../constraints/constraint.js";
import type { Problem } from "../../search/problem.js";
import { isBanded } from "../../search/wave.js";
import type { Task } from "../../task.js";
import type { Spec } from "../options.js";
import { Layout } from "./layout.js";
import { openRows } from "./open-rows.js";
import { likeliestProblemOf, problemOf } from "./terms.js";

/** A solve as one model sees it. That of a learned model may go through several. */
export class Translation {
  readonly layout: Layout;
  /** Those of the options, and any that are added on the way. */
  readonly constraints: BoundConstraint[];
  problem: Problem;
  private readonly wishes: MapWishes | undefined;

  constructor(
    readonly spec: Spec,
    added: readonly BoundConstraint[] = [],
  ) {
    this.layout = new Layout(spec.model, spec.space);
    this.constraints = [...spec.constraints, ...added];
    this.wishes = wishesOf(spec, spec.constraints);
    this.problem = likeliestProblemOf(spec, this.constraints, this.layout);
    const open = openRows(spec, spec.constraints, this.layout);
    if (open) this.problem = { ...this.problem, open };
    if (this.wishes) this.problem = this.wishes.on(this.problem);
  }

  *calibrate(): Task<void> {
    if (this.wishes && isBanded(this.problem)) yield* this.wishes.calibrate((scope) => problemOf(scope, []));
  }
}
