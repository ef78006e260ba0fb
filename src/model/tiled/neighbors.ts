import { badInput, checkKeys, checkList } from "../../arguments.js";
import { remember } from "../../remember.js";
import { isOrigin } from "../modules.js";
import type { Pairs } from "../rules.js";
import type { Tileset } from "./tileset.js";

/** Adds the pairs of the tiles' neighbour lists, and refuses lists that disagree. */
export function addNeighborLists(tileset: Tileset, pairs: Pairs): void {
  const { sides, opposite } = tileset.topology;
  const tileCount = tileset.tiles.length;
  /** By `tile + side * tileCount`: what the lists put on that side of that tile. */
  const listed = new Map<number, Set<number>>();
  /** The places of `listed` that have a list of their own, and so allow nothing else. */
  const closed = new Set<number>();
  function list(a: number, b: number, side: number): void {
    remember(listed, a + side * tileCount, () => new Set<number>()).add(b);
  }

  for (const entry of tileset.entries) {
    const { neighbors } = entry.options;
    if (neighbors === undefined) continue;
    const where = `the neighbors of tile "${entry.name}"`;
    checkKeys(neighbors, where, sides);
    for (const [sideName, refs] of Object.entries(neighbors)) {
      if (refs === undefined) continue;
      const side = sides.indexOf(sideName);
      tileset.eachOrientation(entry, (tile, orientation) =>
        closed.add(tile + tileset.orientations.sideAfter[orientation][side] * tileCount),
      );
      // The name covers all cells of a module at once.
      if (!isOrigin(tileset.tiles[entry.first])) continue;
      for (const ref of checkList(refs, `"${sideName}" in ${where}`))
        tileset.eachTurn({ name: entry.name }, ref, side, where, list);
    }
  }

  for (const [place, neighbours] of listed) {
    const [a, side] = [place % tileCount, Math.floor(place / tileCount)];
    for (const b of neighbours) {
      const facing = b + opposite[side] * tileCount;
      if (closed.has(facing) && !listed.get(facing)?.has(a)) {
        const [first, second, back] = [tileset.label(a), tileset.label(b), sides[opposite[side]]];
        badInput(
          `tile ${first} lists ${second} as a neighbour (${sides[side]}), but the ${back} list of ${second} lacks ${first}; add it there, or leave that list out`,
        );
      }
      pairs.add(a, b, side);
    }
  }
}
