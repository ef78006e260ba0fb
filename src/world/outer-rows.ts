import type { BoundConstraint, Scope } from "../constraints/constraint.js";
import { boxOfSide } from "../model/lessons/frame.js";

/** Keeps the first and the last row of a learned strip to the tiles of its frame. */
export function outerRows({ model, space, names, isStrip }: Scope): BoundConstraint[] {
  const frame = model.examples?.lessons?.frame;
  if (!isStrip || !frame || space.height < 2 || space.depth > 1) return [];
  const rows = (["north", "south"] as const).flatMap((side) => {
    const tiles = new Uint8Array(names.blank + 1).fill(1, names.blank);
    for (const tile of frame[side]?.tiles ?? []) tiles[tile] = 1;
    return frame[side] ? { box: boxOfSide(space, side), tiles } : [];
  });
  return [
    {
      describe: () => "the frame",
      paint: (canvas) => rows.forEach(({ box, tiles }) => canvas.allow(box, tiles)),
      check() {},
    },
  ];
}
