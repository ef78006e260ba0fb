/**
 * Terrains give a tile a colour at each of its sides and corners, and 0 where it has none. A rectangle or a diamond has
 * eight, clockwise from its top side, which on a diamond faces north-east. A hexagon may have twelve, as a clock has.
 */
import { tiledModel } from "../../index.js";
import { MAX_PATTERNS, type Model } from "../../model/model.js";
import { checkLimit } from "../source.js";
import { isTransposed, type Lattice } from "./lattice.js";
import type { Orientation } from "./orientation.js";

export type Colors = readonly number[];

export interface Terrain {
  readonly colors: Colors;
  readonly weight: number;
}

type Sides = Record<string, number[]>;

/** The places whose colours must agree with a neighbour's, listed in the same order on facing sides. */
// prettier-ignore
const [TOP, RIGHT, BOTTOM, LEFT] = [[7, 0, 1], [1, 2, 3], [5, 4, 3], [7, 6, 5]];
const SQUARE = { north: TOP, east: RIGHT, south: BOTTOM, west: LEFT };
/** Two more neighbours touch a staggered diamond at a corner. */
const DIAMOND = { northeast: TOP, east: [1], southeast: RIGHT, southwest: BOTTOM, west: [5], northwest: LEFT };
const TRANSPOSED = { northeast: BOTTOM, east: [3], southeast: RIGHT, southwest: TOP, west: [7], northwest: LEFT };
// prettier-ignore
const HEXAGON = {
  northeast: [0, 1, 2], east: [2, 3, 4], southeast: [4, 5, 6], southwest: [8, 7, 6], west: [10, 9, 8], northwest: [0, 11, 10],
};

/** By side, in the order of the topology. */
export function socketsOf(colors: Colors, lattice: Lattice): Record<string, string> {
  const [isHexagon, turns] = [colors.length === 12, isTransposed(lattice)];
  const sides: Sides = isHexagon ? HEXAGON : turns ? TRANSPOSED : lattice.stagger ? DIAMOND : SQUARE;
  // Exchanging x and y exchanges twelve o'clock and nine.
  const colorAt = (place: number): number => colors[isHexagon && turns ? (21 - place) % 12 : place];
  return Object.fromEntries(Object.entries(sides).map(([side, places]) => [side, places.map(colorAt).join()]));
}

/** For eight colours. */
export function turnColors(colors: Colors, { rotation, flipped }: Orientation): Colors {
  const unturned = (place: number): number => (place + 8 - rotation / 45) % 8;
  return colors.map((_, place) => colors[flipped ? (8 - unturned(place)) % 8 : unturned(place)]);
}

/** Where a whole side has no colour, as beside a fence or an island, what lies next to it is an empty cell. */
export const bordersOnNothing = ({ colors }: Terrain): boolean =>
  Object.values(colors.length === 12 ? HEXAGON : SQUARE).some((side) => side.every((place) => !colors[place]));

/** The name of each colour, and `all:` before it if the tile has no other. `colors` are those of the places in use. */
export const terrainTags = (colors: Colors, nameOf: (color: number) => string | undefined): string[] =>
  [...new Set(colors)].flatMap((color, _, { length }) => {
    const name = nameOf(color);
    return !name ? [] : length === 1 ? [name, `all:${name}`] : [name];
  });

/** Its tiles are only numbered. The caller puts its own in their place, in the order of `terrains`. */
export function terrainRules(place: string, terrains: readonly Terrain[], lattice: Lattice): Model {
  checkLimit(place, terrains.length, "terrain tiles with their turned forms", MAX_PATTERNS);
  const tiles = terrains.map(({ colors, weight }, index) => [index, { weight, sockets: socketsOf(colors, lattice) }]);
  return tiledModel({ topology: lattice.stagger ? "hex" : "square", tiles: Object.fromEntries(tiles) });
}
