// A player who tries every move, straight from the definitions. It shares no code with the library.
import { pointOf, viewOf } from "../constraints/checker.js";

/** The cell at an offset from another, or undefined. On hexagons it adds in axial coordinates. */
function cellAt(view, cell, [dx, dy, dz = 0]) {
  const { width, height, depth, topology, periodic } = view;
  const { x, y, z } = pointOf(view, cell);
  const half = (row) => (topology === "hex" ? Math.floor(row / 2) : 0);
  const sizes = [width, height, depth];
  const to = [x - half(y) + dx - half(dy) + half(y + dy), y + dy, z + dz].map((at, axis) =>
    periodic ? (at + 100 * sizes[axis]) % sizes[axis] : at,
  );
  return to.every((at, axis) => at >= 0 && at < sizes[axis]) ? to[0] + width * (to[1] + height * to[2]) : undefined;
}

/** `space` holds `periodic` and `graph`, as `solve` takes them. */
export function playerOn(map, journey, space) {
  const { from, to, solid, deadly = [], moves, playerHeight = 1, locks = [], visits = [] } = journey;
  const { minSteps = 0, gates = 0, traps = true } = journey;
  const view = viewOf(map, space);
  const cellOf = ({ x, y, z = 0 }) => x + map.width * (y + map.height * z);
  const cellsWith = (names) => [...map.cells.keys()].filter((cell) => [names].flat().includes(view.names[cell]));
  const isTile = (end) => typeof end === "string" || Array.isArray(end);
  const start = isTile(from) ? cellsWith(from)[0] : cellOf(from);
  const [keys, doors] = ["key", "door"].map((part) => locks.map((lock) => cellsWith(lock[part])));
  const above = (cell, cells) =>
    cells ? cellAt(view, cell, map.topology === "cube" ? [0, 0, cells] : [0, -cells]) : cell;
  const bodyAt = (cell) => Array.from({ length: playerHeight }, (_, cells) => above(cell, cells));

  const isOneOf = (names, cell, shut) => !shut.includes(cell) && [names].flat().includes(view.names[cell]);
  const isOpened = (cell) => doors.flat().includes(cell) || (isTile(from) && isOneOf(from, cell, []));
  const isFree = (cell, shut) =>
    Boolean(view.names[cell]) && !shut.includes(cell) && (isOpened(cell) || !isOneOf([solid, deadly].flat(), cell, []));
  const fits = (cell, shut) => cell !== undefined && bodyAt(cell).every((part) => isFree(part, shut));
  const stands = (cell, shut, floor = above(cell, -1)) =>
    isOneOf(solid, floor, shut) && !isOneOf(deadly, floor, shut) && !isOpened(floor);
  const touches = (cell, thing) =>
    bodyAt(cell).some((part) =>
      isFree(thing, []) ? part === thing : view.links[thing].some(([next]) => next === part),
    );

  function movesFrom(cell, shut = []) {
    if (cell === undefined) return [start].filter((first) => fits(first, shut));
    if (!moves) return view.links[cell].map(([next]) => next).filter((next) => fits(next, shut));
    const at = (offset) => cellAt(view, cell, offset);
    return moves
      .filter(({ steps }) => steps.every((step) => fits(at(step), shut)))
      .filter(({ standing }) => !standing || stands(cell, shut))
      .filter(({ needs }) => !needs || isOneOf(needs.tiles, at(needs.at ?? [0, 0]), shut))
      .map(({ steps }) => at(steps.at(-1)));
  }

  /** The fewest moves to each cell, while some are shut. */
  function distances(...shut) {
    const found = new Map(movesFrom(undefined, shut).map((cell) => [cell, 0]));
    for (const [cell, steps] of found)
      for (const next of movesFrom(cell, shut)) if (!found.has(next)) found.set(next, steps + 1);
    return found;
  }

  const goalTiles = isTile(to) ? cellsWith(to) : [];
  function isGoal(cell) {
    if (isTile(to)) return goalTiles.some((goal) => touches(cell, goal));
    const { x, y, z } = pointOf(map, cell);
    if (!to.width) return cell === cellOf(to);
    return x >= to.x && x < to.x + to.width && y >= to.y && y < to.y + to.height && z === (to.z ?? z);
  }

  /** Infinity if there is no way. */
  const stepsToGoal = (...shut) =>
    Math.min(...[...distances(...shut)].filter(([cell]) => isGoal(cell)).map(([, steps]) => steps));
  const gatesOn = (way) => way.slice(10, -10).filter((cell) => stepsToGoal(cell) === Infinity);

  /** Every state of a game, by its cell and the keys in hand, with its fewest moves and the states that follow it. */
  function play() {
    const states = new Map();
    function enter(cell, had, steps) {
      const held = keys.map((key, lock) => had[lock] || key.some((each) => touches(cell, each)));
      const name = `${cell} ${held}`;
      if (!states.has(name)) states.set(name, { cell, held, steps });
      return states.get(name);
    }
    for (const cell of movesFrom(undefined, doors.flat())) enter(cell, [], 0);
    for (const state of states.values()) {
      const shut = doors.filter((_, lock) => !state.held[lock]).flat();
      state.next = movesFrom(state.cell, shut).map((cell) => enter(cell, state.held, state.steps + 1));
    }
    return [...states.values()];
  }

  /** The names of the promises that do not hold, other than `gates`, which depends on the way that is taken. */
  function faults() {
    const singles = [from, to, ...locks.flatMap(({ key, door }) => [key, door])].filter(isTile);
    if (singles.some((names) => cellsWith(names).length !== 1)) return ["count"];
    const states = play();
    const safe = new Set(states.filter(({ cell }) => isGoal(cell)));
    for (let size = -1; size < safe.size;) {
      size = safe.size;
      for (const state of states.toReversed()) if (state.next.some((next) => safe.has(next))) safe.add(state);
    }
    const gets = (cells, thing) => cells.some((cell) => touches(cell, thing));
    const reached = states.map(({ cell }) => cell);
    const needsFooting = moves?.some(({ standing }) => standing);
    return Object.entries({
      way: safe.size === 0,
      length: stepsToGoal() < minSteps,
      door: doors.some((door) => stepsToGoal(...door) < Infinity),
      order: keys.some(([key], lock) => lock > 0 && gets([...distances(...doors[lock - 1]).keys()], key)),
      visits: cellsWith(visits).some((thing) => !gets(reached, thing)),
      traps: !traps && states.some((state) => !safe.has(state) && (!needsFooting || stands(state.cell, []))),
    }).flatMap(([name, fails]) => (fails ? name : []));
  }

  /** Whether `way` is a shortest way, with all that was asked of it. */
  const accepts = (way) =>
    way.length - 1 === Math.min(...play().flatMap(({ cell, steps }) => (isGoal(cell) ? steps : []))) &&
    way.every((cell, step) => movesFrom(way[step - 1]).includes(cell)) &&
    isGoal(way.at(-1));
  const isContent = (way) => accepts(way) && faults().length === 0 && (!gates || gatesOn(way).length >= gates);

  return { cellOf, distances, stepsToGoal, gatesOn, play, faults, accepts, isContent };
}
