import { badInput, checkInteger, checkKeys } from "../arguments.js";
import { boxOfCell, boxOfSize, eachLine, overlap, showPoint, showSize, volume } from "../topology/geometry.js";
import type { Area, Box, Point, Size } from "../topology/geometry.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import type { TileFlags } from "./names.js";

type Frame = Pick<Scope, "space" | "origin">;

const NOWHERE: Box = { x: 0, y: 0, z: 0, width: 0, height: 0, depth: 0 };

export const showArea = (area: Area): string => `${showSize({ depth: 1, ...area })} at ${showPoint(area)}`;

/** For the end of a description. */
export const inArea = (area: Area | undefined): string => (area ? ` in ${showArea(area)}` : "");

export const indexIn = ({ width, height }: Size, { x, y, z = 0 }: Point): number => x + width * (y + height * z);

/** Visits the index of each place of a box, on a map of this size. */
export function eachPlace(box: Box, size: Size, visit: (place: number) => void): void {
  eachLine(box, (y, z) => {
    const first = indexIn(size, { x: box.x, y, z });
    for (let place = first; place < first + box.width; place++) visit(place);
  });
}

/** 1 for each place of a map that the constraints keep clear of all these tiles. */
export function barredFor(tiles: TileFlags, constraints: readonly BoundConstraint[], size: Size): Uint8Array {
  const barred = new Uint8Array(volume(size));
  function allow(box: Box, allowed: TileFlags): void {
    const part = overlap(box, boxOfSize(size));
    // The blank tile comes last, and only a mask gives it.
    if (!part || allowed.some((flag, tile) => flag && tiles[tile] && tile < tiles.length - 1)) return;
    eachLine(part, (y, z) => {
      const first = indexIn(size, { x: part.x, y, z });
      barred.fill(1, first, first + part.width);
    });
  }
  for (const { paint } of constraints) paint?.({ box: boxOfSize(size), allow });
  return barred;
}

/** In the coordinates of the space, which it may miss. */
function readCorner({ x, y, z = 0 }: Point, { origin }: Frame, user: string): Required<Point> {
  return {
    x: checkInteger(x, `the x of ${user}`) - (origin?.x ?? 0),
    y: checkInteger(y, `the y of ${user}`) - (origin?.y ?? 0),
    z: checkInteger(z, `the z of ${user}`),
  };
}

/** The part of a box that is in the space. A box may miss a block of an endless map, but not the map. */
function clip(box: Box, { space, origin }: Frame, what: () => string): Box {
  const inside = overlap(box, boxOfSize(space));
  if (inside || (origin && box.z < space.depth && box.z + box.depth > 0)) return inside ?? NOWHERE;
  return badInput(`${what()} is outside the map, which is ${origin ? `${space.depth} deep` : showSize(space)}`);
}

/** A place of the map. It may lie outside a block of an endless one. */
export function readPoint(point: Point, frame: Frame, user: string): Required<Point> {
  checkKeys(point, `the place of ${user}`, ["x", "y", "z"]);
  const corner = readCorner(point, frame, user);
  clip(boxOfCell(corner), frame, () => `${user} at ${showPoint(point)}`);
  return corner;
}

/** An area with the parts that lie outside the space. */
export function readWholeArea(area: Area, frame: Frame, user: string): Box {
  checkKeys(area, `the area of ${user}`, ["x", "y", "z", "width", "height", "depth"]);
  const { x, y, z } = readCorner(area, frame, user);
  return {
    x,
    y,
    z,
    width: checkInteger(area.width, `the width of ${user}`, 1),
    height: checkInteger(area.height, `the height of ${user}`, 1),
    depth: checkInteger(area.depth ?? (area.z === undefined ? frame.space.depth : 1), `the depth of ${user}`, 1),
  };
}

/** An area in the user's coordinates, with the parts that lie outside the space. No area means the map, if that has edges. */
export function readExtent(area: Area | undefined, { space, origin }: Frame, user: string): Box | undefined {
  return area ? readWholeArea(area, { space }, user) : origin ? undefined : boxOfSize(space);
}

/** The part of an area that is in the space. No area means all of it. */
export function readArea(area: Area | undefined, frame: Frame, user: string): Box {
  if (area === undefined) return boxOfSize(frame.space);
  return clip(readWholeArea(area, frame, user), frame, () => `the area of ${user}, ${showArea(area)},`);
}
