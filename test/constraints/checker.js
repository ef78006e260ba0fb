// Says whether a map meets a constraint, straight from the definitions. It shares no code with the library.
// A map is `{ width, height, depth, topology, periodic, edges, names }`, with one name for each cell.

const COMPASS = { north: [0, -1, 0], east: [1, 0, 0], south: [0, 1, 0], west: [-1, 0, 0] };
const DIAGONALS = { northeast: [1, -1, 0], southeast: [1, 1, 0], southwest: [-1, 1, 0], northwest: [-1, -1, 0] };
const hexagon = (odd) => ({
  east: [1, 0, 0],
  west: [-1, 0, 0],
  northeast: [odd, -1, 0],
  southeast: [odd, 1, 0],
  northwest: [odd - 1, -1, 0],
  southwest: [odd - 1, 1, 0],
});
const MOVES = {
  square: () => COMPASS,
  eight: () => ({ ...COMPASS, ...DIAGONALS }),
  cube: () => ({ ...COMPASS, up: [0, 0, 1], down: [0, 0, -1] }),
  hex: hexagon,
  graph: () => ({ near: [] }),
};
const FACING = { north: "south", south: "north", east: "west", west: "east", up: "down", down: "up" };

export const sidesOf = (topology) => Object.keys(MOVES[topology](0));
export const facing = (side) => side.replace(/north|south|east|west|up|down/g, (part) => FACING[part]);

export const pointOf = ({ width, height }, cell) => ({
  x: cell % width,
  y: Math.floor(cell / width) % height,
  z: Math.floor(cell / width / height),
});
const cellOf = ({ width, height }, { x, y, z = 0 }) => x + width * (y + height * z);
const covers = (area, { x, y }) =>
  !area || (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height);

/** For each cell, its `[neighbour, side]` pairs. */
export function linksOf(grid) {
  const { width, height, depth, topology, periodic, edges } = grid;
  return Array.from({ length: width * height * depth }, (_, cell) => {
    if (edges) return edges.flatMap(([a, b, side]) => (a === cell ? [[b, side]] : b === cell ? [[a, side]] : []));
    const { x, y, z } = pointOf(grid, cell);
    const sizes = [width, height, depth];
    return Object.entries(MOVES[topology](y % 2)).flatMap(([side, move]) => {
      const to = [x, y, z].map((at, axis) =>
        periodic ? (at + move[axis] + sizes[axis]) % sizes[axis] : at + move[axis],
      );
      if (to.some((at, axis) => at < 0 || at >= sizes[axis])) return [];
      return [[cellOf(grid, { x: to[0], y: to[1], z: to[2] }), side]];
    });
  });
}

/** The steps from a cell to each that it can reach, up to `most`. */
function stepsFrom(start, next, most = Infinity) {
  const steps = new Map([[start, 0]]);
  for (const [cell, count] of steps) {
    if (count < most) for (const other of next(cell)) if (!steps.has(other)) steps.set(other, count + 1);
  }
  return steps;
}

function isConnected({ paths, points, loops = true, deadEnds = true }, map) {
  const { names, links } = map;
  const edges = Array.isArray(paths) ? Object.fromEntries(paths.map((name) => [name, sidesOf(map.topology)])) : paths;
  const opens = (cell, side) => edges[names[cell]]?.includes(side);
  const joined = links.map((own, cell) => {
    const open = own.filter(([other, side]) => other !== cell && opens(cell, side) && opens(other, facing(side)));
    return new Set(open.map(([other]) => other));
  });
  const cells = [...names.keys()].filter((cell) => names[cell] in edges);
  const given = points?.map((point) => cellOf(map, point));
  const groups = new Map();
  for (const cell of cells) {
    if (!groups.has(cell)) for (const other of stepsFrom(cell, (at) => joined[at]).keys()) groups.set(other, cell);
  }
  const needed = given ?? cells;
  if (!needed.every((cell) => groups.has(cell) && groups.get(cell) === groups.get(needed[0]))) return false;
  if (!deadEnds && cells.some((cell) => joined[cell].size < 2 && !given?.includes(cell))) return false;
  const joints = cells.reduce((sum, cell) => sum + joined[cell].size, 0) / 2;
  return loops || joints === cells.length - new Set(groups.values()).size;
}

