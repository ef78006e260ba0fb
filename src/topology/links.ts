import { remember } from "../remember.js";
import { volume } from "./geometry.js";
import { eachNeighbour, type Space } from "./space.js";

/**
 * Who is next to whom, in any space. The links of a place run from `first[place]` up to one whose side is -1, and
 * each leads to the place that is its move further on. The inner places of a line share one list.
 */
export interface Links {
  readonly first: Int32Array;
  /** As `first`, without its four bytes a place. */
  readonly firstAt: (place: number) => number;
  readonly moves: Int32Array;
  readonly sides: Int32Array;
}

const known = new WeakMap<Space, Links>();

function findLinks(space: Space): Links {
  const { width, height, depth, graph } = space;
  /** How many lists a line has. */
  const lists = graph ? width : Math.min(3, width);
  const starts = new Int32Array(lists * height * depth);
  const moves: number[] = [];
  const sides: number[] = [];
  starts.forEach((_, list) => {
    const line = Math.floor(list / lists);
    const x = list % lists === lists - 1 ? width - 1 : list % lists;
    starts[list] = moves.length;
    const add = (neighbour: number, side: number): unknown =>
      moves.push(neighbour - x - width * line) && sides.push(side);
    eachNeighbour(space, x, line % height, Math.floor(line / height), add);
    add(x + width * line, -1);
  });
  function firstAt(place: number): number {
    const line = (place / width) | 0;
    const x = place - line * width;
    return starts[lists * line + (x === width - 1 ? lists - 1 : graph || x === 0 ? x : 1)];
  }
  function listFirsts(): Int32Array {
    const all = new Int32Array(volume(space));
    for (let start = 0; start < all.length; start += width) {
      all.fill(firstAt(start + (width >> 1)), start, start + width);
      for (let x = 0; x < width; x += graph ? 1 : width - 1 || 1) all[start + x] = firstAt(start + x);
    }
    return all;
  }
  let first: Int32Array | undefined;
  return {
    get first() {
      return (first ??= listFirsts());
    },
    firstAt,
    moves: Int32Array.from(moves),
    sides: Int32Array.from(sides),
  };
}

export const linksOf = (space: Space): Links => remember(known, space, () => findLinks(space));

/** The place on one side of another, or -1. */
export function placeBeside({ firstAt, moves, sides }: Links, place: number, side: number): number {
  for (let link = firstAt(place); sides[link] >= 0; link++) if (sides[link] === side) return place + moves[link];
  return -1;
}
