// A mask hides parts of the windows of an overlapping model, and so does the edge of a map that is narrower than they
// are. The search makes those parts agree, but `verify` cannot see them, so the search may fail where a map exists.

import { FREE } from "../constraints/constraint.js";
import { boxOfCell, NO_WRAPPING, volume, type Point } from "../topology/geometry.js";
import { partOf } from "../search/problem.js";
import { impossibleBoxNear, refutes } from "../search/proof.js";
import type { Spec } from "./options.js";
import { Layout } from "./translation/layout.js";
import { problemOf } from "./translation/terms.js";
import type { Task } from "../task.js";

/** Whether a proof that a solve is impossible can be had without the hidden parts of windows. */
export function* proofStands(spec: Spec, at: Required<Point>): Task<boolean> {
  const { window } = spec.model;
  const narrow = new Layout(spec.model, spec.space).windowPlaces().length < volume(window);
  const masked = spec.constraints.some(({ masks, piece }) => masks && piece!.tiles.some((tile) => tile !== FREE));
  if (!narrow && (!masked || volume(window) === 1)) return true;
  // Followers and limits on whole windows would read the cells that are cut out.
  const lenient = problemOf(
    spec,
    spec.constraints.map((each) => ({ ...each, cutsRim: each.masks, follow: undefined, windows: undefined })),
  );
  if (narrow) return yield* refutes({ ...partOf(lenient, boxOfCell(at)), wrap: NO_WRAPPING });
  return (yield* impossibleBoxNear(lenient, at)) !== undefined || (yield* refutes(lenient));
}
