import type { BoundConstraint, Scope } from "../constraints/constraint.js";
import { boxOfSize } from "../topology/geometry.js";

/** Keeps the first and the last row of a learned strip to the tiles that its examples have there. */
export function outerRows({ model, space, names, isStrip }: Scope): BoundConstraint[] {
  if (!isStrip || model.kind !== "learned" || space.height < 2 || space.depth > 1) return [];
  const rows = [0, space.height - 1].flatMap((y) => {
    const tiles = new Uint8Array(names.blank + 1).fill(1, names.blank);
    for (const { cells, width } of model.examples!.grids)
      for (const tile of y === 0 ? cells.subarray(0, width) : cells.subarray(-width)) tiles[tile] = 1;
    // A row that is unpainted in the examples says nothing.
    return tiles.indexOf(1) < names.blank ? { box: { ...boxOfSize(space), y, height: 1 }, tiles } : [];
  });
  return [
    {
      describe: () => "the frame",
      paint: (canvas) => rows.forEach(({ box, tiles }) => canvas.allow(box, tiles)),
      check() {},
    },
  ];
}
