// Tile sets of any size and topology, for suites that vary one thing at a time.
import { seededRandom } from "./reference/solver.js";

const named = (tiles) => Object.fromEntries(tiles.map((tile, index) => [`t${index}`, tile]));

/** For each topology, its sides. */
export const SIDES = {
  square: ["north", "east", "south", "west"],
  cube: ["north", "east", "south", "west", "up", "down"],
  hex: ["northeast", "east", "southeast", "southwest", "west", "northwest"],
  eight: ["north", "east", "south", "west", "northeast", "southeast", "southwest", "northwest"],
};

/** A tile for each way to lead no pipe, two or three out of a cell. The options of `tiledModel`. */
export function pipeTiles(sides, topology) {
  const tiles = Array.from({ length: 2 ** sides.length }, (_, bits) => sides.map((_, side) => (bits >> side) & 1))
    .filter((ends) => [0, 2, 3].includes(ends.reduce((sum, end) => sum + end)))
    .map((ends) => ({ sockets: Object.fromEntries(sides.map((side, index) => [side, ends[index]])) }));
  return { tiles: named(tiles), topology };
}

/** Wang tiles with random edges. `slack` is about how many fit a cell whose north and west are decided. */
export function wangTiles(count, slack, seed = 1) {
  const random = seededRandom(seed);
  const colours = Math.max(1, Math.round(Math.sqrt(count / slack)));
  const tile = () => ({
    sockets: Object.fromEntries(SIDES.square.map((side) => [side, Math.floor(random() * colours)])),
  });
  return { tiles: named(Array.from({ length: count }, tile)) };
}
