// Constraints that say which tiles may lie where.

import { badInput } from "../arguments.js";
import { boxOfCell, boxOfSize, overlap, showPoint, type Box, type Area, type Point } from "../topology/geometry.js";
import { pointOfIndex, type Space } from "../topology/space.js";
import { eachPlace, inArea, readArea, readPoint } from "./areas.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { allBut, showNames, type TileFlags, type Names } from "./names.js";

export interface OnlyConstraint<Name extends string = string> {
  readonly kind: "only";
  readonly names: Names<Name>;
  readonly area?: Area;
}

export const ONLY: Kind<OnlyConstraint> = { name: "only", bind: bindPlacement, keys: "names area" };

/** Nothing but these tiles lies in the area, or on the whole map. */
export const only = /* @__PURE__ */ withKind(
  ONLY,
  <const Name extends string>(names: Names<Name>, area?: Area): OnlyConstraint<Name> => ({ kind: "only", names, area }),
);

export interface BanConstraint<Name extends string = string> {
  readonly kind: "ban";
  readonly names: Names<Name>;
  readonly area?: Area;
}

export const BAN: Kind<BanConstraint> = { name: "ban", bind: bindPlacement, keys: "names area" };

/** None of these tiles lies in the area, or on the whole map. */
export const ban = /* @__PURE__ */ withKind(
  BAN,
  <const Name extends string>(names: Names<Name>, area?: Area): BanConstraint<Name> => ({ kind: "ban", names, area }),
);

export interface PinConstraint<Name extends string = string> {
  readonly kind: "pin";
  readonly names: Names<Name>;
  readonly at: Point;
}

export const PIN: Kind<PinConstraint> = { name: "pin", bind: bindPlacement, keys: "names at" };

/** This tile, or one of these, lies at this place. */
export const pin = /* @__PURE__ */ withKind(
  PIN,
  <const Name extends string>(names: Names<Name>, at: Point): PinConstraint<Name> => ({ kind: "pin", names, at }),
);

export interface BorderConstraint<Name extends string = string> {
  readonly kind: "border";
  readonly names: Names<Name>;
}

export const BORDER: Kind<BorderConstraint> = {
  name: "border",
  bind: bindPlacement,
  keys: "names",
  whyGlobal: "needs a map with edges",
};

/** Nothing but these tiles lies in the map's first and last rows and columns. */
export const border = /* @__PURE__ */ withKind(
  BORDER,
  <const Name extends string>(names: Names<Name>): BorderConstraint<Name> => ({ kind: "border", names }),
);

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

export function bindPlacement(
  placement: OnlyConstraint | BanConstraint | PinConstraint | BorderConstraint,
  scope: Scope,
): BoundConstraint {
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
