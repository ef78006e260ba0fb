// Reads the options of `reachable` and `route`.

import { badInput, checkBoolean, checkInteger, checkKeys, checkList } from "../arguments.js";
import { isThing, type Journey, type Lock, type Thing } from "../route/journey.js";
import type { Move, Offset } from "../route/moves.js";
import { movesOf, type Condition, type Player, type Shift } from "../route/player.js";
import { boxOfCell, showPoint, volume, type Area, type Point } from "../topology/geometry.js";
import { pointIn } from "../topology/space.js";
import { eachPlace, indexIn, readArea, readPoint } from "./areas.js";
import type { Scope } from "./constraint.js";
import { showNames, showTile, type Names, type TileFlags } from "./names.js";

export interface ReachableOptions<Name extends string = string> {
  /** A cell, or a tile of which the map then has exactly one. In a World, leave out both ends. */
  readonly from?: Point | Names<Name>;
  /** The same, or an area of which any cell will do. */
  readonly to?: Point | Area | Names<Name>;
  /** The tiles that the player cannot enter, and can stand on. By default, those with the tag `solid`. */
  readonly solid?: Names<Name>;
  /** The tiles that the player neither enters nor stands on. */
  readonly deadly?: Names<Name>;
  /** By default, a step to each neighbour. */
  readonly moves?: readonly Move<Name>[];
  /** In cells. Places and moves are those of the player's feet. */
  readonly playerHeight?: number;
  /** Every one of these tiles can be reached. */
  readonly visits?: Names<Name>;
  /** If false, the goal can be reached from wherever the player can get to stand. */
  readonly traps?: boolean;
  /** One of each. Each door bars the goal. Each key lies before its own door, and behind the door before that. */
  readonly locks?: readonly { readonly key: Names<Name>; readonly door: Names<Name> }[];
  /** The shortest way takes at least so many moves, even with all doors open. */
  readonly minSteps?: number;
  /** At least so many of its cells, each ten moves or more from both ends, cannot be avoided. */
  readonly gates?: number;
}

export const JOURNEY_KEYS = "from to solid deadly moves playerHeight visits traps locks minSteps gates";

/** Each lock adds a search of the map to every try. */
const MOST_LOCKS = 16;
const TALLEST_PLAYER = 8;

type Frame = Pick<Scope, "space" | "names">;

const isNames = (end: unknown): end is Names => typeof end === "string" || Array.isArray(end);

function readThing(words: Names, user: string, { names }: Frame): Thing {
  const origins = names.origins(words, user);
  const modules = names.modules(words, user);
  // A word for a floor does not mean what stands on some of it.
  const isObject = names.tiles.every(({ objects }, tile) => objects || !origins[tile]);
  const sizes = names.tiles.map(({ part, objects }, tile) => {
    const covers = isObject ? objects?.find((object) => object.covers)?.covers : undefined;
    return modules[tile] ? part : covers && { ...covers, depth: 1 };
  });
  return { name: showNames(words), origins, sizes };
}

function readLocks({ locks = [] }: ReachableOptions, frame: Frame): Lock[] {
  checkInteger(checkList(locks, "locks").length, "locks.length", 0, MOST_LOCKS);
  return locks.map((lock, index) => {
    checkKeys(lock, `locks[${index}]`, ["key", "door"]);
    const [key, door] = (["key", "door"] as const).map((part) =>
      readThing(lock[part], `locks[${index}].${part}`, frame),
    );
    return { key, door };
  });
}

function checkDistinct(things: readonly Thing[], { names }: Frame): void {
  for (const { name, origins } of things)
    if (!origins.includes(1)) badInput(`reachable cannot place ${name}; name a tile`);
  names.tiles.forEach((tile, index) => {
    const [first, second] = things.filter(({ origins }) => origins[index]);
    if (second) {
      badInput(
        `the start, the goal, each key and each door need tiles of their own, but ${showTile(tile)} is both ` +
          `${first.name} and ${second.name}`,
      );
    }
  });
}

function readMove(
  move: Move,
  name: string,
  { space, names }: Frame,
  player: Required<Omit<Player, "moves">>,
): Condition[] {
  const axes = space.topology.name === "cube" ? 3 : 2;
  function at(offset: Offset, tiles: TileFlags): Condition {
    const [x, y, z = 0] = checkList(offset, `an offset of ${name}`);
    if (![x, y, z].every(Number.isInteger) || offset.length > axes) {
      badInput(`an offset of ${name} must be ${axes} whole numbers, not [${offset}]`);
    }
    return { x, y, z, tiles };
  }
  checkKeys(move, name, ["steps", "standing", "needs"]);
  const { steps, standing = false, needs } = move;
  const conditions = checkList(steps, `${name}.steps`)
    .map((step) => at(step, player.free))
    .flatMap((feet) => player.body.map(({ y, z }) => ({ ...feet, y: feet.y + y, z: feet.z + z })).reverse());
  checkInteger(steps.length, `${name}.steps.length`, 1);
  if (needs !== undefined) {
    checkKeys(needs, `${name}.needs`, ["tiles", "at"]);
    conditions.unshift(at(needs.at ?? [0, 0], names.flags(needs.tiles, `${name}.needs`)));
  }
  if (checkBoolean(standing, `${name}.standing`)) conditions.unshift(player.footing);
  return conditions;
}

