// What `reachable` asks of a map, checked against its tiles and its size.

import { eachLine, type Point, type Size } from "../topology/geometry.js";
import { eachNeighbour, pointOfIndex } from "../topology/space.js";
import { placeAt, type Cells, type Player } from "./player.js";

/** A kind of thing that lies on the map, such as a key. */
export interface Thing {
  /** For messages. */
  readonly name: string;
  /** The tiles at which one of them counts. */
  readonly origins: Uint8Array;
  /** For those of them that stand for more than one cell. */
  readonly sizes: readonly (Size | undefined)[];
}

export interface Lock {
  readonly key: Thing;
  readonly door: Thing;
}

export interface Journey extends Player {
  /** For messages. */
  readonly name: string;
  readonly from: Thing | number;
  /** Or 1 for each place of the goal. */
  readonly to: Thing | Uint8Array;
  readonly locks: readonly Lock[];
  /** Those of the above that are tiles. The map has exactly one of each. */
  readonly singles: readonly Thing[];
  readonly visits?: Thing;
  readonly forbidsTraps: boolean;
  readonly minSteps: number;
  readonly gates: number;
  /** Where a fault is reported that has no place of its own. */
  readonly at: Point;
}

export const isThing = (end: Journey["from" | "to"]): end is Thing => typeof end === "object" && "origins" in end;

/** The places that a thing covers. */
export function extentOf({ space }: Player, { sizes }: Thing, cells: Cells, origin: number): number[] {
  const size = sizes[cells[origin]];
  if (!size) return [origin];
  const places: number[] = [];
  eachLine({ ...size, x: 0, y: 0, z: 0 }, (y, z) => {
    for (let x = 0; x < size.width; x++) places.push(placeAt(space, origin, { x, y, z }));
  });
  return places.filter((place) => place >= 0);
}

/** Where a player can be who touches some places: is in one with any part of the body, or beside one that is not free. */
export function spotsOf({ space, free, body }: Player, cells: Cells, places: readonly number[]): number[] {
  const touched: number[] = [];
  for (const place of places) {
    const { x, y, z = 0 } = pointOfIndex(space, place);
    if (free[cells[place]]) touched.push(place);
    else eachNeighbour(space, x, y, z, (next) => touched.push(next));
  }
  if (body.length === 1) return touched;
  return touched
    .flatMap((place) => body.map(({ x, y, z }) => placeAt(space, place, { x: -x, y: -y, z: -z })))
    .filter((place) => place >= 0);
}

/** Where a thing may have its origin so as to cover a place. */
export function originsOver({ space }: Player, { origins, sizes }: Thing, place: number): number[] {
  const found = new Set([place]);
  for (const size of new Set(sizes.filter((_, tile) => origins[tile]))) {
    eachLine({ width: 1, height: 1, depth: 1, ...size, x: 0, y: 0, z: 0 }, (y, z) => {
      for (let x = 0; x < (size?.width ?? 1); x++) found.add(placeAt(space, place, { x: -x, y: -y, z: -z }));
    });
  }
  return [...found].filter((each) => each >= 0);
}
