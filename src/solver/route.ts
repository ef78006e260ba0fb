import { badInput, checkKeys } from "../arguments.js";
import type { ReachableOptions } from "../constraints/kinds.js";
import { TileNames } from "../constraints/names.js";
import { readJourney } from "../constraints/reachable.js";
import { checkMap, type MapData } from "../model/map.js";
import { exploreWithDoor, gatesOf } from "../route/gates.js";
import { explore } from "../route/search.js";
import type { Point } from "../topology/geometry.js";
import { readGraph } from "../topology/graph.js";
import { pointOfIndex, readWrapping, type Space } from "../topology/space.js";
import { GRIDS, type GridName, type Topology } from "../topology/topology.js";
import type { SolveOptions } from "./options.js";

/** A map does not say whether it wraps, or which graph it lies on. `minSteps` and `gates` change nothing. */
export type RouteOptions<Name extends string = string> = ReachableOptions<Name> &
  Pick<SolveOptions, "periodic" | "graph">;

/** A cell of the way, ten moves or more from both ends, at which a closed door would leave no way. */
export interface Gate {
  readonly at: Point;
  /** The cells that the player can reach while it is closed, the nearest first. Each call is a search. */
  before(): Point[];
}

export interface Route {
  /** A shortest way, from the start to the goal. Empty if there is none. */
  readonly way: Point[];
  /** The fewest moves to each cell, or -1, in the order of the map's `cells`. */
  readonly distances: Int32Array;
  /** The cell that takes the most moves to reach. Undefined if the start is solid. */
  readonly furthest: Point | undefined;
  /** In the order of the way. With moves of several steps, finding them can take a search for each cell of the way. */
  gates(): Gate[];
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
  checkKeys(options, "options", "kind from to solid moves minSteps gates periodic graph".split(" "));
  const journey = readJourney(options, { space: spaceOf(map, options), names: new TileNames(map.tiles) });
  // The caller may put a door into the map before asking what lies before it.
  const cells = map.cells.slice();
  const found = explore(journey, cells, undefined, true);
  const pointOf = (place: number): Point => pointOfIndex(journey.space, place);
  return {
    way: found.way.map(pointOf),
    distances: found.costs,
    furthest: found.reached.slice(-1).map(pointOf)[0],
    gates: () =>
      gatesOf(journey, cells, found).map((gate) => ({
        at: pointOf(gate),
        before: () => exploreWithDoor(journey, cells, gate).reached.map(pointOf),
      })),
  };
}
