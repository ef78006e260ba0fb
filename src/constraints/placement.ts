// Constraints that say which tiles may lie where.

import { badInput } from "../arguments.js";
import { boxOfCell, boxOfSize, overlap, showPoint, type Box } from "../topology/geometry.js";
import { pointOfIndex, type Space } from "../topology/space.js";
import { eachPlace, inArea, readArea, readPoint } from "./areas.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import type { Of } from "./kinds.js";
import { allBut, showNames, type TileFlags } from "./names.js";

function borderBoxes(space: Space): Box[] {
  if (space.graph) badInput("a graph has no border; use only or pin");
  const all = boxOfSize(space);
  const ends = (length: number): number[] => [...new Set([0, length - 1])];
  const rows = ends(all.height).map((y) => ({ ...all, y, height: 1 }));
  return [...rows, ...ends(all.width).map((x) => ({ ...all, x, width: 1, y: 1, height: all.height - 2 }))];
}

function limitTo(tiles: TileFlags, wanted: Box[], space: Space, describe: () => string): BoundConstraint {
  const boxes = wanted.flatMap((box) => overlap(box, boxOfSize(space)) ?? []);
  return {
    describe,
    paint: (canvas) => boxes.forEach((box) => canvas.allow(box, tiles)),
    check({ cells }, report): void {
      for (const box of boxes) {
        eachPlace(box, space, (place) => tiles[cells[place]] === 0 && report(pointOfIndex(space, place)));
      }
    },
  };
}

export function bindPlacement(placement: Of<"only" | "ban" | "pin" | "border">, scope: Scope): BoundConstraint {
  const { space, names } = scope;
  const { kind } = placement;
  const named = names.flags(placement.names, kind);
  const call = (where = ""): string => `${kind}(${showNames(placement.names)}${where})`;
  if (kind === "pin") {
    const cell = boxOfCell(readPoint(placement.at, scope, kind));
    return limitTo(names.origins(placement.names, kind), [cell], space, () => call(` at ${showPoint(placement.at)}`));
  }
  // An area may reach over masked cells.
  const allowed = kind === "ban" ? allBut(named) : named.slice().fill(1, names.blank);
  if (kind === "border") return limitTo(allowed, borderBoxes(space), space, call);
  return limitTo(allowed, [readArea(placement.area, scope, kind)], space, () => call(inArea(placement.area)));
}