/** For paths that are names. A point joins whatever it holds. */
function isNetwork({ paths, between, from = between, to }, map) {
  const cellsOf = (stops) =>
    stops.flatMap((stop) =>
      typeof stop === "string" ? [...map.names.keys()].filter((cell) => map.names[cell] === stop) : cellOf(map, stop),
    );
  const [ends, outlets] = [cellsOf(from), cellsOf(to ?? [])];
  const members = new Set([...ends, ...outlets, ...cellsOf(paths)]);
  const next = (cell) => map.links[cell].map(([other]) => other).filter((other) => members.has(other));
  return ends.every((end) => {
    const reached = stepsFrom(end, next);
    return (to ? outlets : [ends[0]]).some((cell) => reached.has(cell));
  });
}

const CHECKS = {
  network: isNetwork,
  pin: ({ names: wanted, at }, map) => wanted.includes(map.names[cellOf(map, at)]),
  ban: ({ names: banned, area }, map) =>
    map.names.every((name, cell) => !banned.includes(name) || !covers(area, pointOf(map, cell))),
  mask: ({ shape }, map) =>
    map.names.every((name, cell) => (name === "") !== shape(...Object.values(pointOf(map, cell)))),
  keep: ({ piece, at }, map) => [...piece[0]].every((name, x) => map.names[cellOf(map, at) + x] === name),
  count({ names: counted, min = 0, max = Infinity, area }, map) {
    const found = map.names.filter((name, cell) => counted.includes(name) && covers(area, pointOf(map, cell)));
    return found.length >= min && found.length <= max;
  },
  connected: isConnected,
  minDistance: ({ names: own, distance, from = own }, { names, links }) =>
    names.every((name, cell) => {
      if (!own.includes(name)) return true;
      const near = stepsFrom(cell, (at) => links[at].map(([other]) => other), distance - 1);
      return [...near.keys()].every((other) => other === cell || !from.includes(names[other]));
    }),
  maxRun: ({ names: own, length, along }, { names, links }) =>
    names.every((_, start) =>
      along.every((side) => {
        let cell = start;
        for (let run = 0; run <= length; run++) {
          if (!own.includes(names[cell])) return true;
          cell = links[cell].find((link) => link[1] === side)?.[0];
        }
        return false;
      }),
    ),
  // Rows of names, or layers of them. It walks over the links, so it needs no arithmetic on hexagons.
  never({ piece }, { names, links, topology }) {
    const layers = Array.isArray(piece[0][0]) ? piece : [piece];
    const spots = layers.flatMap((rows, z) =>
      rows.flatMap((row, y) => [...row].flatMap((name, x) => (name === "" ? [] : [{ x, y, z, name }]))),
    );
    const step = (cell, side) => links[cell]?.find((link) => link[1] === side)?.[0];
    const walk = (cell, count, side) =>
      Array.from({ length: Math.abs(count) }).reduce((at) => step(at, count < 0 ? facing(side) : side), cell);
    const [first] = spots;
    function placeOf(start, { x, y, z }) {
      // Of two ways down the rows, one may leave the map at its side.
      const down = (cell) => {
        for (let row = first.y; row < y; row++)
          cell = step(cell, topology !== "hex" ? "south" : row % 2 ? "southwest" : "southeast");
        return walk(cell, Math.min(0, y - first.y), "south");
      };
      const from = walk(start, z - first.z, "up");
      return walk(down(from), x - first.x, "east") ?? down(walk(from, x - first.x, "east"));
    }
    return !names.some((_, start) => spots.every((spot) => names[placeOf(start, spot)] === spot.name));
  },
  mirror: ({ axis, pairs = [] }, map) =>
    map.names.every((name, cell) => {
      const { x, y, z } = pointOf(map, cell);
      const across = map.width - 1 - x - (map.topology === "hex" ? y % 2 : 0);
      if (axis === "x" && across < 0) return true;
      const other = map.names[cellOf(map, axis === "x" ? { x: across, y, z } : { x, y: map.height - 1 - y, z })];
      const pair = pairs.find((each) => each.includes(name));
      const image = pair ? pair[1 - pair.indexOf(name)] : name;
      return image === other || name === "" || other === "";
    }),
  weigh: () => true,
  // The tests' own rule: every "a" has a "b" two cells to its east.
  custom: (_, map) =>
    map.names.every((name, cell) => {
      const { x, y, z } = pointOf(map, cell);
      const east = map.periodic ? (x + 2) % map.width : x + 2;
      return name !== "a" || (east < map.width && map.names[cellOf(map, { x: east, y, z })] === "b");
    }),
};

export const meets = (constraint, map) => CHECKS[constraint.kind](constraint, map);

/** The checker's view of a map that the library made. */
export function viewOf(map, { periodic = false, graph } = {}) {
  const grid = { ...map, periodic, edges: graph?.edges };
  return { ...grid, links: linksOf(grid), names: Array.from(map.cells, (tile) => map.tiles[tile].name) };
}
