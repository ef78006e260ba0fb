// A rule checker and a brute-force solver that share no code with the product. Of a model they read only the data.
import { expect } from "vitest";

const COMPASS = { north: [0, -1, 0], east: [1, 0, 0], south: [0, 1, 0], west: [-1, 0, 0] };
const CORNERS = { northeast: [1, -1, 0], southeast: [1, 1, 0], southwest: [-1, 1, 0], northwest: [-1, -1, 0] };
const MOVES = { ...COMPASS, ...CORNERS, up: [0, 0, 1], down: [0, 0, -1] };

export const sizeOf = ({ graph, width = graph.nodes, height = 1, depth = 1 }) => ({ width, height, depth });

export function eachPlace({ width, height, depth }, visit) {
  for (let z = 0, index = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) visit(x, y, z, index++);
  }
}

export const wrapsOn = ({ periodic }, axis) => periodic === true || periodic?.[axis] === true;

/** Gives a function from a place to its index, which is NaN past an edge that does not wrap. */
function indexer({ width, height, depth }, options) {
  const [wrapX, wrapY, wrapZ] = ["x", "y", "z"].map((axis) => wrapsOn(options, axis));
  const along = (at, length, wraps) => (at >= 0 && at < length ? at : wraps ? (at + length) % length : NaN);
  return (x, y, z) => along(x, width, wrapX) + width * (along(y, height, wrapY) + height * along(z, depth, wrapZ));
}

/** Visits `(a, b, side)` wherever cell b lies on that side of cell a. */
function eachPair({ name, sides }, size, options, visit) {
  if (options.graph) return options.graph.edges.forEach(([a, b, side]) => visit(a, b, sides.indexOf(side)));
  const indexOf = indexer(size, options);
  sides.forEach((label, side) => {
    const [dx, dy, dz] = MOVES[label];
    eachPlace(size, (x, y, z, a) => {
      // Odd rows of hexagons sit half a cell to the east.
      const b = indexOf(name === "hex" && dy ? x + (dx - 1) / 2 + (y % 2) : x + dx, y + dy, z + dz);
      if (b >= 0) visit(a, b, side);
    });
  });
}

/** Gives `fits(a, b, side)` for tiles. */
function pairTest({ rules }) {
  const sets = rules.map(() => []);
  return (a, b, side) => {
    const { classOf, starts, allowed } = rules[side];
    const k = classOf[a];
    return (sets[side][k] ??= new Set(allowed.subarray(starts[k], starts[k + 1]))).has(b);
  };
}

/** Visits `(cells, known)` for each window of a map: the indexes of its cells, and the contents that it may have. */
function eachWindow({ window, patterns, weights, ground, topology }, size, options, visit) {
  const indexOf = indexer(size, options);
  const solid = topology.name === "cube";
  const visible = (axis, extent) => (wrapsOn(options, axis) ? window[extent] : Math.min(window[extent], size[extent]));
  const seen = { width: visible("x", "width"), height: visible("y", "height"), depth: visible("z", "depth") };
  // A map that is lower than the window shows its bottom rows if there is ground, and otherwise its top rows.
  const hidden = ground && !solid ? window.height - seen.height : 0;
  const offsets = [];
  eachPlace(seen, (x, y, z) => offsets.push([x, y, z]));
  const tileAt = (pattern, [x, y, z]) =>
    patterns[x + window.width * (y + hidden + window.height * (z + window.depth * pattern))];
  const contents = (flags) =>
    new Set([...weights.keys()].flatMap((p) => (flags?.[p] === 0 ? [] : offsets.map((at) => tileAt(p, at)).join())));
  const [any, bottom, above, seam] = [undefined, ground?.bottom, ground?.above, ground?.seam].map(contents);
  eachPlace(size, (x, y, z) => {
    const cells = offsets.map(([dx, dy, dz]) => indexOf(x + dx, y + dy, z + dz));
    if (cells.includes(NaN)) return;
    const isBottom = solid ? z === 0 : (y + seen.height) % size.height === 0;
    const wrapsOver = solid ? z + seen.depth > size.depth : y + seen.height > size.height;
    // In a map lower than the window, a window can wrap and still start above the bottom one.
    const startsBelow = solid || y > (seen.height * size.height - seen.height) % size.height;
    visit(cells, isBottom ? bottom : !wrapsOver ? above : startsBelow ? seam : any);
  });
}

/** Whether `only`, `ban`, `pin` and `border` let a tile of this name lie at a place. */
export function permits({ constraints = [] }, size, name, x, y, z) {
  const within = (at, from, length) => from === undefined || (at >= from && at < from + length);
  return constraints.every(({ kind, names, at, area = {} }) => {
    const named = typeof names === "string" ? names === name : names.includes(name);
    if (kind === "pin") return named || x !== at.x || y !== at.y || z !== (at.z ?? 0);
    if (kind === "border") return named || (x > 0 && y > 0 && x < size.width - 1 && y < size.height - 1);
    const inside =
      within(x, area.x, area.width) && within(y, area.y, area.height) && within(z, area.z, area.depth ?? 1);
    return !inside || named === (kind === "only");
  });
}

/** What is wrong with a map, each as the indexes of the cells that take part. It takes the options of `solve`. */
export function faultsOf(model, map, options = {}) {
  const { cells, tiles } = map;
  const faults = [];
  if (model.kind === "overlapping") {
    eachWindow(model, map, options, (at, known) => known.has(at.map((cell) => cells[cell]).join()) || faults.push(at));
  } else {
    const fits = pairTest(model);
    eachPair(model.topology, map, options, (a, b, side) => fits(cells[a], cells[b], side) || faults.push([a, b]));
  }
  if (options.constraints) {
    eachPlace(map, (x, y, z, cell) => permits(options, map, tiles[cells[cell]].name, x, y, z) || faults.push([cell]));
  }
  return faults;
}

/** Asserts that a result is a valid map of the size asked for, and returns the map. */
export function expectValid(model, result, options) {
  expect(result.reason ?? result.status).toBe("solved");
  expect(sizeOf(result.map)).toEqual(sizeOf(options));
  expect(faultsOf(model, result.map, options).slice(0, 5)).toEqual([]);
  return result.map;
}

/** Whether any valid map exists, by trying every tile in every cell. Undefined if that takes too many tries. */
export function hasSolution(model, options, tries = 200_000) {
  const size = sizeOf(options);
  const choices = [];
  eachPlace(size, (x, y, z) =>
    choices.push([...model.tiles.keys()].filter((tile) => permits(options, size, model.tiles[tile].name, x, y, z))),
  );
  const cells = choices.map(() => 0);
  /** Each test waits at the last cell that it reads. */
  const tests = choices.map(() => []);
  if (model.kind === "overlapping") {
    eachWindow(model, size, options, (at, known) =>
      tests[Math.max(...at)].push(() => known.has(at.map((cell) => cells[cell]).join())),
    );
  } else {
    const fits = pairTest(model);
    const note = (a, b, side) => tests[Math.max(a, b)].push(() => fits(cells[a], cells[b], side));
    eachPair(model.topology, size, options, note);
  }
  const fillsFrom = (cell) =>
    cell === cells.length ||
    choices[cell].some((tile) => {
      cells[cell] = tile;
      return tries-- > 0 && tests[cell].every((holds) => holds()) && fillsFrom(cell + 1);
    });
  return fillsFrom(0) || (tries > 0 ? false : undefined);
}
