// Judges maps of modules from the tile set alone. It shares no code with the solver.

export const cellsOf = ({ width, height, depth }) =>
  Array.from({ length: width * height * depth }, (_, i) => ({
    x: i % width,
    y: Math.floor(i / width) % height,
    z: Math.floor(i / (width * height)),
  }));

const SIZES = { x: "width", y: "height", z: "depth" };

/** The index of a place, or -1 off the map. */
export function indexOf(map, at, periodic = {}) {
  let index = 0;
  for (const axis of "zyx") {
    const length = map[SIZES[axis]];
    const wraps = periodic === true || periodic[axis];
    if (!wraps && (at[axis] < 0 || at[axis] >= length)) return -1;
    index = index * length + (((at[axis] % length) + length) % length);
  }
  return index;
}

/**
 * Lays the placements out again, and throws unless they cover each cell once, with the right tile and size.
 * Returns for each cell the number of its placement.
 */
export function ownersOf(map, list, tiles, { periodic, cropped } = {}) {
  const owners = new Int32Array(map.cells.length).fill(-1);
  list.forEach((placed, number) => {
    const fail = (why) => {
      throw new Error(`${JSON.stringify(placed)} ${why}`);
    };
    const { width = 1, height = 1, depth = 1 } = tiles[placed.name].size ?? {};
    const size = placed.rotation % 180 ? [height, width, depth] : [width, height, depth];
    if (`${size}` !== `${[placed.width, placed.height, placed.depth]}`) fail("has the wrong size");
    for (const { x, y, z } of cellsOf(placed)) {
      const at = { x: placed.x + x, y: placed.y + y, z: placed.z + z };
      const index = indexOf(map, at, periodic);
      if (index < 0 && cropped && at.z >= 0 && at.z < map.depth) continue;
      if (index < 0) fail("is cut by an edge");
      const { name, rotation, flipped } = map.tiles[map.cells[index]];
      if (name !== placed.name || rotation !== placed.rotation || flipped !== placed.flipped)
        fail(`is cut by "${name}"`);
      if (owners[index] >= 0) fail("overlaps another");
      owners[index] = number;
    }
  });
  const stray = owners.findIndex((owner, index) => owner < 0 && map.tiles[map.cells[index]].name !== "");
  if (stray >= 0) throw new Error(`cell ${stray} belongs to no placement`);
  return owners;
}

/** Steps between the nearest cells of two placements, on a square or cube map. */
export function gap(a, b, map, periodic = {}) {
  const along = (axis, shift) =>
    Math.max(0, a[axis] + shift - (b[axis] + b[SIZES[axis]] - 1), b[axis] - (a[axis] + shift + a[SIZES[axis]] - 1));
  const shifts = (axis) => (periodic === true || periodic[axis] ? [0, map[SIZES[axis]], -map[SIZES[axis]]] : [0]);
  return [..."xyz"].reduce((sum, axis) => sum + Math.min(...shifts(axis).map((shift) => along(axis, shift))), 0);
}
