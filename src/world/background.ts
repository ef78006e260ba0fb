// The patterns that repeat under a world: the ones that a search finds, or the one that the user gives.

import { badInput, show } from "../arguments.js";
import type { Canvas } from "../constraints/constraint.js";
import { namesOf, showNames, type Names } from "../constraints/names.js";
import { TilewaveError } from "../errors.js";
import { checkMap, type MapData } from "../model/map.js";
import { LONG_PERIODS, LONGEST_SHORT, nextTiling, shortPeriods } from "../search/periodic.js";
import { finish } from "../task.js";
import { boxOfCell, boxOfSize, showSize } from "../topology/geometry.js";
import type { Tiling } from "../search/patterns.js";
import { eachCell } from "./grid.js";
import type { Terms } from "./terms.js";

/** A long period looks like any other map of the model, so it leans on the blocks above less than a plain one does. */
export function* tilings(
  terms: Terms,
  limit?: (canvas: Canvas) => void,
  periods = [...LONG_PERIODS, ...shortPeriods(terms.model)],
): Generator<Tiling> {
  for (let tiling; (tiling = finish(nextTiling((period) => terms.torus(period, limit), periods)));) {
    if (terms.holdWhenRepeated(tiling)) yield tiling;
  }
}

function tilingOfMap(map: MapData, terms: Terms): Tiling {
  checkMap(map, "background");
  const { model, depth } = terms;
  const { width, height } = map;
  if (map.depth !== depth) badInput(`background has ${map.depth} layers, but the world has ${depth}`);
  if (model.topology.name === "hex" && height % 2) badInput(`a hex background needs an even height, not ${height}`);
  const names = namesOf(model);
  const flags = map.tiles.map((tile) => names.single(names.find(tile) ?? names.blank));
  const limit = (canvas: Canvas): void =>
    eachCell(boxOfSize(map), (x, y, z, at) => canvas.allow(boxOfCell({ x, y, z }), flags[map.cells[at]]));
  for (const tiling of tilings(terms, limit, [{ width, height }])) return tiling;
  return badInput(
    `the background, a map of ${showSize(map)}, breaks a rule or a constraint when it is repeated; ` +
      "make it with periodic: true, and find the place with verify",
  );
}

export function backgroundsFor(given: Names | MapData | undefined, terms: Terms): Iterable<Tiling> {
  if (given === undefined) return tilings(terms);
  if (typeof given === "string" || Array.isArray(given)) {
    const tiles = namesOf(terms.model).flags(given, "background");
    return tilings(terms, (canvas) => canvas.allow(canvas.box, tiles));
  }
  if (typeof given !== "object")
    badInput(`background must be a tile name, a list of names or a map, not ${show(given)}`);
  return [tilingOfMap(given as MapData, terms)];
}

export function noBackground(given: Names | undefined, terms: Terms): never {
  const tiles = given === undefined ? "" : ` of ${showNames(given)} alone`;
  throw new TilewaveError(
    "no-map",
    `a World starts from a background that repeats, and no such pattern${tiles} was found with a period of up to ` +
      `${LONGEST_SHORT}×${LONGEST_SHORT}, or of ${LONG_PERIODS.map(({ width }) => `${width}²`).join(", ")}. ` +
      `Either the rules${terms.isEmpty ? "" : " and constraints"} cannot fill an endless plane ` +
      `${terms.model.kind === "tiled" ? "" : "(a sample learned with periodicInput: false often cannot) "}` +
      "or they need another period: then pass a map solved with periodic: true as background",
  );
}
