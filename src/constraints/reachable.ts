import { badInput, checkBoolean, checkInteger, checkKeys, checkList } from "../arguments.js";
import { Way } from "../goals/way.js";
import type { Move, Offset } from "../route/moves.js";
import type { Condition, Journey } from "../route/search.js";
import { rate } from "../route/rating.js";
import { boxOfCell, showPoint, volume, type Area, type Point } from "../topology/geometry.js";
import { eachPlace, indexIn, readArea, readPoint } from "./areas.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { allBut, type TileFlags, type Names } from "./names.js";

export interface ReachableOptions<Name extends string = string> {
  readonly from: Point;
  /** A cell, or an area of which any cell will do. */
  readonly to: Point | Area;
  /** The tiles that the player cannot enter, and can stand on. */
  readonly solid: Names<Name>;
  /** By default, a step to each neighbour. */
  readonly moves?: readonly Move<Name>[];
  /** The shortest way takes at least so many moves. */
  readonly minSteps?: number;
  /** At least so many of its cells, each ten moves or more from both ends, cannot be avoided. */
  readonly gates?: number;
}

export interface ReachableConstraint<Name extends string = string> extends ReachableOptions<Name> {
  readonly kind: "reachable";
}

export const REACHABLE: Kind<ReachableConstraint> = {
  name: "reachable",
  bind: bindReachable,
  keys: "from to solid moves minSteps gates",
  whyGlobal: "has to see the whole map",
};

/** A player can get from one place to another. */
export const reachable = /* @__PURE__ */ withKind(
  REACHABLE,
  <const Name extends string>(options: ReachableOptions<Name>): ReachableConstraint<Name> => ({
    kind: "reachable",
    ...options,
  }),
);

type Frame = Pick<Scope, "space" | "names">;

function readMove(move: Move, name: string, { space, names }: Frame, free: TileFlags, solid: TileFlags): Condition[] {
  const cube = space.topology.name === "cube";
  const axes = cube ? 3 : 2;
  function at(offset: Offset, tiles: TileFlags): Condition {
    const [x, y, z = 0] = checkList(offset, `an offset of ${name}`);
    if (![x, y, z].every(Number.isInteger) || offset.length > axes) {
      badInput(`an offset of ${name} must be ${axes} whole numbers, not [${offset}]`);
    }
    return { x, y, z, tiles };
  }
  checkKeys(move, name, ["steps", "standing", "needs"]);
  const { steps, standing = false, needs } = move;
  const conditions = checkList(steps, `${name}.steps`).map((step) => at(step, free));
  checkInteger(steps.length, `${name}.steps.length`, 1);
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
  if (moves && space.graph) badInput("a graph has no offsets; leave out moves");
  return {
    name: `reachable(from ${showPoint(from)} to ${showPoint(to)})`,
    space,
    from,
    start,
    goal,
    goals,
    free,
    solid,
    moves:
      moves &&
      checkList(moves, "moves")
        .map((move, index) => readMove(move, `moves[${index}]`, frame, free, solid))
        // No way may be planned on a move that needs a tile which the model lacks.
        .filter((conditions) => conditions.every(({ tiles }) => tiles.subarray(0, names.blank).includes(1))),
    minSteps: checkInteger(minSteps, "minSteps", 0, goals.length - 1),
    gates: checkInteger(gates, "gates", 0),
  };
}

function bindReachable(options: ReachableConstraint, scope: Scope): BoundConstraint {
  const journey = readJourney(options, scope);
  const { name, from, goal, free } = journey;
  return {
    promise: (site) => new Way(site, journey),
    describe: () => name,
    paint(canvas): void {
      for (const box of [boxOfCell(from), goal]) if (volume(box) === 1) canvas.allow(box, free);
    },
    check({ cells }, report): void {
      const { lack, fault } = rate(journey, cells);
      if (lack > 0) report(from, fault);
    },
  };
}
