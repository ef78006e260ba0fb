// The same kind of tile set, pipes that must join up, on each way that cells can touch.
import { solve, tiledModel } from "tilewave";
import { printTable, showTime, solved, time } from "../harness.js";
import { pipeTiles, SIDES } from "../tile-sets.js";

/** A square grid, given as a graph. */
function lattice(side) {
  const edges = [];
  for (let node = 0; node < side * side; node++) {
    if (node % side > 0) edges.push([node - 1, node, "east"]);
    if (node >= side) edges.push([node - side, node, "south"]);
  }
  return { graph: { nodes: side * side, edges } };
}

const flat = (side) => ({ width: side, height: side });
const solid = (side) => flat(Math.round(Math.cbrt(side * side)));
const grid = (name, space = flat) => [name, pipeTiles(SIDES[name], name), space];

const rows = [];
for (const [topology, tileSet, space] of [
  grid("square"),
  grid("hex"),
  grid("eight"),
  grid("cube", (side) => ({ ...solid(side), depth: solid(side).width })),
  ["graph", pipeTiles(SIDES.square, { sides: { east: "west", south: "north" } }), lattice],
]) {
  const model = tiledModel(tileSet);
  const row = { topology, tiles: model.tiles.length };
  for (const side of [64, 512]) {
    const options = space(side);
    const ms = await time((seed) => solved(solve(model, { ...options, seed })), { ms: 200 });
    row[`${(side * side).toLocaleString("en")} cells`] = showTime(ms / side ** 2);
  }
  rows.push(row);
}
printTable("Time per cell on each topology", rows);
