import { badInput, checkInteger, checkKeys } from "../arguments.js";
import { boxOfSize, overlap, showPoint, type Area, type Box, type Point, type Size } from "../topology/geometry.js";

export const showSize = ({ width, height, depth }: Size): string =>
  depth > 1 ? `${width}×${height}×${depth}` : `${width}×${height}`;

export const showArea = (area: Area): string => `${showSize({ depth: 1, ...area })} at ${showPoint(area)}`;

export function readPoint(point: Point, size: Size, user: string): Required<Point> {
  checkKeys(point, `the place of ${user}`, ["x", "y", "z"]);
  const x = checkInteger(point.x, `the x of ${user}`);
  const y = checkInteger(point.y, `the y of ${user}`);
  const z = checkInteger(point.z ?? 0, `the z of ${user}`);
  if (Math.min(x, y, z) < 0 || x >= size.width || y >= size.height || z >= size.depth) {
    badInput(`${user} at ${showPoint(point)} is outside the map, which is ${showSize(size)}`);
  }
  return { x, y, z };
}

/** The part of an area that is on the map. No area means the whole map. */
export function readArea(area: Area | undefined, size: Size, user: string): Box {
  if (area === undefined) return boxOfSize(size);
  checkKeys(area, `the area of ${user}`, ["x", "y", "z", "width", "height", "depth"]);
  const box = {
    x: checkInteger(area.x, `the x of ${user}`),
    y: checkInteger(area.y, `the y of ${user}`),
    z: checkInteger(area.z ?? 0, `the z of ${user}`),
    width: checkInteger(area.width, `the width of ${user}`, 1),
    height: checkInteger(area.height, `the height of ${user}`, 1),
    depth: checkInteger(area.depth ?? (area.z === undefined ? size.depth : 1), `the depth of ${user}`, 1),
  };
  return (
    overlap(box, boxOfSize(size)) ??
    badInput(`the area of ${user}, ${showArea(area)}, is outside the map, which is ${showSize(size)}`)
  );
}
