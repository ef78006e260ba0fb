// What the edge of an example cuts off never ends in it, so the rules cannot end it either: a road that leaves to the
// north must run to the north edge of every map. Such tiles are kept about as near to that edge as they are in the example.

import { remember } from "../../remember.js";
import { boxOfSize, eachLine, type Size } from "../../topology/geometry.js";
import type { Model } from "../model.js";
import { allowedBeside } from "../rules.js";

export interface Edge {
  readonly axis: "x" | "y" | "z";
  readonly extent: keyof Size;
  /** It is at the high end of the axis. */
  readonly high: boolean;
}

/** Some tiles that need one of some edges. */
export interface EdgeTiles {
  /** 1 for each of them, among the model's tiles and the blank one. */
  readonly tiles: Uint8Array;
  /** How far from each edge the examples have them: in cells, and as a share of their extent. */
  readonly edges: readonly (Edge & { readonly cells: number; readonly share: number })[];
}

/** Opposite edges are neighbours in this list. */
const EDGES: readonly Edge[] = [false, true, false, true, false, true].map((high, index) => ({
  axis: (["x", "y", "z"] as const)[index >> 1],
  extent: (["width", "height", "depth"] as const)[index >> 1],
  high,
}));
const MOST_ROUNDS = 16;

/** The sides that face straight towards an edge. */
function sidesTowards({ topology }: Model, { axis, high }: Edge): number[] {
  const [even, odd] = topology.steps;
  const along = "xyz".indexOf(axis);
  const sides = [...even.keys()].filter((side) => even[side][along] + odd[side][along] === (high ? 2 : -2));
  return topology.name === "eight" ? sides.slice(0, 1) : sides;
}

/** The tiles from which steps towards an edge can lead to the commonest one, without a step on one that is barred. */
function endingTowards(model: Model, edge: Edge, barred?: Set<number>): Set<number> {
  const { rules, topology, weights } = model;
  const backwards = sidesTowards(model, edge).map((side) => rules[topology.opposite[side]]);
  const found = new Set([weights.reduce((most, weight, tile) => (weight > weights[most] ? tile : most), 0)]);
  for (const tile of found) {
    for (const side of backwards)
      for (const other of allowedBeside(side, tile)) if (!barred?.has(other)) found.add(other);
  }
  return found;
}

/** For each tile, one more than the number of cells that lie between it and an edge, at most. */
function distancesFrom({ tiles, examples }: Model, { axis, extent, high }: Edge): Uint32Array {
  const furthest = new Uint32Array(tiles.length);
  for (const grid of examples!.grids) {
    eachLine(boxOfSize(grid), (y, z) => {
      for (let x = 0; x < grid.width; x++) {
        const tile = grid.cells[x + grid.width * (y + grid.height * z)];
        const position = axis === "x" ? x : axis === "y" ? y : z;
        if (tile >= 0) furthest[tile] = Math.max(furthest[tile], high ? grid[extent] - position : position + 1);
      }
    });
  }
  return furthest;
}

function findEdgeTiles(model: Model): EdgeTiles[] {
  const all = [...model.tiles.keys()];
  const edges = EDGES.filter((edge) => sidesTowards(model, edge).length > 0);
  const ending = edges.map((edge) => endingTowards(model, edge));
  // What ends neither way is a layer or a river, which crosses every map that has it.
  const cuts = edges.flatMap((edge, index) => {
    const cut = all.filter((tile) => !ending[index].has(tile) && ending[index ^ 1].has(tile));
    return cut.length > 0 ? [{ edge, cut, distances: distancesFrom(model, edge) }] : [];
  });
  const groups = new Map<string, EdgeTiles>();
  function add(tile: number, near: typeof cuts, distanceOf: (distances: Uint32Array) => number): void {
    const reaches = near.map(({ edge, distances }) => {
      const cells = distanceOf(distances) + 1;
      return { ...edge, cells, share: cells / model.examples!.grids[0][edge.extent] };
    });
    const group = (): EdgeTiles => ({ tiles: new Uint8Array(all.length + 1), edges: reaches });
    remember(groups, JSON.stringify(reaches), group).tiles[tile] = 1;
  }
  for (const each of cuts) for (const tile of each.cut) add(tile, [each], (distances) => distances[tile]);

  // What can end only in those needs one of the same edges.
  const bound = new Set(cuts.flatMap(({ cut }) => cut));
  const direct = bound.size;
  for (let round = 0, before = 0; round < MOST_ROUNDS && bound.size > before; round++) {
    before = bound.size;
    edges.forEach((edge, index) => {
      const still = endingTowards(model, edge, bound);
      for (const tile of ending[index]) if (!still.has(tile)) bound.add(tile);
    });
  }
  const tied = [...bound].slice(direct);
  const furthest = new Map(
    cuts.map(({ distances }) => [distances, Math.max(0, ...tied.map((tile) => distances[tile]))]),
  );
  for (const tile of tied) add(tile, cuts, (distances) => furthest.get(distances)!);
  return [...groups.values()];
}

const known = new WeakMap<Model, EdgeTiles[]>();

export const edgeTilesOf = (model: Model): EdgeTiles[] =>
  remember(known, model, () => (model.kind === "learned" ? findEdgeTiles(model) : []));
