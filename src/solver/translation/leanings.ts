import type { Bias, Scope } from "../../constraints/constraint.js";
import type { Band } from "../../search/problem.js";
import { boxOfSize, isInside, moveBox, type Size } from "../../topology/geometry.js";

/** Has a bias lean on the draws of a band. A window is weighed at its middle. */
export function lean(band: Band, { model, space }: Scope, bias: Bias): void {
  const { tiles, sample, box = boxOfSize(space), factor } = bias;
  const middle = (axis: keyof Size): number => Math.min(model.window[axis] >> 1, space[axis] - 1);
  const dx = middle("width");
  const dy = middle("height");
  const dz = middle("depth");
  const factorOfCell =
    typeof factor === "number"
      ? factor
      : (cell: number): number => {
          const { x, y, z } = band.placeOf(cell);
          return factor((x + dx) % space.width, (y + dy) % space.height, (z + dz) % space.depth);
        };
  const corners = moveBox(box, -dx, -dy, -dz);
  if (sample === undefined) return band.kernel.guides.lean(tiles, factorOfCell, band.cellsOf(corners));
  band.kernel.guides.weighSample(sample, (cell) => {
    const { x, y, z } = band.placeOf(cell);
    if (!isInside(corners, x, y, z)) return 1;
    return typeof factorOfCell === "number" ? factorOfCell : factorOfCell(cell);
  });
}
