// Small models whose maps can be reasoned about.
import { adjacentModel, tiledModel } from "tilewave";

const both = (pairs) => pairs.flatMap(([a, b]) => ["east", "west", "south", "north"].map((side) => [a, b, side]));

export const checkerboard = tiledModel({ tiles: ["black", "white"], rules: both([["black", "white"]]) });

/** Each cell pairs up with one neighbour. */
export const dominoes = tiledModel({
  tiles: { half: { rotate: true, sockets: { north: "joint", east: "edge", south: "edge", west: "edge" } } },
});

/** Land never touches sea. */
export const SHORE_SAMPLE = ["LLLLLL", "LLLLLL", "LCCCCL", "LCSSCL", "LCSSCL", "LCCCCL", "LLLLLL"];
export const shore = adjacentModel(SHORE_SAMPLE);

/** Any tile fits any other. */
export function anythingGoes(weights) {
  const tiles = Object.entries(weights).map(([name, weight]) => [name, { weight, sockets: 0 }]);
  return tiledModel({ tiles: Object.fromEntries(tiles) });
}

/** Heights that differ by at most one between neighbours, named "0", "1" and so on. */
export function slopes(count, topology = "square") {
  const tiles = Array.from({ length: count }, (_, height) => [height, { sockets: [height, height + 1] }]);
  const { sides } = tiledModel({ tiles: ["any"], topology }).topology;
  const bySide = ({ sockets }) => ({ sockets: Object.fromEntries(sides.map((side) => [side, sockets])) });
  return tiledModel({ topology, tiles: Object.fromEntries(tiles.map(([name, tile]) => [name, bySide(tile)])) });
}

export const namesIn = ({ cells, tiles }) => Array.from(cells, (tile) => tiles[tile].name);
