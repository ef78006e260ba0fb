import type { Bias, Scope } from "../../constraints/constraint.js";
import type { Band } from "../../search/problem.js";
import { boxOfSize } from "../../topology/geometry.js";

const AXES = ["width", "height", "depth"] as const;

/** Has a bias lean on the draws of a band. A window is weighed at its middle. */
export function lean(band: Band, { model, space }: Scope, { tiles, box = boxOfSize(space), factor }: Bias): void {
  const [dx, dy, dz] = AXES.map((axis) => Math.min(model.window[axis] >> 1, space[axis] - 1));
  const factorOfCell =
    typeof factor === "number"
      ? factor
      : (cell: number): number => {
          const { x, y, z } = band.placeOf(cell);
          return factor((x + dx) % space.width, (y + dy) % space.height, (z + dz) % space.depth);
        };
  const corners = { ...box, x: box.x - dx, y: box.y - dy, z: box.z - dz };
  band.kernel.guides.lean(tiles, factorOfCell, (visit) => band.eachRun(corners, visit));
}
