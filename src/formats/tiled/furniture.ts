/** Finds the objects that make one thing together, as the four quarters of a table do. */
import { remember } from "../../remember.js";
import { BoxGrid, overlaps, SEAM } from "./box-grid.js";
import type { Bounds } from "./cell-space.js";
import { groupBy, roleOf, type Thing } from "./things.js";

/** In cells. More objects that touch are a wood or a floor, which would fit nowhere whole. */
const WIDEST = 8;
/** In cells: how far apart objects may be that always come together, such as a table and its chairs. */
const WIDEST_GAP = 1.5;

type Bond = readonly [Thing, Thing];

export const boundsAround = (things: readonly Thing[]): Bounds =>
  things.reduce<Bounds>(
    (all, { bounds }) => [
      Math.min(all[0], bounds[0]),
      Math.min(all[1], bounds[1]),
      Math.max(all[2], bounds[2]),
      Math.max(all[3], bounds[3]),
    ],
    things[0].bounds,
  );

function isWithin(things: readonly Thing[], cells: number): boolean {
  const bounds = boundsAround(things);
  return things[0].landscape.space.cellSize.every((size, axis) => bounds[axis + 2] - bounds[axis] <= cells * size);
}

const kindOf = (thing: Thing): string => `${roleOf(thing)} ${thing.object.gid} ${thing.object.template} ${thing.form}`;

/** The pairs of a tile object and another object near it. Two tile objects are a pair both ways. */
function neighboursOf(things: readonly Thing[]): Bond[] {
  const { cellSize } = things[0].landscape.space;
  const gap = WIDEST_GAP * Math.min(...cellSize);
  const pictures = new BoxGrid<Thing>(cellSize);
  const small = things.filter((thing) => thing.form !== "line" && isWithin([thing], WIDEST / 2));
  for (const thing of small) if (thing.form === "tile") pictures.add(thing.bounds, thing);
  return small.flatMap((thing) =>
    pictures
      .near(thing.bounds, gap)
      .filter((other) => other !== thing && overlaps(other.bounds, thing.bounds, -gap))
      .map((other): Bond => [other, thing]),
  );
}

/** Pictures touch at their edges. Anything else, such as a trigger, must stand on the picture. */
const touches = ([picture, { form, bounds, foot }]: Bond): boolean =>
  overlaps(picture.bounds, form === "tile" ? bounds : [...foot, ...foot], -SEAM);

/** The pairs in which one kind of object, of which there are several, always has the other at the same offset. */
function lasting(pairs: readonly Bond[], things: readonly Thing[]): Bond[] {
  const counts = new Map(groupBy(things, kindOf).map((alike) => [kindOf(alike[0]), alike.length]));
  const offsetOf = ([a, b]: Bond): number[] => [0, 1].map((axis) => Math.round(b.foot[axis] - a.foot[axis]));
  return groupBy(pairs, (pair) => `${pair.map(kindOf)} ${offsetOf(pair)}`)
    .filter((alike) => alike.length > 1 && alike[0].some((thing) => counts.get(kindOf(thing)) === alike.length))
    .flat();
}

function joined(things: readonly Thing[], bonds: readonly Bond[]): Thing[][] {
  const partners = new Map<Thing, Thing[]>();
  for (const [a, b] of bonds) {
    remember(partners, a, () => []).push(b);
    remember(partners, b, () => []).push(a);
  }
  const left = new Set(things);
  return things.flatMap((first) => {
    if (!left.delete(first)) return [];
    const group = [first];
    for (const thing of group) for (const other of partners.get(thing) ?? []) if (left.delete(other)) group.push(other);
    return [group];
  });
}

/** Each object is in one group, most of them alone. */
export function furnitureOf(things: readonly Thing[]): Thing[][] {
  const pairs = groupBy(things, ({ landscape }) => landscape).flatMap(neighboursOf);
  const always = lasting(pairs, things);
  // What grows too large is taken apart again, at its weakest bonds first.
  const attempts = [[...pairs.filter(touches), ...always], always, always.filter(touches), []];
  const found: Thing[][] = [];
  let loose = things;
  for (const bonds of attempts) {
    const groups = joined(loose, bonds);
    const fits = groups.map((group) => group.length === 1 || isWithin(group, WIDEST));
    groups.forEach((group, nth) => fits[nth] && found.push(group));
    loose = groups.filter((_, nth) => !fits[nth]).flat();
  }
  return found;
}
