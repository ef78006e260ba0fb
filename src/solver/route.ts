import { badInput, checkKeys } from "../arguments.js";
import { JOURNEY_KEYS, readJourney, type ReachableOptions } from "../constraints/journey.js";
import { TileNames } from "../constraints/names.js";
import { checkMap, type MapData } from "../model/map.js";
import { Survey } from "../route/survey.js";
import type { Point } from "../topology/geometry.js";
import { readGraph } from "../topology/graph.js";
import { pointOfIndex, readWrapping, type Space } from "../topology/space.js";
import { GRIDS, type GridName, type Topology } from "../topology/topology.js";
import type { SolveOptions } from "./options.js";

/** A map does not say whether it wraps, or which graph it lies on. `minSteps`, `gates`, `visits` and `traps` change nothing. */
export type RouteOptions<Name extends string = string> = ReachableOptions<Name> &
  Pick<SolveOptions, "periodic" | "graph">;

/** A cell of the way, ten moves or more from both ends, at which a closed door would leave no way. */
export interface Gate {
  readonly at: Point;
  /** The cells that the player can reach while it is closed, the nearest first. Each call is a search. */
  before(): Point[];
}

/** The part of a level that opens with one more key. */
export interface Stage {
  /** The nearest first. */
  readonly cells: Point[];
  /** The key to be found in it, and the door that leads on. The last stage has neither. */
  readonly key?: Point;
  readonly door?: Point;
}

export interface Route {
  /** A shortest way, from the start by each key to the goal. Empty if there is none. */
  readonly way: Point[];
  /** The fewest moves to each cell, or -1, in the order of the map's `cells`. */
  readonly distances: Int32Array;
  /** The cell that takes the most moves to reach. Undefined if the start is solid. */
  readonly furthest: Point | undefined;
  /** In the order of the way, and with the doors of all locks open. */
  gates(): Gate[];
  /** One more than there are locks. */
  stages(): Stage[];
}

function spaceOf({ width, height, depth, topology: name }: MapData, { periodic = false, graph }: RouteOptions): Space {
  if ((name === "graph") !== (graph?.nodes === width)) badInput("graph must be the map's");
  // Walking ignores the labels of a graph's edges, so any will do.
  const sides = [...new Set([graph?.edges].flat().map((edge) => edge?.[2]))] as string[];
  const topology: Topology = GRIDS[name as GridName] ?? { name, sides, opposite: [] };
  return {
    width,
    height,
    depth,
    topology,
    wrap: readWrapping(periodic, "periodic"),
    graph: graph && readGraph(graph, topology),
  };
}

/** How a player gets through a map. It takes the options of `reachable`. */
export function route<Name extends string>(map: MapData<Name>, options: RouteOptions<NoInfer<Name>>): Route {
  checkMap(map, "the map");
  checkKeys(options, "options", `kind ${JOURNEY_KEYS} periodic graph`.split(" "));
  const journey = readJourney(options, { space: spaceOf(map, options), names: new TileNames(map.tiles) });
  // The caller may put a door into the map before asking what lies before it.
  const survey = new Survey(journey, map.cells.slice());
  const { way, reached, costs } = survey.play;
  const places = map.cells.length;
  const distances = new Int32Array(places).fill(-1);
  let furthest: number | undefined;
  for (const state of reached) if (distances[state % places] < 0) distances[(furthest = state % places)] = costs[state];
  const pointOf = (place: number): Point => pointOfIndex(journey.space, place);
  return {
    way: way.map(pointOf),
    distances,
    furthest: furthest === undefined ? undefined : pointOf(furthest),
    gates: () =>
      survey.gates().map((gate) => ({ at: pointOf(gate), before: () => survey.without([gate]).reached.map(pointOf) })),
    stages: () =>
      survey.stages.map((cells, index) => {
        const lock = journey.locks[index];
        const [key, door] = lock ? [lock.key, lock.door].map((thing) => survey.originsOf(thing).map(pointOf)[0]) : [];
        return { cells: cells.map(pointOf), ...(lock && { key, door }) };
      }),
  };
}
