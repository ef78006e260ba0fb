/** The objects of the samples, with what it takes to place them. */
import { remember } from "../../remember.js";
import type { Point } from "../layered/lattice.js";
import { CellSpace } from "./cell-space.js";
import type { Node } from "./document.js";
import type { SampleExtras } from "./extras.js";
import { isStaggered } from "./layout.js";
import { objectsOf, traitsOf, type Outline, type Traits } from "./outlines.js";
import { NO_TILE, scramble, slant, type Grid, type Place } from "../layered/squares.js";

/** A sample or a new map: its cells, and where they lie. */
export interface Landscape {
  readonly grid: Grid;
  readonly space: CellSpace;
}

export interface Thing extends Traits, Outline {
  readonly object: Node;
  /** Its layer, and the groups around that. */
  readonly layers: readonly Node[];
  readonly landscape: Landscape;
}

/** Gives a tile the same number in every grid. */
export function numberer(): (keys: readonly string[]) => Int32Array {
  const numbers = new Map<string, number>([["", NO_TILE]]);
  return (keys) => Int32Array.from(keys, (key) => remember(numbers, key, () => scramble(numbers.size)));
}

export function placeAt({ grid, space }: Landscape, point: Point): Place {
  const [x, y] = space.cellAt(point);
  return { q: x - slant(grid, y), y };
}

export const cornerOf = ({ grid, space }: Landscape, { q, y }: Place): Point => space.cornerOf(q + slant(grid, y), y);

/** Those of a sample's objects that have an outline. */
const thingsOf = (map: Node, outlines: readonly (Outline | null)[], landscape: Landscape): Thing[] =>
  objectsOf(map).flatMap(({ object, layer, groups }, index) => {
    const outline = outlines[index];
    return outline
      ? { ...outline, ...(outline.traits ?? traitsOf(object)), object, layers: [...groups, layer], landscape }
      : [];
  });

export interface Sample extends Landscape {
  readonly map: Node;
  readonly things: readonly Thing[];
}

/** For extras that have cells. */
export function sampleOf({ map, outlines, cells }: SampleExtras, numbersOf = numberer()): Sample {
  const { width, data, tiles } = cells!;
  const grid = { width, height: data.length / width, hex: isStaggered(map), cells: data, numbers: numbersOf(tiles) };
  const landscape = { grid, space: new CellSpace(map, map) };
  return { ...landscape, map, things: thingsOf(map, outlines, landscape) };
}

/** What a game would look an object up by. It is "" for scenery, which has neither a name nor a class. */
export const roleOf = ({ name, class: kind }: Traits): string => (name || kind ? JSON.stringify([name, kind]) : "");

/** From the position that an unturned shape states to where it lies on the tiles. Its layer may be moved. */
export function originOf({ object, bounds }: Thing): Point {
  const points = object.polygon ?? object.polyline ?? [{}];
  const least = (axis: "x" | "y"): number =>
    points.reduce((found, point) => Math.min(found, point[axis] ?? 0), Infinity);
  return [bounds[0] - least("x"), bounds[1] - least("y")];
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) remember(groups, keyOf(item), () => []).push(item);
  return [...groups.values()];
}
