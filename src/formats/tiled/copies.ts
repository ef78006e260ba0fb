/** Makes the copies of the samples' objects that a new map gets. */
import type { MapData } from "../../model/map.js";
import { remember } from "../../remember.js";
import { CellSpace, type Bounds, type Point } from "./cell-space.js";
import type { Node } from "./document.js";
import { keyOf, type SampleExtras } from "./extras.js";
import type { Site } from "./grounds.js";
import { isStaggered, slotsOf } from "./layout.js";
import { objectsOf } from "./outlines.js";
import { scatter } from "./scatter.js";
import { indexOf, NO_TILE, scramble, slant, tileAt, type Grid, type Place } from "./squares.js";
import { refitted, runsAlongSide, tidy } from "./whole-map.js";

/** The share of the cells under an object that may differ. More brings more large objects, on ground that suits less. */
const TOLERANCE = 1 / 4;
/** Under a large object, only so many rows and columns are compared. */
const MOST_LINES = 9;

/** The objects that stand on one cell, each with the cells under it as steps from that one. */
interface ObjectSite extends Site {
  readonly corner: Point;
  readonly objects: { readonly object: Node; readonly under: readonly (Place & { readonly tile: number })[] }[];
}

/** For each object of the samples, its copies. They still have its id, its gid and its references. */
export type Copies = Map<Node, Node[]>;

/** Gives a tile the same number in every grid. */
function numberer(): (keys: readonly string[]) => Int32Array {
  const numbers = new Map<string, number>([["", NO_TILE]]);
  return (keys) => Int32Array.from(keys, (key) => remember(numbers, key, () => scramble(numbers.size)));
}

function placeAt(grid: Grid, space: CellSpace, point: Point): Place {
  const [x, y] = space.cellAt(point);
  return { q: x - slant(grid, y), y };
}

const cornerOf = (grid: Grid, space: CellSpace, { q, y }: Place): Point => space.cornerOf(q + slant(grid, y), y);

/** The cells at points that are spread over the bounds about a cell apart. */
function cellsUnder(bounds: Bounds, site: Site, space: CellSpace): ObjectSite["objects"][number]["under"] {
  const [columns, rows] = space.cellSize.map((cell, axis) => {
    const size = bounds[axis + 2] - bounds[axis];
    const length = Math.max(1, Math.min(MOST_LINES, Math.round(size / cell)));
    return Array.from({ length }, (_, nth) => bounds[axis] + ((nth + 0.5) * size) / length);
  });
  return rows
    .flatMap((y) => columns.map((x) => placeAt(site.grid, space, [x, y])))
    .map(({ q, y }) => ({ q: q - site.q, y: y - site.y, tile: tileAt(site.grid, q, y) }))
    .filter(({ tile }) => tile !== NO_TILE);
}

/** Sorts a sample's objects into those that stand on its ground, and the rest, which are refitted to `newBounds`. */
function readSites(
  { map, outlines }: SampleExtras,
  grid: Grid,
  newBounds: Bounds,
): { sites: ObjectSite[]; rest: Map<Node, Node> } {
  const space = new CellSpace(map, map);
  const [bounds, cell] = [space.boundsOf(grid), space.cellSize];
  const sites = new Map<number, ObjectSite>();
  const rest = new Map<Node, Node>();
  for (const [index, { object }] of objectsOf(map).entries()) {
    const outline = outlines[index];
    if (!outline) {
      rest.set(object, { ...object });
      continue;
    }
    const place = placeAt(grid, space, outline.foot);
    if (tileAt(grid, place.q, place.y) === NO_TILE || runsAlongSide(outline.bounds, bounds, cell)) {
      rest.set(object, refitted(object, outline.bounds, bounds, newBounds, cell));
      continue;
    }
    const site = remember(sites, indexOf(grid, place.q, place.y), () => {
      return { ...place, grid, corner: cornerOf(grid, space, place), objects: [] };
    });
    site.objects.push({ object, under: cellsUnder(outline.bounds, site, space) });
  }
  return { sites: [...sites.values()], rest };
}

const roleOf = (object: Node): string => JSON.stringify([object.name ?? "", object.type || object.class || ""]);

function areaOf({ cells, numbers }: Grid, drawn?: readonly number[]): number {
  let area = 0;
  for (let at = 0; at < cells.length; at++) if (numbers[cells[at]] !== NO_TILE && !drawn?.[at]) area++;
  return area;
}

/** `drawn` marks the cells of a draft that were not generated. A draft gets only objects that stand on the others. */
export function copyObjects(
  samples: readonly SampleExtras[],
  map: MapData,
  layout: Node,
  drawn?: readonly number[],
): Copies {
  const copies: Copies = new Map();
  if (samples.every(({ outlines }) => outlines.length === 0)) return copies;
  const numbersOf = numberer();
  const hex = isStaggered(layout);
  const grid: Grid = {
    width: map.width,
    height: map.height,
    hex,
    cells: map.cells,
    numbers: numbersOf(map.tiles.map(keyOf)),
  };
  const space = new CellSpace(layout, slotsOf(layout)[0]?.layer ?? {});

  const grids: Grid[] = [];
  const roles = new Set<string>();
  const sites = samples.flatMap((sample) => {
    if (!sample.cells) return [];
    const { width, data, tiles } = sample.cells;
    grids.push({ width, height: data.length / width, hex, cells: data, numbers: numbersOf(tiles) });
    const { sites, rest } = readSites(sample, grids.at(-1)!, space.boundsOf(grid));
    // Several samples may each have their bounds, and the new map needs one.
    for (const [object, copy] of rest) if (!drawn && !roles.has(roleOf(object))) copies.set(object, [copy]);
    for (const object of rest.keys()) roles.add(roleOf(object));
    return sites;
  });

  const spotOf = ({ x = 0, y = 0 }: Node): string => `${tidy(x)},${tidy(y)}`;
  const occupied = new Set(objectsOf(layout).map(({ object }) => spotOf(object)));
  function place(site: ObjectSite, cell: Place): boolean {
    const [left, top] = cornerOf(grid, space, cell);
    let fitted = false;
    for (const { object, under } of site.objects) {
      let differing = 0;
      for (const { q, y, tile } of under) if (tileAt(grid, cell.q + q, cell.y + y) !== tile) differing++;
      if (differing > TOLERANCE * under.length) continue;
      fitted = true;
      const { x = 0, y = 0 } = object;
      const copy = { ...object, x: tidy(x + left - site.corner[0]), y: tidy(y + top - site.corner[1]) };
      if (occupied.size === 0 || !occupied.has(spotOf(copy))) remember(copies, object, () => []).push(copy);
    }
    return fitted;
  }
  const growth = areaOf(grid, drawn) / grids.reduce((sum, sample) => sum + areaOf(sample), 0);
  scatter(sites, grids, { grid, growth, place, isOpen: (q, y) => !drawn?.[indexOf(grid, q, y)] });
  return copies;
}
