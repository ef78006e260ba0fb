// No tile lacks one that it is tied to.

import { flagsOf } from "../model/lessons/sample-facts.js";
import type { Model } from "../model/model.js";
import { Flaws } from "./flaws.js";
import { placeIn, pointAt, type Goal, type Site } from "./goal.js";

export function ties(site: Site, model: Model): Goal {
  const { map } = site;
  const ends = model.examples!.lessons!.ties.flatMap(({ one, other, offset }) => [
    { tiles: one.tiles, wanted: flagsOf(other.tiles, model), offset },
    { tiles: other.tiles, wanted: flagsOf(one.tiles, model), offset: [-offset[0], -offset[1], -offset[2]] as const },
  ]);
  const endsOf = Array.from({ length: model.tiles.length + 1 }, (): typeof ends => []);
  for (const end of ends) for (const tile of end.tiles) endsOf[tile].push(end);
  function isAt(place: number): boolean {
    if (endsOf[map.cells[place]].length === 0) return false;
    const { x, y, z } = pointAt(map, place);
    return endsOf[map.cells[place]].some(({ wanted, offset: [dx, dy, dz] }) => {
      const other = placeIn(map, x + dx, y + dy, z + dz);
      // Another band sees what this one does not.
      return other < 0 ? y + dy < 0 || y + dy >= map.space.height || dy === 0 : !wanted[map.cells[other]];
    });
  }
  const [x, y, z] = [0, 1, 2].map((axis) => Math.min(...ends.map(({ offset }) => offset[axis])));
  const reach = { x, y, z, width: 1 - 2 * x, height: 1 - 2 * y, depth: 1 - 2 * z };
  return new Flaws(site, { reach, isAt, allowed: 0, weight: 1 });
}
