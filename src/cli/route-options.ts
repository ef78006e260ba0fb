/** The short form of `reachable`, and what `--json` says of it. */
import type { Command } from "commander";
import { badInput } from "../arguments.js";
import { isHeldTransposed } from "../formats/editor-data.js";
import { platformer, reachable, route } from "../index.js";
import type { Area, Constraint, MapData, Point, SolveOptions } from "../index.js";
import { exchanged } from "./outcome.js";
import { count, each, journey, jump, lock, type End } from "./values.js";

export interface RouteFlags {
  readonly reachable?: ReturnType<typeof journey>[];
  readonly solid?: string[];
  readonly deadly?: string[];
  readonly jump?: ReturnType<typeof jump>;
  readonly ladder?: string[];
  readonly playerHeight?: number;
  readonly visit?: string[];
  readonly traps?: boolean;
  readonly lock?: ReturnType<typeof lock>[];
  readonly minSteps?: number;
  readonly gates?: number;
}

export const addRouteOptions = (command: Command): Command =>
  command
    .optionsGroup("Playable levels:")
    .option(
      "--reachable <from..to>",
      "a player can get from a place or a tile to another, as in 3,3..60,60 or Player..Exit, or to any row, " +
        "1,4..199,*; may be repeated",
      each(journey),
    )
    .option(
      "--solid <tile>",
      "the player cannot enter this tile (default: the tag solid); may be repeated",
      each(String),
    )
    .option("--deadly <tile>", "the player neither enters this tile nor stands on it; may be repeated", each(String))
    .option("--jump <height>x<length>", "the player walks, jumps and falls, seen from the side", jump)
    .option("--ladder <tile>", "a player who jumps also climbs this tile; may be repeated", each(String))
    .option("--player-height <cells>", "the player is so tall (default: 1)", count)
    .option("--visit <tile>", "every such tile can be reached; may be repeated", each(String))
    .option("--no-traps", "the goal can be reached from wherever the player can get to stand")
    .option(
      "--lock <key..door>",
      "the door bars the goal, and the key lies before it; may be repeated, in order",
      each(lock),
    )
    .option("--min-steps <moves>", "the shortest way takes at least so many", count)
    .option("--gates <cells>", "so many cells of the way cannot be avoided", count);

function placeOf(end: Exclude<End, string>, { width = 1, height = 1, depth = 1 }: SolveOptions): Point | Area {
  const [x, y, z] = [...end, 0];
  const extent = {
    width: x === undefined ? width : 1,
    height: y === undefined ? height : 1,
    depth: z === undefined ? depth : 1,
  };
  return { x: x ?? 0, y: y ?? 0, ...((depth > 1 || z) && { z: z ?? 0 }), ...(end.includes(undefined) && extent) };
}

/** `named` gives the tile that a word of the command line means. */
export function routeConstraints(flags: RouteFlags, size: SolveOptions, named: (name: string) => string): Constraint[] {
  const { solid, deadly, jump, ladder, playerHeight, visit, traps, lock, minSteps, gates } = flags;
  if (!flags.reachable) {
    const given = solid ?? deadly ?? jump ?? ladder ?? playerHeight ?? visit ?? lock ?? minSteps ?? gates;
    return given || traps === false ? badInput("the options for playable levels need --reachable") : [];
  }
  if (ladder && !jump) badInput("--ladder needs --jump, since only a player seen from the side climbs");
  const endOf = (end: End): Point | Area | string => (typeof end === "string" ? named(end) : placeOf(end, size));
  return flags.reachable.map(({ from, to }) =>
    reachable({
      ...{ from: endOf(from), to: endOf(to), playerHeight, traps, minSteps, gates },
      solid: solid?.map(named),
      deadly: deadly?.map(named),
      moves: jump && platformer({ ...jump, ladders: ladder?.map(named) }),
      visits: visit?.map(named),
      locks: lock?.map(({ key, door }) => ({ key: named(key), door: named(door) })),
    }),
  );
}

/** The way, the gates and the stages for each `reachable`, by default in the axes of the map's editor. */
export function routesOf(
  map: MapData,
  { constraints = [], periodic, graph }: SolveOptions,
  isTransposed = isHeldTransposed(map),
): object[] | undefined {
  const shown = (at: Point): Point => (isTransposed ? exchanged(at) : at);
  const routes = constraints
    .filter((constraint) => constraint.kind === "reachable")
    .map((options) => route(map, { ...options, periodic, graph }))
    .map(({ way, gates, stages }) => ({
      way: way.map(shown),
      gates: gates().map(({ at }) => shown(at)),
      stages: stages().map(({ key, door, cells }) => ({
        key: key && shown(key),
        door: door && shown(door),
        cells: cells.map(shown),
      })),
    }));
  return routes.length > 0 ? routes : undefined;
}