/** The player can enter the tiles that are `opened`, whatever else is said of them. */
export function readPlayer(options: ReachableOptions, frame: Frame, opened: readonly TileFlags[]): Player {
  const { space, names } = frame;
  const { solid: walls = "solid", deadly = [], playerHeight = 1 } = options;
  if (options.solid === undefined && !names.has("solid"))
    badInput('reachable needs solid, the tiles that the player cannot enter, since no tile has the tag "solid"');
  const [blocks, kills] = [names.flags(walls, "solid"), names.flags(deadly, "deadly")];
  const isOpened = (tile: number): boolean => opened.some((tiles) => tiles[tile]);
  const solid = blocks.map((flag, tile) => +(flag > kills[tile] && !isOpened(tile)));
  // A masked cell is as if off the map.
  const free = blocks.map((flag, tile) => +(!!names.tiles[tile]?.name && (!(flag | kills[tile]) || isOpened(tile))));

  const up = (cells: number): Shift =>
    space.topology.name === "cube" ? { x: 0, y: 0, z: cells } : { x: 0, y: 0 - cells, z: 0 };
  const body = Array.from({ length: checkInteger(playerHeight, "playerHeight", 1, TALLEST_PLAYER) }, (_, at) => up(at));
  if (options.moves && space.graph) badInput("a graph has no offsets; leave out moves");
  if (playerHeight > 1 && (space.graph || space.topology.name === "hex"))
    badInput("only square cells and cubes have one above them; leave out playerHeight");
  const axes = space.topology.name === "cube" ? 3 : 2;
  const walk = (): Move[] => space.topology.steps[0].map((step) => ({ steps: [step.slice(0, axes)] }));
  const { moves = playerHeight > 1 ? walk() : undefined } = options;
  const player = { space, free, solid, body, footing: { ...up(-1), tiles: solid } };
  const list =
    moves &&
    checkList(moves, "moves")
      .map((move, index) => readMove(move, `moves[${index}]`, frame, player))
      // No way may be planned on a move that needs a tile which the model lacks.
      .filter((conditions) => conditions.every(({ tiles }) => tiles.subarray(0, names.blank).includes(1)));
  const stands = moves?.some(({ standing }) => standing);
  return { ...player, moves: list && movesOf(list), footing: stands ? player.footing : undefined };
}

function readGoal(to: Point | Area, frame: Frame): Uint8Array {
  const { space } = frame;
  const box =
    (to as Area)?.width === undefined ? boxOfCell(readPoint(to, frame, "to")) : readArea(to as Area, frame, "to");
  const goals = new Uint8Array(volume(space));
  eachPlace(box, space, (place) => (goals[place] = 1));
  return goals;
}

export function readJourney(options: ReachableOptions, frame: Frame): Journey {
  const { space, names } = frame;
  const { from: start, to: goal, visits, traps = true, minSteps = 0, gates = 0 } = options;
  if (start === undefined || goal === undefined) badInput("a way needs from and to, except in a World with a height");
  const from = isNames(start) ? readThing(start, "from", frame) : indexIn(space, readPoint(start, frame, "from"));
  const to = isNames(goal) ? readThing(goal, "to", frame) : readGoal(goal, frame);
  const locks = readLocks(options, frame);
  const singles = [...[from, to].filter(isThing), ...locks.flatMap(({ key, door }) => [key, door])];
  checkDistinct(singles, frame);
  const doors = options.locks?.map(({ door }) => names.flags(door, "door")) ?? [];
  const show = (end: Point | Names): string => (isNames(end) ? showNames(end) : showPoint(end));
  return {
    ...readPlayer(options, frame, isThing(from) ? [from.origins, ...doors] : doors),
    ...{ name: `reachable(from ${show(start)} to ${show(goal)})`, from, to, locks, singles },
    at: isNames(start) ? pointIn(space, 0, 0, 0) : start,
    visits: visits === undefined ? undefined : readThing(visits, "visits", frame),
    forbidsTraps: !checkBoolean(traps, "traps"),
    minSteps: checkInteger(minSteps, "minSteps", 0, volume(space) - 1),
    gates: checkInteger(gates, "gates", 0),
  };
}
