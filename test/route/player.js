// A player who tries every move, straight from the definitions. It shares no code with the library.
import { pointOf, viewOf } from "../constraints/checker.js";

const DOOR = Symbol("a closed door");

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
export function playerOn(map, { from, to, solid, moves, minSteps = 0, gates = 0 }, space) {
  const view = viewOf(map, space);
  const cellOf = ({ x, y, z = 0 }) => x + map.width * (y + map.height * z);

  function movesFrom(cell, door) {
    const nameOf = (other) => (other === door ? DOOR : view.names[other]);
    const isSolid = (other) => [DOOR, solid].flat().includes(nameOf(other));
    const isFree = (other) => Boolean(nameOf(other)) && !isSolid(other);
    if (cell === undefined) return [cellOf(from)].filter(isFree);
    if (!moves) return view.links[cell].map(([next]) => next).filter(isFree);
    const at = (offset) => cellAt(view, cell, offset);
    return moves
      .filter(({ steps }) => steps.map(at).every(isFree))
      .filter(({ standing }) => !standing || isSolid(at(map.topology === "cube" ? [0, 0, -1] : [0, 1])))
      .filter(({ needs }) => !needs || [needs.tiles].flat().includes(nameOf(at(needs.at ?? [0, 0]))))
      .map(({ steps }) => at(steps.at(-1)));
  }

  function distances(door = -1) {
    const found = new Map(movesFrom(undefined, door).map((cell) => [cell, 0]));
    for (const [cell, steps] of found)
      for (const next of movesFrom(cell, door)) if (!found.has(next)) found.set(next, steps + 1);
    return found;
  }

  function isGoal(cell) {
    const { x, y, z } = pointOf(map, cell);
    if (!to.width) return cell === cellOf(to);
    return x >= to.x && x < to.x + to.width && y >= to.y && y < to.y + to.height && z === (to.z ?? z);
  }

  /** Infinity if there is no way. */
  const stepsToGoal = (door) =>
    Math.min(...[...distances(door)].filter(([cell]) => isGoal(cell)).map(([, steps]) => steps));
  const gatesOn = (way) => way.slice(10, -10).filter((cell) => stepsToGoal(cell) === Infinity);

  /** Whether `way` is a shortest way, with all that was asked of it. */
  const accepts = (way) =>
    way.length - 1 === stepsToGoal() &&
    way.every((cell, step) => movesFrom(way[step - 1], -1).includes(cell)) &&
    isGoal(way.at(-1));
  const isContent = (way) => accepts(way) && way.length > minSteps && (!gates || gatesOn(way).length >= gates);

  return { cellOf, distances, stepsToGoal, gatesOn, accepts, isContent };
}
