// The fewest places that part two regions of a map, as the bottleneck of a flow in which each place carries one path.

import { linksOf, placeBeside } from "../topology/links.js";
import type { Cells, Player } from "./player.js";

export const FRONT = 1;
export const BACK = 2;

/** `sides` marks the regions, whose own places stay open. Undefined if it takes more than `most`. */
export function narrowestCut(
  { space, free }: Player,
  cells: Cells,
  sides: Uint8Array,
  most: number,
): number[] | undefined {
  const { first, moves, sides: linked } = linksOf(space);
  /** For each place on a path: the one before it. Otherwise -1. */
  const before = new Int32Array(cells.length).fill(-1);
  /** Each place is two nodes: its way in, which is even, and its way out. */
  const sources = new Int32Array(2 * cells.length);
  const front: number[] = [];
  sides.forEach((side, place) => side === FRONT && free[cells[place]] && front.push(2 * place + 1));

  /** Gives the node at which a further path arrives, or -1. */
  function search(): number {
    sources.fill(-1);
    const queue = [...front];
    function add(node: number, source: number): void {
      if (sources[node] >= 0 || sides[node >> 1] === FRONT) return;
      sources[node] = source;
      queue.push(node);
    }
    for (const node of queue) {
      const place = node >> 1;
      if (sides[place] === BACK) return node;
      if (node & 1) {
        for (let link = first[place]; linked[link] >= 0; link++)
          if (free[cells[place + moves[link]]]) add(2 * (place + moves[link]), node);
        if (before[place] >= 0) add(node - 1, node);
      } else add(2 * (before[place] < 0 ? place : before[place]) + 1, node);
    }
    return -1;
  }

  for (let paths = 0, node; (node = search()) >= 0; paths++) {
    if (paths === most) return undefined;
    for (; sources[node] >= 0; node = sources[node])
      if (!(node & 1)) before[node >> 1] = sources[node] === node + 1 ? -1 : sources[node] >> 1;
  }
  const cut: number[] = [];
  for (let place = 0; place < cells.length; place++)
    if (sources[2 * place] >= 0 && sources[2 * place + 1] < 0) cut.push(place);
  return cut;
}

/** The shortest straight row of free places through one, from wall to wall. It is cut short at `most`. */
export function crossingAt({ space, free }: Player, cells: Cells, place: number, most: number): number[] {
  if (space.graph) return [place];
  const links = linksOf(space);
  function run(side: number, row: number[]): number[] {
    for (let at = place; row.length < most; row.push(at)) {
      at = placeBeside(links, at, side);
      if (at < 0 || !free[cells[at]]) break;
    }
    return row;
  }
  return space.topology.opposite
    .flatMap((back, side) => (side < back ? [run(back, run(side, [place]))] : []))
    .reduce((best, row) => (row.length < best.length ? row : best));
}
