import { remember } from "../remember.js";
import { volume } from "./geometry.js";
import { eachNeighbour, type Space } from "./space.js";

/**
 * Who is next to whom, in any space. The links of a place run from `first[place]` up to one whose side is -1, and
 * each leads to the place that is its move further on. The inner places of a line share one list.
 */
export interface Links {
  readonly first: Int32Array;
  readonly moves: Int32Array;
  readonly sides: Int32Array;
}

const known = new WeakMap<Space, Links>();

function findLinks(space: Space): Links {
  const { width, height, depth, graph } = space;
  const first = new Int32Array(volume(space));
  const moves: number[] = [];
  const sides: number[] = [];
  let place = 0;
  const add = (neighbour: number, side: number): unknown => moves.push(neighbour - place) && sides.push(side);
  for (let z = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width;) {
        const sharing = graph || x !== 1 ? 1 : Math.max(1, width - 2);
        first.fill(moves.length, place, place + sharing);
        eachNeighbour(space, x, y, z, add);
        add(place, -1);
        x += sharing;
        place += sharing;
      }
    }
  }
  return { first, moves: Int32Array.from(moves), sides: Int32Array.from(sides) };
}

export const linksOf = (space: Space): Links => remember(known, space, () => findLinks(space));
