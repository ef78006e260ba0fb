// What the parts of one map have in common. Each thread derives it from the options for itself.

import type { Problem } from "../../search/problem.js";
import type { Spec } from "../options.js";
import { Translation } from "../translation/translation.js";
import { oneOffsIn, posedRungs } from "../whole/ladder.js";

/** A stamp is fitted to the cells this near to it. */
const STAMP_REACH = 10;

export interface Whole {
  readonly translation: Translation;
  readonly problem: Problem;
  /** How many finished cells a part must see to go on from them. */
  readonly rim: number;
}

/** Undefined if something has to see more than a part. `plain` is the translation of the spec, if there is one already. */
export function wholeOf(spec: Spec, plain?: Translation): Whole | undefined {
  const { model, space, constraints } = spec;
  const lessons = model.examples?.lessons;
  const rim = constraints.reduce(
    (most, { follow, reach = Infinity, sketch }) => (sketch?.goal ? Infinity : Math.max(most, follow ? reach : 0)),
    model.examples ? STAMP_REACH : 1,
  );
  if (space.graph || rim === Infinity) return undefined;
  if (lessons && oneOffsIn(spec).length + lessons.floors.length + lessons.ties.length > 0) return undefined;
  const [rung] = lessons ? posedRungs({ spec, added: [] }, lessons) : [];
  const translation = rung?.translation ?? plain ?? new Translation(spec);
  const problem = rung?.problem ?? translation.problem;
  if (problem.promises) return undefined;
  // One solve of the rows that a piece leaves open is the quicker.
  return problem.open && problem.open.height < problem.size.height / 2 ? undefined : { translation, problem, rim };
}
