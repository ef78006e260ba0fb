import { checkBoolean, checkKeys } from "../arguments.js";
import { modulo, type Point, type Size, type Wrapping } from "./geometry.js";
import type { Adjacency } from "./graph.js";
import type { Topology } from "./topology.js";

/** The cells of one map and how they touch. A cell's index is x + width × (y + height × z). */
export interface Space extends Size {
  readonly topology: Topology;
  readonly wrap: Wrapping;
  readonly graph?: Adjacency;
}

/** A place as users see it: z shows only in 3D. */
export const pointIn = ({ topology }: Space, x: number, y: number, z: number): Point =>
  topology.name === "cube" ? { x, y, z } : { x, y };

export function pointOfIndex(space: Space, index: number): Point {
  const line = Math.floor(index / space.width);
  return pointIn(space, index % space.width, line % space.height, Math.floor(line / space.height));
}

/** Where a step along one axis ends: -1 past an edge that does not wrap. */
export const moved = (to: number, length: number, wraps: boolean): number =>
  to >= 0 && to < length ? to : wraps ? modulo(to, length) : -1;

/** Visits the index of each neighbour of a cell, with the side that it lies on. */
export function eachNeighbour(
  space: Space,
  x: number,
  y: number,
  z: number,
  visit: (neighbour: number, side: number) => void,
): void {
  const { width, height, depth, wrap, graph } = space;
  if (graph) {
    for (let at = graph.starts[x]; at < graph.starts[x + 1]; at++) visit(graph.links[2 * at], graph.links[2 * at + 1]);
    return;
  }
  const steps = space.topology.steps[y & 1];
  for (let side = 0; side < steps.length; side++) {
    const step = steps[side];
    const toX = moved(x + step[0], width, wrap.x);
    const toY = moved(y + step[1], height, wrap.y);
    const toZ = moved(z + step[2], depth, wrap.z);
    if ((toX | toY | toZ) >= 0) visit(toX + width * (toY + height * toZ), side);
  }
}

/** Reads an option that names the axes which wrap, or is a boolean for all of them. */
export function readWrapping(option: boolean | Partial<Wrapping>, name: string): Wrapping {
  if (typeof option !== "object") return { x: checkBoolean(option, name), y: option, z: option };
  checkKeys(option, name, ["x", "y", "z"]);
  const on = (axis: keyof Wrapping): boolean => checkBoolean(option[axis] ?? false, `${name}.${axis}`);
  return { x: on("x"), y: on("y"), z: on("z") };
}

/** About so many places around one, which comes first. */
export function nearest(space: Space, place: number, count: number): number[] {
  const places = new Set([place]);
  for (const each of places) {
    const { x, y, z = 0 } = pointOfIndex(space, each);
    if (places.size < count) eachNeighbour(space, x, y, z, (next) => places.add(next));
  }
  return [...places];
}

/** The places that have one of some tiles. */
export function placesWith(cells: ArrayLike<number>, tiles: Uint8Array): number[] {
  const places: number[] = [];
  for (let place = 0; place < cells.length; place++) if (tiles[cells[place]]) places.push(place);
  return places;
}
