import type { Scheme, Wiring } from "../goals/network/scheme.js";
import { seedBits } from "../seed.js";
import { barredFor } from "./areas.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { noiseOf } from "./fields/noise.js";
import { range } from "./fields/places.js";

/** About how many cells long the bends of a path are. */
const WINDING = 6;
/** The noise repeats after one of these. No path is long enough for that to show. */
const NOISE_SIDES = [64, 256];

/** Plans some paths among the other constraints, over ground that is all alike to the user. */
export function schemeOf(name: string, wiring: Wiring, scope: Scope, all: readonly BoundConstraint[]): Scheme {
  const { model, space, seed } = scope;
  const { paths, ends } = wiring;
  const side = NOISE_SIDES[+(Math.max(space.width, space.height) > NOISE_SIDES[0])];
  const torus = { ...space, width: side, height: side, depth: 1, wrap: { x: true, y: true, z: false } };
  const square = { xs: range(0, side), ys: range(0, side), zs: [0] };
  const others = all.flatMap(({ network }) => (network && network.ends !== ends.tiles ? [network.paths] : []));
  return {
    ...wiring,
    name,
    model,
    strays: false,
    asksForEnds: all.some(({ sketch, follow }) => sketch ?? follow),
    foreign: paths.map((_, tile) => +others.some((tiles) => tiles[tile])),
    tolls: new Uint8Array(paths.length).fill(1),
    noise: noiseOf(WINDING, seedBits(`${name} ${seed}`, 0)[0], torus)(square),
    barredFor: (tiles) => barredFor(tiles, all, space),
    crops: all.flatMap(({ crop }) => (crop?.tiles.every((flag, tile) => flag <= ends.tiles[tile]) ? crop.read() : [])),
  };
}
