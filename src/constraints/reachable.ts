import { badInput, checkBoolean, checkInteger, checkKeys, checkList } from "../arguments.js";
import type { Move, Offset } from "../route/moves.js";
import type { Condition, Journey } from "../route/search.js";
import { survey } from "../route/survey.js";
import { boxOfCell, showPoint, volume, type Area } from "../topology/geometry.js";
import { pointOfIndex } from "../topology/space.js";
import { eachPlace, indexIn, readArea, readPoint } from "./areas.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import type { Of, ReachableOptions } from "./kinds.js";
import { allBut, type TileFlags } from "./names.js";

type Frame = Pick<Scope, "space" | "names">;

function readMove(move: Move, name: string, { space, names }: Frame, free: TileFlags, solid: TileFlags): Condition[] {
  const cube = space.topology.name === "cube";
  function at(offset: Offset, tiles: TileFlags): Condition {
    const [x, y, z = 0] = checkList(offset, `an offset of ${name}`);
    if (![x, y, z].every(Number.isInteger) || offset.length > (cube ? 3 : 2)) {
      badInput(`an offset of ${name} must be [dx, dy${cube ? ", dz" : ""}] in whole numbers, not [${offset}]`);
    }
    return { x, y, z, tiles };
  }
  checkKeys(move, name, ["steps", "standing", "needs"]);
  const { steps, standing = false, needs } = move;
  const conditions = Array.from(checkList(steps, `${name}.steps`), (step) => at(step, free));
  if (steps.length === 0) badInput(`${name} has no steps`);
  if (needs !== undefined) {
    checkKeys(needs, `${name}.needs`, ["tiles", "at"]);
    conditions.unshift(at(needs.at ?? [0, 0], names.flags(needs.tiles, `${name}.needs`)));
  }
  if (checkBoolean(standing, `${name}.standing`)) conditions.unshift(at(cube ? [0, 0, -1] : [0, 1], solid));
  return conditions;
}

export function readJourney(options: ReachableOptions, frame: Frame): Journey {
  const { space, names } = frame;
  const { from, to, moves, minSteps = 0, gates = 0 } = options;
  const start = indexIn(space, readPoint(from, frame, "from"));
  const goal =
    (to as Area)?.width === undefined ? boxOfCell(readPoint(to, frame, "to")) : readArea(to as Area, frame, "to");
  const goals = new Uint8Array(volume(space));
  eachPlace(goal, space, (place) => (goals[place] = 1));
  const solid = Uint8Array.of(...names.flags(options.solid, "solid"), 1);
  const free = allBut(solid);
  // A masked cell is as if off the map.
  free[names.blank] = free[names.tiles.findIndex(({ name }) => !name)] = 0;
  if (moves !== undefined && space.graph) badInput("a graph has no offsets, so leave out moves");
  return {
    space,
    start,
    goal,
    free,
    solid,
    moves:
      moves === undefined
        ? moves
        : Array.from(checkList(moves, "moves"), (move, index) => readMove(move, `moves[${index}]`, frame, free, solid)),
    minSteps: checkInteger(minSteps, "minSteps", 0, goals.length - 1),
    gates: checkInteger(gates, "gates", 0, goals.length),
    isGoal: (place) => goals[place] > 0,
  };
}

export function bindReachable(options: Of<"reachable">, scope: Scope): BoundConstraint {
  const journey = readJourney(options, scope);
  const { space, start, goal, free } = journey;
  const from = pointOfIndex(space, start);
  return {
    journey,
    describe: () => `reachable(from ${showPoint(from)} to ${showPoint(options.to)})`,
    paint(canvas): void {
      for (const box of [boxOfCell(from), goal]) if (volume(box) === 1) canvas.allow(box, free);
    },
    check({ cells }, report): void {
      const { lack, fault } = survey(journey, cells);
      if (lack > 0) report(from, fault);
    },
  };
}
