/** Shapes that trace certain tiles, as collision shapes trace walls. They are drawn anew over those tiles, not copied. */
import { remember } from "../../remember.js";
import { cornersOf, partsOf, type Part } from "./cell-parts.js";
import type { Bounds } from "./cell-space.js";
import type { Node } from "./document.js";
import { NO_TILE, type Grid } from "../layered/squares.js";
import { solidityOf } from "./tags.js";
import { groupBy, originOf, type Landscape, type Thing } from "./things.js";
import { tidy } from "./whole-map.js";

/** Shapes that the file does not mark as collisions must agree with their tiles this well, or they are zones. */
const LEAST_AGREEMENT = 0.9;

/** What covers a tile: a part of a shape like this one. */
interface Lid {
  readonly thing: Thing;
  readonly part: Part;
  /** Lids with one key join up. */
  readonly key: string;
}

export interface Cover {
  readonly things: readonly Thing[];
  /** By the number of a tile. */
  readonly lids: ReadonlyMap<number, Lid>;
}

export const isSolid = (thing: Thing): boolean =>
  solidityOf({ ...thing.object, name: thing.name, class: thing.class }, thing.layers) === true;

const isCollision = (thing: Thing): boolean => isSolid(thing) || solidityOf({}, thing.layers) === true;

const tileIn = ({ numbers, cells }: Grid, cell: number): number => numbers[cells[cell]];

/** A tile is traced if at least half of its cells are, and gets the lid that most of them have. */
function coverOf(family: readonly Thing[]): Cover | undefined {
  const parts = new Map(family.map((thing) => [thing, partsOf(thing)]));
  const tallies = new Map<number, { cells: number; lids: Lid[] }>();
  for (const things of groupBy(family, ({ landscape }) => landscape)) {
    const { grid } = things[0].landscape;
    const largest = new Map<number, Lid>();
    for (const thing of things) {
      const look = JSON.stringify([thing.object.properties, !thing.object.polygon]);
      for (const [cell, part] of parts.get(thing)!) {
        if (part.area > (largest.get(cell)?.part.area ?? 0))
          largest.set(cell, { thing, part, key: `${look} ${part.polygon ?? part.bounds}` });
      }
    }
    for (let cell = 0; cell < grid.cells.length; cell++) {
      const tally = remember(tallies, tileIn(grid, cell), () => ({ cells: 0, lids: [] as Lid[] }));
      tally.cells++;
      if (largest.has(cell)) tally.lids.push(largest.get(cell)!);
    }
  }
  tallies.delete(NO_TILE);

  const lids = new Map<number, Lid>();
  let [agreeing, differing] = [0, 0];
  for (const [tile, { cells, lids: found }] of tallies) {
    differing += Math.min(found.length, cells - found.length);
    if (2 * found.length < cells) continue;
    agreeing += found.length;
    lids.set(tile, groupBy(found, ({ key }) => key).sort((a, b) => b.length - a.length)[0][0]);
  }
  const things = family.filter((thing) => {
    const cells = [...parts.get(thing)!.keys()];
    const traced = cells.filter((cell) => lids.has(tileIn(thing.landscape.grid, cell))).length;
    return traced > 0 && 2 * traced >= cells.length;
  });
  const traces = agreeing >= LEAST_AGREEMENT * (agreeing + differing) && agreeing > things.length;
  const isCover = isCollision(family[0]) || (traces && lids.size < tallies.size);
  return isCover && lids.size > 0 ? { things, lids } : undefined;
}

export function coversOf(things: readonly Thing[]): Cover[] {
  const shapes = things.filter(({ form, landscape }) => form === "area" && !landscape.grid.hex);
  // Collision shapes are alike whatever they are named. Zones with different names or properties are not.
  const families = groupBy(shapes, (thing) => {
    const details = isCollision(thing) ? isSolid(thing) : [thing.name.replace(/\d+/g, ""), thing.object.properties];
    return JSON.stringify([thing.layers.at(-1)!.name, thing.class, details]);
  });
  return families.flatMap((family) => ((family.length > 1 || isCollision(family[0])) && coverOf(family)) || []);
}

/** The shape for a box of cells that have one lid. */
function shapeOf({ thing, part }: Lid, [left, top, right, bottom]: Bounds, { space }: Landscape): Node {
  const { object } = thing;
  const [[width, height], corner, origin] = [space.cellSize, space.cornerOf(left, top), originOf(thing)];
  const [fromX, fromY, toX, toY] = part.bounds;
  const x = tidy(corner[0] + fromX * width - origin[0] + (object.x ?? 0));
  const y = tidy(corner[1] + fromY * height - origin[1] + (object.y ?? 0));
  const box: Bounds = [fromX, fromY, right - left - 1 + toX, bottom - top - 1 + toY];
  const points = (part.polygon ?? cornersOf(box)).map(([across, down]) => ({
    x: tidy((across - fromX) * width),
    y: tidy((down - fromY) * height),
  }));
  return { ...object, x, y, ...(object.polygon ? { polygon: points } : { width: points[2].x, height: points[2].y }) };
}

/** Few shapes that cover the tiles of a new map, each with the object that it is modelled on. */
export function* shapesOver(
  { lids }: Cover,
  landscape: Landscape,
  drawn?: readonly number[],
): Generator<[Thing, Node]> {
  const { width, height, cells, numbers } = landscape.grid;
  const lidOf = Array.from(numbers, (tile) => lids.get(tile));
  const done = drawn ? Uint8Array.from(drawn) : new Uint8Array(cells.length);
  for (let cell = 0; cell < cells.length; cell++) {
    const lid = lidOf[cells[cell]];
    if (!lid || done[cell]) continue;
    const { polygon, bounds } = lid.part;
    const joins = (axis: number): boolean => !polygon && bounds[axis] === 0 && bounds[axis + 2] === 1;
    const [left, top] = [cell % width, Math.floor(cell / width)];
    let [right, bottom] = [left + 1, top + 1];
    const isAlike = (at: number): boolean => !done[at] && lidOf[cells[at]]?.key === lid.key;
    function isRowAlike(y: number): boolean {
      for (let x = left; x < right; x++) if (!isAlike(x + y * width)) return false;
      return true;
    }
    while (joins(0) && right < width && isAlike(right + top * width)) right++;
    while (joins(1) && bottom < height && isRowAlike(bottom)) bottom++;
    for (let y = top; y < bottom; y++) done.fill(1, left + y * width, right + y * width);
    yield [lid.thing, shapeOf(lid, [left, top, right, bottom], landscape)];
  }
}
