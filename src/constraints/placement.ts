// Constraints that say which tiles may lie where.

import { badInput } from "../arguments.js";
import { boxOfCell, boxOfSize, eachLine, showPoint, type Area, type Box, type Point } from "../topology/geometry.js";
import { pointIn, type Space } from "../topology/space.js";
import { readArea, readPoint, showArea } from "./areas.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { showNames, type Names, type TileFlags } from "./names.js";

export type Placement<Name extends string = string> =
  | { readonly kind: "only" | "ban"; readonly names: Names<Name>; readonly area?: Area }
  | { readonly kind: "pin"; readonly names: Names<Name>; readonly at: Point }
  | { readonly kind: "border"; readonly names: Names<Name> };

/** Nothing but these tiles lies in the area, or on the whole map. */
export function only<const Name extends string>(names: Names<Name>, area?: Area): Placement<Name> {
  return { kind: "only", names, area };
}

/** None of these tiles lies in the area, or on the whole map. */
export function ban<const Name extends string>(names: Names<Name>, area?: Area): Placement<Name> {
  return { kind: "ban", names, area };
}

/** This tile, or one of these, lies at this place. */
export function pin<const Name extends string>(names: Names<Name>, at: Point): Placement<Name> {
  return { kind: "pin", names, at };
}

/** Nothing but these tiles lies in the map's first and last rows and columns. */
export function border<const Name extends string>(names: Names<Name>): Placement<Name> {
  return { kind: "border", names };
}

function borderBoxes(space: Space): Box[] {
  if (space.graph) badInput("a graph has no border; use only or pin");
  const all = boxOfSize(space);
  const ends = (length: number): number[] => [...new Set([0, length - 1])];
  const rows = ends(all.height).map((y) => ({ ...all, y, height: 1 }));
  return [...rows, ...ends(all.width).map((x) => ({ ...all, x, width: 1, y: 1, height: all.height - 2 }))];
}

function limitTo(tiles: TileFlags, boxes: Box[], space: Space, describe: () => string): BoundConstraint {
  return {
    describe,
    paint: (canvas) => boxes.forEach((box) => canvas.allow(box, tiles)),
    check({ cells, width, height }, report): void {
      for (const box of boxes) {
        eachLine(box, (y, z) => {
          const line = width * (y + height * z);
          for (let x = box.x; x < box.x + box.width; x++) {
            if (tiles[cells[line + x]] === 0) report(pointIn(space, x, y, z));
          }
        });
      }
    },
  };
}

export function bindPlacement(placement: Placement, { space, names }: Scope): BoundConstraint {
  const { kind } = placement;
  const named = names.flags(placement.names, kind);
  const call = (where = ""): string => `${kind}(${showNames(placement.names)}${where})`;
  if (kind === "border") return limitTo(named, borderBoxes(space), space, call);
  if (kind === "pin") {
    const cell = boxOfCell(readPoint(placement.at, space, kind));
    return limitTo(named, [cell], space, () => call(` at ${showPoint(placement.at)}`));
  }
  const { area } = placement;
  const allowed = kind === "only" ? named : named.map((flag) => 1 - flag);
  return limitTo(allowed, [readArea(area, space, kind)], space, () => call(area && ` in ${showArea(area)}`));
}
