// What the page is told about a map.
import { missedShares } from "../../constraints/missed-shares.js";
import { namesOf } from "../../constraints/names.js";
import { ShareMeter } from "../../constraints/share-meter.js";
import { route, warningsOf } from "../../index.js";
import type { Model, Point, ReachableOptions, ShareReached, Stage, Stats, TileMap } from "../../index.js";
import { placeAt } from "../../route/player.js";
import { readSpec } from "../../solver/options.js";
import { boxOfSize } from "../../topology/geometry.js";
import { pointOfIndex, type Space } from "../../topology/space.js";
import type { Extent } from "../look.js";
import { firstOf, mapOfStep, mayPatch, type Step } from "./steps.js";

/** How the player gets through the map. */
export interface Tour {
  /** The moves of a shortest way. */
  readonly moves: number;
  /** Every cell that it leads through, those of a jump too. */
  readonly cells: readonly Point[];
  /** Empty without locks. */
  readonly stages: readonly Stage[];
}

export interface Outcome {
  readonly size: Extent & { readonly depth: number };
  /** Of the last solve. */
  readonly stats: Stats;
  readonly milliseconds: number;
  /** How many cells the last edit changed. */
  readonly changed?: number;
  /** The cells in which the job's fallback tile breaks the rules. */
  readonly patched: readonly Point[];
  readonly mayPatch: boolean;
  /** What is poor about the map. */
  readonly warnings: readonly string[];
  /** The job's, and then the brief's. So are the tours. */
  readonly shares: readonly ShareReached[];
  readonly tours: readonly Tour[];
}

function tourOf(model: Model, map: TileMap, space: Space, journey: ReachableOptions): Tour {
  const { way, stages } = route(map, { ...journey, periodic: space.wrap });
  const { moves = [], solid = "solid", deadly = [], locks = [] } = journey;
  const blocks = namesOf(model).flags([solid, deadly].flat(), "the route");
  const placeOf = ({ x, y, z = 0 }: Point): number => x + map.width * (y + map.height * z);
  function cellsBetween(from: Point, to: Point): Point[] {
    const fitting = moves
      .map(({ steps }) => steps.map(([x, y, z = 0]) => placeAt(space, placeOf(from), { x, y, z })))
      .filter((places) => places.at(-1) === placeOf(to) && !places.includes(-1));
    const free = fitting.find((places) => places.every((place) => !blocks[map.cells[place]]));
    // A solid door is open to the player.
    return (free ?? fitting[0])?.map((place) => pointOfIndex(space, place)) ?? [to];
  }
  const cells = way.flatMap((to, index) => (index > 0 ? cellsBetween(way[index - 1], to) : [to]));
  return { moves: way.length - 1, cells, stages: locks.length > 0 ? stages() : [] };
}

export function outcomeOf(model: Model, step: Step): Outcome {
  const { options, result, milliseconds, patched, before } = step;
  const map = mapOfStep(step);
  const { width, height, depth, cells } = map;
  // Most edits ask for no shares, but they change what those come to.
  const wished = firstOf(step).options.constraints!.filter(({ kind }) => kind === "share");
  const { constraints, space } = readSpec(model, { ...options, constraints: wished });
  const { shares = [] } = new ShareMeter(constraints).add(cells, boxOfSize(map)).report();
  const journeys = options.constraints!.filter((constraint) => constraint.kind === "reachable");
  return {
    size: { width, height, depth },
    stats: result.stats,
    milliseconds,
    changed: before && mapOfStep(before).cells.filter((tile, at) => tile !== cells[at]).length,
    patched,
    mayPatch: mayPatch(step),
    // The user's own edits are not the rules' doing.
    warnings: [...warningsOf(model, map, options), ...(before ? [] : missedShares(shares))],
    shares,
    tours: journeys.map((journey) => tourOf(model, map, space, journey)),
  };
}
