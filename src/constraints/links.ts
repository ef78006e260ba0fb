import { volume } from "../topology/geometry.js";
import { eachNeighbour, type Space } from "../topology/space.js";

/** Who is next to whom, in any space. A place has the links from `starts[place]` up to `starts[place + 1]`. */
export interface Links {
  readonly starts: Int32Array;
  readonly to: Int32Array;
  readonly sides: Uint16Array;
}

const known = new WeakMap<Space, Links>();

function findLinks(space: Space): Links {
  const { width, height, depth, graph, topology } = space;
  const places = volume(space);
  const most = graph ? graph.links.length / 2 : places * topology.sides.length;
  const starts = new Int32Array(places + 1);
  const to = new Int32Array(most);
  const sides = new Uint16Array(most);
  let size = 0;
  function add(neighbour: number, side: number): void {
    to[size] = neighbour;
    sides[size++] = side;
  }
  for (let z = 0, place = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        if (graph || x < 2 || x === width - 1) eachNeighbour(space, x, y, z, add);
        // Away from the ends of a line, a place's links are those of the one before, moved along.
        else for (let link = starts[place - 1]; link < starts[place]; link++) add(to[link] + 1, sides[link]);
        starts[++place] = size;
      }
    }
  }
  return { starts, to, sides };
}

export function linksOf(space: Space): Links {
  if (!known.has(space)) known.set(space, findLinks(space));
  return known.get(space)!;
}
